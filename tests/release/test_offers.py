"""At a large table, every command that the release offered is still offered, though perhaps by another action."""

import lzma
from collections import defaultdict
from functools import cache, reduce
from pathlib import Path
from random import Random

import msgspec
import pytest

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.folding import apply_entry, first_state
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.table.context import TableCommand
from tablelog_domain.simulation.bots import fill
from tablelog_domain.systems import SYSTEMS


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@cache
def recorded():
    return msgspec.json.decode(lzma.decompress(Path(__file__).with_name("offers.json.xz").read_bytes()))


def seats_at_each_point(system):
    """Today's state after the release's entries, a seat, and what the release offered it, with today's defaults."""
    ruleset = SYSTEMS[system]
    vocabulary = vocabulary_of(ruleset)
    for point in recorded()[system]:
        first, *rest = map(vocabulary.read_entry, point["entries"])
        state = reduce(apply_entry, rest, first_state(ruleset, first))
        for seat, actions in point["offers"].items():
            commands = (plain(msgspec.convert(action["command"], vocabulary.command_type)) for action in actions)
            yield (
                state,
                seat,
                [action | {"command": command} for action, command in zip(actions, commands, strict=True)],
            )


def leaves(value, pointer, blanks):
    if isinstance(value, dict | list) and value and pointer not in blanks:
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {at: leaf for key, part in parts for at, leaf in leaves(part, f"{pointer}/{key}", blanks).items()}
    return {pointer: value}


def allowed(blank, as_it_stands):
    """Some values that stand for all that a field may hold."""
    match blank:
        case {"kind": "choice"}:
            return [option["value"] for option in blank["options"]]
        case {"kind": "integer"}:
            return [*range(blank["min"], blank["max"])[:100], blank["max"]]
    return [blank or as_it_stands]


def admits(blank, as_it_stands, wanted):
    match blank, wanted:
        case {"kind": "form"}, _:
            return wanted == as_it_stands or (isinstance(wanted, dict) and wanted.get("kind") == "form")
        case {"kind": "integer"}, int():
            return blank["min"] <= wanted <= blank["max"]
        case {"kind": "text"}, {"kind": "text"}:
            return blank["min"] <= wanted["min"] and wanted["max"] <= blank["max"]
        case {"kind": "subset"}, {"kind": "subset"}:
            has, needs = ({option["value"] for option in each["options"]} for each in (blank, wanted))
            return needs <= has and blank["min"] <= wanted["min"] and wanted["max"] <= blank["max"]
    return wanted == as_it_stands or wanted in allowed(blank, as_it_stands)


def lost(released, today):
    """A mix of a released action's values that none of today's actions allows, or None."""
    alike = [action for action in today if action["command"]["type"] == released["command"]["type"]]
    blanks = {pointer for action in (released, *alike) for pointer in action["inputs"]}
    fields = leaves(released["command"], "", blanks)

    def search(pointers, candidates, chosen):
        if not candidates or not pointers:
            return None if candidates else chosen
        pointer, *rest = pointers
        # Values that the same actions allow need only one search between them.
        by_candidates = defaultdict(list)
        for value in allowed(released["inputs"].get(pointer), fields[pointer]):
            fitting = (
                n for n, (inputs, has) in enumerate(candidates) if admits(inputs.get(pointer), has.get(pointer), value)
            )
            by_candidates[tuple(fitting)].append(value)
        found = (
            search(rest, [candidates[n] for n in fit], chosen | {pointer: values[0]})
            for fit, values in by_candidates.items()
        )
        return next(filter(None, found), None)

    candidates = [(action["inputs"], leaves(action["command"], "", blanks)) for action in alike]
    return search(list(fields), candidates, {"/type": released["command"]["type"]})


@pytest.mark.parametrize("system", recorded())
def test_no_released_offer_is_lost(system):
    for state, seat, released in seats_at_each_point(system):
        today = plain(submitting.actions(SYSTEMS[system], state, seat))
        assert [(action["label"], mix) for action in released if (mix := lost(action, today))] == []


def test_the_loss_of_one_pair_is_noticed():
    state, gm, released = next(seats_at_each_point("cthulu"))
    today = plain(submitting.actions(SYSTEMS["cthulu"], state, gm))
    own = next(each for each in today if each["command"]["type"] == "hand-over" and "/seat" not in each["inputs"])
    gone = own["inputs"]["/character"]["options"].pop()["value"]
    (mix,) = filter(None, (lost(action, today) for action in released))
    assert (mix["/character"], mix["/seat"]) == (gone, own["command"]["seat"])


@pytest.mark.parametrize("system", recorded())
def test_any_mix_of_a_large_tables_inputs_passes_the_guards(system):
    random = Random(1)
    for state, seat, _ in seats_at_each_point(system):
        at = submitting.situation(SYSTEMS[system], state, state.table.seats[seat])
        for action in submitting.actions(SYSTEMS[system], state, seat):
            for _ in range(0 if isinstance(action.command, TableCommand) else 10):
                at.admit(fill(action, random))
