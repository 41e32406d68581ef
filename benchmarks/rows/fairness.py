"""What rewinds cost, and what the worst that one table can do costs the others."""

import asyncio
import itertools
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from functools import partial
from random import Random
from statistics import mean, median

import msgspec

from benchmarks import servers
from benchmarks.client import Connection, request
from benchmarks.figures import Figure, alternate, number, percentile, require
from benchmarks.long_logs import plant
from benchmarks.recording import Move, Recording, new_table, recorded, replayed
from benchmarks.rig import Rig
from benchmarks.servers import Server
from benchmarks.tables import Campaign, Tables, create, latencies
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.values import MAX_TEXT, type_of
from tablelog_domain.simulation.bots import Bots, fill

UNDO, REDO = b'{"type":"undo"}', b'{"type":"redo"}'
AT_REST = 0.1
"""Long work is held back for a moment after any command."""
DEFAULT_RATE = 50
MOVES = 20
"""What each of the other tables sends in a round, on average."""
Start = Callable[[], Awaitable[asyncio.Future[None]]]
"""Starts a round, and gives its end."""
Disturbance = Callable[[Server, Start], Awaitable[str]]
"""Gets ready, starts the round, and goes on until that ends. Gives a note on itself."""


def _chat(campaign: Campaign, seat: str, length: int = 20) -> bytes:
    return campaign.bare_command(seat, msgspec.json.encode(Say("x" * length)))


def _player(campaign: Campaign) -> str:
    return list(campaign.tokens)[2]


def _recording(like: Recording, creation: bytes, moves: list[Move]) -> Recording:
    return Recording(like.system, like.seed, creation, moves, replayed(like.system, creation, moves).texts, "")


def _with_chat(rig: Rig, moves: int) -> Recording:
    """A line of chat follows every move, so that no two undone entries are neighbours."""
    like = rig.games()[0]
    table, random, sent = new_table(like.system, like.creation), Random(0), list[Move]()
    bots = Bots(table, random)
    for _ in range(moves):
        seat, action = bots.choose()
        for command in (fill(action, random), Say("Your move.")):
            bots.send(seat, command)
            sent.append((seat, msgspec.json.encode(command)))
    return _recording(like, like.creation, sent)


def _large_mu_table(rig: Rig) -> Recording:
    """Every player has made a character."""
    like = recorded("mu", "0", rig.scale.game_moves, rig.cache)
    players = [{"name": f"Player {n + 1}", "role": "player"} for n in range(rig.scale.large_table)]
    created = msgspec.json.decode(like.creation)
    creation = msgspec.json.encode(created | {"seats": created["seats"][:1] + players})
    table = new_table("mu", creation)
    seats = list(table.state.table.seats)[1:]
    offered = [action for action in table.actions(seats[0]) if type_of(action.command) == "create-character"]
    sheets = itertools.cycle(msgspec.json.encode(fill(action, Random(0))) for action in offered)
    return _recording(like, creation, list(zip(seats, sheets, strict=False)))


async def _played(connection: Connection, game: Recording, moves: int) -> Campaign:
    campaign = await create(connection, game)
    await connection.play(campaign.bare_command(*move) for move in game.moves[:moves])
    return campaign


async def _audit(connection: Connection, campaign: Campaign, version: int) -> float:
    await asyncio.sleep(AT_REST)
    seconds = await connection.time(campaign.get("/audit", None))
    verdict = msgspec.json.decode(connection.body)
    require(verdict["ok"] and verdict["version"] == version, f"An audit of {verdict['version']} entries went wrong.")
    return seconds * 1000


async def rewinds(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """The 200th undo in a row against the first, and an audit with 400 rewinds against one with none."""
    scale, count = rig.scale, rig.scale.undos
    # A few moves stay, so that the last undo leaves a game to show.
    game, length, runs = _with_chat(rig, 2 * count + 5), 2 * count + 10, list[list[float]]()
    async with servers.tablelog(rig.new_database(database)) as server:
        connection = await server.connect()
        for _ in range(scale.rounds + 1):
            rewound = await _played(connection, game, length)
            runs.append(
                [seconds * 1000 for seconds in await connection.play([rewound.bare_command(rewound.gm, UNDO)] * count)]
            )
            await connection.play([rewound.bare_command(rewound.gm, REDO)] * count)
        plain = await _played(connection, game, length + 2 * count)
        sides = (partial(_audit, connection, campaign, length + 2 * count + 1) for campaign in (rewound, plain))
        audits = await alternate(scale.rounds, *sides)
    del runs[0]
    note = f"All {count}: mean {number(median(map(mean, runs)))} ms, slowest {number(median(map(max, runs)))}"
    last, first = ([run[index] for run in runs] for index in (-1, 0))
    yield Figure(f"The {count}th undo in a row, against the first", database, " ms", last, first, "≤", 2, note)
    yield Figure(f"An audit with {2 * count} rewinds, against one as long with none", database, " ms", *audits, "≤", 3)


async def _metric(server: Server, name: str) -> float:
    connection = await server.connect()
    exposed = await connection.ask(request("GET", "/metrics"))
    connection.close()
    return float(re.search(rf"^tablelog_{name} (\S+)", exposed.decode(), re.MULTILINE)[1])


async def _at_rate(connection: Connection, one: bytes, rate: float, until: asyncio.Future[None]) -> list[float]:
    """That many a second, or as many as are answered."""
    seconds, began = [], time.perf_counter()
    while not (seconds and until.done()):
        seconds.append(await connection.time(one))
        await asyncio.wait([until], timeout=max(0, began + len(seconds) / rate - time.perf_counter()))
    return seconds


async def _opened(server: Server, requests: Iterable[bytes]) -> list[Connection]:
    """Streams, whose messages are thrown away."""
    connections = []
    for one in requests:
        connection, begun = await server.connect(), asyncio.Event()
        connection.on_piece = lambda _, begun=begun: begun.set()
        ended = connection.play([one])
        await begun.wait()
        require(not ended.done(), "A stream was refused.")
        connections.append(connection)
    return connections


def _hang_up(connections: list[Connection]) -> None:
    for connection in connections:
        connection.close()


async def _quiet(_: Server, start: Start) -> str:
    await (await start())
    return ""


async def _beside(rig: Rig, database: str, url: str, every: dict[str, Disturbance], *flags: str) -> list[Figure]:
    """The p99 of tables at play, and the median of one's small chronicle, with each disturbance and with none."""
    scale, games, figures = rig.scale, rig.games(), list[Figure]()
    thinking = scale.disturbed_seconds / MOVES

    async def window(tables: Tables, small: Campaign, disturb: Disturbance) -> tuple[float, list[float], str]:
        started: asyncio.Future[asyncio.Future[None]] = asyncio.get_running_loop().create_future()

        async def start() -> asyncio.Future[None]:
            # The tables stood still while the disturbance got ready, and the cache may have dropped them.
            await asyncio.gather(tables.race(1), reader.ask(small.get("", None)))
            started.set_result(asyncio.create_task(asyncio.sleep(scale.disturbed_seconds)))
            return started.result()

        reader, disturbing = await server.connect(), asyncio.create_task(disturb(server, start))
        await asyncio.wait([started, disturbing], return_when=asyncio.FIRST_COMPLETED)
        until = started.result() if started.done() else disturbing.result()
        reading = _at_rate(reader, small.get("/chronicle", None), 10, until)
        sent, read, note = await asyncio.gather(tables.pace(thinking, until), reading, disturbing)
        return percentile(latencies(sent), 99) * 1000, [seconds * 1000 for seconds in read], note

    async with servers.tablelog(url, *flags) as server:
        for what, disturb in every.items():
            tables = await Tables.seated(server, games, scale.tables, 4 * MOVES * scale.slow_rounds)
            await tables.race(scale.moves // 8)
            small = await _played(await server.connect(), games[0], 5)
            sides = (partial(window, tables, small, each) for each in (disturb, _quiet))
            during, without = await alternate(scale.slow_rounds, *sides, warm_up=False)
            server.hang_up()
            p99s = ([p99 for p99, _, _ in side] for side in (during, without))
            reads = ([median(read) for _, read, _ in side] for side in (during, without))
            slowest = f"The slowest took {number(max(max(read) for _, read, _ in during))} ms"
            figures += [
                Figure(f"Other tables' p99 during {what}", database, " ms", *p99s, "≤", 3, during[-1][2]),
                Figure(f"A small chronicle during {what}", database, " ms", *reads, "≤", 3, slowest),
            ]
    return figures


async def long_work(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Other tables during undos, deep redos, audits and replays."""
    scale, url, game = rig.scale, rig.new_database(database), rig.long_game
    chatty, length = _with_chat(rig, scale.undos), scale.long_log // 2
    deep = plant(url, game, length)

    async def undos(server: Server, start: Start) -> str:
        connection = await server.connect()
        campaign = await _played(connection, chatty, len(chatty.moves))
        script = [campaign.bare_command(campaign.gm, body) for body in (UNDO, REDO) for _ in range(scale.undos)]
        sent = await connection.play(_while(await start(), [*script, campaign.get("/audit", None)]))
        return f"{len(sent):,} requests"

    async def redos(server: Server, start: Start) -> str:
        connection, until, seconds = await server.connect(), await start(), list[float]()
        while not (seconds and until.done()):
            await connection.ask(deep.bare_command(deep.gm, b'{"type":"rewind","to":2}'))
            seconds.append(await connection.time(deep.bare_command(_player(deep), REDO)))
            (proposed,) = msgspec.json.decode(connection.body)["entry"]["events"]
            approval = msgspec.json.encode({"type": "approve", "prompt": proposed["data"]["prompt"]})
            seconds[-1] += await connection.time(deep.bare_command(deep.gm, approval))
        return f"Proposing and approving the redo took {number(median(seconds) * 1000)} ms"

    async def audits(server: Server, start: Start) -> str:
        connections, until = [await server.connect() for _ in range(10)], await start()
        for connection in connections:
            connection.play([deep.get("/audit", _player(deep))])
        await until
        _hang_up(connections)
        began = time.perf_counter()
        while await _metric(server, "long_jobs"):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return f"They stopped within {number((time.perf_counter() - began) * 1000)} ms of the hang-up"

    async def replays(server: Server, start: Start) -> str:
        cold = [(await server.connect(), plant(url, game, length // 2, snapshots=False)) for _ in range(4)]
        await start()
        seconds = await asyncio.gather(*(connection.time(each.get("", None)) for connection, each in cold))
        return f"All were open after {number(max(seconds))} s"

    every = {
        f"{scale.undos} undos, as many redos and an audit": undos,
        f"ten audits of {length:,} entries": audits,
        f"rewinds and redos of {length:,} entries": redos,
        f"four replays of {length // 2:,} entries": replays,
    }
    for figure in await _beside(rig, database, url, every):
        yield figure


def _while(until: asyncio.Future[None], script: list[bytes]) -> Iterator[bytes]:
    return itertools.takewhile(lambda _: not until.done(), itertools.cycle(script))


async def chatter(rig: Rig, database: str) -> AsyncIterator[Figure]:
    """Other tables beside idle streams, one player's many streams, and floods of chat."""
    scale, url, large = rig.scale, rig.new_database(database), _large_mu_table(rig)
    halls = [plant(url, large, len(large.texts)) for _ in range(scale.idle_tables)]
    mu = recorded("mu", "0", scale.game_moves, rig.cache)
    followed = plant(url, mu, len(mu.texts))

    async def idle_streams(server: Server, start: Start) -> str:
        streams = await _opened(server, (each.get(f"/stream?after={each.version}", each.gm) for each in halls))
        until = await start()
        loads = await _metric(server, "cold_loads_total")
        await until
        loads = await _metric(server, "cold_loads_total") - loads
        _hang_up(streams)
        return f"{loads:.0f} cold loads"

    async def many_streams(server: Server, start: Start) -> str:
        seat, connection = _player(followed), await server.connect()
        version = msgspec.json.decode(await connection.ask(followed.get("", seat)))["version"]
        streams = await _opened(server, [followed.get(f"/stream?after={version}&include=view,actions", seat)] * 16)
        lines = len(await _at_rate(connection, _chat(followed, seat), 10, await start()))
        _hang_up(streams)
        return f"{number(sum(stream.received for stream in streams) / lines / 1e6)} MB for a line"

    async def flood(server: Server, start: Start) -> str:
        connection = await server.connect()
        campaign = await create(connection, rig.games()[0])
        line = _chat(campaign, _player(campaign), MAX_TEXT)
        return f"{len(await _at_rate(connection, line, DEFAULT_RATE, await start())):,} lines"

    async def large_chat(server: Server, start: Start) -> str:
        connection, line = await server.connect(), _chat(halls[0], halls[0].gm)
        await connection.ask(line)
        return f"{len(await connection.play(_while(await start(), [line]))):,} lines"

    every = {
        f"idle streams at {scale.idle_tables} large Mu tables": idle_streams,
        "chat to one player's 16 streams": many_streams,
        "the longest chat at the default rate": flood,
        "unbroken chat at a large Mu table": large_chat,
    }
    # A cache that holds about half of the large tables.
    state = replayed("mu", large.creation, large.moves).state
    cache_mib = 1 + len(msgspec.msgpack.encode(state)) * scale.idle_tables // 2**21
    for figure in await _beside(rig, database, url, every, "--cache-mib", str(cache_mib)):
        yield figure
