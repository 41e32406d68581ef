"""Edges that a table adds to those in the catalog."""

from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.edges import EDGES
from tablelog_domain.games.hellfrost.model.characters import OwnEdge
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import RANKS
from tablelog_domain.kernel.choices import Choices, one_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import new_sheet
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, titled
from tablelog_domain.kernel.refusals import Fault, NothingChanges, TooMany, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name

MAX_OWN_EDGES = 64


class EdgeAdded(PublicEvent, tag="edge-added"):
    """The table gains an Edge of its own, or rewrites one."""

    retractable = True

    edge: OwnEdge
    replaces: tuple[Name, ...] | None = None
    """The Edge that it rewrites, if any, as that was spelled. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        gone = legacy.edges_replaced(game, self.edge.name) if self.replaces is None else self.replaces
        return replace(game, own_edges=(*[edge for edge in game.own_edges if edge.name not in gone], self.edge))

    def describe(self, names: Names) -> str:
        return f"The table has an Edge of its own, {self.edge.name}, from {titled(self.edge.rank)} Rank."


class AddEdge(Command, tag="add-edge"):
    """Add an Edge of the table's own, which Tiw can lend if it is a Combat Edge. One of the same name is replaced."""

    senders = GM_ONLY

    edge: OwnEdge

    def check(self, at: Situation[Game]) -> None:
        own, edge = at.game.own_edges, self.edge
        others = [each.name for each in own if not same_name(each.name, edge.name)]
        built_in = [each.name for each in EDGES.values()]
        if len(others) >= MAX_OWN_EDGES:
            raise TooMany(f"A table has {MAX_OWN_EDGES} Edges of its own at most.")
        if any(same_name(name, edge.name) for name in built_in):
            raise NothingChanges(f"{edge.name} is one of the game's Edges already.")
        if edge.requires and not any(same_name(name, edge.requires) for name in built_in + others):
            refuse_sheet([Fault("/edge/requires", f"No other Edge is called {edge.requires}.")])

    def choices(self, at: Situation[Game]) -> Choices:
        others = [each.name for each in at.game.own_edges if not same_name(each.name, self.edge.name)]
        yield one_of("/edge/rank", RANKS)
        yield one_of("/edge/requires", [None, *others, *(each.name for each in EDGES.values())], str)

    def decide(self, turn: Turn[Game]) -> Events:
        replaces = [each.name for each in turn.game.own_edges if same_name(each.name, self.edge.name)]
        yield EdgeAdded(self.edge, tuple(replaces))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        example = OwnEdge("Shield Wall", "seasoned", summary="+1 Parry beside a comrade who also bears a shield.")
        if len(at.game.own_edges) >= MAX_OWN_EDGES:
            example = at.game.own_edges[-1]
        yield cls(example).offer("Add an Edge of the table's own", edge=new_sheet("Edge"))
