"""One campaign's past in the database: its entries, and the snapshots that spare reading them all."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Integer, LargeBinary, Text, bindparam, delete, func, select

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.folding import first_state, state_at
from tablelog_domain.kernel.engine.vocabulary import UnreadableEntry, vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.problems import UnknownCampaign, UnreadableLog
from tablelog_service.store.errors import StoreError
from tablelog_service.store.schema import campaigns, entries, snapshots
from tablelog_service.store.stamps import stamp
from tablelog_service.store.store import CHUNK_ENTRIES, Store, hash_of

SNAPSHOT_EVERY = 100
"""At most: see `keep_snapshot`."""

_usable = select(snapshots.c.version, snapshots.c.state).where(
    snapshots.c.campaign == bindparam("id"), snapshots.c.stamp == bindparam("stamp")
)
_NEWEST = _usable.where(snapshots.c.version <= bindparam("upto")).order_by(snapshots.c.version.desc()).limit(1)
_NEXT = _usable.where(snapshots.c.version > bindparam("after")).order_by(snapshots.c.version).limit(8)
_size_now = select(entries.c.size).where(entries.c.campaign == bindparam("id"), entries.c.version == bindparam("at"))
_size_then = select(entries.c.size).where(
    entries.c.campaign == snapshots.c.campaign, entries.c.version == snapshots.c.version
)
_OUTWEIGHS_THE_LOG_SINCE = _NEWEST.with_only_columns(
    func.length(snapshots.c.state) > _size_now.scalar_subquery() - _size_then.scalar_subquery()
)
_DROP_STALE = delete(snapshots).where(
    snapshots.c.campaign == bindparam("id"),
    snapshots.c.version == bindparam("at"),
    snapshots.c.stamp != bindparam("by"),
)
_PICKED = select(entries.c.version, entries.c.body).where(
    entries.c.campaign == bindparam("id"), entries.c.version.in_(bindparam("versions", expanding=True))
)


@cache
def _upsert_snapshot(insert_into: Any) -> Any:
    given = bindparam("at", type_=Integer), bindparam("by", type_=Text), bindparam("packed", type_=LargeBinary)
    row = select(campaigns.c.id, *given).where(campaigns.c.id == bindparam("id"))
    insert = insert_into(snapshots).from_select(snapshots.c.keys(), row)
    # A bad snapshot with the current stamp stays, for the audit to find.
    return insert.on_conflict_do_update(
        index_elements=("campaign", "version"),
        set_={"stamp": insert.excluded.stamp, "state": insert.excluded.state},
        where=snapshots.c.stamp != insert.excluded.stamp,
    )


class StoredTexts:
    """What can be known of a log without its game."""

    def __init__(self, store: Store, campaign: str, pause: Callable[[], None]) -> None:
        self._store = store
        self._campaign = campaign
        self._pause = pause

    def texts(self, after: int, upto: int) -> Iterator[tuple[int, str]]:
        """Versions and their texts. A damaged log's gaps are passed over; one that is being erased raises."""
        while after < upto:
            last = min(upto, after + CHUNK_ENTRIES)
            rows = self._store.page(self._campaign, after + 1, last)
            if not rows or rows[-1][0] != after + len(rows):
                self.require_exists()
            for row in rows:
                self._pause()
                yield row
            after = rows[-1][0] if rows else last

    def hash_at(self, version: int) -> str:
        for _, text in self.texts(version - 1, version):
            return hash_of(text)
        raise self.gap(f"Version {version}")

    def has_entry(self, version: int, entry_hash: str) -> bool:
        """A failover or a restore can lose entries that a node remembers, and others can have taken their place."""
        return [hash_of(text) for _, text in self.texts(version - 1, version)] == [entry_hash]

    def gap(self, what: str) -> Exception:
        """What to raise for something that is not in the log."""
        self.require_exists()
        return UnreadableLog(f"{what} is missing from the log.")

    def require_exists(self) -> None:
        if self._store.stored_head(self._campaign) is None:
            raise UnknownCampaign


class StoredLog(StoredTexts):
    def __init__(self, store: Store, ruleset: Ruleset[Any], campaign: str, pause: Callable[[], None]) -> None:
        super().__init__(store, campaign, pause)
        self._ruleset = ruleset

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        for version, text in self.texts(after, upto):
            after += 1
            if version != after:
                raise self.gap(f"Version {after}")
            yield self.read(version, text)
        if after < upto:
            raise self.gap(f"Version {after + 1}")

    def entries_at(self, versions: Sequence[int]) -> Iterator[AnyEntry]:
        """In the order given, with one query."""
        texts = dict(self._store.database.read(_PICKED, id=self._campaign, versions=versions))
        for version in versions:
            if version not in texts:
                raise self.gap(f"Version {version}")
            self._pause()
            yield self.read(version, texts[version])

    def read(self, version: int, text: str) -> AnyEntry:
        try:
            return vocabulary_of(self._ruleset).read_entry(text)
        except UnreadableEntry as error:
            # Any other cause can quote the entry, secrets and all.
            cause = str(error) if error.unknown_type else "it is damaged, or from a newer release"
            raise UnreadableLog(f"Version {version} cannot be read: {cause}.") from None

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        while rows := self._store.database.read(_NEWEST, id=self._campaign, stamp=stamp(self._ruleset), upto=upto):
            if state := self._unpack(*rows[0]):
                return state
            upto = rows[0].version - 1
        return None

    def snapshots(self) -> Iterator[tuple[int, Campaign[Any] | None]]:
        """Every snapshot that this release would use, or None for one that is corrupt."""
        after = 0
        while rows := self._store.database.read(_NEXT, id=self._campaign, stamp=stamp(self._ruleset), after=after):
            for after, packed in rows:
                yield after, self._unpack(after, packed)

    def _unpack(self, version: int, packed: bytes) -> Campaign[Any] | None:
        try:
            state = vocabulary_of(self._ruleset).read_snapshot(zlib.decompress(packed))
        except (zlib.error, ValueError, TypeError):
            return None
        return state if state.version == version else None

    def state_at(self, version: int, start: Campaign[Any] | None = None) -> Campaign[Any]:
        """On the way it leaves the snapshots that are missing, as after an upgrade that changes the fold."""
        if start is None or version - start.version > SNAPSHOT_EVERY:
            start = self.checkpoint(version) or first_state(self._ruleset, next(self.entries(0, 1)))
            next_snapshot = (start.version // SNAPSHOT_EVERY + 1) * SNAPSHOT_EVERY
            for stop in range(next_snapshot, version + 1, SNAPSHOT_EVERY):
                start = state_at(self._ruleset, self, stop, start)
                self.keep_snapshot(start)
        return state_at(self._ruleset, self, version, start)

    def keep_snapshot(self, state: Campaign[Any]) -> None:
        """Only once the log has grown by the size of the last one, so that together they weigh no more than it does."""
        database, by = self._store.database, stamp(self._ruleset)
        row = {"id": self._campaign, "at": state.version, "by": by}
        # It is only a cache. The store logs its failure, and a forged time or number may be too large to pack.
        with suppress(StoreError, OverflowError):
            last = database.read(_OUTWEIGHS_THE_LOG_SINCE, **row, stamp=by, upto=state.version - 1)
            if last and last[0][0]:
                database.write(_DROP_STALE, row)
            else:
                packed = zlib.compress(msgspec.msgpack.encode(state), level=1)
                database.write(_upsert_snapshot(self._store.insert), row | {"packed": packed})
