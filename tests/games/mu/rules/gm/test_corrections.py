from tablelog_domain.games.mu.model.purposes import Strike
from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.rules.aspects.aspects import AddAspect
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.gm.corrections import CancelContest, HandOver, RetireCharacter, SetStanding
from tablelog_domain.games.mu.rules.gm.tracks import SetSkill, SetStress
from tablelog_domain.games.mu.rules.rolls.actions import ContestOpened
from tablelog_domain.games.mu.rules.sorcery.recasting import SetDemon
from tablelog_domain.games.mu.rules.sorcery.rites import Contact, Summon
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import IMP, ISHTAL, KORTO, RAIDER, demon, fight, oppose, scene, sheet, stand, unopposed


def test_a_cancelled_roll_gives_the_turn_back():
    table = oppose(fight(), Attack(KORTO, RAIDER)).play(KEEPER, CancelContest("Wrong target"))
    table.play(ADA, Attack(KORTO, ISHTAL, prompt=table.prompt))
    assert table.events(ContestOpened) == [
        ContestOpened("p5-1", KORTO, ISHTAL, Strike("health", weapon="Fist"), "", None, True)
    ]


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
