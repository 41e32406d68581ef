import pytest

from tablelog_domain.games.hellfrost.rules.bennies.pot import NornsConsulted
from tablelog_domain.games.hellfrost.rules.combat.damage import DealDamage
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.combat.wounds import CalmDown, Recover, Soak, WoundsTaken
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, ConditionLost
from tablelog_domain.games.hellfrost.rules.scenes import EndScene, SetCrew
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, SHIP, fight, holds, scene

SHAKEN, DOWN = ("shaken",), ("incapacitated",)


def hit(table, target, damage, *faces):
    return table.dice(1, *faces).play(KEEPER, DealDamage((target,), count=1, bonus=damage - 1))


def state(table, character):
    return table.of(character).wounds, table.of(character).conditions


@pytest.mark.parametrize(
    ("target", "before", "damage", "after"),
    [
        (ASTA, (), 4, (0, ())),
        (ASTA, (), 5, (0, SHAKEN)),
        (ASTA, (), 8, (0, SHAKEN)),
        (ASTA, (), 9, (1, SHAKEN)),
        (ASTA, (), 17, (3, SHAKEN)),
        (ASTA, SHAKEN, 4, (0, SHAKEN)),
        (ASTA, SHAKEN, 5, (1, SHAKEN)),
        (ASTA, SHAKEN, 9, (1, SHAKEN)),
        (ORC, (), 9, (0, DOWN)),
        (ORC, SHAKEN, 5, (0, DOWN)),
        (SHIP, (), 8, (0, ())),
        (SHIP, (), 13, (2, ())),
        (SHIP, (), 21, (3, DOWN)),
    ],
)
def test_damage_against_a_toughness_of_five(target, before, damage, after):
    table = scene(ship=True).given([ConditionGained(target, each) for each in before])
    assert state(hit(table, target, damage).settle(), target) == after


@pytest.mark.parametrize(("faces", "after"), [((3, 1), (2, SHAKEN)), ((4, 1), (1, SHAKEN)), ((6, 2, 1), (0, ()))])
@pytest.mark.parametrize("style", [1, 2, 3])
def test_a_soak_cancels_a_wound_for_its_success_and_each_raise_with_no_penalty_for_them(faces, after, style):
    table = hit(scene("var", style=style).given(ConditionGained(ASTA, "shaken")), ASTA, 13)
    assert state(table.dice(*faces).answer(Soak, "var"), ASTA) == after


def test_the_gm_can_soak_for_an_extra():
    assert state(hit(scene(gm="var"), ORC, 9).dice(4).answer(Soak, "var").settle(), ORC) == (0, ())


@pytest.mark.parametrize("style", [1, 2, 3])
def test_the_norns_add_to_the_soak_that_they_pay_for_and_then_do_not_return(style):
    table = hit(scene("norns var", style=style), ASTA, 9)
    table.when(ADA, Soak(table.prompt, "var", bonus=True)).then_refused("rune-does-not-apply")
    table.dice(2, 1).answer(Soak, "norns", bonus=True).settle()
    assert (state(table, ASTA), table.all(NornsConsulted)) == ((0, ()), [])


def test_only_neorthe_soaks_for_a_ship_with_no_bonus_and_only_from_aboard():
    table = hit(scene("neorthe var", ship=True), SHIP, 9)
    table.when(ADA, Soak(table.prompt, "var")).then_refused("rune-does-not-apply")
    assert (table.dice(3, 1).answer(Soak, "neorthe").settle().total, table.of(SHIP).wounds) == (3, 1)
    table.given(holds(ASTA, "neorthe")).play(KEEPER, SetCrew(SHIP, (BJORN,)))
    assert hit(table, SHIP, 9).prompts == []


def test_the_strict_limit_keeps_neorthe_from_a_ship_struck_on_anothers_turn():
    assert hit(fight("neorthe", first=ORC, ship=True, strict_own_turn=True), SHIP, 9).of(SHIP).wounds == 1


@pytest.mark.parametrize(
    ("edges", "faces", "conditions"),
    [
        ((), (6, 5, 1), ("injured-briefly", "shaken")),
        ((), (6, 1, 1), ("incapacitated", "injured-until-healed")),
        ((), (5, 1), ("incapacitated", "injured-for-good", "bleeding-out")),
        ((), (1, 1), ("incapacitated", "dead")),
        (("hard-to-kill",), (4, 1), ("incapacitated", "injured-until-healed")),
        (("improved-nerves-of-steel",), (5, 1), ("incapacitated", "injured-until-healed")),
        (("harder-to-kill",), (1, 1, 4), DOWN),
        (("harder-to-kill",), (1, 1, 3), ("incapacitated", "dead")),
    ],
)
def test_the_fourth_wound_calls_for_vigor_at_minus_three(edges, faces, conditions):
    assert state(hit(scene(asta={"edges": edges}), ASTA, 21, *faces), ASTA) == (3, conditions)


@pytest.mark.parametrize(("faces", "left"), [((6, 1, 1), ()), ((5, 1), ("bleeding-out",)), ((4, 1), ("dead",))])
def test_one_who_is_bleeding_out_gets_no_card_and_rolls_vigor_each_round(faces, left):
    table = hit(scene(), ASTA, 21, 5, 1).dice("2C", "3C", "4C", *faces).play(KEEPER, StartRound())
    assert table.of(ASTA).conditions == ("incapacitated", "injured-for-good", *left)


def test_the_dead_put_their_stones_back_and_fallen_enemies_leave_with_the_scene():
    table = hit(scene().given(holds(JARL, "tiw")), JARL, 21, 1, 1).settle()
    assert "tiw" in table.game.pot
    hit(hit(table, ORC, 9).settle(), ASTA, 21, 6, 1, 1).play(KEEPER, EndScene())
    assert (list(table.game.sheets), table.of(ASTA).conditions) == ([ASTA, BJORN], ("injured-until-healed",))


def test_the_undead_feel_no_wounds():
    assert scene(jarl={"kinds": ("undead",)}).given(WoundsTaken(JARL, 3, 3)).of(JARL).figures.wound_penalty == 0


@pytest.mark.parametrize("victim", [ASTA, JARL])
@pytest.mark.parametrize(("faces", "conditions"), [((5, 1), SHAKEN), ((4, 1), ("shaken", "berserk"))])
def test_a_wounded_berserker_rages_on_failing_smarts(victim, faces, conditions):
    table = hit(scene(**{victim: {"edges": ("berserk",)}}), victim, 9, *faces).settle()
    assert table.of(victim).conditions == conditions


@pytest.mark.parametrize(("faces", "conditions"), [((5, 1), ("berserk",)), ((6, 1, 1), ())])
def test_ending_a_rage_takes_the_whole_turn_and_smarts_at_minus_two(faces, conditions):
    table = fight(actions=2).given(ConditionGained(ASTA, "berserk")).dice(*faces).does(CalmDown(ASTA))
    assert (table.of(ASTA).conditions, table.view(ADA).fight.turn.actions_left) == (conditions, 0)
    table.when(ADA, Move(ASTA))
    table.then_refused("cannot-act")


@pytest.mark.parametrize("condition", ["shaken", "bleeding-out"])
@pytest.mark.parametrize(("face", "recovers"), [(3, False), (4, True)])
def test_outside_a_fight_one_rolls_to_stop_bleeding_or_being_shaken(condition, face, recovers):
    table = scene().given(ConditionGained(ASTA, condition)).dice(face, 1).does(Recover(ASTA))
    assert table.events(ConditionLost) == [ConditionLost(ASTA, condition)] * recovers
