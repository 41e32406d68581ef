"""What a roll can be for."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.mu.model.terms import AspectId, Power, Rite, StressTrack, ZoneName
from tablelog_domain.games.mu.model.wording import item_in_words
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.values import CharacterId, Name, Value


class BasePurpose(Value, tag_field="kind"):
    def told(self, target: str, names: Names) -> str:
        """What the actor does, to follow their name. `target` names whoever resists, or is empty."""
        raise NotImplementedError


class Feat(BasePurpose, tag="feat"):
    """Anything whose outcome the table narrates."""

    def told(self, target: str, names: Names) -> str:
        return f"contends with {target}" if target else "makes an attempt"


class Strike(BasePurpose, tag="attack"):
    """An attack."""

    track: StressTrack
    conducted: bool = False
    """Whether metal armour conducts it."""
    weapon: Name | None = None
    """What it is made with. Null for words, and for a screened attacker's fists or stunts."""
    shot: bool = False
    """Whether the weapon is of no use hand to hand, so that only Sweat meets it, even within a zone."""

    def told(self, target: str, names: Names) -> str:
        if self.track == "resolve":
            return f"assails the resolve of {target}"
        common = {"Fist": "bare hands", "Knife": "a knife", "Sword": "a sword", "Bow": "a bow"}
        means = [common.get(self.weapon, self.weapon)] if self.weapon else []
        means += ["an energy that metal conducts"] if self.conducted else []
        return f"attacks {target} with {', '.join(means)}" if means else f"attacks {target}"


class Placing(BasePurpose, tag="maneuver"):
    """A maneuver that would place an aspect."""

    name: Name
    bearer: CharacterId | None
    """Whom it would be on, or null for the scene."""

    def told(self, target: str, names: Names) -> str:
        return f"maneuvers to put “{self.name}” on {names[self.bearer] if self.bearer else 'the scene'}"


class Clearing(BasePurpose, tag="clear"):
    """A maneuver that would remove a temporary aspect."""

    aspect: AspectId
    name: Name

    def told(self, target: str, names: Names) -> str:
        return f"maneuvers to put an end to “{self.name}”"


class Disarming(BasePurpose, tag="disarm"):
    """A maneuver that would knock away a weapon or a shield."""

    item: Name

    def told(self, target: str, names: Names) -> str:
        return f"tries to part {target} from their {item_in_words(self.item)}"


class Blocking(BasePurpose, tag="block"):
    """A block, which guards one character or one zone."""

    ward: CharacterId | None
    """Whom it would guard."""
    zone: ZoneName | None

    def told(self, target: str, names: Names) -> str:
        return "sets a block" if self.ward else f"moves to bar the way into {self.zone}"


class Sprinting(BasePurpose, tag="sprint"):
    """A run across zones."""

    path: tuple[ZoneName, ...]
    """The zones ahead, in order."""

    def told(self, target: str, names: Names) -> str:
        return f"sprints for {self.path[-1]}"


class Sorcery(BasePurpose, tag="rite"):
    """A rite worked on a demon."""

    rite: Rite
    demon: CharacterId | None
    """Null for one that is called for the first time."""
    name: Name
    power: Power

    def told(self, target: str, names: Names) -> str:
        return f"begins the rite to {self.rite} {self.name}"


class Parley(BasePurpose, tag="parley"):
    """A conversation with a demon that is contacted, and still beyond the world. Its Power is the difficulty."""

    demon: CharacterId

    def told(self, target: str, names: Names) -> str:
        return f"speaks with {names[self.demon]} across the void"


Purpose = Annotated[
    Feat | Strike | Placing | Clearing | Disarming | Blocking | Sprinting | Sorcery | Parley,
    Meta(description="What the roll is for. `kind` says which."),
]
