"""Zones: distance, stepping and how far a sprint reaches."""

from heapq import heappop, heappush

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.state import Conflict, Game
from tablelog_domain.games.mu.model.terms import MAX_ZONES, ZoneName
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.figures import by_quickness, followers
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.actions import CharacterAction
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, NothingChanges, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, minus


class OutOfReach(Refusal):
    """That zone or that character cannot be reached so."""


def exits(conflict: Conflict, zone: str) -> dict[str, int]:
    """The neighbouring zones, with the shifts that it takes to enter each."""
    return {minus(border.zones, zone)[0]: 1 + border.cost for border in conflict.borders if zone in border.zones}


def routes(conflict: Conflict, start: str, over_borders: bool = False) -> dict[str, tuple[int, tuple[str, ...]]]:
    """The cheapest way to every zone that can be reached. An arrow flies `over_borders`, at one a zone."""
    found: dict[str, tuple[int, tuple[str, ...]]] = {}
    pending: list[tuple[int, tuple[str, ...], str]] = [(0, (), start)]
    while pending:
        cost, path, zone = heappop(pending)
        if zone not in found:
            found[zone] = cost, path
            for beyond, step in exits(conflict, zone).items():
                heappush(pending, (cost + (1 if over_borders else step), (*path, beyond), beyond))
    return found


def distances(conflict: Conflict, character: str) -> dict[str, int]:
    """How many zones away everyone is. With no way there, only words carry."""
    ways = routes(conflict, conflict.places[character], over_borders=True)
    return {other: ways[zone][0] if zone in ways else MAX_ZONES for other, zone in conflict.places.items()}


def block_on(game: Game, actor: str, *guarded: str, zones: bool = False) -> int | None:
    """The strongest block on some characters or zones. Blocks do not add, and none hinders its maker."""
    guards = [guard for guard in game.conflict.guards if guard.character != actor] if game.conflict else []
    return max((guard.strength for guard in guards if (guard.zone if zones else guard.ward) in guarded), default=None)


def require_zone(conflict: Conflict, zone: str) -> None:
    if zone not in conflict.zones:
        raise OutOfReach(f"No zone is called {zone}. Choose {listed(conflict.zones, 'or')}.")


class CharactersMoved(PublicEvent, tag="characters-moved"):
    """Characters change zones. One who was outside the conflict joins it, and acts last in a round under way."""

    characters: tuple[CharacterId, ...]
    zone: ZoneName
    joining_round: tuple[CharacterId, ...] | None = None
    """The newcomers who still act in this round. Null in entries written before this was recorded."""
    order: tuple[CharacterId, ...] | None = None
    """The order of later rounds. Null if nobody joins, and in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        conflict = game.the_conflict
        joining = minus(self.characters, *conflict.order)
        return game.with_conflict(
            places=conflict.places | dict.fromkeys(self.characters, self.zone),
            order=legacy.order(self.order, game, joining),
            queue=conflict.queue + legacy.joining_round(self.joining_round, game, joining),
        )

    def describe(self, names: Names) -> str:
        first, *rest = self.characters
        escort = f", with {listed(names[group] for group in rest)}" if rest else ""
        return sentence(told_of(names, first, f"moves into {self.zone}{escort}"))


class SupplementalActionTaken(PublicEvent, tag="supplemental-action-taken"):
    """A character does something small before its action, which is then rolled at -1."""

    character: CharacterId
    text: Note = ""

    def is_bookkeeping(self) -> bool:
        return not self.text

    def apply(self, game: Game) -> Game:
        return game.with_conflict(hurried=True)

    def describe(self, names: Names) -> str:
        told = told_of(names, self.character, "snatches a moment before acting")
        return sentence(f"{told}: {self.text}" if self.text else told)


def _order_with(game: Game, newcomers: tuple[str, ...]) -> tuple[str, ...]:
    """Each goes before the first who is slower. Those who were there keep their order."""
    order = list(game.the_conflict.order)
    speeds = by_quickness(game, (*order, *newcomers))
    for newcomer in newcomers:
        slower = (place for place, other in enumerate(order) if speeds[other] > speeds[newcomer])
        order.insert(next(slower, len(order)), newcomer)
    return tuple(order)


def moved(game: Game, character: str, zone: str) -> CharactersMoved:
    moving, conflict = (character, *(group.id for group in followers(game, character))), game.the_conflict
    joining = minus(moving, *conflict.order)
    order = _order_with(game, joining) if joining else None
    return CharactersMoved(moving, zone, joining if conflict.in_round else (), order)


def reached(game: Game, character: str, path: tuple[str, ...], shifts: int) -> str | None:
    """How far along a path some shifts carry a sprinter, or None if not even into its first zone."""
    conflict = game.the_conflict
    open_way = exits(conflict, conflict.places[character])[path[0]] == 1
    stopped = shifts <= 0 and block_on(game, character, path[0], zones=True) is not None
    farthest, here = path[0] if open_way and not stopped else None, conflict.places[character]
    for zone in path:
        shifts -= exits(conflict, here)[zone]
        if shifts < 0:
            break
        farthest = here = zone
    return farthest


class Supplemental(CharacterAction):
    def require_time(self, at: Situation[Game]) -> None:
        found = self.combatant(at)
        if at.game.the_conflict.hurried:
            raise CannotAct(f"{found.label} has taken a supplemental action already.")

    def events(self, game: Game) -> tuple[PublicEvent, ...]:
        raise NotImplementedError

    def decide(self, turn: Turn[Game]) -> Events:
        yield from self.events(turn.game)


class Step(Supplemental, tag="step"):
    """Move to the next zone before acting, at -1 to the action's roll. A border's cost or a block takes a sprint."""

    zone: ZoneName

    def check(self, at: Situation[Game]) -> None:
        self.require_time(at)
        conflict = at.game.the_conflict
        require_zone(conflict, self.zone)
        if exits(conflict, conflict.places[self.character]).get(self.zone) != 1:
            raise OutOfReach(f"{self.zone} is not one open step away.")
        if block_on(at.game, self.character, self.zone, zones=True) is not None:
            raise OutOfReach(f"The way into {self.zone} is blocked.")

    def events(self, game: Game) -> tuple[PublicEvent, ...]:
        return SupplementalActionTaken(self.character), moved(game, self.character, self.zone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            if near := [zone for zone in at.game.the_conflict.zones if at.allows(cls(actor.id, zone))]:
                yield actor.offer(
                    cls(actor.id, near[0]), "step one zone first, at −1", zone=deliberate(choice("To", near, str))
                )


class DoAside(Supplemental, tag="do-aside"):
    """Do some other small thing before acting, at -1 to the action's roll."""

    intent: Note = ""

    def check(self, at: Situation[Game]) -> None:
        self.require_time(at)

    def events(self, game: Game) -> tuple[PublicEvent, ...]:
        return (SupplementalActionTaken(self.character, self.intent),)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            yield actor.offer(cls(actor.id), "do something small first, at −1")


class PlaceCharacter(Command, tag="place-character"):
    """Put someone from the scene into the conflict, or move them to any zone."""

    senders = GM_ONLY

    character: CharacterId
    zone: ZoneName

    def check(self, at: Situation[Game]) -> None:
        conflict, found = guards.require_conflict(at.game), require_in_scene(at, self.character)
        guards.require_settled(at.game)
        require_zone(conflict, self.zone)
        if found.leader:
            raise BadTarget(f"{found.label} must go where {at.name(found.leader)} goes.")
        if conflict.places.get(found.id) == self.zone:
            raise NothingChanges(f"{found.label} is in {self.zone} already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield moved(turn.game, self.character, self.zone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if conflict := at.game.conflict:
            free = [found.id for found in at.game.cast if not found.leader]
            if outside := minus(free, *conflict.order):
                yield cls(outside[0], conflict.zones[0]).offer(
                    "Bring into the conflict",
                    character=deliberate(choice("Who", outside, at.name)),
                    zone=choice("Zone", conflict.zones, str),
                )
            for zone in conflict.zones:
                if who := [character for character in free if conflict.places.get(character, zone) != zone]:
                    command = cls(who[0], zone)
                    yield command.offer(
                        f"to {zone}", "correction", character=deliberate(choice("Who", who, at.name))
                    ).under("Move someone")
