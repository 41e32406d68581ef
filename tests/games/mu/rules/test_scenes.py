import pytest

from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.state import SceneReset
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.conditions import ConditionGained
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped
from tablelog_domain.games.mu.rules.conflict.rounds import StressCleared
from tablelog_domain.games.mu.rules.conflict.stress import StressMarked
from tablelog_domain.games.mu.rules.scenes import EndScene, SceneEnded
from tablelog_domain.testing import KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, MOB, RAIDER, korto, minions, npc, scene, sheet


def test_the_end_of_a_scene_records_what_it_changes_and_for_whom():
    mud = Aspect("mud", "Mud", "sticky", free_tag=True, tagger=RAIDER)
    secret = Aspect("secret", "Secret", free_tag=True, tagger=RAIDER)
    table = scene(korto(gear=Gear(("knife",)), more=(mud, secret)), minions(2, 1, RAIDER))
    table.given(ItemDropped(KORTO, "Knife"), ConditionGained(ISHTAL, "taken-out"))
    resets = (
        SceneReset(KORTO, aspects=("mud",), tags=("secret",), items=("Knife",)),
        SceneReset(ISHTAL, conditions=("taken-out",)),
        SceneReset(MOB, detached=True),
    )
    table.when(KEEPER, EndScene(breather=False)).then(SceneEnded(resets))


@pytest.mark.parametrize("veiled_stress", [(), (1,)])
def test_a_breather_names_a_screened_character_whether_or_not_it_had_stress(veiled_stress):
    table = scene(npc(screened=True))
    table.given(StressMarked(KORTO, "health", (2,)), StressMarked(RAIDER, "health", veiled_stress, veiled=True))
    table.when(KEEPER, EndScene()).then(StressCleared((KORTO, RAIDER)), SceneEnded(()))
    assert [sheet(table, character).health.marked for character in (KORTO, RAIDER)] == [(), ()]
