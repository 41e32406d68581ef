import pytest
from msgspec.structs import replace

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.portable import PortableHumanity, PortableTraits
from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.model.traits import NewAspect, Parts, Skills
from tablelog_domain.games.mu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.mu.rules.creation.portable import ImportCharacter
from tablelog_domain.games.mu.rules.gm.npcs import PrepareDemon, PrepareMinions, PrepareNpc
from tablelog_domain.games.mu.rules.gm.tracks import SetSkill, SetTrack
from tablelog_domain.games.mu.rules.humanity import RaiseRefresh
from tablelog_domain.games.mu.rules.sorcery.recasting import SetDemon
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

KORTO, GNAW = "c2-1", "c2-2"
EXAMPLE = ImportCharacter.example()


def at_home():
    table = Spec(RULESET).play(ADA, CreateCharacter(samples.KORTO)).play(KEEPER, RaiseRefresh(KORTO))
    return table.play(KEEPER, SetSkill("Practice.", KORTO, "steel", 8)).play(
        KEEPER, SetTrack("Sin.", KORTO, "humanity", 0)
    )


def exported(table, seat, character=KORTO):
    return ImportCharacter.sheet_of(table.game, character, viewer_of(table.seats[seat]))


def test_a_sorcerer_arrives_with_experience_the_mark_of_doom_and_a_bound_demon():
    home = at_home()
    table = Spec(RULESET).play(KEEPER, ImportCharacter(exported(home, ADA), ADA))
    assert table.view(BRAM).characters == home.view(BRAM).characters
    korto, gnaw = (each.name for each in table.view(BRAM).characters)
    assert table.told(BRAM)[:2] == [
        f"{korto} comes to Marr'd from another tale, played by Ada.",
        f"The demon {gnaw} follows, bound to {korto}.",
    ]


def test_only_a_gm_gets_a_sorcerer_whose_demon_is_screened_and_its_veil_stays_secret():
    home = at_home().play(KEEPER, SetDemon("Secret.", GNAW, DemonSheet(veiled=Parts(Skills(guile=2)))))
    assert (exported(home, ADA), exported(home, ADA, GNAW)) == (None, None)
    table = Spec(RULESET).play(KEEPER, ImportCharacter(exported(home, KEEPER), ADA))
    for seat in (ADA, KEEPER):
        assert table.view(seat).characters == home.view(seat).characters


def test_a_veiled_aspect_that_no_player_knows_of_is_only_on_the_gms_copy():
    home = at_home().play(KEEPER, SetDemon("A blank.", GNAW, DemonSheet()))
    before = exported(home, ADA)
    home.play(KEEPER, SetDemon("Secret.", GNAW, DemonSheet(veiled=Parts(aspects=(NewAspect("Traitor", "will"),)))))
    assert (exported(home, ADA), exported(home, KEEPER).demons[0].veiled.aspects[0].name) == (before, "Traitor")


@pytest.mark.parametrize(
    "prepare",
    [
        PrepareNpc(samples.SAMPLE_NPC),
        PrepareMinions(samples.SAMPLE_MINIONS),
        PrepareDemon(samples.SAMPLE_DEMON),
        PrepareDemon(replace(samples.SAMPLE_DEMON, passes_for_human=True)),
    ],
)
def test_the_gms_characters_arrive_out_of_sight_as_they_were_prepared(prepare):
    home = Spec(RULESET).play(KEEPER, prepare)
    sheet = exported(home, KEEPER)
    assert Spec(RULESET).play(KEEPER, ImportCharacter(sheet)).happened == home.happened
    Spec(RULESET).when(KEEPER, ImportCharacter(sheet, ADA)).then_refused("illegal-sheet")


def edited(**changes):
    return replace(EXAMPLE, character=replace(EXAMPLE.character, **changes))


def with_sorcerer(**changes):
    return edited(sorcerer=replace(EXAMPLE.character.sorcerer, **changes))


def test_a_sorcerer_in_crisis_is_asked_to_face_it():
    table = Spec(RULESET).play(KEEPER, ImportCharacter(with_sorcerer(finished=PortableHumanity(-1, 7, 0, 3)), ADA))
    assert [(prompt.seats, prompt.label.endswith("crisis of despair")) for prompt in table.prompts] == [((ADA,), True)]


@pytest.mark.parametrize(
    ("sheet", "pointer"),
    [
        (with_sorcerer(finished=PortableHumanity(7, 7, 0, 0)), "/sheet/character/sorcerer/finished/humanity"),
        (with_sorcerer(pools=None), "/sheet/character/sorcerer/finished"),
        (edited(veiled=PortableTraits(Skills(guile=1))), "/sheet/character/screened"),
        (edited(fate_points=1), "/sheet/character/fate_points"),
        (edited(sorcerer=None), "/sheet/demons"),
        (replace(EXAMPLE, demons=(EXAMPLE.character,)), "/sheet/demons/0/demon"),
    ],
)
def test_what_no_character_could_have_become_is_refused(sheet, pointer):
    table = Spec(RULESET).when(KEEPER, ImportCharacter(sheet)).then_refused("illegal-sheet")
    assert [fault.pointer for fault in table.refusal.errors] == [pointer]
