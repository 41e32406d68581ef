import pytest

from tablelog_domain.games.mu.model.traits import Knowledge
from tablelog_domain.games.mu.rules.gm.tracks import SetSkill, SetTrack, TrackSet
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.testing import KEEPER
from tests.games.mu.givens import IMP, KORTO, RAIDER, demon, public, scene


def test_despair_that_a_correction_takes_is_not_doom():
    table = scene().when(KEEPER, SetTrack("Miscounted", KORTO, "despair", 0))
    table.then(public(Corrected(KEEPER, "Miscounted")), TrackSet(KORTO, "despair", 0))


@pytest.mark.parametrize(
    ("character", "track", "value", "code"),
    [
        (KORTO, "humanity", 7, "out-of-range"),
        (KORTO, "refresh", 4, "out-of-range"),
        (IMP, "fate-points", 3, "out-of-range"),
        (RAIDER, "hope", 1, "bad-target"),
    ],
)
def test_a_correction_keeps_to_the_tracks_bounds(character, track, value, code):
    scene(demon()).when(KEEPER, SetTrack("Why", character, track, value)).then_refused(code)


def test_a_new_knowledge_must_be_meant():
    table = scene().when(KEEPER, SetSkill("Learned", KORTO, "Stele", 2)).then_refused("bad-target")
    table.play(KEEPER, SetSkill("Learned", KORTO, "Wells", 2, knowledge=True))
    table.play(KEEPER, SetSkill("Learned more", KORTO, "wells", 3))
    assert table.game.characters[KORTO].traits.knowledges == (Knowledge("Wells", 3),)
