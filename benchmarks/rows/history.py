"""What a long history costs: in play, on opening it, and on replaying it."""

import re
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing
from functools import partial
from random import Random
from statistics import median
from typing import Any

import msgspec

from benchmarks import costs, servers
from benchmarks.baselines import event_sourced
from benchmarks.client import Connection, request
from benchmarks.figures import Figure, alternate, number, require
from benchmarks.long_logs import opened, plant
from benchmarks.recording import Move
from benchmarks.rig import MAIN_SYSTEM, Rig
from benchmarks.tables import Campaign
from tablelog_domain.kernel.engine.folding import first_state, state_at
from tablelog_domain.systems import SYSTEMS

SAMPLES = 40
"""Of an undo, a cold open or a look back, in each round."""
Timings = dict[str, list[tuple[float, int]]]
"""The seconds and the reply's bytes of each request, by what it does."""


async def timed(connection: Connection, timings: Timings, what: str, one: bytes) -> None:
    timings.setdefault(what, []).append((await connection.time(one), len(connection.body)))


def timing_figures(
    rig: Rig, database: str, long: list[Timings], short: list[Timings], target: float
) -> Iterator[Figure]:
    for what in long[0]:
        times = ([median(s for s, _ in each[what]) * 1000 for each in side] for side in (long, short))
        sizes = (number(median(n for each in side for _, n in each[what]) / 1000) for side in (long, short))
        measure = f"{what} at {rig.scale.long_log:,} entries, against {rig.scale.short_log:,}"
        yield Figure(measure, database, " ms", *times, "≤", target, f"{' against '.join(sizes)} KB a reply")


class _Continuation:
    """Goes on with the recorded game from where a log ends."""

    def __init__(self, server: servers.Server, campaign: Campaign, moves: list[Move]) -> None:
        self._server = server
        self._campaign = campaign
        self._moves = moves
        self._version = campaign.version

    async def play(self, count: int) -> Timings:
        timings, campaign, connection = Timings(), self._campaign, await self._server.connect()
        for move in self._moves[self._version - 1 :][:count]:
            self._version += 1
            seat, page = move[0], f"/entries?before={self._version + 1}&limit=100"
            await timed(connection, timings, "A command", campaign.command(move))
            await timed(connection, timings, "The view", campaign.get("", seat))
            await timed(connection, timings, "The actions", campaign.get("/actions", seat))
            await timed(connection, timings, "A page of 100 entries", campaign.get(page, seat))
        return timings

    async def undo(self, count: int) -> Timings:
        timings, undo = Timings(), self._campaign.command((self._campaign.gm, b'{"type":"undo"}'))
        connection = await self._server.connect()
        for _ in range(count):
            await timed(connection, timings, "An undo", undo)
            require(msgspec.json.decode(connection.body)["entry"]["kind"] == "rewind", "An undo undid nothing.")
        return timings


async def history(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """A command, the view, the actions, a page and an undo, at 100,000 entries against 1,000."""
    scale, game, url = rig.scale, rig.long_game, rig.new_database(database)
    campaigns = [plant(url, game, length) for length in (scale.long_log, scale.short_log)]
    moves = max(1, scale.more_moves // (scale.rounds + 1))
    async with servers.tablelog(url) as server:
        long, short = [_Continuation(server, campaign, game.moves) for campaign in campaigns]
        played = await alternate(scale.rounds, lambda: long.play(moves), lambda: short.play(moves))
        # Last, since the dice follow from the version, and the recording has no undo.
        undos = min(SAMPLES, moves)
        undone = await alternate(scale.rounds, lambda: long.undo(undos), lambda: short.undo(undos))
    for timings in (played, undone):
        for figure in timing_figures(rig, database, *timings, 1.2):
            yield figure


async def _cold_loads(connection: Connection) -> float:
    exposed = await connection.ask(request("GET", "/metrics"))
    return float(re.search(rb"^tablelog_cold_loads_total (\S+)", exposed, re.MULTILINE)[1])


async def cold(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """A cold open, and the view at a random version, at 100,000 entries against 1,000."""
    scale, random = rig.scale, Random(0)
    url, (long, short, other) = rig.library(database, scale.long_log, scale.short_log, scale.middle_log)

    async def measure(connection: Connection, campaign: Campaign) -> Timings:
        timings, loads = Timings(), await _cold_loads(connection)
        for _ in range(SAMPLES):
            await connection.ask(other.get("", None))
            await timed(connection, timings, "A cold open", campaign.get("", campaign.gm))
            past = campaign.get(f"?at={random.randrange(1, campaign.version)}", campaign.gm)
            await timed(connection, timings, "The view at a random version", past)
        require(await _cold_loads(connection) - loads == 2 * SAMPLES, "An open was not cold.")
        return timings

    # Such a cache holds one campaign, so opening another evicts it.
    async with servers.tablelog(url, "--cache-mib", "0") as server:
        connection = await server.connect()
        timings = await alternate(scale.rounds, partial(measure, connection, long), partial(measure, connection, short))
    for figure in timing_figures(rig, database, *timings, 2):
        yield figure


async def replay(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """A full replay from the database, against eventsourcing's."""
    url, (campaign,) = rig.library(database, rig.scale.middle_log)
    ruleset, texts = SYSTEMS[MAIN_SYSTEM], [text.decode() for text in rig.long_game.texts[: campaign.version]]
    with opened(url) as backend, closing(event_sourced.Tables(rig.new_database(database))) as tables:
        log, table = backend.log(ruleset, campaign.id), event_sourced.Table(texts[0], "", {})
        for text in texts[1:]:
            table.take(text)
        tables.save(table)

        async def rate(fold: Callable[[], Any]) -> float:
            began = time.perf_counter()
            state = fold()
            seconds = time.perf_counter() - began
            require(state == table.campaign, "A replay ended in another state.")
            return len(texts) / seconds

        def ours() -> Any:
            return state_at(ruleset, log, campaign.version, first_state(ruleset, next(log.entries(0, 1))))

        rates = await alternate(rig.scale.rounds, partial(rate, ours), partial(rate, partial(tables.replay, table.id)))
        read, decoded, folded = (
            costs.microseconds(work, len(texts))
            for work in (lambda: deque(log.texts(0, len(texts)), 0), lambda: deque(log.entries(0, len(texts)), 0), ours)
        )
    note = f"µs an entry: reading {read:.1f}, decoding {decoded - read:.1f}, folding {folded - decoded:.1f}"
    measure = f"Entries in a full replay of {rig.scale.middle_log:,}, against eventsourcing"
    yield Figure(measure, database, "/s", *rates, "≥", None, note)
