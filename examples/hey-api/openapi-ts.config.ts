import { defineConfig } from "@hey-api/openapi-ts";

type Message = { properties: { data: { contentSchema: object } } };
type Reply = { content?: { "text/event-stream"?: { schema: object } } };

/** The contract describes a whole message of the stream, and the generated client yields only its parsed `data`. */
function typeStreamByData(_method: string, _path: string, operation: { responses?: object }) {
  const stream = (operation.responses as Record<string, Reply>)["200"]?.content?.["text/event-stream"];
  if (stream) stream.schema = (stream.schema as Message).properties.data.contentSchema;
}

export default defineConfig({
  input: "../../openapi/cthulu.json",
  output: "generated",
  parser: { patch: { operations: typeStreamByData } },
});
