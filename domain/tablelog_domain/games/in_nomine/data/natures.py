"""The kinds of character, and the Forces that each starts with."""

from tablelog_domain.games.in_nomine.model.terms import Nature
from tablelog_domain.kernel.values import Name, Phrase, Value


class NatureEntry(Value):
    """A kind of character."""

    id: Nature
    name: Name
    summary: Phrase
    forces: int
    """Its Forces at creation, and so its Resources."""
    vessel: bool
    """Whether it has a Vessel, of at least one level."""


_NATURES = (
    NatureEntry("mortal", "Mortal", "Hears no Disturbance, learns no Song, and spends all Essence or none.", 5, False),
    NatureEntry("soldier", "Soldier", "A human in the War, with at least 2 Corporeal Forces.", 6, False),
    NatureEntry("mummy", "Mummy", "The strongest of the undead.", 6, True),
    NatureEntry("vampire", "Vampire", "One of the undead.", 5, True),
    NatureEntry("zombie", "Zombie", "One of the undead, with no Celestial Forces.", 5, True),
    NatureEntry("angel", "Angel", "A celestial whose resonance always works, a few times a session.", 9, True),
    NatureEntry("demon", "Demon", "A celestial whose resonance must win a contest, as often as it likes.", 9, True),
)
NATURES: dict[Nature, NatureEntry] = {nature.id: nature for nature in _NATURES}
