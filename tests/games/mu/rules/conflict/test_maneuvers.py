import pytest

from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import AspectPlaced, AspectRemoved, GiveTag
from tablelog_domain.games.mu.rules.aspects.invokes import Invoke
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped
from tablelog_domain.games.mu.rules.conflict.maneuvers import Block, ClearAspect, Disarm, Maneuver
from tablelog_domain.games.mu.rules.conflict.rounds import StartRound
from tablelog_domain.games.mu.rules.fate_points.points import PointsSpent
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled
from tablelog_domain.games.mu.rules.scenes import EndScene
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ISHTAL,
    KORTO,
    RAIDER,
    attack,
    fight,
    npc,
    oppose,
    scene,
    sheet,
    stand,
    turn_of,
    unopposed,
)


@pytest.mark.parametrize(("defence", "shifts"), [(0, 1), (4, 0)])
def test_an_attacker_faces_the_highest_of_the_blocks_and_the_defence(defence, shifts):
    table = stand(unopposed(fight(), Block(KORTO, "steel", ISHTAL), 3))
    stand(unopposed(table, Block(ISHTAL, "steel"), 2))
    attack(table, RAIDER, ISHTAL, 4, defence)
    assert table.events(ContestSettled) == [
        ContestSettled(RAIDER, ISHTAL, "success", shifts, ends_block=True, ends_spin=True)
    ]


def test_a_block_lasts_until_its_makers_next_action():
    table = turn_of(stand(unopposed(fight(), Block(KORTO, "steel", ISHTAL), 3)), RAIDER)
    assert table.play(KEEPER, Pass(table.prompt)).play(KEEPER, StartRound()).game.conflict.guards
    assert turn_of(table, ISHTAL).game.conflict.guards == ()


def test_a_shield_can_be_knocked_away_but_fists_and_worn_armour_cannot():
    table = fight(npc(gear=Gear(armour="leather", shield=True)))
    for item in ("Fist", "Leather"):
        table.when(ADA, Disarm(KORTO, RAIDER, item)).then_refused("bad-target")
    assert stand(oppose(table, Disarm(KORTO, RAIDER, "shield"))).events(ItemDropped) == [ItemDropped(RAIDER, "Shield")]
    assert sheet(table, RAIDER).impairment == 1


@pytest.mark.parametrize(("roll", "kind"), [(-1, None), (0, "fragile"), (2, "fragile"), (3, "sticky")])
def test_a_maneuver_places_an_aspect_with_a_free_tag(roll, kind):
    table = stand(oppose(scene(), Maneuver(KORTO, "guile", "Blinded", RAIDER), roll))
    placed = [AspectPlaced(RAIDER, Aspect("a5-1", "Blinded", kind, free_tag=True, tagger=KORTO))] if kind else []
    assert table.events(AspectPlaced) == placed


def test_a_free_tag_passes_to_an_ally_is_used_once_and_a_sticky_aspect_lasts_the_scene():
    table = stand(unopposed(scene(), Maneuver(KORTO, "thews", "Fire", difficulty=1), 4))
    table.when(BRAM, GiveTag("a3-1", ISHTAL)).then_refused("unknown-aspect")
    unopposed(table.play(ADA, GiveTag("a3-1", ISHTAL)), Roll(ISHTAL, "provoke"))
    assert table.play(BRAM, Invoke(table.prompt, "a3-1")).events(PointsSpent) == []
    unopposed(stand(table), Roll(ISHTAL, "provoke"))
    table.when(BRAM, Invoke(table.prompt, "a3-1", pay="free")).then_refused("cannot-afford")
    stand(unopposed(stand(table), ClearAspect(ISHTAL, "thews", "a3-1")))
    assert table.view(ADA).scene.aspects == ()


def test_a_fragile_aspect_goes_with_its_first_use_or_with_the_scene():
    table = stand(unopposed(scene(), Maneuver(KORTO, "sense", "Aimed", KORTO)))
    unopposed(table, Roll(KORTO, "steel")).play(ADA, Invoke(table.prompt, "a3-1"))
    assert [event.aspect.name for event in table.events(AspectRemoved)] == ["Aimed"]
    stand(unopposed(stand(table), Maneuver(KORTO, "sense", "Aimed", KORTO))).play(KEEPER, EndScene())
    assert "Aimed" not in [aspect.name for aspect in sheet(table, KORTO).aspects]
