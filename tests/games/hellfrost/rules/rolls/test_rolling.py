import pytest

from tablelog_domain.games.hellfrost.model.characters import Attributes, Skill
from tablelog_domain.games.hellfrost.model.contests import Circumstances, Deed, Modifier, Verdict
from tablelog_domain.games.hellfrost.model.state import Surroundings
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.healing import Heal
from tablelog_domain.games.hellfrost.rules.combat.wounds import WoundsTaken
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import Pass, StopPassing
from tablelog_domain.games.hellfrost.rules.rolls.circumstances import GiveCircumstances
from tablelog_domain.games.hellfrost.rules.rolls.contests import DeedDeclared, MomentPassed
from tablelog_domain.games.hellfrost.rules.rolls.dice import Throw
from tablelog_domain.games.hellfrost.rules.rolls.rolling import DefenceWeighed, RollJudged, RollSettled, TraitRolled
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.scenes import SetSurroundings
from tablelog_domain.kernel.seats import EVERYONE
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, scene

NOTICE = RollTrait(ASTA, "notice")


def test_dice_ace_the_higher_counts_and_each_face_is_a_sample():
    table = scene(asta={"skills": (Skill("notice", 8),)}).given(WoundsTaken(ASTA, 1, 1))
    wounds, verdicts = (Modifier("wounds", -1),), (Verdict(None, "success", 3),)
    rolled = TraitRolled(ASTA, ADA, "notice", "", Throw(8, (8, 8, 3)), Throw(6, (6, 2)), wounds, None, 18, False, True)
    table.dice(8, 8, 3, 6, 2).when(ADA, NOTICE).then(
        DeedDeclared(Deed("roll", ASTA, trait="notice")),
        rolled.shown_to(EVERYONE),
        RollJudged(ASTA, 18, verdicts),
        RollSettled("roll", ASTA, "notice", verdicts),
        MomentPassed(),
    )
    samples = [(sample.seat, sample.distribution.name, sample.outcome) for sample in rolled.samples()]
    assert samples == [(ADA, "d8", "8"), (ADA, "d8", "8"), (ADA, "d8", "3"), (ADA, "d6", "6"), (ADA, "d6", "2")]


@pytest.mark.parametrize(
    ("trait", "subject", "sides", "total"),
    [("knowledge", "law", 10, 3), ("knowledge", "Battle", 4, 1), ("common-knowledge", "", 12, 3), ("taunt", "", 4, 1)],
)
def test_which_die_is_rolled(trait, subject, sides, total):
    table = scene(asta={"skills": (Skill("knowledge", 10, "Law"),), "attributes": Attributes(smarts=12)})
    (rolled,) = table.dice(2, 3).does(RollTrait(ASTA, trait, subject)).events(TraitRolled)
    assert (rolled.die.sides, rolled.total) == (sides, total)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((3, 1), ("failure", 0)),
        ((4, 1, 4, 1), ("failure", 0)),
        ((4, 1, 3, 1), ("success", 0)),
        ((6, 1, 1, 4, 1), ("success", 0)),
        ((6, 1, 1, 3, 1), ("success", 1)),
    ],
)
def test_an_opposed_roll_needs_four_and_more_than_the_defender_and_raises_count_from_there(faces, verdict):
    table = scene().dice(*faces).does(RollTrait(ASTA, "stealth", target=BJORN, against="notice"))
    assert table.events(RollSettled) == [RollSettled("roll", ASTA, "stealth", (Verdict(BJORN, *verdict),))]


@pytest.mark.parametrize("style", [1, 2, 3])
def test_any_stone_rerolls_again_and_again_and_the_best_stands(style):
    table = scene("var tiw", style=style).dice(2, 1).does(NOTICE)
    table.dice(5, 1).answer(Reroll, "var").dice(1, 1).answer(Reroll, "tiw")
    assert ([rolled.stands for rolled in table.all(TraitRolled)], table.outcome) == ([True, True, False], "success")


def test_the_bonus_of_style_2_is_for_that_reroll_alone():
    table = scene("sigel var").dice(2, 1).does(NOTICE).dice(2, 2).answer(TakeBonus, "sigel")
    assert [rolled.total for rolled in table.dice(3, 1).answer(Reroll, "var").all(TraitRolled)] == [2, 4, 3]


@pytest.mark.parametrize("style", [1, 3])
@pytest.mark.parametrize(("one_stone", "total"), [(False, 6), (True, 4)])
def test_stones_stack_unless_the_table_allows_one_a_roll(style, one_stone, total):
    table = scene("sigel rigr var", style=style, one_stone_a_roll=one_stone).dice(2, 1).does(NOTICE)
    table.answer(TakeBonus, "sigel").when(ADA, TakeBonus(table.prompt, "rigr"))
    assert (table.refusal is not None, table.view(ADA).contest.roll.total) == (one_stone, total)


def test_style_1_takes_no_bonus_once_the_dice_are_down():
    table = scene("sigel", style=1).does(NOTICE).dice(2, 1).answer(Pass)
    table.when(ADA, TakeBonus(table.prompt, "sigel"))
    table.then_refused("rune-does-not-apply", "In style 1 a rune's bonus is taken before the roll.")


def test_no_bonus_cancels_two_ones_but_a_reroll_may():
    assert scene("sigel", style=1).does(NOTICE).dice(1, 1).answer(TakeBonus, "sigel").outcome == "critical-failure"
    table = scene("sigel", style=3).dice(1, 1).does(NOTICE)
    assert table.actions(ADA, TakeBonus) == []
    assert table.dice(2, 1).answer(Reroll, "sigel").outcome == "failure"


def test_an_answer_to_the_last_try_misses_the_next():
    table = scene("var tiw").dice(2, 1).does(NOTICE)
    first = table.prompt
    table.dice(2, 1).answer(Reroll, "var").when(ADA, Reroll(first, "tiw")).then_refused("stale")


def test_the_gm_gives_the_circumstances_of_a_players_roll():
    table = scene(players_give_circumstances=False)
    assert not any("light" in pointer for action in table.actions(ADA, RollTrait) for pointer in action.inputs)
    table.does(RollTrait(ASTA, "notice", circumstances=Circumstances(modifier=20)))
    table.when(ADA, Pass(table.prompt)).then_refused("not-awaited")
    table.dice(5, 1).answer(GiveCircumstances, Circumstances(light="dark"))
    assert (table.total, table.outcome) == (3, "failure")


@pytest.mark.parametrize(("trait", "total"), [("notice", 4), ("guts", 5)])
def test_the_scenes_light_counts_for_rolls_that_need_sight(trait, total):
    table = scene().play(KEEPER, SetSurroundings(Surroundings("dim")))
    assert table.dice(5, 1).does(RollTrait(ASTA, trait)).total == total


@pytest.mark.parametrize(("here", "given"), [("dark", None), ("bright", "dark")])
@pytest.mark.parametrize(
    ("trait", "against", "hindered"),
    [("stealth", "notice", [ASTA]), ("notice", "stealth", [JARL]), ("fighting", "fighting", [JARL, ASTA])],
)
def test_the_dark_hinders_whichever_side_must_see(here, given, trait, against, hindered):
    table = scene().play(KEEPER, SetSurroundings(Surroundings(here))).dice(5, 1, 3, 1)
    opposed = CallForRoll(
        JARL, trait, target=ASTA, against=against, circumstances=Circumstances(modifier=1, light=given)
    )
    rolls = table.play(KEEPER, opposed).settle().all(TraitRolled)
    assert [roll.character for roll in rolls if Modifier("the dark", -2) in roll.modifiers] == hindered


def test_in_style_3_sigel_is_invoked_against_one_who_sneaks_in_the_dark():
    table = scene("sigel", style=3).play(KEEPER, SetSurroundings(Surroundings("dark")))
    table.play(KEEPER, CallForRoll(JARL, "stealth", target=ASTA, against="notice"))
    assert (table.phase, table.awaited) == ("guarding", (ASTA,))
    table.dice(4, 1, 5, 1).does(InvokeRune(ASTA, "sigel")).settle()
    assert [(roll.total, roll.modifiers) for roll in table.all(TraitRolled)] == [(4, ()), (5, ())]
    assert table.all(RollSettled) == [RollSettled("roll", JARL, "stealth", (Verdict(ASTA, "failure"),))]


@pytest.mark.parametrize(
    ("runes", "threat", "bonus"),
    [
        ("kenaz", {"trapping": "heat"}, 4),
        ("kenaz", {"trapping": "coldfire", "magical": True}, 2),
        ("thrym", {"trapping": "coldfire", "magical": True}, 6),
        ("maera", {"trapping": "air"}, 0),
        ("maera thunor", {"trapping": "air", "magical": True}, 8),
    ],
)
def test_resistances_add_to_each_other_and_to_the_edge(runes, threat, bonus):
    table = scene(runes, asta={"edges": ("arcane-resistance",)})
    for rune in runes.split():
        table.does(InvokeRune(ASTA, rune))
    assert table.dice(2, 1).play(KEEPER, CallForRoll(ASTA, "agility", **threat)).total == 2 + bonus


def test_a_spell_is_resisted_with_spirit_and_arcane_resistance():
    table = scene(bjorn={"edges": ("arcane-resistance", "improved-arcane-resistance")})
    table.dice(5, 1, 2, 1).does(RollTrait(ASTA, "spellcasting", target=BJORN))
    assert ([(each.trait, each.total) for each in table.all(TraitRolled)][1], table.outcome) == (
        ("spirit", 6),
        "failure",
    )


def test_the_undead_do_not_sicken():
    table = scene(jarl={"kinds": ("undead",)}).dice(1, 1)
    table.play(KEEPER, CallForRoll(JARL, "vigor", circumstances=Circumstances(about=("poison",))))
    assert table.settle().outcome == "success"


def test_outside_a_fight_a_power_lasts_through_its_users_next_roll_and_nobody_elses():
    table = scene("sigel").play(KEEPER, SetSurroundings(Surroundings("dark"))).does(InvokeRune(ASTA, "sigel"))
    for character in (BJORN, ASTA, ASTA):
        table.dice(5, 1).does(RollTrait(character, "notice"))
    assert [rolled.total for rolled in table.all(TraitRolled)] == [3, 5, 3]


def test_one_who_passes_for_the_scene_is_not_asked_until_they_say_so():
    table = scene("var").dice(2, 1).does(NOTICE).answer(Pass, on="scene")
    assert table.dice(2, 1).does(NOTICE).prompts == []
    assert table.does(StopPassing(ASTA)).dice(2, 1).does(NOTICE).phase == "weighing"


def test_a_gm_may_stand_in_for_an_awaited_hero_and_another_player_may_not():
    table = scene("var")
    table.when(KEEPER, NOTICE).then_refused("not-your-character")
    table.dice(2, 1).does(NOTICE).when(BRAM, Reroll(table.prompt, "var")).then_refused("not-awaited")
    assert [action.kind for action in table.actions(KEEPER, Reroll)] == ["correction"]
    assert table.dice(4, 1).play(KEEPER, Reroll(table.prompt, "var")).outcome == "success"


@pytest.mark.parametrize(
    ("faces", "wounds", "conditions"),
    [((5, 1), 3, ("incapacitated", "bleeding-out")), ((6, 1, 1), 3, ("incapacitated",)), ((6, 5, 1), 2, ())],
)
def test_healing_stops_bleeding_first_and_then_closes_wounds(faces, wounds, conditions):
    fallen = WoundsTaken(BJORN, 4, 3), ConditionGained(BJORN, "incapacitated"), ConditionGained(BJORN, "bleeding-out")
    bjorn = scene().given(fallen).dice(*faces).does(Heal(ASTA, BJORN)).of(BJORN)
    assert (bjorn.wounds, bjorn.conditions) == (wounds, conditions)


def test_the_parts_of_a_defence_read_as_its_sum_and_not_as_additions_to_it():
    weighed = DefenceWeighed(ASTA, "attack", (Modifier("Parry", 5), Modifier("cover", 2)), 7)
    assert weighed.describe({ASTA: "Asta"}) == "The attack needs 7 against Asta (5 for Parry, +2 for cover)."
