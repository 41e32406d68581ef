"""Scenes that are played over HTTP by the offered actions, so that each release plays them its own way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from benchmarks.client import Connection
from benchmarks.figures import BenchmarkError
from benchmarks.recording import Recording
from benchmarks.tables import Campaign, create

Json = dict[str, Any]
FIGHTERS = 3
"""On each side."""
ROOM_SIZE = 10


@dataclass(frozen=True)
class Scene:
    """A recorded game, of which the moves from `start` on are measured."""

    game: Recording
    start: int


class Rehearsal:
    def __init__(self, connection: Connection, campaign: Campaign, game: Recording) -> None:
        self._connection = connection
        self._campaign = campaign
        self.game = game
        self.gm, *self.players = filter(None, campaign.tokens)

    @classmethod
    async def begin(cls, connection: Connection, system: str, players: int, seed: str, **more: object) -> "Rehearsal":
        seats = [{"name": f"Seat {n}", "role": "player" if n else "gm"} for n in range(players + 1)]
        creation = msgspec.json.encode({"name": "Benchmark", "seats": seats, "seed": seed, **more})
        game = Recording(system, seed, creation, [], [], "")
        return cls(connection, await create(connection, game), game)

    async def view(self) -> Json:
        return msgspec.json.decode(await self._connection.ask(self._campaign.get("", self.gm)))

    async def send(self, seat: str, command: Json) -> None:
        move = seat, msgspec.json.encode(command)
        await self._connection.ask(self._campaign.bare_command(*move))
        self.game.moves.append(move)

    async def offered(self, seat: str, types: Iterable[str]) -> list[Json]:
        """Its actions of these types, in their order. Corrections are left out."""
        actions = msgspec.json.decode(await self._connection.ask(self._campaign.get("/actions", seat)))["actions"]
        return [a for kind in types for a in actions if a["command"]["type"] == kind and a["kind"] != "correction"]

    async def take(self, seat: str, kind: str, nth: int = 0, **fields: object) -> None:
        actions = await self.offered(seat, [kind])
        await self.send(seat, actions[nth % len(actions)]["command"] | fields)

    async def create_characters(self) -> list[str]:
        """Each player takes the next ready-made sheet, and the GM allows those that need it."""
        for index, seat in enumerate(self.players):
            await self.take(seat, "create-character", index)
            for allowing in await self.offered(self.gm, ["accept"]):
                await self.send(self.gm, allowing["command"])
        return [each["id"] for each in (await self.view())["game"]["characters"] if each["seat"]]


async def private_moves(connection: Connection, players: int, count: int) -> Scene:
    """In Nomine, ten to a room. The GM sets one character's Experience after another, which only its player sees."""
    table = await Rehearsal.begin(connection, "in-nomine", players, "rooms", options={"clock": "manual"})
    characters = await table.create_characters()
    await table.take(table.gm, "start-session")
    for number in range(players // ROOM_SIZE):
        await table.take(table.gm, "add-room", name=f"Room {number}")
    rooms = (await table.view())["game"]["rooms"]
    for index, (seat, character) in enumerate(zip(table.players, characters, strict=True)):
        await table.send(seat, {"type": "enter-room", "character": character, "room": rooms[index // ROOM_SIZE]["id"]})
    start = len(table.game.moves)
    for index in range(count):
        change = {"character": characters[index % players], "track": "experience", "value": 1 + index // players}
        await table.send(table.gm, {"type": "set-track", "reason": "Well played", **change})
    return Scene(table.game, start)


@dataclass(frozen=True)
class Fight:
    enemy: tuple[str, int]
    """The command that prepares one, and which of its offers."""
    opening: tuple[str, ...]
    """The GM's commands once the scene has begun."""
    rounds: tuple[str, str]
    """Where the game's view counts the rounds."""
    tactics: tuple[str, ...]
    """What an awaited seat sends, by preference. Everyone attacks, and passes whenever a point could be spent."""
    orders: Mapping[str, list[Json]]
    """By role, the standing orders of a usual table."""


def _orders(*steps: str, ask: str = "never", **more: object) -> list[Json]:
    return [{"type": "set-standing-order", "step": step, "ask": ask, **more} for step in steps]


_CTHULU_ORDERS = _orders("initiative", "discarding") + _orders("reacting", ask="if-failing")
FIGHTS = {
    "cthulu": Fight(
        ("prepare-creature", 3),
        (),
        ("scene", "rounds"),
        (
            "act",
            "play-card",
            "narrate-outcome",
            "uphold-narration",
            "pass",
            "claim-initiative",
            "discard",
            "start-round",
        ),
        {"player": _CTHULU_ORDERS, "gm": _CTHULU_ORDERS + _orders("reviewing")},
    ),
    "mu": Fight(
        ("prepare-npc", 0),
        ("start-conflict",),
        ("conflict", "rounds"),
        ("attack", "defend", "pass", "take-hit", "offer-terms", "accept-terms", "impose-terms", "start-round"),
        dict.fromkeys(("player", "gm"), _orders("invoking", ask="if-failing")),
    ),
    "hellfrost": Fight(
        ("prepare-npc", 2),
        ("start-round",),
        ("fight", "round"),
        ("attack", "take-turn", "pass", "start-round"),
        {
            "player": _orders("weighing", ask="if-failing") + _orders("finishing"),
            "gm": _orders("first-striking", "weighing", "soaking", "finishing", minions=True),
        },
    ),
}


async def fight_round(connection: Connection, system: str, seed: str, brisk: bool, orders: bool) -> Scene:
    """Three heroes against three enemies, from the start of the first round to the start of the second."""
    fight = FIGHTS[system]
    table = await Rehearsal.begin(connection, system, FIGHTERS, seed, **({"pace": "brisk"} if brisk else {}))
    heroes = await table.create_characters()
    for seat in (table.gm, *table.players) if orders else ():
        for order in fight.orders["gm" if seat == table.gm else "player"]:
            await table.send(seat, order)
    await table.take(table.gm, "start-session")
    for _ in range(FIGHTERS):
        await table.take(table.gm, *fight.enemy)
    enemies = [each["id"] for each in (await table.view())["game"]["prepared"]]
    await table.take(table.gm, "start-scene", npcs=enemies)
    for kind in fight.opening:
        await table.take(table.gm, kind, **({"characters": heroes + enemies} if kind == "start-conflict" else {}))

    start, (part, counter) = len(table.game.moves), fight.rounds
    while (view := await table.view())["game"][part][counter] == 1:
        seat = next((seat for prompt in view["table"]["waiting_on"] for seat in prompt["seats"]), table.gm)
        if not (actions := await table.offered(seat, fight.tactics)):
            raise BenchmarkError(f"The fight in {system} has no answer to {view['table']['waiting_on']}.")
        await table.send(seat, _chosen(actions, heroes if seat == table.gm else enemies))
    return Scene(table.game, start)


# The first release's offers of Cthulu began at these values, and both sides must fight alike. The last that fits wins.
_PREFERRED = (("card", "highest"), ("aim", "kill"), ("effect", "stun"), ("effect", "kill"))


def _chosen(actions: list[Json], foes: list[str]) -> Json:
    """The first command that can be aimed at one of the other side, or else the first of all."""

    def options(action: Json, pointer: str) -> list[object]:
        return [option["value"] for option in action["inputs"].get(pointer, {}).get("options", [])]

    alike = [action for action in actions if action["command"]["type"] == actions[0]["command"]["type"]]
    aimed = ((action, {"target": foe}) for action in alike for foe in options(action, "/target") if foe in foes)
    action, fields = next(aimed, (actions[0], {}))
    preferred = {field: value for field, value in _PREFERRED if value in options(action, f"/{field}")}
    return action["command"] | fields | preferred
