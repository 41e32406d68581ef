import pytest
from msgspec.structs import replace

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.rules.creation.portable import ImportCharacter
from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareCreature
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

HERO = ImportCharacter.example()


def test_a_hero_arrives_in_public_with_its_tracks_and_a_namesakes_number():
    table = Spec(RULESET).play(KEEPER, ImportCharacter(HERO)).play(KEEPER, ImportCharacter(HERO, ADA))
    first, second = table.view(BRAM).characters
    assert (first.seat, second.seat, second.label) == (None, ADA, "Obed Marsh 2")
    assert (second.hero.corruption, second.hero.stress, second.hero.power_points) == (HERO.hero.corruption, 4, 1)
    assert table.told(BRAM)[0].startswith("Ada brings Obed Marsh 2 to the table")


def test_an_enemy_waits_out_of_sight_unless_a_player_gets_it():
    home = Spec(RULESET).play(KEEPER, PrepareCreature("ghoul"))
    sheet = ImportCharacter.sheet_of(home.game, "c2-1", OWNER)
    table = Spec(RULESET).play(KEEPER, ImportCharacter(sheet))
    assert (table.told(ADA), table.view(KEEPER).prepared) == ([], home.view(KEEPER).prepared)
    table.play(KEEPER, ImportCharacter(sheet, ADA))
    assert [(each.label, each.seat) for each in table.view(BRAM).characters] == [("Ghoul", ADA)]


@pytest.mark.parametrize(
    ("sheet", "pointers"),
    [
        (replace(HERO, powers=("wings",)), ["/sheet/powers/0"]),
        (replace(HERO, creature="ghoul"), ["/sheet/hero"]),
        (replace(HERO, hero=replace(HERO.hero, corruption=10)), ["/sheet/stats/charismatic", "/sheet/hero/corruption"]),
    ],
)
def test_what_no_hero_could_have_become_is_refused(sheet, pointers):
    table = Spec(RULESET).when(KEEPER, ImportCharacter(sheet, ADA)).then_refused("illegal-sheet")
    assert [fault.pointer for fault in table.refusal.errors] == pointers
