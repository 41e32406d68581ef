"""Heroes and enemies, and the sheets that they are made from."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.terms import GM, TRACK, Condition, Creature, Essence, PowerId, Powers
from tablelog_domain.kernel.namesakes import Number, next_number, numbered
from tablelog_domain.kernel.values import CharacterId, Name, Note, SeatId, Value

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
    """The abilities that the GM made up for it."""
    conditions: tuple[Condition, ...] = ()
    """The states that it is in."""
    number: Number = None
    plural: bool = False
    """Whether its name takes a plural verb, as "Cultists" does."""

    @property
    def label(self) -> str:
        return numbered(self.name, self.number)

    def numbered_among(self, others: Iterable["Character"]) -> "Character":
        return replace(self, number=next_number(self.name, others))

    @property
    def hand(self) -> str:
        return self.seat or GM

    @property
    def as_hero(self) -> Hero | None:
        """The hero's sheet, unless corruption has made it one of the GM's monsters."""
        return None if self.hero and self.hero.corruption >= TRACK and self.seat is None else self.hero

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions


class Sheet(Value):
    """A new hero."""

    name: Name
    occupation: Name
    """What they do. Claiming it in an action draws a card."""
    essence: Essence
    stats: Stats
    """The numbers 3, 2, 2, 1 and 1, in any order."""
    drives: Drives
    """Three points, at most two in any one drive."""
    powers: Powers
    """At least one, from the essence's list. Their costs, 9 at most, are the starting corruption."""


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=8, description="Rituals and abilities of your own making.")]

Plural = Annotated[
    bool | None, Meta(description="Whether the name takes a plural verb. If not set, it is guessed from the name.")
]


class EnemySheet(Value):
    """An enemy of the GM's own making."""

    name: Name
    stats: Stats
    powers: Powers = ()
    """Any power, the heroes' included."""
    abilities: Abilities = ()
    plural: Plural = None


class Recovery(Value):
    """The conditions that end for one character."""

    character: CharacterId
    conditions: tuple[Condition, ...]
