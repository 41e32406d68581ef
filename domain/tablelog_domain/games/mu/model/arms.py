"""What a weapon, a piece of armour and a character's kit are."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.games.mu.model.terms import MAX_ZONES, Harm, SkillName, StressTrack
from tablelog_domain.kernel.values import Name, Value

WeaponId = Literal["knife", "sword", "bow"]
ArmourId = Literal["cloth", "leather", "metal"]
Zones = Annotated[int, Meta(ge=0, le=MAX_ZONES)]


class Weapon(Value):
    """A way to attack."""

    name: Name
    skill: SkillName = "steel"
    stress: Annotated[int, Meta(ge=0, le=40)] = 0
    """What it adds to a hit."""
    harm: Harm = "edged"
    min_range: Zones = 0
    """The nearest that it strikes, in zones. 0 is hand to hand."""
    max_range: Zones = 0
    """The farthest that it strikes, in zones."""
    thrown: bool = False
    """Whether striking into another zone leaves it there."""

    @property
    def track(self) -> StressTrack:
        return "resolve" if self.harm == "mental" else "health"


class Armour(Value):
    """Something worn or carried that guards Health."""

    name: Name
    protection: Annotated[int, Meta(ge=0, le=10)] = 0
    """What it takes off a hit."""
    impairment: Annotated[int, Meta(ge=0, le=10)] = 0
    """What it takes off Sweat, and off rolls that are marked `delicate`."""
    metal: bool = False
    """Whether it gives nothing against an attack that is marked `conducted`."""
    held: bool = False
    """Whether it can be knocked away, as a shield can."""


class Kit(Value):
    """What a character carries. Anyone can see it."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    dropped: tuple[Name, ...] = ()
    """What was thrown or knocked away, until it is readied or the scene ends."""

    @property
    def in_hand(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.name not in self.dropped]

    @property
    def worn(self) -> list[Armour]:
        return [armour for armour in self.armour if armour.name not in self.dropped]

    @property
    def loose(self) -> list[str]:
        """What could be knocked away."""
        return [weapon.name for weapon in self.in_hand] + [armour.name for armour in self.worn if armour.held]


class Gear(Value):
    """A choice of weapons and armour."""

    weapons: Annotated[tuple[WeaponId, ...], Meta(max_length=len(get_args(WeaponId)))] = ()
    """The usual weapons. Everyone has fists."""
    armour: ArmourId | None = None
    """What is worn."""
    shield: bool = False
    """Whether a shield is carried too."""
    other_weapons: Annotated[tuple[Weapon, ...], Meta(max_length=6)] = ()
    """Weapons of the table's own making. Only a GM hands out a new one."""
    other_armour: Annotated[tuple[Armour, ...], Meta(max_length=4)] = ()
    """Armour of the table's own making. Only a GM hands out a new piece."""


NO_KIT = Kit()
NO_GEAR = Gear()
