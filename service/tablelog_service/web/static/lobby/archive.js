// @ts-check
// Makes a campaign from an exported archive.

import { CampaignApi } from "../client/api.js";
import { hashOf, keepFounded } from "../client/links.js";
import { useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { panel } from "../ui/frame.js";
import { nameOfCopy } from "./copies.js";
import { FormRefusal } from "./forms.js";
import { API_KEY, useFounding } from "./founding.js";

/** @param {CampaignApi} api */
async function nameAsImport(api) {
  const { name } = await api.call("GET", "/listing");
  await api.call("PATCH", "", { name: nameOfCopy(name, "import") });
}

export function ArchiveImport() {
  const [attempt, founding] = [useAttempt(), useFounding("import-key")];
  const { problem, busy } = attempt;
  /** @param {HTMLFormElement} fields */
  const onsubmit = (fields) =>
    attempt.run(async () => {
      const [body] = fields.archive.files;
      const created = await founding.post("archives", { body, headers: { "Content-Type": "application/jsonl" } });
      const owner = keepFounded(created, body.name);
      // The import stands even so, and reporting a failure would invite a second one.
      await nameAsImport(new CampaignApi(owner)).catch(() => {});
      location.hash = hashOf(owner, "seats");
    });
  return panel(
    "Import an archive",
    form(
      "form.stack",
      { onsubmit },
      h("p.muted", "An exported campaign becomes a new one here, with its whole history and new links."),
      h(
        "div.field",
        h("label", { for: "archive" }, "Archive file"),
        h("input", { id: "archive", type: "file", required: true }),
      ),
      founding.keyField(problem),
      h(FormRefusal, { problem, beside: [API_KEY] }),
      h("div.buttons", h("button", { "aria-disabled": busy }, busy ? "Importing…" : "Import")),
    ),
  );
}
