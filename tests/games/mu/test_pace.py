"""How many commands ordinary actions take, and that nobody loses a choice for it."""

import pytest
from msgspec.structs import replace

from tablelog_domain.games.mu.model.state import Terms
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import AspectPlaced
from tablelog_domain.games.mu.rules.aspects.compels import BuyOff, Compel, CompelAccepted, CompelBoughtOff
from tablelog_domain.games.mu.rules.aspects.invokes import Invoke
from tablelog_domain.games.mu.rules.conditions import ConditionGained
from tablelog_domain.games.mu.rules.conflict.attacks import ArcherEngaged, Attack
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped, ItemReadied
from tablelog_domain.games.mu.rules.conflict.rounds import StartRound, TurnStarted
from tablelog_domain.games.mu.rules.conflict.sprints import Sprint
from tablelog_domain.games.mu.rules.conflict.stress import (
    Consequence,
    ConsequenceTaken,
    HitEnded,
    MinionsFell,
    OfferedTerms,
    StressMarked,
    TakeHit,
    TermsDemanded,
)
from tablelog_domain.games.mu.rules.conflict.taken_out import TermsLeftToGm, TermsOffered
from tablelog_domain.games.mu.rules.conflict.zones import CharactersMoved, Step, SupplementalActionTaken
from tablelog_domain.games.mu.rules.fate_points.points import PointsGained, PointsSpent
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import ContestOpened, TurnPassed
from tablelog_domain.games.mu.rules.rolls.contests import DefenceDeclared, Defend, Roll
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled, SpinGained
from tablelog_domain.games.mu.rules.scenes import CharactersEntered
from tablelog_domain.games.mu.rules.sorcery.rites import Banish, Bind, Contact, Summon, SummonOutright, new_standing
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ARMED,
    IMP,
    ISHTAL,
    KORTO,
    MOB,
    RAIDER,
    attack,
    demon,
    dice,
    duel,
    fight,
    hit,
    korto,
    minions,
    npc,
    oppose,
    public,
    rite,
    scene,
    seat_of,
    sheet,
    turn_of,
    unopposed,
)

PENNILESS = {"hope": 0, "despair": 0}


def sent(table):
    return table.version - 1


def answer_everything(table):
    """Nobody spends anything."""
    while table.game.contest or table.game.hit:
        prompt = table.prompts[0]
        answer = {"defending": Defend, "taking-hit": TakeHit}.get(table.view(KEEPER).phase, Pass)
        table.play(prompt.seats[0], answer(prompt.id))
    return table


@pytest.mark.parametrize(
    ("pace", "points", "ask", "roll", "commands"),
    [
        ("careful", PENNILESS, None, 1, 2),
        ("brisk", PENNILESS, None, -1, 1),
        ("brisk", {}, None, 1, 2),
        ("brisk", {}, "never", -1, 1),
        ("brisk", {}, "if-failing", 1, 1),
        ("brisk", {}, "if-failing", -1, 2),
    ],
)
def test_a_plain_roll(pace, points, ask, roll, commands):
    table = scene(korto(**points))
    if pace == "brisk":
        table.brisk()
    if ask:
        table.order(ADA, "invoking", ask=ask)
    answer_everything(unopposed(table, Roll(KORTO, "cool"), roll))
    settled = ContestSettled(KORTO, None, "success" if roll > 0 else "failure", roll, True, True)
    assert (sent(table), table.events(ContestSettled)) == (commands, [settled])


@pytest.mark.parametrize(
    ("brisk", "orders", "commands"),
    [(False, (), 4), (True, (), 3), (True, ("invoking",), 2), (True, ("invoking", "defending"), 1)],
)
def test_a_hit_on_minions_that_have_no_points_with_no_doom(brisk, orders, commands):
    table = fight(minions(3, 1))
    if brisk:
        table.brisk()
    table.order(ADA, *orders[:1], ask="if-failing").order(KEEPER, *orders[1:], minions=True)
    answer_everything(table.chance_gives(*dice(4), *dice(0)).play(ADA, Attack(KORTO, MOB)))
    assert (sent(table), table.events(MinionsFell)) == (commands, [MinionsFell(MOB, 2, 1)])


def a_round(table):
    """Each of the three attacks hits by 1. Then the GM starts the next round."""
    for attacker, target in ((KORTO, RAIDER), (ISHTAL, RAIDER), (RAIDER, KORTO)):
        table.chance_gives(*dice(1), *dice(0)).play(seat_of(table, attacker), Attack(attacker, target))
        answer_everything(table)
    table.play(KEEPER, StartRound())
    assert [sheet(table, who).health.marked for who in (KORTO, RAIDER)] == [(1,), (1, 2)]
    return sent(table)


def test_a_round_of_three_attacks():
    assert a_round(fight(npc(fate=1))) == a_round(fight(npc(fate=1)).brisk()) == 16
    standing = fight(npc(fate=1)).brisk()
    quickest = fight(npc(fate=1)).brisk()
    for seat in (KEEPER, ADA, BRAM):
        standing.order(seat, "invoking")
        quickest.order(seat, "invoking", "defending").order(seat, "taking-hit", ask="if-failing")
    assert (a_round(standing), a_round(quickest)) == (10, 4)


def test_a_side_is_asked_again_when_a_roll_turns_against_it_or_doom_gives_it_the_means():
    table = oppose(fight().brisk().order(ADA, "invoking", ask="if-failing"), Attack(KORTO, RAIDER), -1)
    assert table.prompts[0].seats == (ADA,)
    table.play(ADA, Invoke(table.prompt, "korto-will", pay="despair"))
    assert table.prompts[0].seats == (KEEPER,)
    assert table.play(KEEPER, Invoke(table.prompt, "raider-stamina")).prompts[0].seats == (ADA,)


def test_a_free_tag_or_spin_is_a_choice():
    smoke = AspectPlaced(None, Aspect("smoke", "Smoke", "sticky", free_tag=True, tagger=KORTO))
    for means in (smoke, SpinGained(KORTO)):
        table = unopposed(fight(korto(**PENNILESS)).given(means).brisk(), Roll(KORTO, "cool"))
        assert table.view(ADA).contest.waiting == (KORTO,)


def test_a_defender_with_one_skill_and_no_action_to_give_up_is_not_asked():
    table = fight().brisk().play(ADA, Attack(KORTO, RAIDER, skill="provoke"))
    assert table.view(ADA).phase == "defending"
    table = fight(first=RAIDER).brisk().play(KEEPER, Pass("turn")).play(ADA, Attack(KORTO, RAIDER, skill="provoke"))
    assert table.events(DefenceDeclared) == [DefenceDeclared("p3-2", RAIDER)]


@pytest.mark.parametrize(
    ("defender", "target", "asked"),
    [
        (npc(cool=2, guile=2), RAIDER, False),
        (npc(cool=2, guile=3), RAIDER, True),
        (npc(screened=True, cool=2), RAIDER, True),
        (minions(2, 2), MOB, False),
    ],
)
def test_a_defender_is_asked_while_a_higher_skill_might_complement_the_defence(defender, target, asked):
    table = fight(defender, first=target).brisk().play(KEEPER, Pass("turn"))
    table.play(ADA, Attack(KORTO, target, skill="provoke"))
    assert table.events(DefenceDeclared) == ([] if asked else [DefenceDeclared("p3-2", target)])
    assert ["/complement" in action.inputs for action in table.actions(KEEPER, Defend)] == [True] * asked


@pytest.mark.parametrize(("holder", "asked"), [(ISHTAL, True), (RAIDER, False)])
def test_a_side_with_no_points_is_asked_while_an_ally_could_pass_it_a_free_tag(holder, asked):
    smoke = AspectPlaced(None, Aspect("smoke", "Smoke", "sticky", free_tag=True, tagger=holder))
    table = unopposed(scene(korto(**PENNILESS)).given(smoke).brisk(), Roll(KORTO, "cool"))
    assert [prompt.seats for prompt in table.prompts] == [(ADA,)] * asked


def test_a_compel_that_cannot_be_bought_off_is_not_a_question():
    table = scene(korto(hope=0)).brisk().play(KEEPER, Compel(KORTO, "korto-hope", "Trouble"))
    assert table.events()[-2:] == [CompelAccepted(KORTO), PointsGained(KORTO, "hope", 1)]


def test_a_gm_need_not_be_asked_to_escalate_or_to_move_a_demon():
    table = scene().order(KEEPER, "escalating").play(KEEPER, Compel(KORTO, "korto-will", "Trouble"))
    assert table.play(ADA, BuyOff(table.prompt)).events(CompelBoughtOff) == [CompelBoughtOff(KORTO)]
    table = fight(demon()).order(KEEPER, "acting", character=IMP)
    turn_of(table, RAIDER).play(KEEPER, Pass(table.prompt))
    assert table.events(TurnPassed) == [TurnPassed(RAIDER, True), TurnPassed(IMP, True)]


def test_a_step_and_an_attack_are_one_command_and_a_refusal_moves_nobody():
    table = fight(places={RAIDER: "Yard"}).brisk()
    assert Attack(KORTO, RAIDER, "Fist", step="Yard", prompt="turn") in [a.command for a in table.actions(ADA)]
    table.when(ADA, Attack(KORTO, ISHTAL, step="Yard")).then_refused("out-of-reach")
    table.when(ADA, Attack(KORTO, RAIDER, step="Yard", aside="")).then_refused("cannot-act")
    table.play(ADA, Attack(KORTO, RAIDER, step="Yard"))
    assert table.events()[:2] == [SupplementalActionTaken(KORTO), CharactersMoved((KORTO,), "Yard", ())]
    assert (sent(table), table.game.contest.workings[KORTO].total) == (1, -1)


def test_so_are_readying_a_weapon_or_giving_ground_and_an_attack():
    table = duel(korto(gear=ARMED)).given(ItemDropped(KORTO, "Sword"), ArcherEngaged(KORTO)).brisk()
    offered = {(a.command.ready, a.command.aside, a.command.weapon) for a in table.actions(ADA, Attack)}
    assert {("Sword", None, "Sword"), (None, "", "Bow")} <= offered
    table.play(ADA, Attack(KORTO, RAIDER, ready="sword"))
    assert (table.events()[1], table.game.contest.purpose.weapon) == (ItemReadied(KORTO, "Sword"), "Sword")


def test_a_hit_is_answered_in_one_command():
    table, mild = hit(4), Consequence("mild", "Winded")
    table.when(ADA, TakeHit(table.prompt, (mild, mild))).then_refused("no-slot")
    table.when(ADA, TakeHit(table.prompt, (mild,))).then(
        ConsequenceTaken("p6-1", KORTO, Aspect("a6-1", "Winded", "consequence", None, None, "mild", 1, True), 2),
        public(StressMarked(KORTO, "health", (2,))),
        HitEnded(KORTO),
        TurnStarted("p6-2", KORTO),
    )
    table = hit(4)
    table.when(ADA, TakeHit(table.prompt, terms=OfferedTerms("Left for dead"))).then(
        ConditionGained(KORTO, "taken-out", True),
        TermsDemanded("p6-1", KORTO),
        TermsOffered("p6-2", KORTO, Terms("Left for dead"), False),
    )


def test_an_order_to_take_hits_still_asks_about_one_that_takes_out():
    table = fight(npc(thews=4), first=RAIDER).order(ADA, "taking-hit", ask="if-failing")
    assert attack(table, RAIDER, KORTO).view(ADA).phase == "taking-hit"


def test_an_away_players_character_is_given_no_words_and_the_gm_decides():
    table = fight(npc(thews=12), first=RAIDER).brisk().away(ADA).play(KEEPER, Attack(RAIDER, KORTO))
    assert table.events(TermsOffered | PointsSpent | TermsLeftToGm) == [TermsLeftToGm("p2-5", KORTO)]
    assert table.view(KEEPER).phase == "ruling"


def test_no_step_is_offered_to_one_who_stands_outside_a_conflict_while_contact_lasts():
    table = rite(fight(), Contact(KORTO, "Zaal", 2), 0).given(minions(2, 1), CharactersEntered((MOB,))).brisk()
    assert [action.label for action in table.actions(KEEPER, Roll)] == ["Call for a roll"]
    assert [action.label for action in table.actions(ADA, Roll)] == ["Korto: speak with a demon"]


@pytest.mark.parametrize(
    ("action", "standing"),
    [
        (Sprint(KORTO, "Tower"), "summoned"),
        (Contact(KORTO, "Zaal", 2), "summoned"),
        (SummonOutright(KORTO, "Zaal", 2), "summoned"),
        (Summon(KORTO, IMP), "banished"),
        (Bind(KORTO, IMP), "summoned"),
        (Banish(KORTO, IMP), "summoned"),
    ],
)
def test_a_sprint_or_a_rite_takes_its_step_along_in_one_command(action, standing):
    apart, joined = (fight(demon()).given(new_standing(IMP, standing)).brisk() for _ in range(2))
    offered = joined.actions(ADA, type(action))
    assert any(each.command.step == "Yard" or "/step" in each.inputs for each in offered)
    unopposed(apart.play(ADA, Step(KORTO, "Yard")), action, 1)
    unopposed(joined, replace(action, step="Yard"), 1)
    assert (sent(apart), sent(joined)) == (2, 1)
    assert joined.events(SupplementalActionTaken | CharactersMoved) == [
        SupplementalActionTaken(KORTO),
        CharactersMoved((KORTO,), "Yard", ()),
    ]
    assert [each.purpose for each in joined.events(ContestOpened)] == [apart.game.contest.purpose]
    assert joined.game.contest.totals == apart.game.contest.totals == {KORTO: 0}


def test_a_sprint_is_judged_from_where_its_step_ends():
    fight().brisk().when(ADA, Sprint(KORTO, "Yard", step="Yard")).then_refused("out-of-reach")


def test_a_summoning_that_follows_contact_has_no_supplemental_action_of_its_own():
    table = rite(fight().brisk(), Contact(KORTO, "Zaal", 2), 1)
    summon = Summon(KORTO, table.game.ritual.demon)
    assert table.when(ADA, replace(summon, step="Yard")).then_refused("contest-open").events(CharactersMoved) == []
    assert unopposed(table, summon).game.contest.purpose.rite == "summon"
