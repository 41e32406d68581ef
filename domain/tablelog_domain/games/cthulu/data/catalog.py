"""The essences, the bestiary and the tags, for frontends and for the rules."""

from tablelog_domain.games.cthulu.data.powers import POWERS, Power
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Stats
from tablelog_domain.games.cthulu.model.terms import ELDER_SIGN, Creature, Essence, PowerId, Stat, Tag
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.values import Name, Value


class EssenceEntry(Value):
    """One of the five character sheets."""

    id: Essence
    name: Name
    powers: tuple[PowerId, ...]
    """The powers that its heroes may take."""


class Beast(Value):
    """An enemy that is ready to use."""

    id: Creature
    name: Name
    stats: Stats
    powers: tuple[PowerId, ...] = ()
    """What every one of them has."""
    extras: tuple[PowerId, ...] = ()
    """What the GM may add."""


class TagEntry(Value):
    """Something that may be claimed of an action."""

    id: Tag
    name: Name


_ESSENCES = (
    EssenceEntry("deep-one", "Deep One", ("claws-and-teeth", "gills", "hopping", "scales", "webbed-hands-and-feet")),
    EssenceEntry(
        "ghast", "Ghast", ("acute-senses", "huge", "rough-knotty-skin", "agile", "swift", "killed-by-the-sun")
    ),
    EssenceEntry("gug", "Gug", ("huge", "talons", "thick-black-fur", "vertical-mouth", "giant")),
    EssenceEntry("nightgaunt", "Nightgaunt", ("barbed-tail", "black-rubbery-skin", "faceless", "wings")),
    EssenceEntry("polyp", "Polyp", ("invisibility", "plasticity", "wingless-flight")),
)
ESSENCES: dict[Essence, EssenceEntry] = {essence.id: essence for essence in _ESSENCES}

# Stats run around the Elder Sign: smart, sneaky, enduring, forceful, charismatic.
_BESTIARY = (
    Beast("cult-leader", "Cult Leader", Stats(3, 2, 1, 2, 2), extras=("ritual-of-protection", "ritual-of-pain")),
    Beast("cult-follower", "Cult Follower", Stats(2, 1, 1, 2, 1)),
    Beast("deep-one", "Deep One", Stats(2, 1, 2, 3, 0), ("gills", "hopping", "webbed-hands-and-feet")),
    Beast("ghoul", "Ghoul", Stats(2, 3, 2, 3, 1)),
    Beast("mi-go", "Mi-Go", Stats(3, 1, 2, 2, 0), ("slow-flight",)),
    Beast("nightgaunt", "Nightgaunt", Stats(1, 4, 1, 2, 0), ("swift-flight", "tickling-attack")),
    Beast("serpent-person", "Serpent Person", Stats(3, 2, 2, 2, 1), extras=("human-guise",)),
    Beast("human", "Average Human", Stats(1, 1, 1, 1, 1)),
)
BESTIARY: dict[Creature, Beast] = {beast.id: beast for beast in _BESTIARY}

TAGS: dict[Tag, str] = {
    "claw": "With claws",
    "bite": "A bite",
    "grab": "A grab",
    "target-held": "The target is held",
    "fighting": "Fighting",
    "athletics": "Athletics",
    "chase": "A chase",
    "perception": "Noticing something",
    "water": "In or from the water",
    "stretch": "Stretching helps",
    "big-helps": "Bulk helps",
    "big-hinders": "Bulk hinders",
    "mental": "Against the mind",
    "charm": "A charm",
    "blind": "Blinding",
    "fly": "Flying",
    "hop": "In great leaps",
    "breathe-water": "Breathing water",
    "see-in-dark": "Seeing in the dark",
    "disguise": "In human guise",
    "pain": "The ritual of Pain",
    "tickle": "Tickling",
}


class Catalog(Value):
    """What a frontend needs to explain Heroes of Cthulu."""

    essences: tuple[EssenceEntry, ...]
    """The five kinds of hero."""
    powers: tuple[Power, ...]
    """Every power, the enemies' too."""
    bestiary: tuple[Beast, ...]
    """The enemies that are ready to use."""
    tags: tuple[TagEntry, ...]
    """What may be claimed of an action."""
    elder_sign: tuple[Stat, ...]
    """The ring of stats. Reacting with a neighbour of the stat behind the leading card draws one more."""
    options: tuple[HouseRule, ...]
    """The house rules."""


CATALOG = Catalog(
    _ESSENCES,
    tuple(POWERS.values()),
    _BESTIARY,
    tuple(TagEntry(tag, name) for tag, name in TAGS.items()),
    ELDER_SIGN,
    house_rules_of(Options),
)
