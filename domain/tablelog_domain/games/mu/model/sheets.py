"""Whole sheets, as a player or a GM sends them."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.mu.model.arms import NO_GEAR, Gear
from tablelog_domain.games.mu.model.characters import FirstDemon, Pools
from tablelog_domain.games.mu.model.terms import MAX_POINTS, MAX_POWER, SKILLS, Pool, Power, SkillId
from tablelog_domain.games.mu.model.traits import NO_PARTS, NO_SKILLS, Knowledges, NewAspect, Parts, Skills
from tablelog_domain.kernel.values import Name, Note, Value


class Training(Value):
    """A sorcerer's skills. Each costs its rating, from three points for each point of its pool."""

    skills: Skills = NO_SKILLS
    knowledges: Knowledges = ()
    package: Annotated[tuple[SkillId, ...], Meta(max_length=len(SKILLS))] = ()
    """Up to three Stamina or Will skills that Past may pay for too. Their cap is the higher of the two pools."""


class Tale(Value):
    """One phase of a sorcerer's story."""

    aspect: Name
    """The aspect that it gives. In the Lore phase, this is the first demon's name."""
    text: Note = ""


class HumanityTale(Value):
    """The phase that sets hope against despair."""

    hope: Name
    """The Hope aspect."""
    despair: Name
    """The Despair aspect."""
    text: Note = ""


class CrucibleTale(Value):
    """The last phase: the crisis that brings the sorcerer to the present."""

    pool: Pool
    """The pool that it raises by one, and the type of its aspect."""
    aspect: Name
    text: Note = ""


class Story(Value):
    """The six phases."""

    lore: Tale
    past: Tale
    stamina: Tale
    will: Tale
    humanity: HumanityTale
    crucible: CrucibleTale


class Sheet(Value):
    """A whole sorcerer."""

    name: Name
    pools: Pools
    """Twelve points, from 1 to 5 in each. Thirteen are read as having the Crucible's point in them already."""
    story: Story
    training: Training
    demon: FirstDemon
    gear: Gear = NO_GEAR


MAX_MINIONS = 99
NewAspects = Annotated[tuple[NewAspect, ...], Meta(max_length=MAX_POWER)]


class NpcSheet(Value):
    """A named character of the GM's. No budget limits it. Its skills are veiled."""

    name: Name
    skills: Skills = NO_SKILLS
    knowledges: Knowledges = ()
    aspects: NewAspects = ()
    """Those that anyone can see."""
    veiled_aspects: NewAspects = ()
    """Those that must be revealed or discovered."""
    gear: Gear = NO_GEAR
    fate_points: Annotated[int, Meta(ge=0, le=MAX_POINTS)] = 0
    """How many it has before its first scene."""
    fate_per_scene: Annotated[int, Meta(ge=0, le=7)] = 1
    """How many it gains for each scene that it is in."""


class MinionSheet(Value):
    """A group of nameless followers. They have no fate points and take no consequences."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=MAX_MINIONS)]
    """How many there are."""
    quality: Annotated[int, Meta(ge=1, le=3)] = 1
    """Their rating in every skill, and the stress that fells one. It is veiled."""
    aspects: NewAspects = ()
    gear: Gear = NO_GEAR
    plural: bool | None = None
    """Whether the name takes a plural verb, as "Salt Guards" does. If not set, it is guessed from the name."""


class DemonSheet(Value):
    """A demon's sheet in two parts. Together they have up to 5 skill points, an aspect and a stunt a point of Power."""

    shown: Parts = NO_PARTS
    """What the table will see."""
    veiled: Parts = NO_PARTS
    """What only the GMs will see. A skill's rating is the sum of its two parts."""


class LooseDemonSheet(DemonSheet, kw_only=True):
    """A demon that no sorcerer at the table called."""

    name: Name
    power: Power
    gear: Gear = NO_GEAR
    passes_for_human: bool = False
    """Whether the table meets it as a named character, until `unmask`. Of `shown`, it then sees only the aspects."""
