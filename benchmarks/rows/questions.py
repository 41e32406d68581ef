"""What a question about a long history costs, once it is indexed."""

from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any
from urllib.parse import urlencode

import msgspec

from benchmarks import servers
from benchmarks.client import Connection
from benchmarks.figures import Figure, alternate, number, require
from benchmarks.rig import Rig
from benchmarks.rows.history import Timings, timed, timing_figures
from benchmarks.rows.whole_logs import FLAT
from benchmarks.tables import Campaign

SAMPLES = 15
PAGE = 20
"""Few enough that the short log fills a page too."""


async def _get(connection: Connection, campaign: Campaign, path: str) -> Any:
    return msgspec.json.decode(await connection.ask(campaign.get(path, campaign.gm)))


async def questions(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Filters, a search, sessions, changes and statistics, at 100,000 entries against 1,000."""
    scale = rig.scale
    url, campaigns = rig.library(database, scale.long_log, scale.short_log)
    async with servers.tablelog(url) as server:
        connection = await server.connect()
        # Every log is the beginning of the same game, so what the short one holds, the long one does too.
        hero = (await _get(connection, campaigns[1], "/series?track=stress"))["series"][0]
        long = campaigns[0]
        indexing = await connection.time(long.get("/entries?q=zzz", long.gm))

        async def measure(searching: bool, campaign: Campaign) -> Timings:
            timings, random = Timings(), Random(0)
            for _ in range(SAMPLES):
                version, newest = random.randrange(2, campaign.version), f"before={campaign.version + 1}&limit={PAGE}"
                searches = {
                    "A search for a common word": f"/entries?q=the&{newest}",
                    "A search for a character's name": f"/entries?{urlencode({'q': hero['name']})}&{newest}",
                    "A search that finds nothing": "/entries?q=lighthouse",
                }
                others = {
                    "One session's chronicle": "/chronicle?session=1",
                    "A page by character": f"/entries?character={hero['character']}&{newest}",
                    "A page by type": f"/entries?type=cards-drawn&{newest}",
                    "The list of sessions": "/sessions",
                    "The changes of a random version": f"/changes?to={version}",
                    "The statistics": "/stats",
                    "The statistics at a random version": f"/stats?at={version}",
                }
                for what, path in (searches if searching else others).items():
                    await timed(connection, timings, what, campaign.get(path, campaign.gm))
            return timings

        for searching, target in ((False, 2), (True, 10)):
            timings = await alternate(scale.rounds, *(partial(measure, searching, each) for each in campaigns))
            for figure in timing_figures(rig, database, *timings, target):
                first = f"; the first, which makes the index, took {number(indexing)} s" * searching
                yield replace(figure, note=figure.note + first)


async def events(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """The peak memory of exporting the events as CSV, at 100,000 entries against 10,000."""
    scale = rig.scale
    url, campaigns = rig.library(database, scale.middle_log, scale.long_log)
    peaks = []
    # The short log first, since a peak of memory never comes down.
    async with servers.tablelog(url) as server:
        connection = await server.connect()
        for campaign in campaigns:
            seconds = await connection.time(campaign.get("/events?format=csv", None))
            require(f"\r\n{campaign.version},".encode() in connection.body, "An export lacks its last entry.")
            peaks.append([server.peak_mb()])
    measure = f"The CSV's peak memory at {scale.long_log:,} entries, against {scale.middle_log:,}"
    yield Figure(measure, database, " MB", peaks[1], peaks[0], "≤", FLAT, f"The long one took {number(seconds)} s")
