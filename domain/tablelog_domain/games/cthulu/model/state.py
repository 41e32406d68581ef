"""The state of play. Counts are public and cards are not, so the two are kept apart."""

from typing import Any, Literal

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.characters import Character, Hero
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import Aim, Condition, Difficulty, Drive, Effect, HandId, Stat, Tag
from tablelog_domain.kernel.cards import DECK, Card
from tablelog_domain.kernel.values import CharacterId, Name, Text, Value, distinct, minus, put


class Sealed(Value):
    """A card that is laid face down. It stays in its hand until all are shown."""

    character: CharacterId | None
    """Whom it is for, or null for the GM's obstacle."""
    card: Card


class Hand(Value):
    deck: str
    limit: int
    size: int = 0
    cards: tuple[Card, ...] = ()
    sealed: tuple[Sealed, ...] = ()

    @property
    def free(self) -> tuple[Card, ...]:
        """The cards that are not laid face down."""
        return minus(self.cards, *[sealed.card for sealed in self.sealed]) if self.sealed else self.cards


class Deck(Value):
    """The stock has no order: a draw picks from it."""

    stock_size: int = len(DECK)
    discard_size: int = 0
    stock: tuple[Card, ...] = DECK
    discards: tuple[Card, ...] = ()


class Approach(Value):
    """How a character goes about an action or a reaction."""

    character: CharacterId
    stat: Stat | None
    """Null for one who is taken out and has only armour, and for a deed that is proposed without cards."""
    drive: Drive | None = None
    """The drive that is claimed, if any."""
    occupation: bool = False
    """Whether the occupation is claimed."""
    tags: tuple[Tag, ...] = ()
    """What its player claims is true of it. Some powers draw cards for a tag."""
    abilities: tuple[Name, ...] = ()
    """The made-up abilities that are used."""
    aim: Aim = "other"
    target: CharacterId | None = None
    """Whom it is aimed at, if anyone."""


class Play(Value):
    """A card that lies face up in a contest."""

    hand: HandId
    character: CharacterId | None
    """Who played it, or null for the GM's obstacle."""
    card: Card


class Narration(Value):
    """How the winner says that an action turns out."""

    text: Text
    effect: Effect
    target: CharacterId | None
    """Whom the effect falls on."""


class Contest(Value):
    """One action, from its declaration to its narration."""

    prompt: str
    intent: str
    approaches: tuple[Approach, ...]
    """The actor's, then each reaction's."""
    stage: Literal["ruling", "playing", "reacting", "narrating", "reviewing"] = "playing"
    waiting: tuple[str, ...] = ()
    pile: tuple[Play, ...] = ()
    leader: Play | None = None
    obstacle: Difficulty | None = None
    drew: dict[str, str] = {}
    """The hands that drew against the leading card, each with the character that drew."""
    owing: tuple[str, ...] = ()
    """The hands that must discard a card for a character's bulk."""
    committed: tuple[str, ...] = ()
    passing: tuple[str, ...] = ()
    narration: Narration | None = None

    @property
    def action(self) -> Approach:
        return self.approaches[0]

    @property
    def participants(self) -> tuple[str, ...]:
        """The actor, then all who drew or played a card."""
        players = [play.character for play in self.pile if play.character]
        return distinct([approach.character for approach in self.approaches] + players)

    def approach_of(self, character: str | None) -> Approach | None:
        return next((approach for approach in self.approaches if approach.character == character), None)


class Initiative(Value):
    answered: tuple[str, ...] = ()
    claimants: tuple[str, ...] = ()
    """Those who have committed since cards were last shown."""
    ranking: tuple[tuple[str, ...], ...] = ()
    """After a tie: the claimants from first to last, those who are level together."""
    ties: int = 0


class Round(Value):
    prompt: str
    initiative: Initiative | None = Initiative()
    order: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    begun: bool = False
    passing: tuple[str, ...] = ()


class Scene(Value):
    title: str
    cast: tuple[str, ...] = ()
    rounds: int = 0
    free_play: bool = False


class PendingDiscards(Value):
    prompt: str
    hands: tuple[str, ...]


class Game(Value):
    options: Options
    characters: dict[str, Character] = {}
    prepared: dict[str, Character] = {}
    """Enemies that only the GMs know of."""
    sessions: int = 0
    in_session: bool = False
    hands: dict[str, Hand] = {}
    decks: dict[str, Deck] = {}
    scene: Scene | None = None
    round: Round | None = None
    contest: Contest | None = None
    discarding: PendingDiscards | None = None

    @property
    def cast(self) -> list[Character]:
        return [self.characters[character] for character in self.scene.cast] if self.scene else []

    @property
    def in_free_play(self) -> bool:
        return self.scene is not None and self.scene.free_play

    @property
    def the_round(self) -> Round:
        assert self.round is not None
        return self.round

    @property
    def the_contest(self) -> Contest:
        assert self.contest is not None
        return self.contest

    @property
    def the_initiative(self) -> Initiative:
        assert self.the_round.initiative is not None
        return self.the_round.initiative

    @property
    def the_leader(self) -> Play:
        assert self.the_contest.leader is not None
        return self.the_contest.leader

    def with_character(self, character: str, **changes: Any) -> "Game":
        return replace(self, characters=put(self.characters, character, replace(self.characters[character], **changes)))

    def with_hero(self, character: str, **changes: Any) -> "Game":
        return self.with_character(character, hero=replace(self.hero(character), **changes))

    def hero(self, character: str) -> Hero:
        hero = self.characters[character].hero
        assert hero is not None
        return hero

    def with_hand(self, hand: str, **changes: Any) -> "Game":
        return replace(self, hands=put(self.hands, hand, replace(self.hands[hand], **changes)))

    def with_deck(self, deck: str, **changes: Any) -> "Game":
        return replace(self, decks=put(self.decks, deck, replace(self.decks[deck], **changes)))

    def with_round(self, **changes: Any) -> "Game":
        """In free play there is no round to change."""
        return replace(self, round=replace(self.round, **changes)) if self.round else self

    def with_action(self, contest: Contest) -> "Game":
        """In a round, it uses up its character's action."""
        now = self.round and replace(self.round, acted=(*self.round.acted, contest.action.character), begun=True)
        return replace(self, round=now, contest=contest)

    def with_actions_returned(self, *characters: str) -> "Game":
        return self.with_round(acted=minus(self.round.acted, *characters)) if self.round else self

    def with_contest(self, **changes: Any) -> "Game":
        return replace(self, contest=replace(self.the_contest, **changes))

    def without_conditions(self, character: str, *conditions: Condition) -> "Game":
        return self.with_character(character, conditions=minus(self.characters[character].conditions, *conditions))

    def without_in_cast(self, character: str) -> "Game":
        return replace(self, scene=self.scene and replace(self.scene, cast=minus(self.scene.cast, character)))

    def without_card(self, hand: str, card: Card) -> "Game":
        held = self.hands[hand]
        sealed = tuple([laid for laid in held.sealed if laid.card != card])
        return self.with_hand(hand, size=held.size - 1, cards=minus(held.cards, card), sealed=sealed)

    def with_discards(self, hand: str, count: int, *cards: Card) -> "Game":
        name = self.hands[hand].deck
        deck = self.decks[name]
        return self.with_deck(name, discard_size=deck.discard_size + count, discards=deck.discards + cards)

    def with_cards_unsealed(self) -> "Game":
        return replace(self, hands={name: replace(hand, sealed=()) for name, hand in self.hands.items()})

    def without_contest(self) -> "Game":
        """Its face-up cards go to their discards."""
        game = self
        for play in self.the_contest.pile:
            game = game.with_discards(play.hand, 1, play.card)
        return replace(game, contest=None)
