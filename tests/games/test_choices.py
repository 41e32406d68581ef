"""What a builder is offered is legal, and what is legal is offered."""

from fnmatch import fnmatchcase

import msgspec
import pytest
from msgspec import inspect as types

from tablelog_domain.games.hellfrost.model.characters import OwnEdge
from tablelog_domain.games.hellfrost.rules.creation.own_edges import AddEdge
from tablelog_domain.games.in_nomine.model.sheet import Lore
from tablelog_domain.games.in_nomine.rules.powers.lore import WriteLore
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.faults import alternatives
from tests.conformance.playthroughs import playthroughs_of


def fields_of(value, kind, pointer=""):
    """Each field that holds one of a few values or a list of them, with those values."""
    options = alternatives(kind)
    for option in options:
        match option, value:
            case types.StructType(), dict() if not option.tag_field or value[option.tag_field] == option.tag:
                for field in option.fields:
                    yield from fields_of(value[field.name], field.type, f"{pointer}/{field.name}")
            case types.CollectionType(item), list():
                yield pointer, value, values_of(alternatives(item))
                for index, row in enumerate(value):
                    if isinstance(row, dict):
                        yield from fields_of(row, item, f"{pointer}/{index}")
    if not isinstance(value, dict | list):
        yield pointer, value, values_of(options)


def values_of(options):
    values = []
    for option in options:
        match option:
            case types.LiteralType():
                values += option.values
            case types.IntType(ge=low, le=high):
                values += range(low, min(high, 12) + 1)
            case types.BoolType():
                values += (False, True)
    return values


def with_value(command, pointer, value):
    body = holder = msgspec.json.decode(msgspec.json.encode(command))
    *steps, last = (int(step) if step.isdecimal() else step for step in pointer.split("/")[1:])
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return msgspec.convert(body, type(command))


def faults_of(at, command):
    """Where it is at fault, and where its budgets are."""
    try:
        at.admit(command)
    except Refusal as refusal:
        return {fault.pointer for fault in refusal.errors}, {budget.pointer for budget in command.budgets(at)}
    return set(), set()


def disagreements(at, command):
    """Tries every value in every field that the command's choices speak of."""
    choices, body = list(command.choices(at)), msgspec.json.decode(msgspec.json.encode(command))
    for pointer, held, values in fields_of(body, types.type_info(type(command))):
        said = [c for c in choices if c.pointer.count("/") == pointer.count("/") and fnmatchcase(pointer, c.pointer)]
        assert len(said) <= 1, pointer
        if not said or said[0].free:
            continue
        offered, is_list = [option.value for option in said[0].options], isinstance(held, list)
        for value in dict.fromkeys([*offered, *values]):
            if value == held or (is_list and value in held):
                continue
            try:
                tried = with_value(command, pointer, [*held, value] if is_list else value)
            except msgspec.ValidationError:
                assert is_list, (pointer, value)
                continue
            faults, budgets = faults_of(at, tried)
            own = faults & {f"{pointer}/{len(held)}" if is_list else pointer, pointer} - budgets
            if value in offered and own:
                yield f"{pointer}: {value} is offered, and refused"
            elif value not in offered and not (faults - budgets if isinstance(value, str) else faults):
                yield f"{pointer}: {value} is legal, and not offered"
            else:
                yield None


def forms_in(ruleset, state):
    for seat in state.table.seats.values():
        if not seat.removed:
            at = submitting.situation(ruleset, state, seat)
            for action in submitting.actions(ruleset, state, seat.id):
                has_form = any(isinstance(blank, FormInput) for blank in action.inputs.values())
                if has_form and type(action.command).choices is not Command.choices:
                    yield at, action


# With the conformance tests, so that the bots play once.
@pytest.mark.parametrize("system", [pytest.param(system, marks=pytest.mark.xdist_group(system)) for system in SYSTEMS])
def test_choices_are_exactly_what_the_rules_take(system):
    ruleset = SYSTEMS[system]
    forms = {action.label: (at, action) for at, action in forms_in(ruleset, new_table(ruleset, 2, "choices").state)}
    for game in playthroughs_of(ruleset):
        for state in game.sample(4):
            forms |= {(type(action.command), at.is_gm): (at, action) for at, action in forms_in(ruleset, state)}
    tried = [(action.label, each) for at, action in forms.values() for each in disagreements(at, action.command)]
    assert len(tried) > 10
    assert [(label, each) for label, each in tried if each] == []


def new_sheets(system, *by_gm):
    table = new_table(SYSTEMS[system], 2, "choices")
    gm, player, _ = table.state.table.seats
    for command in by_gm:
        table.send(gm, command)
    return {
        action.label: {each.pointer: {o.value: o.hint for o in each.options} for each in action.command.choices(at)}
        for at, action in forms_in(SYSTEMS[system], table.state)
        if at.seat.id == player
    }


def test_in_nomine_prices_in_resources_and_offers_only_the_lore_that_was_read():
    public, secret = Lore("Rain", "superior-attunement", "It falls."), Lore("Snow", "choir-attunement", "It lies.")
    sheets = new_sheets("in-nomine", WriteLore(public), WriteLore(secret, secret=True))
    angel, mortal = sheets["Create a character: Angel"], sheets["Create a character: Mortal"]
    assert all(hint.startswith("1 Resource. ") for hint in angel["/sheet/resources/songs"].values())
    assert angel["/sheet/resources/attunements"] == {"Rain": "2 Resources. It falls."}
    assert mortal["/sheet/resources/attunements"] == mortal["/sheet/resources/songs"] == mortal["/sheet/choir"] == {}


def test_hellfrost_offers_the_tables_own_edges_that_a_hero_has_the_rank_for():
    edges = AddEdge(OwnEdge("Skald", summary="Sings.")), AddEdge(OwnEdge("Jarl", "legendary"))
    assert new_sheets("hellfrost", *edges)["Create a hero: warrior"]["/sheet/own_edges"] == {"Skald": "Sings."}
