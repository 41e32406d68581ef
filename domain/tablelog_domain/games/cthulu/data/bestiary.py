"""The rulebook's enemies."""

from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.terms import Creature, PowerId
from tablelog_domain.kernel.values import Name, Value


class Beast(Value):
    """An enemy that is ready to use."""

    id: Creature
    name: Name
    stats: Stats
    powers: tuple[PowerId, ...] = ()
    """What every one of them has."""
    extras: tuple[PowerId, ...] = ()
    """What the GM may add."""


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
