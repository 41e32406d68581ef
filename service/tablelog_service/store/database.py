"""Opens either database, and runs statements on it."""

import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, create_engine, true
from sqlalchemy.exc import SQLAlchemyError

from tablelog_service import metrics
from tablelog_service.logs import log
from tablelog_service.settings import SetupError
from tablelog_service.store import postgres, sqlite
from tablelog_service.store.errors import StoreError as StoreError

T = TypeVar("T")
CONNECTIONS = 20
"""One for each thread that the service runs."""
FREE_BYTES = 2**18
"""A disk with less room than this counts as full."""


def again_if_cut(attempt: Callable[[], T]) -> T:
    """For what is harmless to repeat. After a restart of the database, the first use of an old connection fails."""
    try:
        return attempt()
    except StoreError as error:
        if not error.unreachable:
            raise
    return attempt()


class Database:
    """Each statement commits by itself, so no node ever holds a lock while it waits for the network."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        scheme = url.partition("://")[0].partition("+")[0] if "://" in url else None
        if scheme not in ("sqlite", "postgres", "postgresql"):
            raise SetupError("The database must be a URL like sqlite:///tablelog.db or postgresql://user@host/name.")
        self.is_sqlite = scheme == "sqlite"
        if self.is_sqlite:
            self._path = sqlite.parse_url(url)
            self._scrubber = sqlite.Scrubber(self._path)
        else:
            self.parameters = postgres.parse_url(url)
        self.name = f"sqlite:///{self._path}" if self.is_sqlite else postgres.describe(self.parameters)
        """For messages: it has no password."""
        self.engine = create_engine(
            self.name if self.is_sqlite else "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=CONNECTIONS,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        self.durably = true() if self.is_sqlite else postgres.DURABLY
        """A condition for every write that a client is told of."""
        # SQLite has one writer, and its own waiting is by sleeping.
        self.writing: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()
        self.generation = 0
        """Goes up when the pool is discarded. Whoever keeps a connection of its own then opens a new one."""
        self.on_close = ExitStack()

    def _connect(self) -> Any:
        if self.is_sqlite:
            return sqlite.connect(self._path)
        connection = postgres.connect(self.parameters)
        # A pooler's session may carry another client's LISTEN, and psycopg keeps every notification that nobody takes.
        connection.add_notify_handler(lambda _: None)
        return connection

    def failure(self, error: Exception) -> StoreError:
        """Count and log an error, and give what to raise for it."""
        failure = StoreError(error)
        metrics.STORE_FAILURES.inc()
        log.warning("store-failed", cause=failure.cause)
        if failure.disconnected:
            self.engine.dispose()
            self.generation += 1
        return failure

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise self.failure(error) from None

    def read(self, statement: Executable, /, **values: object) -> Sequence[Any]:
        def attempt() -> Sequence[Any]:
            with self._connected() as connection:
                return connection.execute(statement, values).all()

        return again_if_cut(attempt)

    def write(self, statement: Executable, values: Mapping[str, object] | None = None) -> int:
        """Gives the number of rows written."""
        with self.writing, self._connected() as connection:
            result = connection.execute(statement, values)
            return int(result.scalar_one()) if result.returns_rows else result.rowcount

    def write_again_if_cut(self, statement: Executable, values: Mapping[str, object] | None = None) -> int:
        return again_if_cut(lambda: self.write(statement, values))

    def require_free_space(self) -> None:
        if not self.is_sqlite:
            self.read(postgres.SPILL_TO_DISK, size=FREE_BYTES)
            return
        try:
            with tempfile.TemporaryFile(dir=self._path.resolve().parent) as file:
                file.write(bytes(FREE_BYTES))
        except OSError as error:
            raise self.failure(error) from None

    def scrub(self, just_deleted: bool = False) -> None:
        """Remove what is left of deleted rows from SQLite's files."""
        if self.is_sqlite:
            with self.writing:
                self._scrubber.scrub(just_deleted)

    def close(self) -> None:
        self.on_close.close()
        self.engine.dispose()
