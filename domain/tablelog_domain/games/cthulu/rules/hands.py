"""Decks and hands: dealing, drawing, discarding and flipping."""

from collections.abc import Generator, Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.model.state import Deck, Game, Hand, PendingDiscards, Sealed
from tablelog_domain.games.cthulu.model.terms import GM, SHARED, DeckId, HandId, audience_of, holder_name
from tablelog_domain.games.cthulu.rules.figures import weakest_first
from tablelog_domain.games.cthulu.rules.guards import cards_on_table, hand_of
from tablelog_domain.games.cthulu.rules.passing import Step, runners_of
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.cards import Card, card_label, card_sample, without_cards
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import deliberate, subset
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, minus, put, without

HAND_SIZE = 3
Count = Annotated[int, Meta(description="How many cards.")]
Cards = Annotated[tuple[Card, ...], Meta(max_length=52, description="The cards.")]
GmLimit = Annotated[
    int | None, Meta(description="The GM's hand limit from now on. Null in entries written before this was recorded.")
]


class CardNotHeld(Refusal):
    """That card is not in this seat's hand, or is already laid face down."""


class WrongCardCount(Refusal):
    """That is not the number of cards that the rules ask for."""


def require_held(at: Situation[Game], *cards: Card) -> None:
    free = at.game.hands[hand_of(at)].free
    for card in cards:
        if card not in free:
            raise CardNotHeld(f"The {card_label(card)} is not in your hand.")


def _listed_cards(cards: Iterable[Card]) -> str:
    return listed(f"the {card_label(card)}" for card in cards)


class _BookkeepingEvent(PublicEvent):
    bookkeeping = True


class HandOpened(_BookkeepingEvent, tag="hand-opened"):
    """A player or the GM is dealt in. A deck that is not yet in play starts with all 52 cards."""

    hand: HandId
    deck: DeckId
    limit: int | None = None
    """How many cards it returns to after each round. Null in entries written before this was recorded."""
    gm_limit: GmLimit = None

    def apply(self, game: Game) -> Game:
        limit, gm_limit = self.limit, self.gm_limit
        if limit is None or gm_limit is None:
            limit, gm_limit = legacy.hand_limit(self.hand, len(game.hands)), legacy.hand_limit(GM, len(game.hands))
        decks = game.decks if self.deck in game.decks else put(game.decks, self.deck, Deck())
        game = replace(game, hands=put(game.hands, self.hand, Hand(self.deck, limit)), decks=decks)
        return game.with_hand(GM, limit=gm_limit)

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} is dealt in."


class HandFolded(_BookkeepingEvent, tag="hand-folded"):
    """A player who runs no living character lays their cards aside, unseen."""

    hand: HandId
    gm_limit: GmLimit = None

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        gm_limit = legacy.hand_limit(GM, len(game.hands) - 2) if self.gm_limit is None else self.gm_limit
        game = game.with_discards(self.hand, held.size, *held.cards).with_hand(GM, limit=gm_limit)
        return replace(game, hands=without(game.hands, self.hand), decks=without(game.decks, self.hand))

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} lays their cards aside."


class CardsGathered(_BookkeepingEvent, tag="cards-gathered"):
    """Every hand and deck is put away, unseen."""

    def apply(self, game: Game) -> Game:
        return replace(game, hands={}, decks={})

    def describe(self, names: Names) -> str:
        return "The cards are gathered in."


class DeckReshuffled(_BookkeepingEvent, tag="deck-reshuffled"):
    """A deck has run out, and its discards are shuffled to make a new one."""

    deck: DeckId

    def apply(self, game: Game) -> Game:
        deck = game.decks[self.deck]
        return replace(game, decks=put(game.decks, self.deck, Deck(deck.discard_size, 0, deck.discards, ())))

    def describe(self, names: Names) -> str:
        return "The deck is reshuffled." if self.deck == SHARED else f"{holder_name(names, self.deck)} reshuffles."


class CardsDrawn(_BookkeepingEvent, tag="cards-drawn"):
    """A hand draws cards. `cards-received` tells its holder which."""

    hand: HandId
    count: Count

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        game = game.with_deck(held.deck, stock_size=game.decks[held.deck].stock_size - self.count)
        return game.with_hand(self.hand, size=held.size + self.count)

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} draws {counted(self.count, 'card')}."


class CardsReceived(AddressedEvent, tag="cards-received"):
    """The cards that a hand has just drawn. Only its holder sees this."""

    bookkeeping = True

    hand: HandId
    cards: Cards

    def apply(self, game: Game) -> Game:
        held = game.hands[self.hand]
        game = game.with_deck(held.deck, stock=without_cards(game.decks[held.deck].stock, self.cards))
        return game.with_hand(self.hand, cards=held.cards + self.cards)

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} gets {_listed_cards(self.cards)}."

    def samples(self) -> Iterable[Sample]:
        return [card_sample(None if self.hand == GM else self.hand, card) for card in self.cards]


class CardsDiscarded(_BookkeepingEvent, tag="cards-discarded"):
    """A hand discards cards, face down. `cards-given-up` tells its holder which."""

    hand: HandId
    count: Count

    def apply(self, game: Game) -> Game:
        game = game.with_discards(self.hand, self.count)
        game = game.with_hand(self.hand, size=game.hands[self.hand].size - self.count)
        if game.discarding:
            return replace(game, discarding=replace(game.discarding, hands=minus(game.discarding.hands, self.hand)))
        return game.with_contest(owing=minus(game.the_contest.owing, self.hand))

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} discards {counted(self.count, 'card')}."


class CardsGivenUp(AddressedEvent, tag="cards-given-up"):
    """The cards that a hand has just discarded. Only its holder sees this."""

    bookkeeping = True

    hand: HandId
    cards: Cards

    def apply(self, game: Game) -> Game:
        game = game.with_discards(self.hand, 0, *self.cards)
        return game.with_hand(self.hand, cards=minus(game.hands[self.hand].cards, *self.cards))

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} gives up {_listed_cards(self.cards)}."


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
        return f"{holder_name(names, self.hand)} lays the {card_label(self.card)} face down."


class CardFlipped(PublicEvent, tag="card-flipped"):
    """A card is turned up from a deck to settle something, and discarded."""

    hand: HandId
    card: Card
    character: CharacterId | None = None
    """Whom it is for. Null for the GM's obstacle, and in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        name = game.hands[self.hand].deck
        deck = game.decks[name]
        game = game.with_deck(name, stock_size=deck.stock_size - 1, stock=minus(deck.stock, self.card))
        return game.with_discards(self.hand, 1, self.card)

    def describe(self, names: Names) -> str:
        turns = f"turns up the {card_label(self.card)} from the deck, to settle who comes first."
        return told_of(names, self.character, turns) if self.character else f"{holder_name(names, self.hand)} {turns}"

    def samples(self) -> Iterable[Sample]:
        return [card_sample(None if self.hand == GM else self.hand, self.card)]


class DiscardsCalled(_BookkeepingEvent, tag="discards-called"):
    """Some hands are over their limit, and must discard before play goes on."""

    prompt: PromptId
    hands: tuple[HandId, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, discarding=PendingDiscards(self.prompt, self.hands))

    def describe(self, names: Names) -> str:
        return f"{listed(holder_name(names, hand) for hand in self.hands)} must discard."


class DiscardsDone(_BookkeepingEvent, tag="discards-done"):
    """Everyone who had to has discarded."""

    retractable = True

    def apply(self, game: Game) -> Game:
        return replace(game, discarding=None)

    def describe(self, names: Names) -> str:
        return "The hands are back in order."


def _reshuffle_if_empty(turn: Turn[Game], deck: str) -> Iterable[PublicEvent]:
    piles = turn.game.decks[deck]
    return [DeckReshuffled(deck)] if piles.discard_size and not piles.stock_size else ()


def draw(turn: Turn[Game], hand: str, count: int) -> Events:
    """Draw cards, reshuffling when the deck runs out, and drawing short when the discards do too."""
    deck = turn.game.hands[hand].deck
    while count > 0:
        yield from _reshuffle_if_empty(turn, deck)
        cards = turn.chance.take(turn.game.decks[deck].stock, count)
        if not cards:
            return
        yield CardsDrawn(hand, len(cards))
        yield CardsReceived(hand, cards).shown_to(audience_of(hand))
        count -= len(cards)


def discard(hand: str, cards: tuple[Card, ...]) -> Events:
    yield CardsDiscarded(hand, len(cards))
    yield CardsGivenUp(hand, cards).shown_to(audience_of(hand))


def flip(turn: Turn[Game], hand: str, character: str | None) -> Generator[PublicEvent, None, Card | None]:
    """Turn up a card from a hand's deck and return it, unless the deck has none."""
    deck = turn.game.hands[hand].deck
    yield from _reshuffle_if_empty(turn, deck)
    for card in turn.chance.take(turn.game.decks[deck].stock, 1):
        yield CardFlipped(hand, card, character)
        return card
    return None


def hand_limit(hand: str, player_hands: int) -> int:
    return HAND_SIZE + player_hands if hand == GM else HAND_SIZE


def excess(game: Game, hand: str) -> int:
    return game.hands[hand].size - game.hands[hand].limit


def deal_in(turn: Turn[Game]) -> Events:
    """During a session the GM holds a hand, and so does each player who runs a living character."""
    game = turn.game
    if not game.in_session or cards_on_table(game):
        return
    playing = dict.fromkeys([GM] + [c.hand for c in game.characters.values() if "dead" not in c.conditions])
    if playing.keys() == game.hands.keys():
        return
    shared = SHARED in game.decks if game.hands else game.options.shared_deck
    newcomers = minus(playing, *game.hands)
    for hand in minus(game.hands, *playing):
        yield HandFolded(hand, hand_limit(GM, len(minus(turn.game.hands, GM, hand))))
    for hand in newcomers:
        players = len(minus((*turn.game.hands, hand), GM))
        yield HandOpened(hand, SHARED if shared else hand, hand_limit(hand, players), hand_limit(GM, players))
    for hand in newcomers:
        yield from draw(turn, hand, turn.game.hands[hand].limit)
    # The GM's card for each new player. In a round it comes with the round's end.
    if GM not in newcomers and game.round is None:
        yield from draw(turn, GM, min(len(turn.game.hands) - len(game.hands), -excess(turn.game, GM)))


def restore_hands(turn: Turn[Game]) -> Events:
    """Each hand draws up to its limit, or is asked to discard down to it."""
    for hand in turn.game.hands:
        yield from draw(turn, hand, -excess(turn.game, hand))
    if over := tuple(hand for hand in turn.game.hands if excess(turn.game, hand) > 0):
        yield DiscardsCalled(turn.fresh_id("p"), over)


class Discarding(Step):
    """After a round, a scene or an action in free play, the hands that are over their limit discard."""

    name, label = "discarding", "Discard down to the hand's limit"
    orders, order_label = ("never",), "Choosing my discards: give up the lowest"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if pending := game.discarding:
            yield cls(pending.prompt, runners_of(h for h in pending.hands if h in game.hands and excess(game, h) > 0))

    def default(self, at: Situation[Game]) -> Command:
        return Discard.lowest(at, self.prompt)

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return self.default(at)

    def follow(self, turn: Turn[Game]) -> Events:
        yield DiscardsDone()


def free_cards(at: Situation[Game]) -> tuple[Card, ...]:
    """The cards that this seat could play or discard, weakest first."""
    return weakest_first(at.game, at.game.hands[hand_of(at)].free)


def discards_due(at: Situation[Game]) -> int:
    return int(hand_of(at) in at.game.contest.owing) if at.game.contest else excess(at.game, hand_of(at))


class Discard(Answer, tag="discard"):
    """Discard down to the hand's limit after a round, or pay the card that a `bulk-hindered` event asked for."""

    answers = ("discarding", "playing", "reacting")

    cards: Cards

    @classmethod
    def lowest(cls, at: Situation[Game], prompt: str) -> Self:
        return cls(prompt, free_cards(at)[: discards_due(at)])

    def check(self, at: Situation[Game]) -> None:
        due = discards_due(at)
        if not due:
            raise NotAwaited("You owe no card.")
        require_held(at, *self.cards)
        if len(self.cards) != due or len(set(self.cards)) != due:
            raise WrongCardCount(f"Discard exactly {counted(due, 'card', 'different cards')}.")

    def decide(self, turn: Turn[Game]) -> Events:
        return discard(hand_of(turn), self.cards)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Step.answerable(at, *cls.answers):
            if due := discards_due(at):
                lowest, cards = cls.lowest(at, step.prompt), subset("Cards", free_cards(at), card_label, due, due)
                yield lowest.offer(f"Choose {counted(due, 'card')} to discard", cards=deliberate(cards))
                yield lowest.offer(f"Discard my lowest {due}" if due > 1 else "Discard my lowest").as_usual()
