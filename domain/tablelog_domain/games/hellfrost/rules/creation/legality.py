"""What makes a sheet legal."""

from collections.abc import Iterator
from functools import lru_cache

from tablelog_domain.games.hellfrost.data.edges import EDGES, Edge, edge_name
from tablelog_domain.games.hellfrost.model.characters import OwnEdge, Sheet, trait_name
from tablelog_domain.games.hellfrost.model.terms import Rank
from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import listed, titled
from tablelog_domain.kernel.refusals import Fault

_ADVICE = "List it among the other Edges, or have a GM add it."


def lacking_traits(sheet: Sheet, edge: Edge) -> list[str]:
    return [
        f"{listed(map(titled, need.traits), 'or')} d{need.die}"
        for need in edge.traits
        if all((sheet.die_for(trait) or 0) < need.die for trait in need.traits)
    ]


def has_named(sheet: Sheet, edge: str) -> bool:
    return any(same_name(edge, held) for held in (*map(edge_name, sheet.edges), *sheet.own_edges, *sheet.other_edges))


def _repeats(pointer: str, names: list[str]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if any(same_name(name, earlier) for earlier in names[:index]):
            yield Fault(f"/sheet/{pointer}/{index}", f"{name} is listed twice.")


def _unmet(sheet: Sheet, rank: Rank, requires: str | None) -> list[str]:
    unmet = [] if sheet.ranks_as(rank) else [f"the Rank {titled(rank)}"]
    return [*unmet, requires] if requires and not has_named(sheet, requires) else unmet


def unmet_for(sheet: Sheet, edge: Edge | OwnEdge) -> list[str]:
    """What the sheet lacks, of all that an Edge requires."""
    if isinstance(edge, OwnEdge):
        return _unmet(sheet, edge.rank, edge.requires)
    return _unmet(sheet, edge.rank, edge.requires and edge_name(edge.requires)) + lacking_traits(sheet, edge)


def trademarks(sheet: Sheet) -> Budget:
    return Budget("Trademark weapons", sum(weapon.trademark for weapon in sheet.weapons), 1, "/sheet/weapons")


@lru_cache(maxsize=32)  # Every list of actions checks the same ready-made sheets.
def faults_of(sheet: Sheet, own_edges: tuple[OwnEdge, ...], earned: bool) -> tuple[Fault, ...]:
    """With `earned`, Edges must meet their requirements, as a hero's do and the GM's characters' need not."""
    return tuple(_faults(sheet, own_edges, earned))


def _faults(sheet: Sheet, own_edges: tuple[OwnEdge, ...], earned: bool) -> Iterator[Fault]:
    yield from _repeats("skills", [trait_name(skill.trait, skill.subject) for skill in sheet.skills])
    yield from _repeats("edges", [edge_name(edge) for edge in sheet.edges])
    yield from _repeats("own_edges", list(sheet.own_edges))
    yield from _repeats("other_edges", list(sheet.other_edges))
    yield from _repeats("hindrances", [f"{each.name} ({each.notes})".removesuffix(" ()") for each in sheet.hindrances])
    for index, name in enumerate(sheet.other_edges):
        if known := next((edge for edge in EDGES.values() if same_name(edge.name, name)), None):
            yield Fault(f"/sheet/other_edges/{index}", f"Choose {known.name} among the Edges instead, to have it work.")
    yield from _repeats("weapons", [weapon.name for weapon in sheet.weapons])
    yield from trademarks(sheet).if_over("Only one weapon can be a trademark.")
    for index, weapon in enumerate(sheet.weapons):
        if not weapon.dice and weapon.skill not in ("fighting", "throwing"):
            yield Fault(f"/sheet/weapons/{index}/dice", f"{weapon.name} adds no Strength, so it needs damage dice.")
    for index, edge in enumerate(EDGES[held] for held in sheet.edges if earned):
        if unmet := unmet_for(sheet, edge):
            yield Fault(f"/sheet/edges/{index}", f"{edge.name} needs {listed(unmet)}.")
    for index, name in enumerate(sheet.own_edges):
        own = next((edge for edge in own_edges if same_name(edge.name, name)), None)
        if own is None:
            yield Fault(f"/sheet/own_edges/{index}", f"The table has no Edge called {name}. {_ADVICE}")
        elif earned and (unmet := unmet_for(sheet, own)):
            yield Fault(f"/sheet/own_edges/{index}", f"{own.name} needs {listed(unmet)}.")
