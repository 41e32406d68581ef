"""What the rules cost with no server around them, against the first release."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import msgspec

from benchmarks import servers
from benchmarks.baselines.release import python_path
from benchmarks.figures import Figure, number, require
from benchmarks.rig import Rig
from tablelog_domain.systems import SYSTEMS
from tests.support.server import ROOT, environment

BATCH = 100
"""The sides take turns after this many entries, some 10 ms of work, so that both meet the same machine."""
TARGET = 1.1


class Costs(NamedTuple):
    deciding: float
    folding: float
    """The entries that this side has just written."""
    folding_stored: float
    """The entries that the release stored."""


class Timer:
    """A `benchmarks.domain_timer` process."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.entries: list[str] = []

    async def read(self) -> Any:
        line = await self._process.stdout.readline()
        require(bool(line), "A timing process failed, with the error above.")
        return msgspec.json.decode(line)

    async def time(self, entries: list[str]) -> Costs:
        """In CPU seconds."""
        self._process.stdin.write(msgspec.json.encode(entries) + b"\n")
        return Costs(*await self.read())


@asynccontextmanager
async def _timer(side: str, source: Path, system: str) -> AsyncIterator[Timer]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.domain_timer", side, system),
        env=environment(PYTHONPATH=python_path(source), PYTHONHASHSEED="0"),
        cwd=ROOT,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=2**20,
    )
    try:
        timer = Timer(process)
        ready = await timer.read()
        require(Path(ready["source"]).is_relative_to(source), f"{ready['source']} was imported, and not {source}.")
        timer.entries = ready["entries"]
        yield timer
    finally:
        await servers.end(process)


async def one_round(today: Timer, release: Timer, entries: list[str]) -> list[Costs]:
    """Each side's microseconds for an entry."""
    ours, theirs = [], []
    sides = [(today, ours), (release, theirs)]
    for first in range(0, len(entries), BATCH):
        for timer, batches in sides:
            batches.append(await timer.time(entries[first : first + BATCH]))
        sides.reverse()
    return [Costs(*(sum(each) / len(entries) * 1e6 for each in zip(*side, strict=True))) for side in (ours, theirs)]


async def domain(rig: Rig, database: None) -> AsyncIterator[Figure]:
    """The CPU time of deciding and of folding in each game, against the first release. No database."""
    for system in rig.systems:
        async with _timer("release", rig.release.folder, system) as release, _timer("today", ROOT, system) as today:
            accepted = set(today.entries)
            entries = [entry for entry in release.entries if entry in accepted]
            require(bool(entries), f"Today's rules accept none of the recorded commands of {system}.")
            rounds = [await one_round(today, release, entries) for _ in range(rig.scale.cpu_rounds)]
        refused = len(release.entries) - len(entries)
        stored = median(ours.folding_stored / theirs.folding_stored for ours, theirs in rounds)
        notes = {
            "deciding": f"{len(entries):,} entries" + (f"; {refused:,} more are refused today" if refused else ""),
            "folding": f"{number(stored)}× on the entries that the release stored",
        }
        for work, note in notes.items():
            sides = ([getattr(costs, work) for costs in side] for side in zip(*rounds, strict=True))
            measure = f"{work.capitalize()}, {SYSTEMS[system].title}, against the first release"
            yield Figure(measure, database, " µs", *sides, "≤", TARGET, note)
