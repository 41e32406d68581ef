"""What is particular to SQLite."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from tablelog_service.settings import SetupError

BUSY_SECONDS = 3
MAX_VACUUM_BYTES = 64 * 2**20
"""Rebuilding a larger file would hold up play for too long."""


def parse_url(written: str) -> Path:
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        url = None
    if not url or url.host or not url.database or url.database == ":memory:":
        raise SetupError("A SQLite database needs a file, after three slashes: sqlite:///tablelog.db.")
    path = Path(url.database).expanduser()
    if not path.parent.is_dir():
        raise SetupError(f"The folder for the database does not exist: {path.parent}")
    return path


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError:  # Two processes turning WAL on at once do not wait for each other.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
    return connection


class Scrubber:
    """Removes the copies of deleted rows that `secure_delete` misses.

    They are in the write-ahead log, and a few in the gaps of pages that a row was once moved from.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._must_vacuum = False
        self._must_truncate = True  # The last run may have ended before it could.
        self._next_vacuum = 0.0

    def scrub(self, just_deleted: bool) -> None:
        """What cannot be done now, as while a backup is reading, is left for the next call."""
        self._must_vacuum |= just_deleted
        self._must_truncate |= self._must_vacuum
        if not self._must_truncate:
            return
        timeout = 1 if just_deleted else 0
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self._path, timeout=timeout)) as connection:
            connection.executescript("PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY")
            self._truncate(connection)
            if self._must_vacuum and (began := time.monotonic()) >= self._next_vacuum:
                if self._path.stat().st_size <= MAX_VACUUM_BYTES:
                    connection.execute("VACUUM")
                    self._truncate(connection)
                    # It holds up every writer, so it gets a twentieth of the time at most.
                    self._next_vacuum = began + 20 * (time.monotonic() - began)
                self._must_vacuum = False

    def _truncate(self, connection: sqlite3.Connection) -> None:
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        self._must_truncate = bool(busy)
