"""A statement that runs for every request: compiled once, and given straight to the driver.

docs/performance.md says what that saves.
"""

import threading
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from tablelog_service.store import postgres
from tablelog_service.store.database import Database, again_if_cut

# Plan once, and by the keys: a plan that was made while a table was small must not go on scanning it.
_PLAN_ONCE = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"


class Prepared:
    """It keeps a connection of its own. Its parameters are all text."""

    def __init__(self, database: Database, statement: ClauseElement) -> None:
        self._database = database
        self._dialect = database.engine.dialect
        compiled: Any = statement.compile(dialect=self._dialect)
        self._sql, self._constants, self._order = str(compiled), compiled.params, compiled.positiontup
        self._connection: Connection | None = None
        self._driver: Any = None
        self._generation: int | None = None
        self._in_use = threading.Lock()
        database.on_close.callback(self._close)

    def read(self, **values: str) -> list[Any]:
        with self._in_use:
            return again_if_cut(lambda: self._run(values)[0])

    def write(self, **values: str) -> int:
        """Gives the number of rows written."""
        with self._database.writing, self._in_use:
            rows, count = self._run(values)
        return int(rows[0][0]) if rows else count

    def _run(self, values: dict[str, str]) -> tuple[list[Any], int]:
        named = self._constants | values
        try:
            if self._generation != self._database.generation:
                self._connect()
            cursor = self._driver.execute(self._sql, [named[name] for name in self._order] if self._order else named)
            return cursor.fetchall(), cursor.rowcount
        except SQLAlchemyError as error:
            raise self._database.failure(error) from None
        except self._dialect.loaded_dbapi.Error as error:
            cut = self._dialect.is_disconnect(error, self._driver, None)
            raise self._database.failure(DBAPIError(self._sql, None, error, connection_invalidated=cut)) from None

    def _connect(self) -> None:
        self._disconnect()
        generation, self._connection = self._database.generation, self._database.engine.connect()
        self._driver = self._connection.connection.driver_connection
        if not self._database.is_sqlite and postgres.is_direct(self._driver):
            self._driver.execute(_PLAN_ONCE)
            self._driver.prepare_threshold = 0
        self._generation = generation

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()  # Its settings must not reach the pool.
            self._connection.close()
        self._connection = self._generation = None

    def _close(self) -> None:
        # A statement that hangs must not hold up a shutdown.
        if self._in_use.acquire(blocking=False):
            self._disconnect()
            self._in_use.release()
