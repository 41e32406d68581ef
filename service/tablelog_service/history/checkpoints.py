"""Projections' states part-way through a log. They are kept only in this node's memory, and made only by reading."""

import pickle
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign, Table
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.values import Value
from tablelog_service.campaigns.jobs import pause

_OVERHEAD_BYTES = 8_000


class Checkpoint(Value):
    version: int
    hash: str
    state: Any
    names: dict[str, str]
    """What the things that were named since the checkpoint before were called in the sentences that it took in."""


class Trail(Value):
    """One projection's checkpoints for one viewer, oldest first, and the table and names that they were made by."""

    checkpoints: tuple[Checkpoint, ...]
    table: Table
    names: NameBook
    weight: int

    @property
    def version(self) -> int:
        return self.checkpoints[-1].version

    def usable(self, now: Campaign[Any], reads_sentences: bool) -> tuple[Checkpoint, ...]:
        """Those from before the first entry that `now` shows otherwise: undone, restored, retracted or renamed."""
        end = now.version + 1
        for before, after in zip(_marks(self.table), _marks(now.table), strict=True):
            if before != after:
                changed = spans.excluding(before, after) + spans.excluding(after, before)
                end = min([end, *(first for first, _ in changed)])
        kept = tuple([checkpoint for checkpoint in self.checkpoints if checkpoint.version < end])
        if not reads_sentences or self.names == now.names:
            return kept
        names = now.names.every().items()
        return tuple(takewhile(lambda checkpoint: checkpoint.names.items() <= names, kept))


def _marks(table: Table) -> tuple[spans.Spans, ...]:
    """All that a later entry can change in how an earlier one is shown, but for names."""
    return table.undone, table.retracted, table.revealed


def weight_of(checkpoints: tuple[Checkpoint, ...]) -> int:
    """Pickle counts once what the states share. Nothing is ever unpickled."""
    return _OVERHEAD_BYTES + len(pickle.dumps(checkpoints))


class CheckpointCache:
    """For use from any thread."""

    def __init__(self, most_bytes: int = 2**26) -> None:
        # A question may need several trails at once, so the heaviest must leave room for the others.
        most_each = max(1, most_bytes // 4)
        self._trails: LRUCache[Hashable, Trail] = LRUCache(4 * most_each, lambda trail: min(trail.weight, most_each))
        self._folding: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def folding(self, key: Hashable) -> Iterator[None]:
        """Held while a trail is extended, so that two readers do not both fold a long log."""
        with self._lock:
            lock = self._folding.setdefault(key, threading.Lock())
        while not lock.acquire(timeout=0.005):
            pause()  # Its holder may be waiting for this job to end its turn.
        try:
            yield
        finally:
            lock.release()

    def get(self, key: Hashable) -> Trail | None:
        with self._lock:
            return self._trails.get(key)

    def put(self, key: Hashable, trail: Trail) -> None:
        with self._lock:
            self._trails[key] = trail
