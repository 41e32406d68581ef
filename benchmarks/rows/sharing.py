"""What a long history costs a share that ends before it does, and a scrubbed fork."""

from collections.abc import AsyncIterator
from functools import partial
from statistics import median

import msgspec

from benchmarks import servers
from benchmarks.client import Connection, request
from benchmarks.figures import Figure, alternate, require
from benchmarks.recording import SNAPSHOT_EVERY
from benchmarks.rig import Rig
from benchmarks.rows.whole_logs import FLAT
from benchmarks.tables import Campaign

SAMPLES = 40


async def _shared_view(connection: Connection, campaign: Campaign) -> float:
    until = campaign.version - SNAPSHOT_EVERY
    body = msgspec.json.encode({"perspective": "public", "until": until})
    made = await connection.ask(request("POST", f"{campaign.path}/shares", campaign.tokens[None], body), 201)
    view = request("GET", campaign.path, msgspec.json.decode(made)["token"])
    seconds = [await connection.time(view) for _ in range(SAMPLES)]
    require(msgspec.json.decode(connection.body)["version"] == until, "A share shows another version than its last.")
    return median(seconds) * 1000


async def _scrubbed_fork(connection: Connection, campaign: Campaign) -> float:
    fork = request("POST", f"{campaign.path}/forks", campaign.tokens[None], b'{"scrub":true}')
    seconds = await connection.time(fork, 201)
    copy = msgspec.json.decode(connection.body)
    require(copy["version"] > campaign.version, "A scrubbed fork lacks entries.")
    await connection.ask(request("DELETE", f"/v1/{copy['system']}/campaigns/{copy['id']}", copy["owner_token"]), 204)
    return seconds


async def sharing(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """A share's view at 100,000 entries against 1,000, and a scrubbed fork against 10,000."""
    scale = rig.scale
    url, (long, middle, short) = rig.library(database, scale.long_log, scale.middle_log, scale.short_log)
    async with servers.tablelog(url) as server:
        connection = await server.connect()
        await _scrubbed_fork(connection, middle)
        middle_peak = server.peak_mb()
        sides = (partial(_scrubbed_fork, connection, campaign) for campaign in (long, middle))
        seconds = await alternate(scale.slow_rounds, *sides, warm_up=False)
        long_peak = server.peak_mb()
        times = await alternate(scale.rounds, *(partial(_shared_view, connection, each) for each in (long, short)))
    at = f"at {scale.long_log:,} entries, against"
    yield Figure(f"The view of a share with `until` {at} {scale.short_log:,}", database, " ms", *times, "≤", 2)
    yield Figure(f"A scrubbed fork {at} {scale.middle_log:,}", database, " s", *seconds, "≤", 12)
    memory = f"A scrubbed fork's peak memory {at} {scale.middle_log:,}"
    yield Figure(memory, database, " MB", [long_peak], [middle_peak], "≤", FLAT)
