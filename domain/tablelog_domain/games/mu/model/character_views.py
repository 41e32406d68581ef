"""The shape in which a view shows a character."""

from typing import Literal

from tablelog_domain.games.mu.model import terms
from tablelog_domain.games.mu.model.arms import Kit, Weapon
from tablelog_domain.games.mu.model.characters import Claim, Demon, FirstDemon, Minions, Pools
from tablelog_domain.games.mu.model.stunts import Stunt
from tablelog_domain.games.mu.model.traits import Aspect, Traits
from tablelog_domain.kernel.namesakes import Number
from tablelog_domain.kernel.values import CharacterId, Name, SeatId, Value

Kind = Literal["sorcerer", "demon", "minions", "npc"]


class SkillView(Value):
    """A skill that a character can roll."""

    id: terms.SkillName
    name: Name
    rating: int
    """What it adds to a roll."""
    adjective: str
    """That rating's word on the ladder."""
    pools: tuple[terms.Pool, ...]
    """The types of aspect that match it."""
    cap: int | None
    """The most that a sorcerer's skill points can raise it to. Null for anyone else."""
    conferred_by: CharacterId | None
    """The demon whose rating this is, if it is not the character's own."""


class TrackView(Value):
    """A stress track."""

    capacity: int
    """How many boxes it has, numbered from 1."""
    marked: tuple[int, ...]
    """Those that are marked."""


class SlotView(Value):
    """The room for consequences of one severity."""

    severity: terms.Severity
    absorbs: int
    """The stress that each takes off a hit."""
    total: int
    """How many the character can have at once."""
    free: int
    """How many more it can take."""


class SorcererView(Value):
    """What only a player's character has. Humanity and the points are 0 until the sheet is finished."""

    finished: bool
    """Whether creation is over."""
    pools: Pools | None
    """The pools, with the Crucible's point once it is told."""
    crucible: terms.Pool | None
    """The pool that the Crucible raised."""
    told: tuple[terms.StoryPhase, ...]
    claims: tuple[Claim, ...]
    package: tuple[terms.SkillId, ...]
    """The Stamina and Will skills that count as Past skills too."""
    unspent_points: int | None
    """The skill points left to spend. Null until the pools and the Crucible are done."""
    first_demon: FirstDemon | None
    """The first demon's sheet, until the sorcerer is finished and it becomes a character."""
    humanity: int
    """From 0 to one less than the refresh, or -1 in a crisis."""
    refresh: int
    """How many fate points a refresh fills up to."""
    despair_level: int
    """How much Despair fills up before any Hope does: the refresh less Humanity."""
    hope: int
    """The Hope points in hand."""
    despair: int
    """The Despair points in hand."""


class CharacterView(Value):
    """A character. For all but the GMs, nothing here counts what is veiled."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    kind: Kind
    """What it is. An `npc` is a named character of the GM's."""
    screened: bool
    """Whether part of its sheet may be veiled. The table then sees its totals, but not its dice or its stress."""
    conditions: tuple[terms.Condition, ...]
    skills: tuple[SkillView, ...]
    """Every skill, or for a screened character those that this viewer knows to be above 0."""
    aspects: tuple[Aspect, ...]
    """Those that the table knows, consequences and temporary ones included."""
    stunts: tuple[Stunt, ...]
    """A demon's stunts that the table knows."""
    lent_stunts: tuple[Stunt, ...]
    """The user stunts that serve it, from the demons that are bound to it."""
    kit: Kit
    weapons: tuple[Weapon, ...]
    """Every way that it can attack now."""
    impairment: int
    """What its armour takes off Sweat and off delicate rolls."""
    health: TrackView | None
    """Null if this viewer may not know. For minions, the track of the next to fall."""
    resolve: TrackView | None
    """Null if this viewer may not know, and for minions."""
    consequences: tuple[SlotView, ...] | None
    """Null if this viewer may not know."""
    fate_points: int
    """Its own fate points. A sorcerer has Hope and Despair instead."""
    sorcerer: SorcererView | None
    demon: Demon | None
    minions: Minions | None
    veiled: Traits | None
    """What only the GMs know of it. Null for everyone else."""
    number: Number
