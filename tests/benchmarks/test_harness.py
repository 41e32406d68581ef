"""The harness runs against today's product. How fast it goes is not tested."""

import shutil
import subprocess
from contextlib import asynccontextmanager, closing

import msgspec
import pytest
import uvloop
from msgspec.structs import replace

from benchmarks import servers
from benchmarks.__main__ import ROWS, measure
from benchmarks.baselines.release import NoHistory, Release
from benchmarks.figures import BenchmarkError
from benchmarks.recording import recorded, replayed, still_accepted
from benchmarks.rig import MAIN_SYSTEM, TRIAL, Rig
from benchmarks.tables import Tables
from tablelog_domain.systems import SYSTEMS
from tests.support.server import SERVE, Server

pytestmark = pytest.mark.xdist_group("benchmarks")
FIGURES = {
    "questions": 10,
    "domain": 2,
    "offers": 4,
    "history": 5,
    "cold": 2,
    "bulk": 6,
    "rewinds": 2,
    "long_work": 8,
    "chatter": 8,
    "sharing": 3,
    "streams": 2,
    "room": 2,
    "memory": 2,
    "webhooks": 2,
}


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Rig(TRIAL, [MAIN_SYSTEM], tmp_path_factory.mktemp("recordings")) as running:
        yield running


@asynccontextmanager
async def forked(flags):
    with closing(Server("", flags=flags)) as started:
        server = servers.Server(started.process.pid, started.settings["port"])
        try:
            yield server
        finally:
            server.hang_up()


@pytest.fixture(autouse=True)
def quick_starts(monkeypatch):
    """Today's server is forked, as in the other tests. The harness itself starts the release and the baselines."""
    start = servers.running

    def running(command, **variables):
        is_todays = tuple(command[: len(SERVE)]) == SERVE and not variables
        return forked(command[len(SERVE) :]) if is_todays else start(command, **variables)

    monkeypatch.setattr(servers, "running", running)


def release_of(rig):
    try:
        return rig.release
    except NoHistory as absent:
        pytest.skip(str(absent))


def at_tables(server, games, play):
    async def run():
        return await play(
            await Tables.seated(servers.Server(server.process.pid, server.settings["port"]), games, 1, 50)
        )

    return uvloop.run(run())


@pytest.mark.parametrize("row", [row for row in ROWS if row != "boardgame"])
def test_each_row_gives_its_figures(rig, row):
    if row in ("domain", "release", "room", "fights"):
        release_of(rig)
    figures, failures = uvloop.run(measure(rig, [row], ["sqlite"]))
    assert (len(figures), failures) == (FIGURES.get(row, 1), [])
    assert all(value > 0 for figure in figures for value in figure.by_round)


def test_the_releases_server_runs_the_releases_source(rig, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    release = release_of(rig)

    async def serve():
        async with release.server(rig.new_database("sqlite")):
            pass

    # Python leaves this folder behind when it imports the package.
    imported = release.folder / "service/tablelog_service/api/__pycache__"
    shutil.rmtree(imported, ignore_errors=True)
    uvloop.run(serve())
    assert imported.exists()


def test_without_gits_history_the_release_says_what_to_do(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    with pytest.raises(NoHistory, match=r"commit dc68d7d, which git cannot find .* `git fetch --unshallow`"):
        Release(tmp_path / "release", tmp_path)


def test_a_releases_game_is_cut_at_the_first_move_that_is_refused_today(rig):
    game = rig.games()[0]
    spoilt = replace(game, moves=[*game.moves[:3], (game.moves[0][0], b'{"type":"redo"}'), *game.moves[3:]])
    assert still_accepted(spoilt).moves == game.moves[:3]
    assert still_accepted(game).moves == game.moves


def test_long_logs_and_the_library_work_on_postgresql(rig, postgres):
    rig.postgres = postgres
    figures, failures = uvloop.run(measure(rig, ["replay"], ["postgresql"]))
    assert (len(figures), failures) == (1, [])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_recording_plays_the_same_game_over_http_and_then_the_next(rig, sqlite_server, system):
    games = rig.games(system)

    async def play(tables):
        played = await tables.race(50)
        tables.server.hang_up()
        return played.commands, msgspec.json.decode(tables.connections[0].body)["view"]["game"]

    moves = games[1].moves[: 50 - len(games[0].moves)]
    expected = replayed(system, games[1].creation, moves).view(moves[-1][0]).game
    assert at_tables(sqlite_server, games, play) == (50, msgspec.json.decode(msgspec.json.encode(expected)))


def test_a_refused_command_is_an_error_and_not_a_figure(rig, sqlite_server):
    game = rig.games()[0]
    spoilt = replace(game, moves=[*game.moves[:3], (game.moves[0][0], b'{"type":"redo"}'), *game.moves[3:]])

    async def play(tables):
        with pytest.raises(BenchmarkError, match=r"409, not 200: .*nothing-to-redo"):
            await tables.race(50)
        tables.server.hang_up()

    at_tables(sqlite_server, [spoilt], play)


@pytest.mark.parametrize("still_legal", [True, False])
def test_after_a_change_of_rules_a_recording_is_kept_only_if_it_is_still_legal(tmp_path, still_legal):
    game = recorded(MAIN_SYSTEM, "0", 5, tmp_path)
    (path,) = tmp_path.iterdir()
    moves = game.moves[:4] if still_legal else [(game.moves[0][0], b'{"type":"redo"}')]
    path.write_bytes(msgspec.msgpack.encode(replace(game, moves=moves, texts=[], stamp="older")))
    kept = replace(game, moves=moves, texts=game.texts[:5])
    assert recorded(MAIN_SYSTEM, "0", 5, tmp_path) == (kept if still_legal else game)


def test_a_long_games_gm_keeps_the_cast_down(tmp_path):
    def cast(limit):
        game = recorded(MAIN_SYSTEM, "0", 300, tmp_path, limit)
        return len(replayed(MAIN_SYSTEM, game.creation, game.moves).state.branch.game.characters)

    assert cast(4) <= 6 < cast(None)
