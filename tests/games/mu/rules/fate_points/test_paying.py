from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import AspectPlaced
from tablelog_domain.games.mu.rules.fate_points.paying import DeclareDetail, DetailDeclared
from tablelog_domain.games.mu.rules.fate_points.points import DoomGained, PointsGained, PointsSpent
from tablelog_domain.testing import ADA, BRAM
from tests.games.mu.givens import KORTO, RAIDER, korto, scene


def test_a_point_declares_a_detail_with_no_roll():
    scene().when(ADA, DeclareDetail(KORTO, "I have a rope")).then(
        DetailDeclared(KORTO, "I have a rope", "despair"), PointsSpent(KORTO, "despair", 1), DoomGained(1)
    )
    scene(korto(hope=0, despair=0)).when(ADA, DeclareDetail(KORTO, "A rope")).then_refused("cannot-afford")
    scene().when(BRAM, DeclareDetail(KORTO, "A rope")).then_refused("not-your-character")


def test_a_foe_whose_aspect_is_tagged_for_effect_gains_the_point():
    scene().when(ADA, DeclareDetail(KORTO, "He tires", "raider-stamina", "hope")).then(
        DetailDeclared(KORTO, "He tires", "hope", "raider-stamina", "raider-stamina", RAIDER),
        PointsSpent(KORTO, "hope", 1),
        PointsGained(RAIDER, "fate", 1, "tag"),
    )
    scene().when(ADA, DeclareDetail(KORTO, "He flees", "raider-will")).then_refused("unknown-aspect")


def test_a_free_tag_is_used_for_effect_once():
    smoke = Aspect("smoke", "Smoke", "sticky", free_tag=True, tagger=KORTO)
    table = scene().given(AspectPlaced(None, smoke)).when(ADA, DeclareDetail(KORTO, "Unseen", "smoke"))
    table.then(DetailDeclared(KORTO, "Unseen", "free", "smoke", "Smoke"))
    table.when(ADA, DeclareDetail(KORTO, "Again", "smoke", "free")).then_refused("cannot-afford")
