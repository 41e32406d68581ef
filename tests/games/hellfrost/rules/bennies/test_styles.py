"""Runes for the one who resists, whether the GM calls for the roll or a foe forces it."""

import pytest

from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.bennies.spending import TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.damage import DealDamage
from tablelog_domain.games.hellfrost.rules.combat.wounds import Soak
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, JARL, scene


def forced(against, *about, trapping=None):
    given = Circumstances(about=about)
    return CallForRoll(JARL, "spellcasting", target=ASTA, against=against, trapping=trapping, circumstances=given)


def weighed_by_asta(stone, command):
    table = scene(stone, style=3).dice(4, 1, 2, 1).play(KEEPER, command)
    while (table.phase, table.awaited) != ("weighing", (ASTA,)):
        table.answer(Pass)
    return table


@pytest.mark.parametrize(
    ("stone", "command"),
    [
        ("kenaz", forced("vigor", "cold")),
        ("kenaz", forced("vigor", trapping="ice")),
        ("vali", forced("vigor", "poison")),
        ("ertha", forced("survival", "underground")),
    ],
)
def test_what_an_opposed_roll_is_about_holds_for_the_one_who_resists(stone, command):
    assert weighed_by_asta(stone, command).settle().outcome == "success"
    assert weighed_by_asta(stone, command).answer(TakeBonus, stone).settle().outcome == "failure"


@pytest.mark.parametrize(
    ("stone", "command"),
    [
        ("kenaz", forced("vigor", trapping="fire")),
        ("eostre", forced("survival", "underground")),
        ("hela", forced("faith", "zombie")),
        ("thunor", forced("strength", "entanglement")),
    ],
)
def test_a_bonus_that_does_not_fit_the_one_who_resists_is_refused(stone, command):
    table = weighed_by_asta(stone, command)
    table.when(ADA, TakeBonus(table.prompt, stone)).then_refused("rune-does-not-apply")


def test_kenaz_fits_a_called_vigor_roll_against_a_cold_trapping():
    table = scene("kenaz", style=3).dice(2, 1).play(KEEPER, CallForRoll(ASTA, "vigor", trapping="cold"))
    assert table.answer(TakeBonus, "kenaz").settle().outcome == "success"


def test_kenaz_does_not_fit_a_soak_of_cold_damage():
    table = scene("kenaz var", style=3).dice(5, 5).play(KEEPER, DealDamage((ASTA,), trapping="cold")).until("soaking")
    table.dice(2, 2).answer(Soak, "var").when(ADA, TakeBonus(table.prompt, "kenaz")).then_refused("rune-does-not-apply")


@pytest.mark.parametrize(("kinds", "outcome"), [((), "success"), (("undead",), "failure")])
def test_no_foe_can_poison_the_undead(kinds, outcome):
    table = scene(asta={"kinds": kinds}).dice(5, 1, 2, 1).play(KEEPER, forced("vigor", "poison"))
    assert table.settle().outcome == outcome


def test_in_style_3_thunor_can_be_invoked_before_a_called_roll_against_a_whirlwind():
    table = scene("thunor", style=3).play(KEEPER, CallForRoll(ASTA, "strength", trapping="air"))
    assert (table.phase, table.awaited) == ("guarding", (ASTA,))
    table.dice(2, 1).does(InvokeRune(ASTA, "thunor")).settle()
    assert (table.total, table.outcome) == (6, "success")


@pytest.mark.parametrize(("style", "trapping"), [(2, "air"), (3, "fire"), (3, None)])
def test_nobody_is_asked_before_a_called_roll_that_no_power_could_help(style, trapping):
    table = scene("thunor", style=style).play(KEEPER, CallForRoll(ASTA, "strength", trapping=trapping))
    assert table.phase == "weighing"
