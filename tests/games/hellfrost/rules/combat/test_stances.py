import pytest

from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.movement import GroundCovered, Move
from tablelog_domain.games.hellfrost.rules.combat.stances import Defend, GoProne, StandUp, TakeAim
from tests.games.hellfrost.givens import ASTA, JARL, ORC, fight


def test_defending_takes_the_turns_actions_and_gives_two_parry_until_the_next():
    table = fight(actions=2).does(Defend(ASTA))
    table.tries(Attack(ASTA, ORC)).then_refused("cannot-act")
    table.tries(Move(ASTA, run=True)).then_refused("cannot-act")
    assert table.does(Move(ASTA)).turn_of(ORC).of(ASTA).figures.parry == 7
    assert table.turn_of(ASTA).of(ASTA).figures.parry == 5


@pytest.mark.parametrize(
    ("edges", "moves", "target", "total"),
    [((), False, JARL, 3), (("marksman",), False, JARL, 3), ((), True, JARL, 1), ((), False, ORC, 1)],
)
def test_aiming_gives_two_to_a_standing_shot_at_that_target_next_turn(edges, moves, target, total):
    table = fight(asta={"edges": edges}).does(TakeAim(ASTA, JARL))
    table.tries(Move(ASTA)).then_refused("cannot-act")
    table.turn_of(ASTA)
    if moves:
        table.does(Move(ASTA))
    assert table.attacks(ASTA, target, 2, 1, weapon="Bow", given={"modifier": -1}).total == total
    assert table.turn_of(JARL).effects(ASTA) == []


@pytest.mark.parametrize(
    ("weapon", "given", "total"),
    [("Bow", {}, -1), ("Bow", {"cover": "heavy"}, -3), ("Bow", {"point_blank": True}, 1), ("Sword", {}, 1)],
)
def test_lying_prone_is_medium_cover_against_shots(weapon, given, total):
    assert fight().does(GoProne(ASTA)).turn_of(ORC).attacks(ORC, ASTA, 1, weapon=weapon, given=given).total == total


def test_the_prone_fight_and_parry_at_minus_two_and_getting_up_costs_two_inches():
    table = fight().does(GoProne(ASTA))
    assert (table.attacks(ASTA, JARL, 2, 1).total, table.of(ASTA).figures.parry, table.of(ASTA).figures.pace) == (
        0,
        3,
        2,
    )
    assert table.does(StandUp(ASTA)).does(Move(ASTA)).events(GroundCovered) == [GroundCovered(ASTA, 4, False)]
