"""Making heroes, their allies and the GM's enemies, and the table's own Edges."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.data.edges import EDGES
from tablelog_domain.games.hellfrost.model.characters import OwnEdge, Sheet, faults_of, same
from tablelog_domain.games.hellfrost.model.state import Character, Game
from tablelog_domain.games.hellfrost.model.terms import Side
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.prose import Names, titled
from tablelog_domain.kernel.refusals import Fault, NothingChanges, TooMany, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Value, put

MAX_HEROES = 128
MAX_HEROES_A_SEAT = 4
MAX_ENEMIES = 64
MAX_OWN_EDGES = 64


def as_seen(character: str, sheet: Sheet, seat: str | None, side: Side) -> Character:
    ship = "ship" in sheet.kinds
    return Character(character, sheet.name, seat, side, sheet.wild_card and not ship, ship, sheet.size)


def prepared(game: Game) -> list[str]:
    """The enemies that only the GMs know of."""
    return [each for each in game.sheets if each not in game.characters]


def require_room_among_heroes(game: Game) -> None:
    if sum(each.side == "heroes" for each in game.characters.values()) >= MAX_HEROES:
        raise TooMany(f"A campaign holds {MAX_HEROES} heroes and allies at most. A GM can retire some.")


class CharacterCreated(PublicEvent, tag="character-created"):
    """A player makes a hero, or a GM an ally or a ship for the heroes. Their sheets are public."""

    retractable = True

    character: Character
    sheet: Sheet

    def apply(self, game: Game) -> Game:
        key = self.character.id
        return replace(
            game, characters=put(game.characters, key, self.character), sheets=put(game.sheets, key, self.sheet)
        )

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.name),)

    def describe(self, names: Names) -> str:
        hero = self.character
        if hero.seat is None:
            return f"The heroes are joined by {hero.name}."
        return f"{names[hero.seat]} brings {hero.name} to the table, at {titled(self.sheet.rank)} Rank."


class CreateCharacter(Command, tag="create-character"):
    """Make a hero, who draws stones at once if a session is under way. From a GM, it makes an ally or a ship."""

    sheet: Sheet
    """A hero is a Wild Card, and meets the requirements of each Edge. Advances are not counted."""

    def check(self, at: Situation[Game]) -> None:
        require_room_among_heroes(at.game)
        living = sum(each.seat == at.seat.id and not each.is_gone for each in at.game.characters.values())
        if living >= MAX_HEROES_A_SEAT:
            raise TooMany(f"A seat makes no new hero while it runs {MAX_HEROES_A_SEAT} characters.")
        faults = list(faults_of(self.sheet, at.game.own_edges, earned=not at.is_gm))
        if not (at.is_gm or self.sheet.wild_card):
            faults.append(Fault("/sheet/wild_card", "A hero is a Wild Card."))
        if not at.is_gm and "ship" in self.sheet.kinds:
            faults.append(Fault("/sheet/kinds", "Only a GM makes a ship."))
        refuse_sheet(faults)

    def decide(self, turn: Turn[Game]) -> Events:
        seat = None if turn.is_gm else turn.seat.id
        yield CharacterCreated(as_seen(turn.fresh_id("c"), self.sheet, seat, "heroes"), self.sheet)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        label = "Give the heroes" if at.is_gm else "Create a hero:"
        for sort, sheet in (samples.ALLIES if at.is_gm else samples.HEROES).items():
            yield cls(sheet).offer(f"{label} {sort}", sheet=FormInput("Sheet"))


class PreparedEnemy(Value):
    """An enemy that the table has not met."""

    id: CharacterId
    sheet: Sheet


class NpcPrepared(AddressedEvent, tag="npc-prepared"):
    """The GM readies an enemy. Only the GMs see this, or ever see its sheet."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    sheet: Sheet

    def apply(self, game: Game) -> Game:
        return replace(game, sheets=put(game.sheets, self.character, self.sheet))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character, self.sheet.name),)

    def describe(self, names: Names) -> str:
        return f"{self.sheet.name} waits out of sight."


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """The table meets a prepared enemy, and learns its name, its size and whether it is a Wild Card or a ship."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.name),)

    def describe(self, names: Names) -> str:
        return f"{self.character.name} is revealed."


class PrepareNpc(Command, tag="prepare-npc"):
    """Ready a Wild Card villain, an Extra or an enemy ship, in secret. Its Edges need meet no requirements."""

    senders = GM_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        if len(game.sheets) - sum(each.side == "heroes" for each in game.characters.values()) >= MAX_ENEMIES:
            raise TooMany(f"A campaign holds {MAX_ENEMIES} enemies at most. Retire some first.")
        refuse_sheet(faults_of(self.sheet, game.own_edges, earned=False))

    def decide(self, turn: Turn[Game]) -> Events:
        yield NpcPrepared(turn.fresh_id("c"), self.sheet).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for sort, sheet in samples.ENEMIES.items():
            yield cls(sheet).offer(f"Prepare an enemy: {sort}", sheet=FormInput("Sheet"))


class EdgeAdded(PublicEvent, tag="edge-added"):
    """The table gains a Combat Edge of its own, or rewrites one."""

    retractable = True

    edge: OwnEdge

    def apply(self, game: Game) -> Game:
        others = [edge for edge in game.own_edges if not same(edge.name, self.edge.name)]
        return replace(game, own_edges=(*others, self.edge))

    def describe(self, names: Names) -> str:
        return f"The table has an Edge of its own, {self.edge.name}, from {titled(self.edge.rank)} Rank."


class AddEdge(Command, tag="add-edge"):
    """Add a Combat Edge of the table's own, for sheets and for Tiw's rune. One of the same name is replaced."""

    senders = GM_ONLY

    edge: OwnEdge

    def check(self, at: Situation[Game]) -> None:
        own, edge = at.game.own_edges, self.edge
        others = [each.name for each in own if not same(each.name, edge.name)]
        built_in = [each.name for each in EDGES.values()]
        if len(others) >= MAX_OWN_EDGES:
            raise TooMany(f"A table has {MAX_OWN_EDGES} Edges of its own at most.")
        if any(same(name, edge.name) for name in built_in):
            raise NothingChanges(f"{edge.name} is in the catalog already.")
        if edge.requires and not any(same(name, edge.requires) for name in built_in + others):
            refuse_sheet([Fault("/edge/requires", f"No other Edge is called {edge.requires}.")])

    def decide(self, turn: Turn[Game]) -> Events:
        yield EdgeAdded(self.edge)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        example = OwnEdge("Shield Wall", "seasoned", summary="+1 Parry beside a comrade who also bears a shield.")
        if len(at.game.own_edges) >= MAX_OWN_EDGES:
            example = at.game.own_edges[-1]
        yield cls(example).offer("Add an Edge of the table's own", edge=FormInput("Edge"))
