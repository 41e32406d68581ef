from tablelog_domain.games.mu.rules.aspects.compels import AcceptCompel, CompelAccepted, CompelOffered
from tablelog_domain.games.mu.rules.aspects.proposals import (
    ApproveCompel,
    CompelDenied,
    CompelProposed,
    ProposeCompel,
)
from tablelog_domain.games.mu.rules.fate_points.points import PointsGained
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, aspects_of, scene


def test_a_compel_that_a_player_asks_for_pays_as_soon_as_the_gm_approves():
    table = scene().play(ADA, ProposeCompel(KORTO, "korto-hope", "I stay to dig"))
    table.when(ADA, AcceptCompel(table.prompt)).then_refused("not-awaited")
    table.when(KEEPER, ApproveCompel(table.prompt)).then(CompelAccepted(KORTO), PointsGained(KORTO, "hope", 1))


def test_one_on_anyone_else_becomes_an_ordinary_compel():
    (aspect,) = aspects_of(RAIDER, "stamina")
    table = scene().when(ADA, ProposeCompel(RAIDER, aspect.id, "He tires"))
    table.then(CompelProposed("p2-1", ADA, RAIDER, aspect, "He tires"))
    table.when(KEEPER, ApproveCompel("p2-1")).then(CompelOffered("p3-1", RAIDER, aspect, "He tires", 1))


def test_the_gm_may_turn_it_down_and_a_veiled_aspect_cannot_be_named():
    table = scene().when(ADA, ProposeCompel(RAIDER, "raider-will", "He flees")).then_refused("unknown-aspect")
    table.play(ADA, ProposeCompel(ISHTAL, "ishtal-will", "She sulks"))
    table.when(KEEPER, Pass(table.prompt)).then(CompelDenied(ISHTAL))
