import pytest

from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.maneuvers import Block
from tablelog_domain.games.mu.rules.conflict.rounds import RoundEnded
from tablelog_domain.games.mu.rules.conflict.sprints import Sprint
from tablelog_domain.games.mu.rules.conflict.zones import CharactersMoved, DoAside, PlaceCharacter, Step
from tablelog_domain.games.mu.rules.rolls.actions import TurnPassed
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled
from tablelog_domain.games.mu.rules.scenes import CharactersEntered
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, MOB, RAIDER, fight, korto, minions, oppose, stand, totals, unopposed


def test_a_step_costs_one_on_the_roll_once_and_crosses_no_border_or_block():
    table = fight(places={KORTO: "Yard"}).when(ADA, Step(KORTO, "Wall")).then_refused("out-of-reach")
    table.play(ADA, Step(KORTO, "Gate")).when(ADA, Step(KORTO, "Yard")).then_refused("cannot-act")
    assert totals(oppose(table, Attack(KORTO, RAIDER))) == {KORTO: -1, RAIDER: 0}
    table = stand(unopposed(fight(), Block(KORTO, "thews", zone="Yard"), 2))
    table.when(BRAM, Step(ISHTAL, "Yard")).then_refused("out-of-reach")
    assert stand(unopposed(table, Sprint(ISHTAL, "Yard"), 2)).events(CharactersMoved) == []


@pytest.mark.parametrize(
    ("shifts", "zone"), [(-2, "Yard"), (0, "Yard"), (1, "Yard"), (3, "Yard"), (4, "Wall"), (5, "Tower")]
)
def test_a_sprint_buys_a_zone_or_a_point_of_border_with_each_shift(shifts, zone):
    table = stand(unopposed(fight(korto(sweat=2)), Sprint(KORTO, "Tower"), shifts - 2))
    assert table.game.conflict.places[KORTO] == zone


@pytest.mark.parametrize(("start", "shifts"), [("Yard", 0), ("Yard", 2)])
def test_a_sprint_that_does_not_clear_a_border_fails(start, shifts):
    table = stand(unopposed(fight(places={KORTO: start}), Sprint(KORTO, "Tower"), shifts))
    assert table.events(ContestSettled | CharactersMoved) == [
        ContestSettled(KORTO, None, "failure", shifts, ends_block=True, ends_spin=True)
    ]
    assert "Korto falls short." in table.told(ADA)


def test_what_is_done_on_the_side_is_part_of_the_story():
    table = fight().play(ADA, DoAside(KORTO, "Kick the door shut"))
    assert table.told(BRAM) == ["Korto snatches a moment before acting: Kick the door shut."]
    assert not any(event.is_bookkeeping() for event in table.events())


def test_a_step_is_told_once():
    story = [event for event in fight().play(ADA, Step(KORTO, "Yard")).events() if not event.is_bookkeeping()]
    assert story == [CharactersMoved((KORTO,), "Yard", ())]


@pytest.mark.parametrize(("earlier", "joining"), [((), (MOB,)), ((TurnPassed(KORTO), RoundEnded()), ())])
def test_a_newcomer_acts_at_once_only_if_a_round_is_under_way(earlier, joining):
    table = fight().given(minions(2, 1), CharactersEntered((MOB,)), earlier)
    table.when(KEEPER, PlaceCharacter(MOB, "Yard")).then(
        CharactersMoved((MOB,), "Yard", joining, (MOB, KORTO, ISHTAL, RAIDER))
    )
