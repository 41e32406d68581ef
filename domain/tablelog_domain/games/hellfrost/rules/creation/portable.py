"""Taking a character to another campaign, with the Edges of the table's own that it has."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.data.edges import EDGES
from tablelog_domain.games.hellfrost.model.characters import OwnEdge, Sheet
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import Side
from tablelog_domain.games.hellfrost.rules.creation import characters
from tablelog_domain.games.hellfrost.rules.creation.legality import faults_of
from tablelog_domain.games.hellfrost.rules.creation.own_edges import MAX_OWN_EDGES, EdgeAdded
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.kernel import common
from tablelog_domain.kernel.common.sheets import moved, names_at_the_table
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.refusals import Fault, TooMany
from tablelog_domain.kernel.seats import Runner, Viewer
from tablelog_domain.kernel.turn import Situation, Turn


class PortableSheet(common.PortableSheet):
    system: Literal["hellfrost"]
    character: Sheet
    side: Side = "heroes"
    own_edges: Annotated[tuple[OwnEdge, ...], Meta(max_length=MAX_OWN_EDGES)] = ()
    """The Edges of its table's own that it has, and those that they require."""
    injured_for_good: bool = False
    """Whether it has an injury that will never heal. Only one of the heroes' side arrives with it."""


def _key(name: str) -> str:
    return name.strip().casefold()


def _by_key(edges: Iterable[OwnEdge]) -> dict[str, OwnEdge]:
    return {_key(edge.name): edge for edge in edges}


_BUILT_IN = {_key(edge.name) for edge in EDGES.values()}


def _with_requirements(names: Iterable[str], edges: Iterable[OwnEdge]) -> tuple[OwnEdge, ...]:
    left, found = _by_key(edges), []
    for name in names:
        edge = left.pop(_key(name), None)
        while edge:
            found.append(edge)
            edge = left.pop(_key(edge.requires or ""), None)
    return tuple(found)


def _renamed(name: str, called: Mapping[str, str]) -> str:
    return next((new for old, new in called.items() if old != new and same_name(old, name)), name)


def _as_called(edge: OwnEdge, called: Mapping[str, str]) -> OwnEdge:
    return replace(edge, name=called[edge.name], requires=edge.requires and _renamed(edge.requires, called))


def _meaning(edge: OwnEdge) -> OwnEdge:
    return replace(edge, name="", requires=edge.requires and _key(edge.requires))


class ImportCharacter(common.ImportCharacter[Game], tag="import-character"):
    """Bring in a character from any campaign of this game. An enemy waits out of sight, unless a player gets it.

    The table gains, in public, the sheet's own Edges that it lacks. One whose name means another Edge here is numbered.
    """

    sheet: PortableSheet

    @classmethod
    def sheet_of(cls, game: Game, character: str, viewer: Viewer) -> PortableSheet | None:
        sheet, met = game.sheets.get(character), game.characters.get(character)
        if sheet is None or not viewer.sees(game.audience_for(character)):
            return None
        edges = _with_requirements(sheet.own_edges, game.own_edges)
        if met and met.side == "heroes":
            return PortableSheet("hellfrost", 1, sheet, "heroes", edges, met.has("injured-for-good"))
        return PortableSheet("hellfrost", 1, sheet, "enemies", edges)

    @classmethod
    def example(cls) -> PortableSheet:
        return PortableSheet("hellfrost", 1, samples.HEROES["hunter"])

    def _arrival(self, game: Game) -> tuple[Sheet, list[OwnEdge]]:
        """The sheet as it will be here, and the Edges that the table must gain."""
        table = _by_key(game.own_edges)
        brought = {edge.name: edge for edge in _with_requirements(self.sheet.character.own_edges, self.sheet.own_edges)}

        def clashes(name: str, called: Mapping[str, str]) -> bool:
            other = table.get(_key(called[name]))
            return other is not None and _meaning(other) != _meaning(_as_called(brought[name], called))

        called, sheet = names_at_the_table(brought, clashes), self.sheet.character
        new = [_as_called(edge, called) for edge in brought.values() if _key(called[edge.name]) not in table]
        return replace(sheet, own_edges=tuple([_renamed(name, called) for name in sheet.own_edges])), new

    def _is_enemy(self, runner: Runner) -> bool:
        return self.sheet.side == "enemies" and runner is None

    def require_room(self, at: Situation[Game], runner: Runner) -> None:
        if self._is_enemy(runner):
            PrepareNpc(self.sheet.character).require_room(at.game)
        else:
            characters.require_room(at.game, runner)
        if self.sheet.own_edges and len(at.game.own_edges) + len(self._arrival(at.game)[1]) > MAX_OWN_EDGES:
            raise TooMany(f"A table has {MAX_OWN_EDGES} Edges of its own at most, and the sheet brings more.")

    def faults(self, at: Situation[Game], runner: Runner) -> Iterator[Fault]:
        brought = self.sheet.own_edges
        known, earlier = _BUILT_IN | _by_key((*at.game.own_edges, *brought)).keys(), set(_BUILT_IN)
        for index, edge in enumerate(brought):
            if _key(edge.name) in earlier:
                yield Fault(f"/sheet/own_edges/{index}/name", f"Another Edge is called {edge.name}.")
            if edge.requires and (_key(edge.requires) not in known or same_name(edge.requires, edge.name)):
                yield Fault(f"/sheet/own_edges/{index}/requires", f"No other Edge is called {edge.requires}.")
            earlier.add(_key(edge.name))
        sheet, new = self._arrival(at.game)
        yield from moved(faults_of(sheet, (*at.game.own_edges, *new), earned=False), "/sheet/character")

    def decide(self, turn: Turn[Game]) -> Events:
        runner, (sheet, new) = self.runner(turn), self._arrival(turn.game)
        for edge in reversed(new):
            yield EdgeAdded(edge, ())
        if self._is_enemy(runner):
            yield from PrepareNpc(sheet).decide(turn)
            return
        key = turn.fresh_id("c")
        yield from characters.create(turn, key, sheet, runner)
        if self.sheet.injured_for_good:
            yield ConditionGained(key, "injured-for-good")
