from tablelog_domain.games.cthulu.model.characters import Recovery
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.scenes import EndScene, SceneEnded
from tablelog_domain.games.cthulu.rules.sessions import EndSession
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, enemy, hero, open_floor


def test_a_scenes_end_revives_the_fallen_and_clears_away_dead_enemies():
    table = open_floor().given(ConditionGained(OBED, "taken-out"), ConditionGained(GHOUL, "dead"))
    table.when(KEEPER, EndSession()).then_refused("scene-open")
    characters = table.play(KEEPER, EndScene()).view(ADA).characters
    assert [(character.id, character.conditions) for character in characters] == [(OBED, ()), (VERA, ())]


def test_a_scenes_end_records_who_recovers_from_what_and_who_departs():
    obed = hero(OBED, ADA, conditions=("stunned", "wings-bound", "giant"))
    others = hero(VERA, BRAM, conditions=("invisible",)), enemy(GHOUL, conditions=("stunned", "dead"))
    table = open_floor(obed, *others, hero("tom", ADA, conditions=("taken-out", "dead")))
    recovered = Recovery(OBED, ("stunned", "giant")), Recovery("tom", ("taken-out",))
    table.when(KEEPER, EndScene()).then(SceneEnded(recovered, departed=(GHOUL,)))
