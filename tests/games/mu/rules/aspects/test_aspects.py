from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import (
    AddAspect,
    AspectPlaced,
    AspectRemoved,
    GiveTag,
    RemoveAspect,
    TagGiven,
)
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, aspects_of, public, scene, sheet


def test_the_gm_adds_an_aspect_of_a_type_and_removes_it():
    scarred = Aspect("a2-1", "Scarred", type="stamina")
    table = scene().when(KEEPER, AddAspect("Scarred", KORTO, "stamina")).then(public(AspectPlaced(KORTO, scarred)))
    assert table.play(KEEPER, RemoveAspect("Healed", "a2-1")).events(AspectRemoved) == [AspectRemoved(KORTO, scarred)]
    assert scarred not in sheet(table, KORTO).aspects


def test_a_veiled_aspect_is_removed_unseen():
    table = scene().play(KEEPER, RemoveAspect("Typo", "raider-will"))
    assert table.events(AspectRemoved) == [AspectRemoved(RAIDER, *aspects_of(RAIDER, "will"), veiled=True)]
    assert table.told(ADA) == []


def test_a_free_tag_is_passed_on_by_its_holder():
    table = scene().given(AspectPlaced(None, Aspect("smoke", "Smoke", "sticky", free_tag=True, tagger=KORTO)))
    table.when(ADA, GiveTag("smoke", ISHTAL)).then(TagGiven(KORTO, ISHTAL, "smoke", "Smoke", None))
    table.when(ADA, GiveTag("smoke", KORTO)).then_refused("unknown-aspect")
