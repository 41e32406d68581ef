"""The command line: progress on standard error, and the figures as Markdown on standard output."""

import asyncio
import dataclasses
import resource
import signal
import sys
import time
from collections.abc import Awaitable
from typing import TypeVar

import click
import uvloop

from benchmarks import machine
from benchmarks.figures import DATABASES, BenchmarkError, Figure, markdown, progress
from benchmarks.rig import TRIAL, Rig, Scale
from benchmarks.rows import (
    commands,
    crowds,
    domain,
    fairness,
    history,
    hosting,
    live,
    offers,
    questions,
    sharing,
    whole_logs,
)
from tablelog_domain.systems import SYSTEMS

T = TypeVar("T")
ROWS = {
    row.__name__: row
    for row in (
        *(domain.domain, offers.offers, commands.release),
        *(commands.rate, commands.eventsourcing, commands.boardgame, commands.latency),
        *(history.history, history.cold, history.replay),
        *(questions.questions, questions.events),
        *(whole_logs.bulk, whole_logs.neighbours),
        *(fairness.rewinds, fairness.long_work, fairness.chatter),
        sharing.sharing,
        *(crowds.streams, crowds.memory),
        *(live.room, live.hall, live.fights, live.patches),
        *(hosting.waiting, hosting.webhooks),
    )
}
WITHOUT_DATABASE = ("domain", "offers")


async def measure(rig: Rig, rows: list[str], databases: list[str]) -> tuple[list[Figure], list[str]]:
    """The figures, and the rows that failed. One that fails does not cost the others."""
    figures, failures = [], []
    for row in rows:
        began = time.monotonic()
        for database in [None] if row in WITHOUT_DATABASE else databases:
            try:
                async for figure in ROWS[row](rig, database):
                    progress(" | ".join(filter(None, figure.cells())))
                    figures.append(figure)
            except BenchmarkError as error:
                failures.append(f"{row} on {DATABASES[database]}" if database else row)
                progress(f"{failures[-1]} failed: {error}")
        progress(f"The row {row} took {time.monotonic() - began:.0f} s.")
    return figures, failures


async def _until_stopped(work: Awaitable[T]) -> T:
    """SIGTERM must also stop the servers and PostgreSQL. An exception from its handler can be lost in a callback."""
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
    try:
        return await work
    except asyncio.CancelledError:
        raise click.Abort from None


@click.command(epilog="\b\nRows:\n" + "\n".join(f"  {name:14} {row.__doc__}" for name, row in ROWS.items()))
@click.option("--row", "-r", "rows", multiple=True, type=click.Choice(list(ROWS)), help="Only this row.")
@click.option("--database", "-d", "databases", multiple=True, type=click.Choice(list(DATABASES)), help="Only on this.")
@click.option(
    "--system",
    "-s",
    "systems",
    multiple=True,
    type=click.Choice(list(SYSTEMS)),
    help="Only this game.",
)
@click.option("--rounds", type=click.IntRange(1), help="Rounds for each side. The default is 3 to 9, by row.")
@click.option("--trial", is_flag=True, help="Tiny sizes, which show only that the harness runs.")
def main(rows: list[str], databases: list[str], systems: list[str], rounds: int | None, trial: bool) -> None:
    """Measure Tablelog beside its baselines. --row, --database and --system can each be repeated.

    --system applies to the rows that play every game: domain, offers, release and rate.
    """
    scale = TRIAL if trial else Scale()
    if rounds:
        scale = dataclasses.replace(scale, rounds=rounds, slow_rounds=rounds, cpu_rounds=rounds)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    with Rig(scale, systems or list(SYSTEMS)) as rig:
        figures, failures = uvloop.run(_until_stopped(measure(rig, rows or list(ROWS), databases or list(DATABASES))))
        used_postgres = any(figure.database == "postgresql" for figure in figures)
        click.echo(machine.describe(rig.folder, rig.postgres_version() if used_postgres else None))
    if trial:
        click.echo("\nThis was a trial at tiny sizes: its figures mean nothing.")
    click.echo(f"\n{markdown(figures)}")
    if failures:
        sys.exit(f"Not measured: {', '.join(failures)}.")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
