"""Commands a second, and one client's latency."""

from collections.abc import AsyncIterator
from dataclasses import replace
from statistics import median

import msgspec

from benchmarks import costs, servers
from benchmarks.baselines.boardgame import playing
from benchmarks.figures import Figure, alternate, number, require
from benchmarks.recording import Recording
from benchmarks.rig import MAIN_SYSTEM, Rig
from benchmarks.tables import Round, Tables
from tablelog_domain.systems import SYSTEMS

BARE_TIMES = 3
"""The bare handler gets this much more work, so that its rounds last about as long."""


def _cpu(rounds: list[Round]) -> str:
    return number(median(each.server_cpu / each.commands for each in rounds) * 1e6)


def _costs(ours: list[Round], theirs: list[Round]) -> str:
    reply = sum(each.received for each in ours) / sum(each.commands for each in ours)
    return f"CPU {_cpu(ours)} against {_cpu(theirs)} µs a command; {number(reply / 1000)} KB a reply"


def _rates(measure: str, database: str, ours: list[Round], theirs: list[Round], target: float) -> Figure:
    busiest = max(median(each.client_cpu / each.seconds for each in rounds) for rounds in (ours, theirs))
    note = f"{_costs(ours, theirs)}; generator {busiest:.0%} busy"
    return Figure(measure, database, "/s", [r.rate for r in ours], [r.rate for r in theirs], "≥", target, note)


async def _beside_bare(rig: Rig, database: str, system: str, count: int, moves: int) -> tuple[list[Round], list[Round]]:
    games, rounds = rig.games(system), rig.scale.rounds
    async with servers.tablelog(rig.new_database(database)) as product, servers.baseline("bare") as bare:
        ours = await Tables.seated(product, games, count, moves * (rounds + 1))
        theirs = await ours.echoed(bare, BARE_TIMES)
        return await alternate(rounds, lambda: ours.race(moves), lambda: theirs.race(moves * BARE_TIMES))


async def _beside_release(rig: Rig, database: str, games: list[Recording]) -> tuple[list[Round], list[Round]]:
    scale = rig.scale
    async with (
        servers.tablelog(rig.new_database(database)) as product,
        rig.release.server(rig.new_database(database)) as released,
    ):
        ours = await Tables.seated(product, games, scale.tables, scale.moves * (scale.rounds + 1))
        theirs = await Tables.seated(released, games, scale.tables, scale.moves * (scale.rounds + 1))
        return await alternate(scale.rounds, lambda: ours.race(scale.moves), lambda: theirs.race(scale.moves))


async def rate(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Commands a second in each game, against the bare handler."""
    for system in rig.systems:
        ours, theirs = await _beside_bare(rig, database, system, rig.scale.tables, rig.scale.moves)
        measure = f"Commands, {SYSTEMS[system].title}, against the bare handler"
        figure = _rates(measure, database, ours, theirs, 0.4 if system == MAIN_SYSTEM else 0.25)
        yield replace(figure, note=f"{figure.note}; {costs.of_a_command(rig.games(system))} µs")


async def release(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Commands a second in each game, against the first release."""
    for system in rig.systems:
        games = rig.release_games(system)
        rounds = await _beside_release(rig, database, games)
        figure = _rates(f"Commands, {SYSTEMS[system].title}, against the first release", database, *rounds, 0.8)
        yield replace(figure, note=f"{figure.note}; games of {median(len(game.moves) for game in games):.0f} moves")


async def eventsourcing(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Commands a second, against the same rules on the eventsourcing library."""
    scale, games = rig.scale, rig.games()
    moves = scale.moves // 2  # The baseline is slow.
    async with (
        servers.tablelog(rig.new_database(database)) as product,
        servers.baseline("event_sourced", DATABASE_URL=rig.new_database(database)) as library,
    ):
        ours = await Tables.seated(product, games, scale.tables, moves * (scale.rounds + 1))
        theirs = await Tables.seated(library, games, scale.tables, moves * (scale.rounds + 1))
        rounds = await alternate(scale.rounds, lambda: ours.race(moves), lambda: theirs.race(moves))
    for one, other in zip(ours.connections, theirs.connections, strict=True):
        last = [msgspec.json.decode(table.body) for table in (one, other)]
        require(last[0]["view"]["game"] == last[1]["view"]["game"], "The two servers played different games.")
    yield _rates("Commands, against eventsourcing", database, *rounds, 2 if database == "sqlite" else 2.5)


async def boardgame(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Commands a second, against boardgame.io playing a trivial game. Only on PostgreSQL."""
    if database != "postgresql":
        return
    scale, games = rig.scale, rig.games()
    async with (
        servers.tablelog(rig.new_database(database)) as product,
        # Its matches are kept short, since it writes the whole log again for each move.
        playing(rig.new_database(database), scale.tables, scale.moves // 4) as theirs,
    ):
        ours = await Tables.seated(product, games, scale.tables, scale.moves * (scale.rounds + 1))
        rounds = await alternate(scale.rounds, lambda: ours.race(scale.moves), theirs.race)
    yield _rates("Commands, against boardgame.io", database, *rounds, 4)


async def latency(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """One client's median latency, against the bare handler's."""
    ours, theirs = await _beside_bare(rig, database, MAIN_SYSTEM, 1, rig.scale.game_moves)
    medians = ([median(each.latencies) * 1000 for each in rounds] for rounds in (ours, theirs))
    measure = "One client's median latency, against the bare handler"
    yield Figure(measure, database, " ms", *medians, "≤", 6, _costs(ours, theirs))
