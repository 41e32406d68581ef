from tablelog_domain.games.cthulu.model.state import Approach
from tablelog_domain.games.cthulu.rules.actions import ActionDeclared, PlayCard
from tablelog_domain.games.cthulu.rules.free_play import Attempt, FreePlayStarted, StartFreePlay
from tablelog_domain.games.cthulu.rules.gm.corrections import CancelContest
from tablelog_domain.games.cthulu.rules.gm.npcs import CharacterLeft, CharactersEntered, Dismiss
from tablelog_domain.games.cthulu.rules.hands import DiscardsCalled
from tablelog_domain.games.cthulu.rules.harm import ConditionLost
from tablelog_domain.games.cthulu.rules.narration import ActionEnded, NarrateOutcome, UpholdNarration
from tablelog_domain.games.cthulu.rules.passing import OppositionPassed, Pass
from tablelog_domain.games.cthulu.rules.rounds import RoundEnded, RoundStarted, StartRound
from tablelog_domain.games.cthulu.rules.scenes import SceneStarted, StartScene
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, drew, hero, in_free_play, open_floor, session


def narrated(table, card):
    table.play(ADA, Attempt(OBED, "smart")).play(ADA, PlayCard(table.prompt, card))
    return all_pass(table).play(ADA, NarrateOutcome(table.prompt, "It gives."))


def test_a_scene_may_open_with_no_round_and_waits_for_nobody():
    table = session().when(KEEPER, StartScene("Fog", free_play=True))
    table.then(SceneStarted("Fog"), CharactersEntered((OBED, VERA)), FreePlayStarted())
    assert (table.prompts, table.view(ADA).phase) == ([], "free-play")


def test_whoever_speaks_up_acts_one_at_a_time():
    table = in_free_play().when(BRAM, Attempt(VERA, "sneaky", "Pick the lock"))
    table.then(ActionDeclared("p2-1", "Pick the lock", Approach(VERA, "sneaky")))
    table.when(ADA, Attempt(OBED, "smart")).then_refused("contest-open")
    table.play(KEEPER, CancelContest("Oops")).when(ADA, Attempt(OBED, "smart"))
    table.then(ActionDeclared("p4-1", "", Approach(OBED, "smart")))


def test_there_is_no_extra_action_in_or_between_rounds():
    table = open_floor().when(ADA, Attempt(OBED, "smart")).then_refused("cannot-act")
    all_pass(table).when(ADA, Attempt(OBED, "smart")).then_refused("cannot-act")


def test_hands_return_to_their_limits_after_each_action():
    table = narrated(in_free_play(bram="2D 3D 4D 5D"), "4C").chance_gives("AS")
    table.when(KEEPER, UpholdNarration(table.prompt))
    table.then(ActionEnded("p7-1"), *drew(ADA, "AS"), DiscardsCalled("p7-2", (BRAM,)))
    table.when(ADA, Attempt(OBED, "smart")).then_refused("discards-pending")


def test_the_stunned_sit_out_one_action():
    table = in_free_play(hero(VERA, BRAM, conditions=("stunned",)))
    table.when(BRAM, Attempt(VERA, "smart")).then_refused("cannot-act", "Vera is stunned.")
    narrated(table, "4C").play(KEEPER, UpholdNarration(table.prompt))
    assert table.events(ConditionLost) == [ConditionLost(VERA, "stunned")]


def test_a_stun_outlasts_the_action_that_dealt_it():
    table = in_free_play().play(KEEPER, Attempt(GHOUL, "smart", aim="hurt", target=OBED))
    all_pass(table.play(KEEPER, PlayCard(table.prompt, "6H"))).play(KEEPER, NarrateOutcome(table.prompt, "Ow.", "stun"))
    assert table.game.characters[OBED].conditions == ("stunned",)


def test_with_no_round_a_pass_on_the_round_lasts_the_action():
    table = in_free_play().play(ADA, Attempt(OBED, "smart")).play(ADA, PlayCard("p2-1", "4C"))
    table.when(BRAM, Pass("p3-1", on="round")).then(OppositionPassed(BRAM, "action"))


def test_the_gm_moves_between_rounds_and_free_play():
    table = open_floor().when(KEEPER, StartFreePlay()).then(RoundEnded((), shrunk=()), FreePlayStarted())
    table.when(KEEPER, StartFreePlay()).then_refused("nothing-changes")
    table.when(KEEPER, StartRound()).then(RoundStarted(2, "p3-1"))
    assert not table.game.in_free_play


def test_a_stun_wears_off_when_nobody_is_left_to_take_the_action_that_it_costs():
    table = in_free_play(hero(OBED, ADA, conditions=("stunned",)), hero(VERA, BRAM, conditions=("taken-out",)))
    table.when(KEEPER, Dismiss(GHOUL)).then(CharacterLeft(GHOUL), ConditionLost(OBED, "stunned"))
    table.when(ADA, Attempt(OBED, "smart")).then(ActionDeclared("p3-1", "", Approach(OBED, "smart")))
