"""The tables, as they are served to frontends."""

from tablelog_domain.games.cthulu.data.bestiary import BESTIARY, Beast
from tablelog_domain.games.cthulu.data.essences import ESSENCES, EssenceEntry
from tablelog_domain.games.cthulu.data.powers import POWERS, Power
from tablelog_domain.games.cthulu.data.tags import TAGS
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import ELDER_SIGN, Stat, Tag
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.values import Name, Value


class TagEntry(Value):
    """Something that may be claimed of an action."""

    id: Tag
    name: Name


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
    tuple(ESSENCES.values()),
    tuple(POWERS.values()),
    tuple(BESTIARY.values()),
    tuple(TagEntry(tag, name) for tag, name in TAGS.items()),
    ELDER_SIGN,
    house_rules_of(Options),
)
