"""How many commands a brisk table needs, and that it loses no choice by it."""

import pytest
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.contests import Circumstances, Verdict
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, Interrupt
from tablelog_domain.games.hellfrost.rules.combat.movement import GroundCovered, Move
from tablelog_domain.games.hellfrost.rules.combat.openings import Strike
from tablelog_domain.games.hellfrost.rules.combat.plans import PlanDropped
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.combat.stances import Defend, GoProne, StandUp
from tablelog_domain.games.hellfrost.rules.combat.turns import TurnBegan, TurnEnded
from tablelog_domain.games.hellfrost.rules.combat.wounds import Soak
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, ConditionLost
from tablelog_domain.games.hellfrost.rules.fatigue import FatigueChanged
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.circumstances import GiveCircumstances
from tablelog_domain.games.hellfrost.rules.rolls.contests import DeedDeclared, DeedThwarted
from tablelog_domain.games.hellfrost.rules.rolls.rolling import RollSettled
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral
from tablelog_domain.games.hellfrost.rules.scenes import BringIn, Dismiss
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, PLAIN, holds, scene


def brisk(stones="tiw", **more):
    """The GM gives the circumstances, and Asta and Bjorn hold a stone each."""
    return scene(stones, players_give_circumstances=False, **more).given(holds(BJORN, "var")).brisk()


def with_usual_orders(table):
    table.order(KEEPER, "first-striking", "weighing", "soaking", "finishing", minions=True)
    for seat in (ADA, BRAM, CLEO):
        table.order(seat, "weighing", ask="if-failing").order(seat, "finishing")
    return table


def with_cara(table):
    """Adds a third hero, and gives her id."""
    cara = table.play(CLEO, CreateCharacter(replace(PLAIN, name="Cara"))).last_id("c")
    table.play(KEEPER, BringIn((cara,)))
    return cara


def count_from_here(table):
    start = table.forget().version
    return lambda: table.version - start


def test_a_notice_roll_takes_one_command():
    table = with_usual_orders(brisk()).order(KEEPER, "circumstances")
    sent = count_from_here(table)
    table.dice(5, 1).does(RollTrait(ASTA, "notice"))
    assert (sent(), table.prompts) == (1, [])
    assert table.all(RollSettled) == [RollSettled("roll", ASTA, "notice", (Verdict(None, "success"),))]


def test_a_bow_shot_takes_two_with_the_gm_giving_cover():
    table = with_usual_orders(brisk()).round_of(ASTA, BJORN)
    sent = count_from_here(table)
    table.does(Attack(ASTA, ORC, "Bow")).dice(5, 1, 5, 4).answer(GiveCircumstances, Circumstances(cover="light"))
    assert (sent(), table.total, table.of(ORC).conditions) == (2, 4, ("incapacitated",))
    assert (table.phase, table.awaited) == ("up", (BJORN,))


@pytest.mark.parametrize(("waived", "commands"), [((), 3), (("circumstances",), 1)])
def test_closing_and_attacking_takes_three_at_most(waived, commands):
    table = with_usual_orders(brisk()).order(KEEPER, *waived).round_of(ASTA, BJORN)
    sent = count_from_here(table)
    table.dice(5, 1, 5, 4).does(Attack(ASTA, ORC, move="walk")).until("up")
    assert [each.deed.kind for each in table.all(DeedDeclared)] == ["move", "attack"]
    assert (sent(), table.of(ORC).conditions, table.awaited) == (commands, ("incapacitated",), (BJORN,))


def test_three_heroes_roll_vigor_in_one_command():
    table = with_usual_orders(brisk())
    cara = with_cara(table)
    sent = count_from_here(table)
    table.dice(4, 1, 5, 1, 1, 4).play(KEEPER, CallForRoll(ASTA, "vigor", others=(BJORN, cara)))
    assert (sent(), table.prompts) == (1, [])
    assert sorted((each.character, each.verdicts[0].outcome) for each in table.all(RollSettled)) == sorted(
        [(ASTA, "success"), (BJORN, "success"), (cara, "success")]
    )


def test_those_who_roll_together_spend_their_stones_in_any_order():
    table = brisk("kenaz", style=3)
    cara = with_cara(table.order(CLEO, "guarding"))
    cold = CallForRoll(ASTA, "vigor", circumstances=Circumstances(about=("cold",)), tiring=True, others=(BJORN, cara))
    table.dice(2, 1, 3, 1, 1, 2).play(KEEPER, cold)
    prompts = {prompt.seats[0]: prompt.id for prompt in table.prompts}
    assert list(prompts) == [ADA, BRAM, CLEO]
    assert [each.roll.total for each in table.view(ADA).group_contests] == [2, 3, 2]
    table.when(ADA, Reroll(prompts[BRAM], "kenaz")).then_refused("not-awaited")
    table.dice(1, 2).play(BRAM, Reroll(prompts[BRAM], "var"))
    table.play(ADA, TakeBonus(prompts[ADA], "kenaz")).play(CLEO, Pass(prompts[CLEO]))
    assert table.all(FatigueChanged) == [FatigueChanged(BJORN, 1, "the cold"), FatigueChanged(cara, 1, "the cold")]
    assert table.phase == "free-play"


@pytest.mark.parametrize(("waived", "commands"), [((), 14), (("circumstances",), 8)])
def test_a_round_of_seven_turns_takes_fourteen_at_most(waived, commands):
    table = with_usual_orders(brisk()).order(KEEPER, *waived)
    cara = with_cara(table.play(KEEPER, Dismiss(JARL)).play(KEEPER, Dismiss(ORC)))
    table.play(KEEPER, PrepareNpc(replace(PLAIN, name="Goblin", wild_card=False), 4))
    goblins = [table.last_id("c", nth) for nth in (1, 2, 3, 4)]
    table.play(KEEPER, BringIn(tuple(goblins)))
    sent = count_from_here(table)
    table.dice("AS", "KS", "QS", "JS").play(KEEPER, StartRound())
    for seat, hero, goblin in zip((ADA, BRAM, CLEO), (ASTA, BJORN, cara), goblins, strict=False):
        table.dice(5, 1, 1, 2).play(seat, Attack(hero, goblin, move="walk")).until("up")
    for goblin in goblins:
        table.dice(2).play(KEEPER, Attack(goblin, ASTA, move="walk"))
    assert (sent(), table.phase, len(table.all(TurnEnded))) == (commands, "between-rounds", 7)
    assert [each.verdicts[0].outcome for each in table.all(RollSettled)] == ["success"] * 3 + ["failure"] * 4


def lying(table, *conditions):
    return table.given(*[ConditionGained(ASTA, each) for each in ("prone", *conditions)]).round_of(ASTA, BJORN)


@pytest.mark.parametrize(("move", "run", "inches"), [("walk", (), 4), ("run", (3,), 7)])
def test_getting_up_closing_and_attacking_takes_one_command(move, run, inches):
    table = lying(with_usual_orders(brisk()).order(KEEPER, "circumstances"))
    sent = count_from_here(table)
    table.dice(*run, 5, 1, *(() if run else (5, 4))).does(Attack(ASTA, ORC, move=move, stand_up=True))
    assert (sent(), table.total) == (1, 3 if run else 5)
    assert table.all(ConditionLost | GroundCovered) == [
        ConditionLost(ASTA, "prone"),
        GroundCovered(ASTA, inches, False),
    ]


@pytest.mark.parametrize(
    ("start", "command", "event"),
    [
        (lying, StandUp(ASTA), ConditionLost(ASTA, "prone")),
        (lambda table: table.round_of(ASTA), GoProne(ASTA), ConditionGained(ASTA, "prone")),
    ],
)
def test_getting_up_or_dropping_prone_takes_a_brisk_turn_and_leaves_its_action(start, command, event):
    start(scene()).tries(command).then_refused("cannot-act")
    table = start(scene().brisk())
    sent = count_from_here(table)
    began, changed = table.does(command).all(TurnBegan | type(event))
    assert (sent(), began.character, changed, table.view(ADA).fight.turn.actions_left) == (1, ASTA, event, 1)


def test_one_who_stays_shaken_still_gets_up():
    table = lying(scene().brisk(), "shaken").dice(2, 1).does(StandUp(ASTA))
    assert (table.outcome, table.of(ASTA).conditions) == ("failure", ("shaken",))


def test_a_foe_on_hold_may_interrupt_before_one_gets_up():
    table = scene().brisk().given(ConditionGained(ASTA, "prone")).round_of(ORC, ASTA).answer(Hold).does(StandUp(ASTA))
    assert (table.phase, table.of(ASTA).conditions) == ("interrupting", ("prone",))
    assert table.answer(Pass).events(ConditionLost) == [ConditionLost(ASTA, "prone")]


def test_an_attack_gets_up_only_one_who_is_prone_in_a_fight():
    scene().brisk().round_of(ASTA).tries(Attack(ASTA, ORC, stand_up=True)).then_refused("nothing-changes")
    table = scene().brisk().given(ConditionGained(ASTA, "prone"))
    table.tries(Attack(ASTA, ORC, ambush=True, stand_up=True)).then_refused("no-fight")
    table.round_of(ASTA).tries(Attack(ASTA, ORC, move="run")).then_refused("cannot-act")


def test_a_careful_table_takes_the_turn_first_and_ends_it_by_hand():
    table = scene().round_of(ASTA)
    table.tries(Attack(ASTA, ORC)).then_refused("cannot-act")
    assert table.turn_of(ASTA).does(Move(ASTA)).does(Defend(ASTA)).awaited == (ASTA,)


@pytest.mark.parametrize(("stones", "ends"), [("var", True), ("ertha", False)])
def test_a_spent_turn_ends_itself_unless_a_rune_could_still_be_invoked(stones, ends):
    table = scene(stones).brisk().round_of(ASTA).does(Move(ASTA)).does(Defend(ASTA))
    assert table.events(TurnEnded) == [TurnEnded(ASTA)] * ends


def test_a_power_invoked_when_the_card_is_up_lasts_through_that_turn_and_to_the_next():
    table = scene("dargar", style=3).brisk().round_of(ASTA).does(InvokeRune(ASTA, "dargar"))
    assert table.attacks(ASTA, ORC, 1, 2).total == 2 + 2
    assert table.until("between-rounds").effects(ASTA) == ["rage"]
    assert table.turn_of(ASTA).effects(ASTA) == []


def test_in_style_2_a_power_waits_for_take_turn_and_the_refusal_says_so():
    why = "In style 2 a rune's power works only once Asta's turn has begun. Send `take-turn`."
    scene("dargar").brisk().round_of(ASTA).tries(InvokeRune(ASTA, "dargar")).then_refused("power-barred", why)


def test_a_turn_with_a_move_or_a_second_weapon_left_stays_open():
    assert scene().brisk().round_of(ASTA).attacks(ASTA, ORC, 1, 2).awaited == (ASTA,)
    table = scene(asta={"edges": ("two-fisted",)}).brisk().order(ADA, "finishing").round_of(ASTA)
    assert table.attacks(ASTA, ORC, 1, 2, move="walk").awaited == (ASTA,)
    assert table.attacks(ASTA, ORC, 1, 2, weapon="Brand").all(TurnEnded) == [TurnEnded(ASTA)]


def test_a_foe_on_hold_may_still_interrupt_a_declared_turn_and_spoil_it():
    table = scene().brisk().round_of(ASTA, ORC).answer(Hold).does(Attack(ORC, BJORN, move="walk"))
    assert (table.phase, table.awaited) == ("interrupting", (ASTA,))
    table.dice(5, 1, 1).does(Interrupt(ASTA)).settle().attacks(ASTA, ORC, 5, 1, 3, 2, 1, end_turn=True)
    assert table.all(PlanDropped) == [PlanDropped(ORC)]


def test_a_first_strike_that_shakes_stops_the_declared_attack():
    table = scene(orc={"edges": ("first-strike",)}).brisk().round_of(ASTA).does(Attack(ASTA, ORC, move="walk"))
    table.dice(5, 3, 2).answer(Strike).settle()
    assert (table.all(PlanDropped), table.of(ASTA).conditions) == ([PlanDropped(ASTA)], ("shaken",))


def test_in_style_3_a_declared_attack_leaves_its_target_a_moment_to_enthral():
    table = scene("hothar", style=3).brisk().round_of(ORC).does(Attack(ORC, ASTA))
    table.dice(5, 1, 1).does(Enthral(ASTA, ORC, "hothar")).settle()
    assert table.all(DeedThwarted) == [DeedThwarted(ORC, ASTA, "enthralled")]


@pytest.mark.parametrize(("faces", "asked"), [((3, 1), True), ((4, 1), False)])
def test_if_failing_asks_only_after_a_failure(faces, asked):
    table = scene("var").order(ADA, "weighing", ask="if-failing").dice(*faces).does(RollTrait(ASTA, "notice"))
    assert (table.phase == "weighing") == asked


@pytest.mark.parametrize(("faces", "asked"), [((3, 1), True), ((5, 1), False)])
def test_one_who_resists_is_failing_when_the_foe_succeeds(faces, asked):
    table = scene("var").order(ADA, "weighing", ask="if-failing").order(KEEPER, "weighing")
    assert (table.dice(4, *faces).does(RollTrait(ORC, "strength", target=ASTA)).phase == "weighing") == asked


def test_a_soak_that_leaves_a_wound_is_failing():
    table = scene("var tiw").order(ADA, "weighing", ask="if-failing").order(KEEPER, "weighing")
    table.dice(5, 5, 5).does(Attack(ORC, ASTA, ambush=True, circumstances=Circumstances(damage_modifier=3)))
    assert table.dice(4, 1).answer(Soak, "var").phase == "weighing"


def test_an_order_for_minions_leaves_a_villain_its_choice():
    table = scene().order(KEEPER, "weighing", minions=True).play(KEEPER, CallForRoll(JARL, "notice", others=(ORC,)))
    assert (table.awaited, [each.character for each in table.all(RollSettled)]) == ((JARL,), [ORC])


def test_an_absent_hero_does_nothing_and_keeps_every_stone():
    table = scene("var").away(ADA).round_of(ASTA, ORC).turn_of(ORC).attacks(ORC, ASTA, 5, 5, 4)
    assert (table.of(ASTA).wounds, table.of(ASTA).stones) == (1, ("var",))


def test_those_on_hold_are_next_to_move_with_the_gm():
    table = scene().round_of(ASTA).answer(Hold).until("between-rounds")
    assert RULESET.next_to_move(table.game) == (None, ADA)
