"""Sorcerers, demons, minions and the GM's other characters, as the whole table knows them."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model import terms
from tablelog_domain.games.mu.model.arms import NO_KIT, Kit
from tablelog_domain.games.mu.model.terms import Condition, Pool, Power, SkillId, Standing, StoryPhase
from tablelog_domain.games.mu.model.traits import NO_PARTS, NO_TRAITS, Parts, Traits
from tablelog_domain.kernel.namesakes import Number, numbered
from tablelog_domain.kernel.values import CharacterId, Id, Name, SeatId, Value

PoolSize = Annotated[int, Meta(ge=0, le=12, description="It caps the pool's skills, and gives three points for each.")]
EntryId = Annotated[Id, Meta(description="The id of an entry in the Dictionary.")]


class Pools(Value):
    """The four skill pools."""

    stamina: PoolSize
    will: PoolSize
    lore: PoolSize
    past: PoolSize

    def size(self, pool: Pool) -> int:
        size: int = getattr(self, pool)
        return size

    def plus(self, pool: Pool, amount: int) -> "Pools":
        return replace(self, **{pool: self.size(pool) + amount})


class Claim(Value):
    """A claim to the extra skill point of one phase."""

    phase: StoryPhase
    link: CharacterId | None = None
    """The other player's sorcerer who figures in that tale, if it is earned by a link."""
    entry: EntryId | None = None
    confirmed: bool = False
    """Whether the GM has granted the point."""


class FirstDemon(Value):
    """The demon that a sorcerer has tamed already. Its name is the aspect of the Lore phase."""

    power: Power
    parts: Parts = NO_PARTS
    """Up to 5 skill points, one aspect and one stunt for each point of Power."""


class Sorcerer(Value):
    """What only a player's character has."""

    pools: Pools | None = None
    """The pools as they were divided, without the Crucible's point."""
    crucible: Pool | None = None
    """The pool that the Crucible raises."""
    told: tuple[StoryPhase, ...] = ()
    claims: tuple[Claim, ...] = ()
    package: tuple[SkillId, ...] = ()
    """The Stamina and Will skills that count as Past skills too."""
    first_demon: FirstDemon | None = None
    finished: bool = False
    """Whether creation is over."""
    humanity: int = 0
    """How many points of the refresh are Hope."""
    refresh: int = terms.STARTING_REFRESH
    """How many fate points a refresh fills up to."""
    hope: int = 0
    """The Hope points in hand."""
    despair: int = 0
    """The Despair points in hand."""

    @property
    def despair_level(self) -> int:
        return self.refresh - self.humanity

    @property
    def raised_pools(self) -> Pools | None:
        return self.pools.plus(self.crucible, 1) if self.pools and self.crucible else self.pools

    @property
    def earned(self) -> list[StoryPhase]:
        return [claim.phase for claim in self.claims if claim.confirmed]


class Demon(Value):
    """What only a demon has."""

    power: Power
    standing: Standing
    master: CharacterId | None = None
    """Whom it is bound to. Its user stunts serve them."""
    veil: int = 0
    """How many shifts it has had to veil itself with, from lost rolls and from Doom. It need not have used them."""
    caller: CharacterId | None = None
    """The sorcerer who is part-way through contacting, summoning and binding it."""


class Minions(Value):
    """A group of nameless followers who act as one."""

    count: int
    """How many still stand."""
    leader: CharacterId | None = None
    """Whom they are attached to. They then take no turn, add their numbers to the leader's rolls, and fall first."""
    plural: bool | None = None
    """Whether the group's name takes a plural verb. Null for a group that was made before this was recorded."""


class Character(Value):
    """Anyone in the story, without what is veiled."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    traits: Traits = NO_TRAITS
    kit: Kit = NO_KIT
    sorcerer: Sorcerer | None = None
    demon: Demon | None = None
    minions: Minions | None = None
    screened: bool = False
    """Whether part of its sheet may be veiled. The table then sees its totals, but not its dice or its stress."""
    fate_points: int = 0
    """Its own fate points. A sorcerer has Hope and Despair instead."""
    fate_per_scene: int = 0
    """How many it gains for each scene that it is in."""
    conditions: tuple[Condition, ...] = ()
    number: Number = None

    @property
    def label(self) -> str:
        return numbered(self.name, self.number)

    @property
    def leader(self) -> str | None:
        return self.minions.leader if self.minions else None

    @property
    def master(self) -> str | None:
        return self.demon.master if self.demon else None

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions
