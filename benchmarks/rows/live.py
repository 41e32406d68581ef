"""What a move costs when every seat has a stream."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks import servers
from benchmarks.client import Connection
from benchmarks.figures import Figure, alternate, number, require
from benchmarks.recording import Move
from benchmarks.rehearsals import FIGHTS, Scene, fight_round, private_moves
from benchmarks.rig import Rig
from benchmarks.rows.crowds import crowd_at_play
from benchmarks.streams import Stream, follow
from benchmarks.tables import Campaign, create
from tablelog_domain.systems import SYSTEMS

WHOLE, PATCHED = "view,actions", "changes"
MOST_MB = 400


@dataclass(frozen=True)
class Cost:
    moves: int = 0
    cpu_ms: float = 0
    size: int = 0
    """The bytes of all streams, before compression."""
    sent: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.moves + other.moves, self.cpu_ms + other.cpu_ms, self.size + other.size, self.sent + other.sent
        )


@dataclass
class StreamedTable:
    """Each move waits until every seat has the one before, as people do, so no stream can skip a view."""

    server: servers.Server
    connection: Connection
    campaign: Campaign
    streams: list[Stream]
    version: int
    left: list[Move]

    @classmethod
    async def at_start(cls, server: servers.Server, scene: Scene, include: str) -> "StreamedTable":
        connection, moves, version = await server.connect(), scene.game.moves, scene.start + 1
        campaign = await create(connection, scene.game)
        await connection.play(campaign.bare_command(*move) for move in moves[: scene.start])
        streams = [await follow(server, campaign, seat, version - 1, include) for seat in campaign.tokens if seat]
        for stream in streams:
            await stream.arrival_of(version)
        return cls(server, connection, campaign, streams, version, moves[scene.start :])

    async def play(self, count: int) -> Cost:
        moves, self.left = self.left[:count], self.left[count:]
        cpu = self.server.cpu_seconds()
        for stream in self.streams:
            stream.size = stream.sent = 0
        for move in moves:
            await self.connection.ask(self.campaign.bare_command(*move))
            self.version += 1
            for stream in self.streams:
                await stream.arrival_of(self.version)
        size, sent = sum(each.size for each in self.streams), sum(each.sent for each in self.streams)
        return Cost(len(moves), (self.server.cpu_seconds() - cpu) * 1000, size, sent)


def _cpu(rounds: Sequence[Cost]) -> list[float]:
    return [each.cpu_ms / each.moves for each in rounds]


def _kilobytes(rounds: Sequence[Cost]) -> list[float]:
    return [each.size / each.moves / 1000 for each in rounds]


async def room(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """In Nomine with 40 streams: CPU and bytes for a move, patched against the first release's view and actions."""
    scale = rig.scale
    game = max(rig.release_games("in-nomine"), key=lambda each: len(each.moves))
    start = len(game.moves) - scale.streamed_moves * (scale.rounds + 1)
    require(start > 0, f"Today's rules accept only {len(game.moves)} moves of the release's game.")
    async with (
        servers.tablelog(rig.new_database(database)) as product,
        rig.release.server(rig.new_database(database)) as released,
    ):
        tables = [
            await StreamedTable.at_start(product, Scene(game, start), PATCHED),
            await StreamedTable.at_start(released, Scene(game, start), WHOLE),
        ]
        ours, theirs = await alternate(
            scale.rounds, lambda: tables[0].play(scale.streamed_moves), lambda: tables[1].play(scale.streamed_moves)
        )
    against = f"for a move with {len(tables[0].streams)} streams, against the first release"
    note = f"{number(median(each.sent / each.moves for each in ours) / 1000)} KB once compressed"
    yield Figure(f"CPU {against}", database, " ms", _cpu(ours), _cpu(theirs), "≤", 1 / 4, f"from move {start}")
    yield Figure(f"Bytes {against}", database, " KB", _kilobytes(ours), _kilobytes(theirs), "≤", 1 / 25, note)


async def hall(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """In Nomine with 126 players against 40, all streaming: CPU for a move that few see."""
    scale, tables = rig.scale, list[StreamedTable]()
    async with servers.tablelog(rig.new_database(database)) as server:
        for players in scale.hall_players:
            scene = await private_moves(await server.connect(), players, scale.streamed_moves * (scale.rounds + 1))
            tables.append(await StreamedTable.at_start(server, scene, PATCHED))
        many, few = await alternate(
            scale.rounds, lambda: tables[0].play(scale.streamed_moves), lambda: tables[1].play(scale.streamed_moves)
        )
    measure = "CPU for a move that few see, with {} players streaming, against {}".format(*scale.hall_players)
    yield Figure(measure, database, " ms", _cpu(many), _cpu(few), "≤", 3)


async def _whole_scenes(server: servers.Server, scenes: Sequence[Scene], include: str) -> Cost:
    total = Cost()
    for scene in scenes:
        table = await StreamedTable.at_start(server, scene, include)
        total += await table.play(len(table.left))
    server.hang_up()
    return total


async def fights(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """A whole fight round with every seat streaming: CPU at a brisk table with patches, against the first release."""
    seeds = [str(seed) for seed in range(rig.scale.fights)]

    async def rehearsed(server: servers.Server, system: str, brisk: bool, orders: bool) -> list[Scene]:
        connection = await server.connect()
        return [await fight_round(connection, system, seed, brisk, orders) for seed in seeds]

    async def of_system(product: servers.Server, released: servers.Server, system: str) -> Figure:
        old = await rehearsed(released, system, brisk=False, orders=False)
        new, unordered = [await rehearsed(product, system, brisk=True, orders=orders) for orders in (True, False)]
        ours, theirs = await alternate(
            rig.scale.slow_rounds,
            lambda: _whole_scenes(product, new, PATCHED),
            lambda: _whole_scenes(released, old, WHOLE),
            warm_up=False,
        )
        asked = await _whole_scenes(product, unordered, PATCHED)
        cpu, baseline = ([each.cpu_ms / len(seeds) for each in rounds] for rounds in (ours, theirs))
        commands = [number(cost.moves / len(seeds)) for cost in (ours[0], theirs[0], asked)]
        note = "{} commands against {}; with no standing orders, {}".format(*commands)
        note += f" and {number(asked.cpu_ms / len(seeds) / median(baseline))}×"
        measure = f"CPU for a fight round, {SYSTEMS[system].title}, brisk against the first release"
        return Figure(measure, database, " ms", cpu, baseline, "≤", 1 / 2, note)

    async with (
        servers.tablelog(rig.new_database(database)) as product,
        rig.release.server(rig.new_database(database)) as released,
    ):
        for system in rig.systems:
            if system in FIGHTS:
                yield await of_system(product, released, system)


async def patches(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """2,000 open streams with changes and compression, over 400 tables at play: memory."""
    crowd = await crowd_at_play(rig, database, PATCHED)
    note = f"{crowd.note}; p99 to delivery {number(median(crowd.delivered))} ms"
    yield Figure(
        f"Peak memory with {crowd.name}, patched and compressed",
        database,
        " MB",
        [crowd.peak_mb],
        None,
        "≤",
        MOST_MB,
        note,
    )
