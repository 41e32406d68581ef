from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import ActionsPassed
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress, StressTaken
from tablelog_domain.games.cthulu.rules.creation.characters import CharacterCreated, CreateCharacter
from tablelog_domain.games.cthulu.rules.hands import (
    CardFlipped,
    CardsDiscarded,
    CardsGathered,
    CardsGivenUp,
    DeckReshuffled,
    Discard,
    DiscardsCalled,
    DiscardsDone,
)
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.rounds import RoundEnded, StartRound
from tablelog_domain.games.cthulu.rules.scenes import StartScene
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.cards import DECK
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.kernel.seats import EVERYONE, only
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, drew, hero, open_floor, session


def dealt(**options):
    table = Spec(RULESET, Options(**options))
    return table.given(CharacterCreated(hero(OBED, ADA)), CharacterCreated(hero(VERA, BRAM))).play(
        KEEPER, StartSession()
    )


def test_players_are_dealt_three_and_the_gm_one_more_for_each_from_a_deck_apiece():
    view = dealt().view(WATCHER)
    assert [(hand.id, hand.size) for hand in view.hands] == [(GM, 5), (ADA, 3), (BRAM, 3)]
    assert [(deck.id, deck.stock) for deck in view.decks] == [(GM, 47), (ADA, 49), (BRAM, 49)]


def test_a_table_may_share_one_deck():
    assert [(deck.id, deck.stock) for deck in dealt(shared_deck=True).view(WATCHER).decks] == [("shared", 41)]


def test_a_hand_is_hidden_from_everyone_else_and_from_the_gm():
    table = dealt()
    seen = {seat: [h.id for h in table.view(seat).hands if h.cards] for seat in (KEEPER, ADA, WATCHER, None)}
    assert seen == {KEEPER: [GM], ADA: [ADA], WATCHER: [], None: [GM, ADA, BRAM]}


def test_hands_last_the_session_unless_each_scene_is_dealt_afresh():
    assert session().play(KEEPER, StartScene("Fog")).view(ADA).hands[1].cards == ("2C", "3C", "4C")
    table = session(deal_each_scene=True).play(KEEPER, StartScene("Fog"))
    assert table.events(CardsGathered)
    assert [(deck.stock, deck.discards) for deck in table.view(ADA).decks] == [(47, 0), (49, 0), (49, 0)]


def test_an_empty_deck_takes_back_its_discards_and_then_draws_short():
    table = session(ada=" ".join(DECK[1:])).given(CardFlipped(ADA, "2C"))
    table.when(ADA, DrawOnStress(OBED)).then(
        StressTaken(OBED, 1, for_cards=True), DeckReshuffled(ADA), *drew(ADA, "2C")
    )
    table.when(ADA, DrawOnStress(OBED)).then(StressTaken(OBED, 1, for_cards=True))


def test_a_rounds_end_refills_short_hands_and_asks_full_ones_to_discard_in_secret():
    table = open_floor(ada="2C 3C", bram="2D 3D 4D 5D 6D").play(ADA, Pass("p")).play(BRAM, Pass("p"))
    table.chance_gives("AS").when(KEEPER, Pass("p"))
    table.then(ActionsPassed((GHOUL,)), RoundEnded((), shrunk=()), *drew(ADA, "AS"), DiscardsCalled("p4-1", (BRAM,)))
    table.when(KEEPER, StartRound()).then_refused("discards-pending")
    table.when(BRAM, Discard("p4-1", ("2D", "2D"))).then_refused("wrong-card-count")
    table.when(BRAM, Discard("p4-1", ("5D", "6D")))
    table.then(CardsDiscarded(BRAM, 2), CardsGivenUp(BRAM, ("5D", "6D")).shown_to(only(BRAM)), DiscardsDone())


def test_a_skipped_seat_discards_its_lowest_cards_and_the_gm_does_not_see_them():
    table = all_pass(open_floor(bram="KD 3D AD 2S 9C"))
    prompt = table.prompt
    table.when(KEEPER, SkipSeat(prompt, BRAM)).then(
        SeatSkipped(prompt, BRAM).shown_to(EVERYONE),
        CardsDiscarded(BRAM, 2),
        CardsGivenUp(BRAM, ("2S", "3D")).shown_to(only(BRAM)),
        DiscardsDone(),
    )


def test_the_gm_holds_a_card_for_each_hero_who_is_made_after_the_session_starts():
    table = Spec(RULESET).play(KEEPER, StartSession())
    table.play(ADA, CreateCharacter(SAMPLES[0])).play(BRAM, CreateCharacter(SAMPLES[1])).play(KEEPER, StartScene("Fog"))
    assert [(hand.id, hand.size) for hand in table.view(WATCHER).hands] == [(GM, 5), (ADA, 3), (BRAM, 3)]
