"""The five character sheets, and the powers that each offers."""

from tablelog_domain.games.cthulu.model.terms import Essence, PowerId
from tablelog_domain.kernel.values import Name, Value


class EssenceEntry(Value):
    """A kind of hero: one of the five character sheets."""

    id: Essence
    name: Name
    powers: tuple[PowerId, ...]
    """The powers that its heroes may take."""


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
