"""What a builder may offer for each field of a sheet."""

from collections.abc import Iterable

from tablelog_domain.games.hellfrost.data.edges import EDGES, edge_name
from tablelog_domain.games.hellfrost.data.hindrances import HINDRANCES
from tablelog_domain.games.hellfrost.data.skills import LINKED
from tablelog_domain.games.hellfrost.model.characters import OwnEdge, Sheet
from tablelog_domain.games.hellfrost.model.terms import ARCANE, RANKS
from tablelog_domain.games.hellfrost.rules.creation.legality import unmet_for
from tablelog_domain.games.hellfrost.rules.creation.points import LOWEST_DIE, skill_cost
from tablelog_domain.kernel.choices import Choices, FieldChoices, free, not_applicable, one_of
from tablelog_domain.kernel.prose import counted, titled

_DICE = range(LOWEST_DIE, 13, 2)
_BEINGS = ("undead", "animal", "plant", "rat", "supernatural-evil")


def _dice(pointer: str, hint: str | None = None) -> FieldChoices:
    return one_of(pointer, _DICE, lambda sides: f"d{sides}", hint=hint)


def sheet_choices(sheet: Sheet, own_edges: Iterable[OwnEdge], hero: bool = False) -> Choices:
    """A `hero` is a player's: a Wild Card who pays for Traits, and meets the requirements of each Edge."""
    yield _dice("/sheet/attributes/*")
    for index, skill in enumerate(sheet.skills):
        price = f"{counted(skill_cost(sheet, skill), 'skill point')}. Dice above {titled(LINKED[skill.trait])} cost 2."
        yield _dice(f"/sheet/skills/{index}/die", price if hero else None)
        if skill.trait not in ("knowledge", *ARCANE):
            yield not_applicable(f"/sheet/skills/{index}/subject")
    yield one_of("/sheet/rank", RANKS)
    yield _dice("/sheet/weapons/*/dice")
    edges = [edge.id for edge in EDGES.values() if not (hero and unmet_for(sheet, edge))]
    hint = "Those whose Rank and Traits the hero has. Raising either brings more." if hero else None
    yield one_of("/sheet/edges", edges, edge_name, each=lambda edge: EDGES[edge].summary, hint=hint)
    own = {edge.name: edge.summary or None for edge in own_edges if not (hero and unmet_for(sheet, edge))}
    yield one_of("/sheet/own_edges", own, str, each=own.get)
    yield free("/sheet/hindrances/*/name", suggestions=(each.name for each in HINDRANCES))
    if hero:
        yield free("/sheet/hindrances", "A Minor one is worth 1 Hindrance point, and a Major one 2.")
        yield not_applicable("/sheet/wild_card")
        yield one_of("/sheet/kinds", _BEINGS)
