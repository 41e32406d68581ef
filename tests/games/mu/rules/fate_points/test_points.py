import pytest

from tablelog_domain.games.mu.rules.fate_points.points import PointsRefreshed, Refresh
from tablelog_domain.games.mu.rules.scenes import BringIn, Dismiss, EndScene, StartScene
from tablelog_domain.games.mu.rules.sessions import EndSession, SessionStarted, StartSession
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import IMP, KORTO, RAIDER, demon, korto, minions, scene, sheet


@pytest.mark.parametrize(("before", "after"), [((0, 0), (4, 3)), ((6, 0), (6, 3)), ((0, 5), (2, 5)), ((1, 9), None)])
def test_a_refresh_fills_despair_first_and_takes_nothing_away(before, after):
    table = scene(korto(hope=before[0], despair=before[1])).when(KEEPER, Refresh())
    table.then(PointsRefreshed(KORTO, *after)) if after else table.then_refused("nothing-changes")


def test_a_session_starts_with_a_refresh_and_doom_is_kept():
    table = scene(korto(hope=0), doom=3).play(KEEPER, EndScene()).play(KEEPER, EndSession())
    table.when(KEEPER, StartSession()).then(SessionStarted(2, ""), PointsRefreshed(KORTO, 4, 3))
    assert table.view(ADA).doom == 3


def test_named_characters_gain_a_point_a_scene_demons_up_to_half_their_power_and_minions_none():
    table = scene(demon(power=3), minions(3, 1))
    for _ in range(3):
        table.play(KEEPER, EndScene()).play(KEEPER, StartScene("Again", npcs=(RAIDER, "mob")))
    table.play(KEEPER, Dismiss(RAIDER)).play(KEEPER, BringIn((RAIDER,)))
    assert [sheet(table, who).fate_points for who in (RAIDER, IMP, "mob")] == [3, 2, 0]
