"""What the rules need next. Counts are public and cards are not, so the two are kept apart."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import (
    GM,
    TRACK,
    Aim,
    Condition,
    Creature,
    Difficulty,
    Drive,
    Effect,
    Essence,
    HandId,
    PowerId,
    Stat,
    Tag,
)
from tablelog_domain.kernel.cards import DECK, Card
from tablelog_domain.kernel.values import CharacterId, Name, Note, SeatId, Text, Value, put

Score = Annotated[int, Meta(ge=0, le=10, description="How many cards it draws.")]


class Stats(Value):
    """The five stats around the Elder Sign."""

    smart: Score
    sneaky: Score
    enduring: Score
    forceful: Score
    charismatic: Score


class Drives(Value):
    """What drives a hero."""

    adrenaline: Score = 0
    curiosity: Score = 0
    protectiveness: Score = 0
    revenge: Score = 0


class Ability(Value):
    """A ritual or an ability of the GM's own making."""

    name: Name
    summary: Note = ""
    before: Score = 0
    """The cards drawn before playing, when it is used."""
    after: Score = 0
    """The cards drawn after playing, when it is used."""


class Hero(Value):
    """What only a player's character has."""

    essence: Essence
    occupation: Name
    drives: Drives
    corruption: int
    """From 1 to 10. At 10 the GM takes the character."""
    stress: int = 0
    """From 0 to 9. The tenth point becomes corruption."""
    power_points: int = 0
    """Banked toward a new power."""


class Character(Value):
    """A hero or an enemy."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    stats: Stats
    powers: tuple[PowerId, ...]
    """Its powers, from the catalog."""
    hero: Hero | None = None
    """Null for an enemy."""
    creature: Creature | None = None
    """The bestiary's entry, for an enemy that came from it."""
    abilities: tuple[Ability, ...] = ()
    """What the GM made up for it."""
    conditions: tuple[Condition, ...] = ()
    """The states that it is in."""

    @property
    def hand(self) -> str:
        return self.seat or GM

    @property
    def heroism(self) -> Hero | None:
        """The hero's sheet, unless corruption has made it one of the GM's monsters."""
        return None if self.hero and self.hero.corruption >= TRACK and self.seat is None else self.hero

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions


class Sealed(Value):
    """A card that is laid face down. It stays in its hand until all are shown."""

    character: CharacterId | None
    """Whom it is for, or null for the GM's obstacle."""
    card: Card


class Hand(Value):
    deck: str
    size: int = 0
    cards: tuple[Card, ...] = ()
    sealed: tuple[Sealed, ...] = ()

    @property
    def free(self) -> tuple[Card, ...]:
        laid = [sealed.card for sealed in self.sealed]
        return tuple([card for card in self.cards if card not in laid])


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
    """Null for one who is taken out, and has only armour."""
    drive: Drive | None = None
    """The drive that is claimed, if any."""
    occupation: bool = False
    """Whether the occupation is claimed."""
    tags: tuple[Tag, ...] = ()
    """What is claimed to be true of it."""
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
    stage: Literal["playing", "reacting", "narrating", "reviewing"] = "playing"
    waiting: tuple[str, ...] = ()
    pile: tuple[Play, ...] = ()
    leader: Play | None = None
    obstacle: Difficulty | None = None
    bound: dict[str, str] = {}
    """The hands that drew against the leading card and so must play, with the character that drew."""
    owing: tuple[str, ...] = ()
    """The hands that must discard a card for a character's bulk."""
    committed: tuple[str, ...] = ()
    passing: tuple[str, ...] = ()
    narration: Narration | None = None

    @property
    def action(self) -> Approach:
        return self.approaches[0]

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


class Discarding(Value):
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
    discarding: Discarding | None = None

    @property
    def cast(self) -> list[Character]:
        return [self.characters[character] for character in self.scene.cast] if self.scene else []

    @property
    def the_round(self) -> Round:
        assert self.round is not None
        return self.round

    @property
    def the_contest(self) -> Contest:
        assert self.contest is not None
        return self.contest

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
        return replace(self, round=replace(self.the_round, **changes))

    def with_contest(self, **changes: Any) -> "Game":
        return replace(self, contest=replace(self.the_contest, **changes))
