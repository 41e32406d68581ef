"""A character as it travels between campaigns: with no id, and with nothing that a scene has put on it."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.mu.model import terms
from tablelog_domain.games.mu.model.arms import NO_GEAR, Gear
from tablelog_domain.games.mu.model.characters import FirstDemon, Pools
from tablelog_domain.games.mu.model.sheets import MAX_MINIONS
from tablelog_domain.games.mu.model.stunts import Stunt
from tablelog_domain.games.mu.model.terms import AspectType, Pool, Power, SkillId, StoryPhase
from tablelog_domain.games.mu.model.traits import NO_SKILLS, Knowledge, Skills
from tablelog_domain.kernel.values import Name, Value

MAX_OF_A_KIND = 64
MAX_VEIL = 99
_SOME = Meta(max_length=MAX_OF_A_KIND)
Phases = Annotated[tuple[StoryPhase, ...], Meta(max_length=len(terms.PHASES))]
Points = Annotated[int, Meta(ge=0, le=terms.MAX_POINTS)]


class PortableAspect(Value):
    """A lasting aspect."""

    name: Name
    type: AspectType | None = None
    phase: StoryPhase | None = None


class PortableTraits(Value):
    """The part of a sheet that the table knows, or the part that is veiled."""

    skills: Skills = NO_SKILLS
    knowledges: Annotated[tuple[Knowledge, ...], _SOME] = ()
    aspects: Annotated[tuple[PortableAspect, ...], _SOME] = ()
    stunts: Annotated[tuple[Stunt, ...], _SOME] = ()


NOTHING = PortableTraits()


class PortableHumanity(Value):
    """What a sorcerer has once creation is over."""

    humanity: Annotated[int, Meta(ge=-1, le=terms.MAX_REFRESH - 1)]
    """How many points of the refresh are Hope. At -1 the sorcerer arrives in a crisis of despair."""
    refresh: Annotated[int, Meta(ge=1, le=terms.MAX_REFRESH)]
    """How many fate points a refresh fills up to."""
    hope: Points
    """The Hope points in hand."""
    despair: Points
    """The Despair points in hand."""


class PortableSorcerer(Value):
    """What only a sorcerer has."""

    pools: Pools | None = None
    """The pools as they were divided, without the Crucible's point."""
    crucible: Pool | None = None
    """The pool that the Crucible raises."""
    told: Phases = ()
    """The phases that are told."""
    earned: Phases = ()
    """The phases whose extra skill point a GM has granted."""
    package: Annotated[tuple[SkillId, ...], Meta(max_length=len(terms.SKILLS))] = ()
    """The Stamina and Will skills that count as Past skills too."""
    first_demon: FirstDemon | None = None
    """Only while the sheet is unfinished."""
    finished: PortableHumanity | None = None
    """Null while the sheet is unfinished."""


class PortableDemon(Value):
    """What only a demon has."""

    power: Power
    veil: Annotated[int, Meta(ge=0, le=MAX_VEIL)] = 0
    """How many shifts it has had to veil itself with."""
    passes_for_human: bool = False
    """Whether the table takes it for a named character."""


class PortableMinions(Value):
    """What only a group of minions has."""

    count: Annotated[int, Meta(ge=1, le=MAX_MINIONS)]
    """How many there are."""
    quality: Annotated[int, Meta(ge=1, le=3)]
    """Their rating in every skill, and the stress that fells one."""
    plural: bool | None = None
    """Whether the name takes a plural verb. If not set, it is guessed from the name."""


class PortableCharacter(Value):
    """A sorcerer, a demon, a group of minions, or with none of those parts a named character of the GM's."""

    name: Name
    shown: PortableTraits = NOTHING
    """What the table knows."""
    veiled: PortableTraits = NOTHING
    """What only the GMs know. Unless it is `screened`, that can only be aspects."""
    screened: bool = False
    """Whether the table sees its totals, but not its dice or its stress."""
    gear: Gear = NO_GEAR
    sorcerer: PortableSorcerer | None = None
    demon: PortableDemon | None = None
    minions: PortableMinions | None = None
    fate_points: Points = 0
    """Its own fate points. A sorcerer has Hope and Despair instead."""
    fate_per_scene: Annotated[int, Meta(ge=0, le=7)] = 0
    """How many it gains for each scene that it is in."""
