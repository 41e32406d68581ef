"""The pictures and forms of whatever bots reach, endings and rare powers included, drawn by the page's own modules."""

import msgspec
import pytest

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.systems import SYSTEMS
from tests.conformance.playthroughs import playthroughs_of

_DRAW = r"""async ([id, json]) => {
    const paths = ["vendor/preact/preact", "client/system", "pictures/picture", "forms/action", "forms/draft"];
    const modules = await Promise.all(paths.map((path) => import(new URL(`static/${path}.js`, location))));
    const { h, render, loadSystem, Picture, sceneOf, ActionForm, Draft, valueAt } = Object.assign({}, ...modules);
    const [system, { scenes, actions }, faults] = [await loadSystem(id), JSON.parse(json), []];
    const root = document.createElement("div");
    function check(name, page, raw) {
        render(page, root);
        const text = [...root.querySelectorAll("*")].flatMap((each) => [...each.childNodes])
            .map((node) => node.nodeValue).join(" ");
        faults.push(...(text.match(raw) ?? []).map((word) => `${name}: ${word}`));
    }
    for (const moment of scenes) {
        const raw = /\b(undefined|null|NaN|true|false|[a-z]\d+-\d+|[A-Z]\d+ \d+)\b|\[object/g;
        const scene = sceneOf(system, moment);
        const facts = moment.view.table.waiting_on.map((each) => each.step && system.picture.facts?.(scene, each));
        check(`version ${scene.view.version}`, h(Picture, { system, scene }, facts), raw);
    }
    const memory = { get: (name, otherwise) => otherwise, set() {} };
    const session = { memory, view: scenes[0].view, api: { call: () => new Promise(() => {}) } };
    for (const action of actions) {
        const draft = new Draft(action, memory);
        const form = () => h(ActionForm, { key: draft.id, system, session, draft });
        check(action.label, form(), /\b(undefined|NaN)\b|\[object/g);
        const blank = draft.lacks.map(({ pointer }) => pointer);
        for (const [pointer, input] of Object.entries(action.inputs)) {
            const offered = valueAt(action.command, pointer);
            if (blank.includes(pointer) && !input.deliberate && input.kind !== "text")
                faults.push(`${action.label}: ${pointer} starts with a value that it does not allow`);
            if (input.deliberate || offered === "…") draft.edit({ [pointer]: offered });
        }
        if (JSON.stringify(draft.command) !== JSON.stringify(action.command) || draft.lacks.length)
            faults.push(`${action.label}: the form does not send what was offered`);
        check(action.label, form(), /\b(undefined|NaN)\b|\[object/g);
        for (const add of root.querySelectorAll("[aria-label^='Add to']")) add.click();
        check(`${action.label}, with rows added`, form(), /\b(undefined|NaN)\b|\[object/g);
    }
    return faults;
}"""


def firsts(ruleset):
    """The table when each type of event first happens, as its seat and the owner see it, and each shape of action."""
    scenes, actions, happened = [], {}, set()
    for game in playthroughs_of(ruleset):
        for entry, state in zip(game.table.log, game.states, strict=True):
            if (kinds := {type(event.data) for event in entry.events}) <= happened:
                continue
            happened |= kinds
            seats = [seat for seat in state.table.seats.values() if not seat.removed]
            for viewer in (OWNER, *(viewer_of(seat) for seat in seats if seat.id == entry.seat)):
                view = show_view(ruleset, "bots", state, viewer)
                scenes.append({"view": view, "entries": [show_entry(entry, viewer, state)]})
            for seat in seats:
                actions |= {
                    (type(each.command), *each.inputs): each for each in submitting.actions(ruleset, state, seat.id)
                }
    return {"scenes": scenes, "actions": list(actions.values())}


# With the conformance tests, so that the bots play once.
@pytest.mark.parametrize("system", [pytest.param(system, marks=pytest.mark.xdist_group(system)) for system in SYSTEMS])
def test_whatever_bots_reach_is_drawn_in_words_and_has_a_form(server, visit, system):
    reached = firsts(SYSTEMS[system])
    assert len(reached["scenes"]) > 20
    page = visit(server.url).page
    faults = page.evaluate(_DRAW, [system, msgspec.json.encode(reached).decode()])
    page.reload()
    assert not faults, "\n".join(faults)
