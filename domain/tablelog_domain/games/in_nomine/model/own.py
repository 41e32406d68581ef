"""Songs and Skills of a table's own. Each is written out on the sheet that has it, and is as secret as that sheet."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.kernel.values import Name, Phrase, Value

Cost = Annotated[int, Meta(ge=1, le=20)]
OwnEffect = Literal[
    "enchanted", "damage", "weakened", "frozen", "subdued", "dazzled", "healing", "armoured", "invisible", "flying"
]


class Formula(Value):
    """A figure that grows with the singer's Force, and perhaps with the Essence of the casting."""

    times: Annotated[int, Meta(ge=1, le=3_600)]
    """What the quantity is multiplied by."""
    of: Literal["one", "force", "force-squared", "force-times-essence", "force-plus-extra-essence"]
    """The quantity. Extra Essence is what is spent beyond the Song's cost."""

    def figure(self, force: int, essence: int, cost: int) -> int:
        quantities = {
            "one": 1,
            "force": force,
            "force-squared": force * force,
            "force-times-essence": force * essence,
            "force-plus-extra-essence": force + essence - cost,
        }
        return self.times * quantities[self.of]


class OwnSkill(Value):
    """A Skill that the rules lack. It costs and works as any other, and a GM must allow it."""

    name: Name
    realms: Annotated[tuple[terms.Realm, ...], Meta(min_length=1, max_length=len(terms.REALMS))]
    """The Force that it doubles, or those that its user may choose between."""
    summary: terms.Words = ""
    """The tasks that it covers."""
    weapon: terms.Weapon | None = None
    """The kind of attack that it helps, if any."""
    dodges: bool = False
    """Whether it doubles Corporeal Forces against an attack, as Dodge does."""


class OwnSong(Value):
    """A Song that the rules lack. It costs a Resource as any other, and a GM must allow it."""

    name: Name
    summary: Phrase
    """What it does. Those whom it takes hold of read this, with its name."""
    realm: terms.Realm
    """The Force that it is sung with."""
    disturbance: terms.Level = "audible"
    aim: Literal["self", "one", "many", "area"] = "self"
    """Whom it works on: the singer, one or several `targets`, or everyone within `feet`."""
    cost: Cost = 1
    """The least Essence that it takes."""
    cap: Cost | None = None
    """The most Essence for casting and boost together, where there is a limit."""
    feet: Formula | None = None
    """Its range or radius. With none, it reaches the room."""
    seconds: Formula | None = None
    """How long its effect lasts. With none, for the session."""
    effect: OwnEffect | None = None
    """`damage` is a Hit for each Essence of the casting, and `healing` one for each Force. The rest are lasting
    effects, at the singer's Force. With none, a GM is asked each time what comes of it."""
    resisted_with: terms.Realm | None = None
    """The Force of a target's that it must overcome. Only for `one` and `many`."""


AnySkill = terms.SkillId | OwnSkill
AnySong = terms.SongId | OwnSong
