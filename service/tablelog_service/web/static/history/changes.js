// @ts-check
// What the step that is shown changed.

import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { immutableJSONPatch } from "../vendor/immutable-json-patch/index.js";
import { differences } from "./differences.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { System, View } from "../types.js"
 * @import { Difference } from "./differences.js"
 */

/** @param {Difference} difference */
function row({ label, before, after }) {
  const both = [h("bdi.muted", before), " → ", h("b", h("bdi", after))];
  const one = after
    ? [h("span.tag.came", "New"), " ", h("bdi", after)]
    : [h("span.tag", "Gone"), " ", h("bdi.muted", before)];
  return h("div", h("dt", label), h("dd", before && after ? both : one));
}

/** @param {{system: System, session: Session, view: View}} props */
export function Changes({ system, session, view }) {
  const { version } = view;
  const { value, problem, busy } = useLoaded(async () => {
    if (version === 1) return [];
    // The view after the step is here already, so the patch that leads back gives the one before.
    const { patch } = await session.api.read(`/changes?from=${version}&to=${version - 1}`);
    return differences(system.catalog, /** @type {View} */ (immutableJSONPatch(view, patch)), view);
  }, [version]);
  const nothing =
    version === 1 ? "The campaign begins here." : "This step changed nothing on the table that you could see.";
  const bySubject = [...Map.groupBy(value ?? [], (each) => each.subject)];
  return h(
    "section.changes.leaf",
    { "aria-label": "What changed", "aria-busy": busy, tabindex: 0 },
    h(Refusal, { problem }),
    !problem && value?.length === 0 && h("p.muted", nothing),
    !problem && bySubject.map(([subject, rows]) => h("div", h("h2", subject), h("dl", rows.map(row)))),
  );
}
