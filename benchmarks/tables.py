"""Tables that send recorded play to a server, as fast as it answers or at a steady pace."""

import asyncio
import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import msgspec

from benchmarks.client import Connection, request
from benchmarks.recording import Move, Recording
from benchmarks.servers import Server


@dataclass(frozen=True)
class Campaign:
    system: str
    id: str
    tokens: dict[str | None, str]
    """The owner's under None, then each seat's."""
    version: int
    """Where its log ended when it was made."""

    @property
    def path(self) -> str:
        return f"/v1/{self.system}/campaigns/{self.id}"

    @property
    def gm(self) -> str:
        return list(self.tokens)[1]

    def get(self, rest: str, seat: str | None) -> bytes:
        return request("GET", self.path + rest, self.tokens[seat])

    def command(self, move: Move) -> bytes:
        seat, body = move
        return request("POST", f"{self.path}/commands?include=view", self.tokens[seat], body)

    def bare_command(self, seat: str, body: bytes) -> bytes:
        """With nothing included in the reply."""
        return request("POST", f"{self.path}/commands", self.tokens[seat], body)


async def create(connection: Connection, game: Recording) -> Campaign:
    path = f"/v1/{game.system}/campaigns"
    created = msgspec.json.decode(await connection.ask(request("POST", path, body=game.creation), 201))
    tokens = {None: created["owner_token"]} | {seat["id"]: seat["token"] for seat in created["seats"]}
    return Campaign(game.system, created["id"], tokens, 1)


@dataclass(frozen=True)
class Round:
    commands: int
    seconds: float
    server_cpu: float
    client_cpu: float
    received: int = 0
    latencies: Sequence[float] = ()

    @property
    def rate(self) -> float:
        return self.commands / self.seconds


class Sent(NamedTuple):
    at: float
    seconds: float


def latencies(sent: list[list[Sent]]) -> list[float]:
    return [command.seconds for table in sent for command in table]


class Tables:
    """Each has a connection, and a script of requests that goes on from one round to the next."""

    def __init__(self, server: Server, connections: list[Connection], scripts: list[list[bytes]]) -> None:
        self.server = server
        self.connections = connections
        self.scripts = scripts
        self.campaigns: list[Campaign] = []
        """The one that each table begins with."""
        self._random = Random(0)
        self._left: list[Iterator[bytes]] = [iter(script) for script in scripts]

    @classmethod
    async def seated(cls, server: Server, games: Sequence[Recording], count: int, moves: int) -> "Tables":
        """Creates every campaign beforehand. A table whose game ends goes on with the next game."""
        connections, scripts, firsts = [await server.connect() for _ in range(count)], [], []
        for index, connection in enumerate(connections):
            script, rota = list[bytes](), itertools.islice(itertools.cycle(games), index, None)
            while len(script) < moves:
                game = next(rota)
                campaign = await create(connection, game)
                firsts += [] if script else [campaign]
                script += map(campaign.command, game.moves[: moves - len(script)])
            scripts.append(script)
        tables = cls(server, connections, scripts)
        tables.campaigns = firsts
        return tables

    async def echoed(self, server: Server, times: int) -> "Tables":
        """The very same requests, that many times over, for a server that keeps no state."""
        return Tables(server, [await server.connect() for _ in self.scripts], [s * times for s in self.scripts])

    async def race(self, moves: int) -> Round:
        received = sum(connection.received for connection in self.connections)
        server_cpu, client_cpu, began = self.server.cpu_seconds(), time.process_time(), time.perf_counter()
        playing = zip(self.connections, self._left, strict=True)
        by_table = await asyncio.gather(*(table.play(itertools.islice(left, moves)) for table, left in playing))
        return Round(
            sum(map(len, by_table)),
            time.perf_counter() - began,
            self.server.cpu_seconds() - server_cpu,
            time.process_time() - client_cpu,
            sum(connection.received for connection in self.connections) - received,
            list(itertools.chain(*by_table)),
        )

    async def pace(self, thinking: float, until: asyncio.Future[Any]) -> list[list[Sent]]:
        """Each table thinks before each command, for a random time with that mean. Gives what each sent."""

        async def play(connection: Connection, left: Iterator[bytes], random: Random) -> list[Sent]:
            sent = []
            while True:
                await asyncio.wait([until], timeout=random.expovariate(1 / thinking))
                if until.done() or (command := next(left, None)) is None:
                    return sent
                seconds = await connection.time(command)
                sent.append(Sent(connection.sent_at, seconds))

        playing = zip(self.connections, self._left, strict=True)
        return await asyncio.gather(*(play(*table, Random(self._random.random())) for table in playing))
