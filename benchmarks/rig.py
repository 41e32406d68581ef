"""What the rows share: how much work to do, recorded games and empty databases."""

import itertools
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psycopg
import pytest

from benchmarks.baselines.release import Release
from benchmarks.figures import BenchmarkError, require
from benchmarks.long_logs import plant
from benchmarks.recording import CACHE, SNAPSHOT_EVERY, Recording, recorded, still_accepted
from benchmarks.tables import Campaign
from tests.support.postgres import Postgres

MAIN_SYSTEM = "cthulu"
"""The game of every row that does not play all five."""
LONG_CAST = 12
"""Bots retire nobody. Without a limit a long log would measure a cast of hundreds, and not the length of history."""


@dataclass(frozen=True)
class Scale:
    """The targets hold for these sizes."""

    rounds: int = 5
    slow_rounds: int = 3
    """For the rows that read a whole long log."""
    cpu_rounds: int = 9
    """For the row that times the domain alone."""
    tables: int = 32
    moves: int = 120
    """What each table sends in a round."""
    games: int = 32
    """One for each table, so that no table finds its views cached by another."""
    game_moves: int = 720
    short_log: int = 1_000
    middle_log: int = 10_000
    long_log: int = 100_000
    more_moves: int = 600
    """What is played on from the end of a log."""
    streamed_tables: int = 400
    campaigns: int = 10_000
    paced_seconds: float = 4
    """A round of play with pauses."""
    thinking_seconds: float = 0.1
    """The mean pause of the tables beside an audit."""
    disturbed_seconds: float = 2
    """A round of such play beside one table that does its worst."""
    undos: int = 200
    idle_tables: int = 60
    large_table: int = 126
    streamed_thinking_seconds: float = 2
    streamed_moves: int = 40
    """A round at one large table where every seat has a stream."""
    hall_players: tuple[int, int] = (126, 40)
    fights: int = 4


TRIAL = Scale(
    rounds=1,
    slow_rounds=1,
    cpu_rounds=1,
    tables=3,
    moves=8,
    games=2,
    game_moves=40,
    short_log=100,
    middle_log=200,
    long_log=300,
    more_moves=60,
    streamed_tables=3,
    campaigns=12,
    paced_seconds=0.2,
    thinking_seconds=0.001,
    disturbed_seconds=0.15,
    undos=4,
    idle_tables=2,
    large_table=3,
    streamed_thinking_seconds=0.02,
    streamed_moves=2,
    hall_players=(3, 2),
    fights=1,
)


class Rig(ExitStack):
    def __init__(self, scale: Scale, systems: Sequence[str], cache: Path = CACHE) -> None:
        super().__init__()
        self.scale = scale
        self.systems = systems
        self.cache = cache
        # Beside PostgreSQL's files, so that both databases wait for the same disk.
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="tablelog-benchmark-")))
        self._names = itertools.count(1)
        self._libraries: dict[str, tuple[str, dict[int, Campaign]]] = {}

    @cached_property
    def postgres(self) -> Postgres:
        try:
            cluster = Postgres()
        except (pytest.skip.Exception, pytest.fail.Exception):
            raise BenchmarkError("PostgreSQL is not installed. Install it, or pass --database sqlite.") from None
        self.callback(cluster.close)
        return cluster

    def postgres_version(self) -> str:
        with psycopg.connect(self.postgres.url()) as connection:
            return connection.info.parameter_status("server_version").split()[0]

    def new_database(self, database: str) -> str:
        if database == "sqlite":
            return f"sqlite:///{self.folder}/{next(self._names)}.db"
        return self.postgres.new_database()

    def games(self, system: str = MAIN_SYSTEM) -> list[Recording]:
        return [recorded(system, str(seed), self.scale.game_moves, self.cache) for seed in range(self.scale.games)]

    @cached_property
    def release(self) -> Release:
        return Release(self.folder / "release")

    def release_games(self, system: str) -> list[Recording]:
        """Games that both the release and today's rules accept."""
        played = self.release.games(system, self.scale.games, self.scale.game_moves, self.cache)
        games = [game for game in map(still_accepted, played) if game.moves]
        require(bool(games), f"Today's rules accept none of the release's games of {system}.")
        return games

    @cached_property
    def long_game(self) -> Recording:
        """Every log of a given length is the beginning of this one."""
        moves = self.scale.long_log + self.scale.more_moves
        game = recorded(MAIN_SYSTEM, "saga", moves, self.cache, LONG_CAST)
        require(len(game.moves) == moves, f"The long game ended after {len(game.moves):,} moves.")
        return game

    def library(self, database: str, *lengths: int) -> tuple[str, list[Campaign]]:
        """A database with logs that rows share, and so must not write to. Each ends halfway between two snapshots."""
        if database not in self._libraries:
            self._libraries[database] = self.new_database(database), {}
        url, logs = self._libraries[database]
        for length in lengths:
            if length not in logs:
                logs[length] = plant(url, self.long_game, length + SNAPSHOT_EVERY // 2)
        return url, [logs[length] for length in lengths]
