from tablelog_domain.games.cthulu.rules.deeds import AcceptDeed, CardsCalledFor, DeedAccepted, DeedProposed, ProposeDeed
from tablelog_domain.games.cthulu.rules.narration import ActionEnded
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.testing import ADA, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, in_free_play, open_floor, round_begun, session

READ = ProposeDeed(OBED, "Read the notice")


def test_the_gm_lets_an_easy_deed_happen_and_no_card_moves():
    table = in_free_play(ada="2C").when(ADA, READ).then(DeedProposed("p2-1", OBED, "Read the notice"))
    table.when(ADA, AcceptDeed("p2-1")).then_refused("wrong-role")
    table.when(KEEPER, AcceptDeed("p2-1", "No boats.")).then(DeedAccepted(OBED, "No boats."), ActionEnded("p3-1"))


def test_in_a_round_a_deed_is_the_characters_action():
    table = open_floor().play(ADA, READ).play(KEEPER, AcceptDeed("p2-1"))
    assert table.view(ADA).round.up == (VERA, GHOUL)
    table.when(ADA, READ).then_refused("cannot-act")


def test_calling_for_cards_leaves_the_character_the_action():
    table = open_floor().play(ADA, READ).when(KEEPER, Pass("p2-1")).then(CardsCalledFor("p3-1", OBED))
    assert table.view(ADA).round.up == (OBED, VERA, GHOUL)


def test_a_gms_own_deed_needs_no_leave():
    table = in_free_play().when(KEEPER, ProposeDeed(GHOUL, "Gnaw"))
    table.then(DeedProposed("p2-1", GHOUL, "Gnaw"), DeedAccepted(GHOUL, ""), ActionEnded("p2-2"))


def test_a_deed_needs_a_scene_and_waits_for_the_initiative():
    session().when(ADA, READ).then_refused("no-scene")
    round_begun().when(ADA, READ).then_refused("cannot-act", "First settle who goes first.")
