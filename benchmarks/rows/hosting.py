"""One person's waiting list among many campaigns, and what a webhook costs."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from statistics import median
from typing import get_args

import httptools
import msgspec
from sqlalchemy import insert

from benchmarks import servers
from benchmarks.client import request
from benchmarks.figures import Figure, alternate, number, percentile, require, without_collections
from benchmarks.long_logs import opened
from benchmarks.recording import Recording, new_table
from benchmarks.rig import Rig
from benchmarks.tables import Round, Tables
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.hosting.summaries import standing_of, summarise
from tablelog_service.hosting.webhooks import NotificationType, Webhooks
from tablelog_service.store.appends import Row
from tablelog_service.store.schema import campaigns
from tablelog_service.store.store import CHUNK_ENTRIES

KEY = "benchmark"
SEATS_EACH = 20
"""Every person has this many seats, however many campaigns there are."""
COMMANDS_A_SECOND = 200
PATIENCE = 60


def _plant_campaigns(url: str, game: Recording, count: int) -> int:
    """New campaigns, each of which waits for its GM. Gives the number of people."""
    table = new_table(game.system, game.creation)
    seats, text = len(table.state.table.seats), table.texts[0].decode()
    people = max(1, count * seats // SEATS_EACH)
    listed = {"system": game.system, "name": '"Planted"', "created_at": "2030-01-31T18:00:00Z", "visible": True}
    with opened(url) as backend:
        for first in range(0, count, CHUNK_ENTRIES):
            rows = []
            for index in range(first, min(count, first + CHUNK_ENTRIES)):
                # Each person is the GM of the same share of their campaigns.
                labels = [f"person-{(index + 7 * seat) % people}" for seat in range(seats)]
                summary = summarise(None, standing_of(table.ruleset, table.state), labels)
                rows.append(Row(secrets.token_hex(10), 1, text, len(text) + 1, summary=summary))
            backend.store.database.write(insert(campaigns).values([listed | {"id": row.campaign} for row in rows]))
            backend.appends.fill(rows)
    return people


@asynccontextmanager
async def _asking(rig: Rig, database: str, count: int) -> AsyncIterator[Callable[[], Awaitable[float]]]:
    url = rig.new_database(database)
    people = _plant_campaigns(url, rig.games()[0], count)
    async with servers.tablelog(url, "--api-key", KEY) as server:
        connection = await server.connect()

        async def ask() -> float:
            asked = (secrets.randbelow(people) for _ in range(rig.scale.moves))
            paths = [f"/v1/campaigns?waiting=true&external_id=person-{person}" for person in asked]
            seconds = await connection.play([request("GET", path, KEY) for path in paths])
            require(bool(msgspec.json.decode(connection.body)["campaigns"]), "A waiting list was empty.")
            return median(seconds) * 1000

        yield ask


async def waiting(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """One person's waiting list among 100,000 campaigns, against 1,000."""
    many, few = rig.scale.long_log, rig.scale.short_log
    async with _asking(rig, database, many) as among_many, _asking(rig, database, few) as among_few:
        rounds = await alternate(rig.scale.rounds, among_many, among_few)
    measure = f"One person's waiting list, {many:,} campaigns against {few:,}"
    yield Figure(measure, database, " ms", *rounds, "≤", 2, f"median; {SEATS_EACH} seats a person")


class Arrivals:
    """When each notification came: by campaign, then its type and version."""

    def __init__(self) -> None:
        self.by_campaign = defaultdict[str, list[tuple[str, int, float]]](list)
        self.count = 0

    def delays(self, campaign: str, version: int, sent_at: float) -> list[float]:
        """Of the first notification that covers an entry, and of each seat that it awaits."""
        arrived = self.by_campaign[campaign]
        covering = [at for kind, upto, at in arrived if kind == "entry.appended" and upto >= version]
        require(bool(covering), "An entry was never announced.")
        awaited = [at for kind, its, at in arrived if kind == "seat.awaited" and its == version]
        return [at - sent_at for at in (min(covering), *awaited)]


class Receiver(asyncio.Protocol):
    def __init__(self, arrivals: Arrivals) -> None:
        self._arrivals = arrivals
        self._parser = httptools.HttpRequestParser(self)
        self._body = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, piece: bytes) -> None:
        self._body += piece

    def on_message_complete(self) -> None:
        body, self._body = msgspec.json.decode(self._body), b""
        about = body["data"]
        self._arrivals.by_campaign[about["campaign"]].append((body["type"], about["version"], time.perf_counter()))
        self._arrivals.count += 1
        self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")


@asynccontextmanager
async def _with_webhook(url: str) -> AsyncIterator[tuple[servers.Server, Arrivals, Callable[[], Awaitable[None]]]]:
    """A server, what its webhook of every type has got, and a way to wait until it has got everything."""
    arrivals = Arrivals()
    receiver = await asyncio.get_running_loop().create_server(lambda: Receiver(arrivals), "127.0.0.1", 0)
    host = f"127.0.0.1:{receiver.sockets[0].getsockname()[1]}"
    with opened(url) as backend:
        registry = Webhooks(backend.store, AllowedHosts(host))
        registry.create(f"http://{host}", get_args(NotificationType))

        async def drained() -> None:
            deadline = time.monotonic() + PATIENCE
            while (await asyncio.to_thread(registry.all))[0].pending:
                require(time.monotonic() < deadline, "The webhook's backlog did not drain.")
                await asyncio.sleep(0.05)
            require(not registry.all()[0].dropped, "Notifications were dropped.")

        async with receiver, servers.tablelog(url, "--webhook-hosts", host) as server:
            yield server, arrivals, drained


async def _rate(rig: Rig, database: str) -> Figure:
    scale, games, late, cpu = rig.scale, rig.games(), [], []
    async with (
        _with_webhook(rig.new_database(database)) as (server, arrivals, drained),
        servers.tablelog(rig.new_database(database)) as plain,
    ):
        ours = await Tables.seated(server, games, scale.tables, scale.moves * (scale.rounds + 1))
        theirs = await Tables.seated(plain, games, scale.tables, scale.moves * (scale.rounds + 1))

        async def race() -> Round:
            """What is left is delivered before the other side's round, which it would slow."""
            await drained()
            count, used = arrivals.count, server.cpu_seconds()
            played, in_time = await ours.race(scale.moves), arrivals.count
            await drained()
            late.append((arrivals.count - in_time) / (arrivals.count - count))
            cpu.append((server.cpu_seconds() - used) / played.commands)
            return played

        hooked, unhooked = await alternate(scale.rounds, race, lambda: theirs.race(scale.moves))
    note = (
        f"{median(late):.0%} of the notifications came after the rush; with them, CPU {number(median(cpu) * 1e6)}"
        f" against {number(median(each.server_cpu / each.commands for each in unhooked) * 1e6)} µs a command"
    )
    rates = ([each.rate for each in rounds] for rounds in (hooked, unhooked))
    return Figure("Commands with a webhook of every type, against none", database, "/s", *rates, "≥", 0.9, note)


async def _delay(rig: Rig, database: str) -> Figure:
    scale, p99s, commands = rig.scale, [], 0
    async with _with_webhook(rig.new_database(database)) as (server, arrivals, drained):
        tables = await Tables.seated(server, rig.games(), 3 * scale.tables, scale.moves * 2)
        heads = {campaign.id: 1 for campaign in tables.campaigns}
        for _ in range(scale.rounds):
            await drained()
            with without_collections():
                until = asyncio.create_task(asyncio.sleep(scale.paced_seconds))
                sent = await tables.pace(len(heads) / COMMANDS_A_SECOND, until)
                await drained()
            delays = []
            for campaign, its_commands in zip(list(heads), sent, strict=True):
                for command in its_commands:
                    heads[campaign] += 1
                    delays += arrivals.delays(campaign, heads[campaign], command.at)
            p99s.append(percentile(delays, 99) * 1000)
            commands += sum(map(len, sent))
    note = f"{number(commands / scale.rounds / scale.paced_seconds)} commands a second"
    return Figure("From a command to its notification, p99", database, " ms", p99s, None, "≤", 1000, note)


async def webhooks(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Commands a second with a webhook against none, and the p99 to delivery at 200 commands a second."""
    yield await _rate(rig, database)
    yield await _delay(rig, database)
