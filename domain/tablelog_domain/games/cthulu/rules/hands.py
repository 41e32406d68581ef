"""Decks and hands: dealing, drawing, discarding and flipping."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Deck, Discarding, Game, Hand, Sealed
from tablelog_domain.games.cthulu.model.terms import GM, SHARED, DeckId, HandId
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.kernel.cards import DECK, Card, card_label, card_sample, rank_of, suit_of
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import subset
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.seats import GMS, PrivateAudience
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, minus, put, without

Count = Annotated[int, Meta(description="How many cards.")]
Cards = Annotated[tuple[Card, ...], Meta(max_length=52, description="The cards.")]


class CardNotHeld(Refusal):
    """That card is not in this seat's hand, or is already laid face down."""


class WrongCardCount(Refusal):
    """That is not the number of cards that the rules ask for."""


def holder(names: Names, hand: str) -> str:
    return "The GM" if hand == GM else names[hand]


def eyes_on(hand: str) -> PrivateAudience:
    return GMS if hand == GM else PrivateAudience((hand,), gms=False)


# Rank, then suit: with the ace high, and with the ace low.
_STRENGTHS = [{card: (ace if card[0] == "A" else rank_of(card), suit_of(card)) for card in DECK} for ace in (14, 1)]


def strength(game: Game, card: Card) -> tuple[int, int]:
    return _STRENGTHS[game.options.ace_low][card]


def rank(game: Game, card: Card) -> int:
    return strength(game, card)[0]


def weakest_first(game: Game, cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_STRENGTHS[game.options.ace_low].__getitem__))


def require_held(at: Situation[Game], *cards: Card) -> None:
    free = at.game.hands[phases.hand_of(at)].free
    for card in cards:
        if card not in free:
            raise CardNotHeld(f"The {card_label(card)} is not in your hand.")


def taken_from(game: Game, hand: str, card: Card) -> Game:
    held = game.hands[hand]
    sealed = tuple([laid for laid in held.sealed if laid.card != card])
    return game.with_hand(hand, size=held.size - 1, cards=minus(held.cards, card), sealed=sealed)


def onto_discards(game: Game, hand: str, count: int, *cards: Card) -> Game:
    name = game.hands[hand].deck
    deck = game.decks[name]
    return game.with_deck(name, discard_size=deck.discard_size + count, discards=deck.discards + cards)


def unsealed(game: Game) -> Game:
    return replace(game, hands={name: replace(hand, sealed=()) for name, hand in game.hands.items()})


def _the(cards: Iterable[Card]) -> str:
    return listed(f"the {card_label(card)}" for card in cards)


class _Bookkeeping(PublicEvent):
    bookkeeping = True


class HandOpened(_Bookkeeping, tag="hand-opened"):
    """Someone is dealt in."""

    hand: HandId
    deck: DeckId

    def apply(self, game: Game) -> Game:
        decks = game.decks if self.deck in game.decks else put(game.decks, self.deck, Deck())
        return replace(game, hands=put(game.hands, self.hand, Hand(self.deck)), decks=decks)

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} is dealt in."


class HandFolded(_Bookkeeping, tag="hand-folded"):
    """A player who runs no living character lays their cards aside, unseen."""

    hand: HandId

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        game = onto_discards(game, self.hand, held.size, *held.cards)
        return replace(game, hands=without(game.hands, self.hand), decks=without(game.decks, self.hand))

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} lays their cards aside."


class CardsGathered(_Bookkeeping, tag="cards-gathered"):
    """Every hand and deck is put away, unseen."""

    def apply(self, game: Game) -> Game:
        return replace(game, hands={}, decks={})

    def describe(self, names: Names) -> str:
        return "The cards are gathered in."


class DeckReshuffled(_Bookkeeping, tag="deck-reshuffled"):
    """An empty deck takes back its discards."""

    deck: DeckId

    def apply(self, game: Game) -> Game:
        deck = game.decks[self.deck]
        return replace(game, decks=put(game.decks, self.deck, Deck(deck.discard_size, 0, deck.discards, ())))

    def describe(self, names: Names) -> str:
        return "The deck is reshuffled." if self.deck == SHARED else f"{holder(names, self.deck)} reshuffles."


class CardsDrawn(_Bookkeeping, tag="cards-drawn"):
    """A hand draws cards. `cards-received` tells its holder which."""

    hand: HandId
    count: Count

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        game = game.with_deck(held.deck, stock_size=game.decks[held.deck].stock_size - self.count)
        return game.with_hand(self.hand, size=held.size + self.count)

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} draws {counted(self.count, 'card')}."


class CardsReceived(AddressedEvent, tag="cards-received"):
    """The cards that a hand has just drawn. Only its holder sees this."""

    bookkeeping = True

    hand: HandId
    cards: Cards

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        game = game.with_deck(held.deck, stock=minus(game.decks[held.deck].stock, *self.cards))
        return game.with_hand(self.hand, cards=held.cards + self.cards)

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} gets {_the(self.cards)}."

    def samples(self) -> Iterable[Sample]:
        return [card_sample(None if self.hand == GM else self.hand, card) for card in self.cards]


class CardsDiscarded(_Bookkeeping, tag="cards-discarded"):
    """A hand discards cards, face down. `cards-given-up` tells its holder which."""

    hand: HandId
    count: Count

    def apply(self, game: Game) -> Game:
        game = onto_discards(game, self.hand, self.count)
        game = game.with_hand(self.hand, size=game.hands[self.hand].size - self.count)
        if game.discarding:
            return replace(game, discarding=replace(game.discarding, hands=minus(game.discarding.hands, self.hand)))
        return game.with_contest(owing=minus(game.the_contest.owing, self.hand))

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} discards {counted(self.count, 'card')}."


class CardsGivenUp(AddressedEvent, tag="cards-given-up"):
    """The cards that a hand has just discarded. Only its holder sees this."""

    bookkeeping = True

    hand: HandId
    cards: Cards

    def apply(self, game: Game) -> Game:
        game = onto_discards(game, self.hand, 0, *self.cards)
        return game.with_hand(self.hand, cards=minus(game.hands[self.hand].cards, *self.cards))

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} gives up {_the(self.cards)}."


class CardSealed(AddressedEvent, tag="card-sealed"):
    """A card is laid face down, for the initiative or to oppose. Only its holder sees this."""

    bookkeeping = True
    retractable = True

    hand: HandId
    character: CharacterId | None
    """Whom it is for, or null for the GM's obstacle."""
    card: Card

    def apply(self, game: Game) -> Game:
        return game.with_hand(self.hand, sealed=(*game.hands[self.hand].sealed, Sealed(self.character, self.card)))

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} lays the {card_label(self.card)} face down."


class CardFlipped(PublicEvent, tag="card-flipped"):
    """A card is turned up from a deck to settle something, and discarded."""

    hand: HandId
    card: Card

    def apply(self, game: Game) -> Game:
        name = game.hands[self.hand].deck
        deck = game.decks[name]
        game = game.with_deck(name, stock_size=deck.stock_size - 1, stock=minus(deck.stock, self.card))
        return onto_discards(game, self.hand, 1, self.card)

    def describe(self, names: Names) -> str:
        return f"{holder(names, self.hand)} turns up the {card_label(self.card)} from the deck."

    def samples(self) -> Iterable[Sample]:
        return [card_sample(None if self.hand == GM else self.hand, self.card)]


class DiscardsCalled(_Bookkeeping, tag="discards-called"):
    """Some hands are over their limit, and must discard before play goes on."""

    prompt: PromptId
    hands: tuple[HandId, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, discarding=Discarding(self.prompt, self.hands))

    def describe(self, names: Names) -> str:
        return f"{listed(holder(names, hand) for hand in self.hands)} must discard."


class DiscardsDone(_Bookkeeping, tag="discards-done"):
    """Everyone who had to has discarded."""

    retractable = True

    def apply(self, game: Game) -> Game:
        return replace(game, discarding=None)

    def describe(self, names: Names) -> str:
        return "The hands are back in order."


def _restock(turn: Turn[Game], deck: str) -> Events:
    if not turn.game.decks[deck].stock_size and turn.game.decks[deck].discard_size:
        yield DeckReshuffled(deck)


def draw(turn: Turn[Game], hand: str, count: int) -> Events:
    """Draw cards, reshuffling when the deck runs out, and drawing short when the discards do too."""
    deck = turn.game.hands[hand].deck
    while count > 0:
        yield from _restock(turn, deck)
        cards = turn.chance.take(turn.game.decks[deck].stock, count)
        if not cards:
            return
        yield CardsDrawn(hand, len(cards))
        yield CardsReceived(hand, cards).shown_to(eyes_on(hand))
        count -= len(cards)


def flip(turn: Turn[Game], hand: str, flipped: list[Card]) -> Events:
    """Turn up a card from a hand's deck, and add it to `flipped`, unless the deck has none."""
    deck = turn.game.hands[hand].deck
    yield from _restock(turn, deck)
    for card in turn.chance.take(turn.game.decks[deck].stock, 1):
        flipped.append(card)
        yield CardFlipped(hand, card)


def deal_in(turn: Turn[Game]) -> Events:
    """During a session the GM holds a hand, and so does each player who runs a living character."""
    game = turn.game
    if not game.in_session or not phases.is_calm(game):
        return
    playing = dict.fromkeys([GM] + [c.hand for c in game.characters.values() if not c.has("dead")])
    if playing.keys() == game.hands.keys():
        return
    shared = SHARED in game.decks if game.hands else game.options.shared_deck
    newcomers = minus(playing, *game.hands)
    for hand in minus(game.hands, *playing):
        yield HandFolded(hand)
    for hand in newcomers:
        yield HandOpened(hand, SHARED if shared else hand)
    for hand in newcomers:
        yield from draw(turn, hand, phases.hand_limit(turn.game, hand))


def restore_hands(turn: Turn[Game]) -> Events:
    """Each hand draws up to its limit, or is asked to discard down to it."""
    for hand in turn.game.hands:
        yield from draw(turn, hand, -phases.excess(turn.game, hand))
    if over := tuple(hand for hand in turn.game.hands if phases.excess(turn.game, hand) > 0):
        yield DiscardsCalled(turn.fresh_id("p"), over)


def finish_discarding(turn: Turn[Game]) -> Events:
    if turn.game.discarding and (wait := phases.wait_of(turn.game)) and not wait.hands:
        yield DiscardsDone()


def discards_due(game: Game, hand: str) -> int:
    if game.contest:
        return int(hand in game.contest.owing)
    return phases.excess(game, hand)


class Discard(Answer, tag="discard"):
    """Discard down to the hand's limit after a round, or pay a card for an action that bulk hinders."""

    cards: Cards

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "discarding", "playing", "reacting")
        due = discards_due(at.game, phases.hand_of(at))
        if not due:
            raise NotAwaited("You owe no card.")
        require_held(at, *self.cards)
        if len(self.cards) != due or len(set(self.cards)) != due:
            raise WrongCardCount(f"Discard exactly {counted(due, 'card', 'different cards')}.")

    def decide(self, turn: Turn[Game]) -> Events:
        hand = phases.hand_of(turn)
        yield CardsDiscarded(hand, len(self.cards))
        yield CardsGivenUp(hand, self.cards).shown_to(eyes_on(hand))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "discarding", "playing", "reacting"):
            hand = phases.hand_of(at)
            due, cards = discards_due(at.game, hand), weakest_first(at.game, at.game.hands[hand].free)
            label = f"Discard {counted(due, 'card')}"
            yield cls(wait.prompt, cards[:due]).offer(label, cards=subset("Cards", cards, card_label, due, due))
