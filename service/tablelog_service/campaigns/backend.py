"""This node's way to the database, from the event loop."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service import metrics
from tablelog_service.campaigns.batches import Batcher
from tablelog_service.campaigns.threads import DATABASE_TIMEOUT, Pool
from tablelog_service.problems import Unavailable
from tablelog_service.store.appends import MAX_BATCH, Appends, Outcome, Row
from tablelog_service.store.database import Database
from tablelog_service.store.store import Store
from tablelog_service.store.stored_log import StoredLog

_RECENTLY = 0.05
_PAUSE = 0.001


class Backend:
    def __init__(self, database: Database) -> None:
        self.node = secrets.token_hex(4)
        self.store = Store(database)
        self.appends = Appends(database, self.node)
        self.commits = Batcher("commits", self._commit, MAX_BATCH)
        self.heads = Batcher("heads", self.store.heads, 500)
        self.quick = Pool("quick", 4, DATABASE_TIMEOUT)
        """For single queries."""
        self.loads = Pool("loads", 4, None)
        """For rebuilding a state: quick from a snapshot, long without."""
        self.bulk = Pool("bulk", 2, None)
        """For whatever reads or writes a whole log."""
        self._closed = False

    def _commit(self, rows: Sequence[Row]) -> list[Outcome]:
        metrics.BATCH_SIZE.observe(len(rows))
        return self.appends.append(rows)

    def log(self, ruleset: Ruleset[Any], campaign: str) -> StoredLog:
        return StoredLog(self.store, ruleset, campaign, self.throttle)

    def throttle(self) -> None:
        """Long work calls this often. It shares the interpreter with every table, so it rests while they play."""
        if self._closed:
            raise Unavailable("The server is shutting down.")
        if time.monotonic() - max(self.commits.last_used, self.heads.last_used) < _RECENTLY:
            time.sleep(_PAUSE)

    def close(self) -> None:
        self._closed = True
        for threads in (self.commits, self.heads, self.quick, self.loads, self.bulk):
            threads.close()
        self.store.database.close()
