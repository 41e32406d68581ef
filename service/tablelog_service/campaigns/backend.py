"""The store, and the threads that the event loop uses it through."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service import metrics
from tablelog_service.campaigns.batches import Batcher
from tablelog_service.campaigns.jobs import Jobs, Lane, pause
from tablelog_service.campaigns.threads import DATABASE_TIMEOUT, Pool
from tablelog_service.store.appends import MAX_BATCH, Appends, Outcome, Row
from tablelog_service.store.database import Database
from tablelog_service.store.errors import StoreError
from tablelog_service.store.retries import Retries
from tablelog_service.store.shares import Shares
from tablelog_service.store.store import Store
from tablelog_service.store.stored_log import StoredLog, StoredTexts

SWEEP_SECONDS = 10
_BUSY_SECONDS = 0.05
"""The node counts as busy for this long after a command or a read."""


class Backend:
    def __init__(self, database: Database) -> None:
        self.node = secrets.token_hex(4)
        self.store = Store(database)
        self.retries = Retries(self.store)
        self.appends = Appends(database, self.node)
        self.shares = Shares(self.store, self.node)
        self.commits = Batcher("commits", self._commit, MAX_BATCH)
        self.heads = Batcher("heads", self.store.heads, 500)
        self.quick = Pool("quick", 4, DATABASE_TIMEOUT)
        """For single queries."""
        self.chores = Pool("chores", 4, None)
        """For erasing, and for writing snapshots."""
        self._jobs = Jobs(self._tables_are_playing)
        self.loads = Lane(self._jobs, "loads", most=256, most_each=2)
        """For the states that play waits for. Apart from the rest, so that no reader can hold up its own table."""
        self.questions = Lane(self._jobs, "questions", most=128, most_each=4)
        """For past states, projections and downloads."""
        self.bulk = Lane(self._jobs, "bulk", most=16, most_each=2)
        """For audits, forks and imports, which take the most memory."""
        self._closed = threading.Event()

    def _commit(self, rows: Sequence[Row]) -> list[Outcome]:
        metrics.BATCH_SIZE.observe(len(rows))
        return self.appends.append(rows)

    def log(self, ruleset: Ruleset[Any], campaign: str) -> StoredLog:
        return StoredLog(self.store, ruleset, campaign, pause)

    def texts(self, campaign: str) -> StoredTexts:
        return StoredTexts(self.store, campaign, pause)

    def _tables_are_playing(self) -> bool:
        return time.monotonic() - max(self.commits.last_used, self.heads.last_used) < _BUSY_SECONDS

    def start_sweeping(self, *more: Callable[[], None]) -> None:
        """On a thread each, so that a long sweep cannot let this node's own reservations lapse."""
        for chore in (self.store.sweep, self.store.renew, self.retries.sweep, *more):
            threading.Thread(target=self._repeat, args=[chore], name=f"tablelog-{chore.__name__}", daemon=True).start()

    def _repeat(self, chore: Callable[[], None]) -> None:
        while not self._closed.is_set():
            with suppress(StoreError):  # It is logged.
                chore()
            self._closed.wait(SWEEP_SECONDS)

    def close(self) -> None:
        self._closed.set()
        self._jobs.closed = True
        for threads in (self.commits, self.heads, self.quick, self.chores, self.loads, self.bulk, self.questions):
            threads.close()
        self.store.database.close()
