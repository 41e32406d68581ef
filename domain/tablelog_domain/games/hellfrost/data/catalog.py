"""The runes, the dwarves' runes, the Edges and the Traits, for frontends."""

from tablelog_domain.games.hellfrost.data.edges import EDGES, Edge
from tablelog_domain.games.hellfrost.data.hindrances import HINDRANCES, HindranceEntry
from tablelog_domain.games.hellfrost.data.runes import RUNES, Rune
from tablelog_domain.games.hellfrost.model.characters import trait_name
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import ATTRIBUTES, TRAITS, RuneId, Trait
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.values import Name, Value


class DwarfRune(Value):
    """One of the 21 runes of dwarven magic. It has no effect on play here."""

    name: Name
    rune: RuneId
    """The god's rune that is cut for it."""


class TraitEntry(Value):
    """Something that can be rolled."""

    id: Trait
    name: Name
    attribute: bool
    """Whether it is one of the five attributes, which everyone has."""


# fmt: off
_DWARVEN: dict[str, RuneId] = {
    "Armor": "hothar", "Arrow": "ullr", "Battle": "tiw", "Beast": "eostre", "Blessing": "nauthiz",
    "Calming": "neorthe", "Change": "unknowable-one", "Charm": "var", "Coldfire": "thrym", "Curse": "vali",
    "Cut": "dargar", "Dispel": "norns", "Earth": "ertha", "Elemental": "maera", "Glow": "sigel", "Healing": "eira",
    "Secret": "niht", "Shield": "scaetha", "Tongue": "hoenir", "Travel": "freo", "Weather": "thunor",
}
# fmt: on


class Catalog(Value):
    """What a frontend needs to explain Hellfrost's rune-bennies."""

    runes: tuple[Rune, ...]
    """The 24 stones."""
    dwarf_runes: tuple[DwarfRune, ...]
    """The dwarves have lost those of Hela, Kenaz and Rigr."""
    edges: tuple[Edge, ...]
    """The Edges whose effects the server works out."""
    traits: tuple[TraitEntry, ...]
    """The attributes and skills."""
    options: tuple[HouseRule, ...]
    """The house rules."""
    hindrances: tuple[HindranceEntry, ...]
    """The Hindrances whose effects the server works out."""


CATALOG = Catalog(
    tuple(RUNES.values()),
    tuple(DwarfRune(f"{name}-Rune", rune) for name, rune in _DWARVEN.items()),
    tuple(EDGES.values()),
    tuple(TraitEntry(trait, trait_name(trait), trait in ATTRIBUTES) for trait in TRAITS),
    house_rules_of(Options),
    HINDRANCES,
)
