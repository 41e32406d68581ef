import pytest

from tablelog_domain.games.mu.arms import Gear, Weapon
from tablelog_domain.games.mu.aspects import AddAspect
from tablelog_domain.games.mu.attacks import Attack
from tablelog_domain.games.mu.compels import Compel, WithdrawCompel
from tablelog_domain.games.mu.corrections import CancelContest, HandOver, RetireCharacter, SetStanding
from tablelog_domain.games.mu.demons import SetDemon
from tablelog_domain.games.mu.gear import Equip
from tablelog_domain.games.mu.npcs import DemonSheet
from tablelog_domain.games.mu.scenes import EndScene, EndSession
from tablelog_domain.games.mu.sorcery import Contact, Summon
from tablelog_domain.games.mu.tracks import SetSkill, SetStress, SetTrack, TrackSet
from tablelog_domain.games.mu.traits import Knowledge
from tablelog_domain.kernel.engine.deciding import Corrected, SkipSeat
from tests.games.mu.givens import (
    IMP,
    ISHTAL,
    KORTO,
    RAIDER,
    demon,
    fight,
    npc,
    oppose,
    public,
    scene,
    sheet,
    stand,
    unopposed,
)
from tests.support.spec import ADA, BRAM, KEEPER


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


def test_a_cancelled_roll_gives_the_turn_back():
    table = oppose(fight(), Attack(KORTO, RAIDER)).play(KEEPER, CancelContest("Wrong target"))
    table.play(ADA, Attack(KORTO, ISHTAL, prompt=table.prompt))


def test_cancelling_goes_back_through_a_ritual_whose_demon_cannot_be_corrected_meanwhile():
    table = unopposed(stand(unopposed(scene(), Contact(KORTO, "Zaal", 2)), 1), Summon(KORTO, "c3-1"))
    assert table.play(KEEPER, CancelContest("Oops")).view(ADA).phase == "in-contact"
    for early in (
        SetSkill("No", "c3-1", "steel", 12),
        SetStress("No", "c3-1", "health", (1,)),
        AddAspect("No", "c3-1"),
    ):
        table.when(KEEPER, early).then_refused("contest-open")
    assert list(table.play(KEEPER, CancelContest("Oops")).game.characters) == [KORTO, ISHTAL, RAIDER]


def test_retiring_whoever_is_up_moves_the_conflict_on_and_frees_their_demon():
    table = fight(demon()).play(KEEPER, RetireCharacter("Left the group", KORTO))
    assert (table.game.conflict.up, table.game.demon(IMP).master) == (ISHTAL, None)


def test_the_gm_rules_on_a_demons_standing_but_does_not_rewrite_one_that_a_player_runs():
    table = scene(demon()).when(KEEPER, SetStanding("Why", IMP, "bound")).then_refused("bad-target")
    assert sheet(table.play(KEEPER, SetStanding("Stolen", IMP, "bound", RAIDER)), IMP).demon.master == RAIDER
    table.play(KEEPER, HandOver("Guest", IMP, BRAM)).when(KEEPER, SetDemon("Why", IMP, DemonSheet()))
    table.then_refused("cannot-act")


def test_a_session_waits_for_an_open_compel():
    table = scene().play(KEEPER, Compel(KORTO, "korto-will", "Trouble")).play(KEEPER, EndScene())
    table.when(KEEPER, EndSession()).then_refused("compel-open")
    table.play(KEEPER, WithdrawCompel("Out of time", KORTO)).play(KEEPER, EndSession())


def test_a_player_keeps_a_weapon_of_the_tables_making_but_does_not_invent_one():
    lance = Gear(other_weapons=(Weapon("Lance", stress=3),))
    table = scene().when(ADA, Equip(KORTO, lance)).then_refused("illegal-sheet")
    table.play(KEEPER, Equip(KORTO, lance)).play(ADA, Equip(KORTO, Gear(("bow",), other_weapons=lance.other_weapons)))
    fight().when(ADA, Equip(KORTO, Gear(armour="metal"))).then_refused("conflict-open")


def test_an_absent_player_defends_stands_is_taken_out_and_survives():
    table = fight(npc(thews=12), first=RAIDER).play(KEEPER, Attack(RAIDER, KORTO))
    while table.game.contest or table.game.hit:
        waiting = table.prompts[0]
        awaited = [action.command for action in table.actions(KEEPER) if action.kind == "awaited"]
        table.play(KEEPER, SkipSeat(waiting.id, ADA) if ADA in waiting.seats else awaited[0])
    assert sheet(table, KORTO).conditions == ("taken-out",)
