"""Many open streams, and many campaigns."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from benchmarks import servers
from benchmarks.client import Connection
from benchmarks.figures import Figure, number, percentile, without_collections
from benchmarks.rig import Rig
from benchmarks.streams import Stream, follow
from benchmarks.tables import Campaign, Sent, Tables, create, latencies

MOST_MB = 300
LEVEL = 1.1
"""What counts as levelling off, between half of the campaigns and the end."""
OPENING_MOVES = 8


async def _deliveries(sent: list[list[Sent]], followers: list[list[Stream]], heads: list[int]) -> list[float]:
    """The seconds from each command to each stream of its table. Moves `heads` on past those commands."""
    due = []
    for index, (commands, streams) in enumerate(zip(sent, followers, strict=True)):
        for command in commands:
            heads[index] += 1
            due += [(stream, heads[index], command.at) for stream in streams]
    return [await stream.arrival_of(version) - at for stream, version, at in due]


@dataclass(frozen=True)
class Crowd:
    name: str
    note: str
    delivered: list[float]
    """Each round's p99, in milliseconds."""
    replied: list[float]
    peak_mb: float


async def crowd_at_play(rig: Rig, database: str, include: str) -> Crowd:
    scale, opening = rig.scale, rig.scale.moves // 3
    async with servers.tablelog(rig.new_database(database)) as server:
        tables = await Tables.seated(server, rig.games(), scale.streamed_tables, scale.game_moves // 2)
        await tables.race(opening)
        heads = [opening + 1] * len(tables.campaigns)
        followers = [
            [await follow(server, campaign, seat, opening + 1, include) for seat in campaign.tokens if seat]
            for campaign in tables.campaigns
        ]
        delivered, replied, commands = [], [], 0
        cpu, began = server.cpu_seconds(), time.perf_counter()
        for _ in range(scale.rounds):
            with without_collections():
                sent = await tables.pace(
                    scale.streamed_thinking_seconds, asyncio.create_task(asyncio.sleep(scale.paced_seconds))
                )
                delivered.append(percentile(await _deliveries(sent, followers, heads), 99) * 1000)
            replied.append(percentile(latencies(sent), 99) * 1000)
            commands += len(latencies(sent))
        busy, peak = (server.cpu_seconds() - cpu) / (time.perf_counter() - began), server.peak_mb()
    crowd = f"{sum(map(len, followers)):,} streams over {len(followers):,} tables"
    note = f"{number(commands / scale.rounds / scale.paced_seconds)} commands a second; server {busy:.0%} busy"
    return Crowd(crowd, note, delivered, replied, peak)


async def streams(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """2,000 open streams over 400 tables at play: p99 to delivery against the reply's, and memory."""
    crowd = await crowd_at_play(rig, database, "view")
    measure = f"p99 to delivery on {crowd.name}, against the reply"
    yield Figure(measure, database, " ms", crowd.delivered, crowd.replied, "≤", 2, crowd.note)
    yield Figure(f"Peak memory with {crowd.name}", database, " MB", [crowd.peak_mb], None, "≤", MOST_MB)


async def memory(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """10,000 campaigns touched in turn: memory levels off."""
    games, count, campaigns = rig.games(), rig.scale.campaigns, list[Campaign]()

    async def begin(connection: Connection, numbers: Iterator[int]) -> None:
        for index in numbers:
            game = games[index % len(games)]
            campaigns.append(campaign := await create(connection, game))
            await connection.play(map(campaign.command, game.moves[:OPENING_MOVES]))

    async with servers.tablelog(rig.new_database(database)) as server:
        connections, resident = [await server.connect() for _ in range(rig.scale.tables)], []
        for quarter in range(4):
            numbers = iter(range(count * quarter // 4, count * (quarter + 1) // 4))
            await asyncio.gather(*(begin(connection, numbers) for connection in connections))
            views = (campaign.get("", campaign.gm) for campaign in campaigns[count * quarter // 4 :])
            await asyncio.gather(*(connection.play(views) for connection in connections))
            resident.append(server.resident_mb())
        peak = server.peak_mb()
    note = f"{', '.join(map(number, resident))} MB after each quarter of them"
    measure = f"Memory after {count:,} campaigns, against after {count // 2:,}"
    yield Figure(measure, database, " MB", [resident[3]], [resident[1]], "≤", LEVEL, note)
    yield Figure(f"Peak memory over {count:,} campaigns", database, " MB", [peak], None, "≤", MOST_MB)
