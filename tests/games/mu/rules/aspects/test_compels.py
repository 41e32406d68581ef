import pytest

from tablelog_domain.games.mu.rules.aspects.aspects import AddAspect
from tablelog_domain.games.mu.rules.aspects.compels import (
    AcceptCompel,
    BuyOff,
    Compel,
    CompelAccepted,
    CompelBoughtOff,
    CompelEscalated,
    CompelLapsed,
    CompelResisted,
    EscalateCompel,
)
from tablelog_domain.games.mu.rules.aspects.invokes import Invoke
from tablelog_domain.games.mu.rules.fate_points.points import (
    BalanceTipped,
    DoomGained,
    DoomSpent,
    PointsGained,
    PointsSpent,
)
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import IMP, KORTO, RAIDER, demon, korto, npc, public, scene, unopposed


def compelled(aspect="will", no_escalation=False, **points):
    return scene(korto(**points), no_escalation=no_escalation).play(KEEPER, Compel(KORTO, f"korto-{aspect}", "Trouble"))


@pytest.mark.parametrize(
    ("aspect", "hope", "despair", "gained"),
    [
        ("will", 0, 2, "despair"),
        ("will", 3, 3, "hope"),
        ("will", 4, 3, "despair"),
        ("will", 4, 5, "hope"),
        ("hope", 9, 0, "hope"),
        ("despair", 0, 9, "despair"),
    ],
)
def test_a_compel_gives_despair_then_hope_then_the_lesser_unless_the_aspect_has_a_kind(aspect, hope, despair, gained):
    table = compelled(aspect, hope=hope, despair=despair)
    table.when(ADA, AcceptCompel(table.prompt)).then(CompelAccepted(KORTO), PointsGained(KORTO, gained, 1))


@pytest.mark.parametrize(("dice", "gained"), [((1,), "hope"), ((0, 0, -1), "despair")])
def test_a_die_settles_full_and_equal_points(dice, gained):
    table = compelled(hope=4, despair=4).chance_gives(*dice).when(ADA, AcceptCompel("p2-1"))
    table.then(CompelAccepted(KORTO), BalanceTipped(KORTO, ADA, dice), PointsGained(KORTO, gained, 1))


def test_a_buy_off_is_paid_once_the_gm_lets_it_go():
    table = compelled().when(BRAM, BuyOff("p2-1")).then_refused("not-awaited")
    table.when(ADA, BuyOff("p2-1")).then(CompelResisted("p3-1", KORTO, 0, 1))
    table.when(ADA, Pass("p3-1")).then_refused("not-awaited")
    table.when(KEEPER, Pass("p3-1")).then(CompelBoughtOff(KORTO), PointsSpent(KORTO, "despair", 1), DoomGained(1))


def test_with_no_escalation_it_is_paid_at_once():
    table = compelled(no_escalation=True).when(ADA, BuyOff("p2-1", despair=0))
    table.then(CompelBoughtOff(KORTO), PointsSpent(KORTO, "hope", 1))


@pytest.mark.parametrize(("aspect", "held", "despair"), [("hope", {"hope": 0}, 1), ("despair", {"despair": 0}, 0)])
def test_a_hope_or_despair_aspect_is_bought_off_only_in_kind(aspect, held, despair):
    compelled(aspect).when(ADA, BuyOff("p2-1", despair)).then_refused("cannot-afford")
    table = compelled(aspect, **held).when(ADA, BuyOff("p2-1"))
    table.then_refused("cannot-afford", f"Buying it off takes 1 {aspect.title()}, so Korto must accept.")


def test_an_escalated_compel_pays_out_one_point_at_a_time():
    table = compelled(hope=1, despair=2).play(ADA, BuyOff("p2-1"))
    table.when(KEEPER, EscalateCompel("p3-1")).then(CompelEscalated("p4-1", KORTO, 2))
    table.when(ADA, AcceptCompel("p4-1"))
    table.then(CompelAccepted(KORTO), PointsGained(KORTO, "despair", 1), PointsGained(KORTO, "hope", 1))


def test_escalation_stops_at_three_and_only_the_last_price_is_paid():
    table = compelled(despair=2)
    for _ in range(2):
        table.play(ADA, BuyOff(table.prompt)).play(KEEPER, EscalateCompel(table.prompt))
    table.when(ADA, BuyOff(table.prompt))
    table.then(CompelBoughtOff(KORTO), PointsSpent(KORTO, "hope", 1), PointsSpent(KORTO, "despair", 2), DoomGained(2))


def test_a_point_that_is_put_up_cannot_be_spent_elsewhere():
    table = unopposed(compelled(hope=0, despair=1).play(ADA, BuyOff("p2-1")), Roll(KORTO, "cool"))
    table.when(ADA, Invoke("p4-1", "korto-will")).then_refused("cannot-afford")


def test_one_of_the_gms_characters_takes_a_fate_point_or_pays_its_own_or_doom():
    def raider(fate=0, doom=0):
        return scene(npc(fate=fate), doom=doom).play(KEEPER, Compel(RAIDER, "raider-stamina", "He tires"))

    raider().when(KEEPER, AcceptCompel("p2-1")).then(CompelAccepted(RAIDER), PointsGained(RAIDER, "fate", 1))
    raider().when(KEEPER, BuyOff("p2-1")).then_refused("cannot-afford")
    raider(1, 1).when(KEEPER, BuyOff("p2-1")).then(CompelBoughtOff(RAIDER), PointsSpent(RAIDER, "fate", 1))
    raider(0, 1).when(KEEPER, BuyOff("p2-1")).then(CompelBoughtOff(RAIDER), DoomSpent(1, "adversity"))


def test_a_compel_lapses_for_an_absent_player_but_one_who_is_here_must_answer():
    table = compelled().when(ADA, Pass("p2-1")).then_refused("not-awaited")
    table.when(KEEPER, SkipSeat("p2-1", ADA)).then(public(SeatSkipped("p2-1", ADA)), CompelLapsed(KORTO))


@pytest.mark.parametrize(("held", "reward"), [(0, "1 point"), (1, "no point")])
def test_a_demon_at_its_limit_is_promised_no_point(held, reward):
    table = scene(demon(power=2)).given([PointsGained(IMP, "fate", 1, "scene")] * held)
    table.play(KEEPER, AddAspect("Hungry", IMP)).play(KEEPER, Compel(IMP, "a2-1", "It feeds"))
    assert [a.label for a in table.actions(KEEPER, AcceptCompel)] == [f"Imp accepts the compel, for {reward}"]
    table.when(KEEPER, AcceptCompel(table.prompt)).then(CompelAccepted(IMP), *[PointsGained(IMP, "fate", 1)][held:])
