"""One campaign's past in the database: its entries, and the snapshots that spare reading them all."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Integer, LargeBinary, Text, bindparam, select

import tablelog_domain
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.folding import first_state, state_at
from tablelog_domain.kernel.engine.vocabulary import UnreadableEntry, vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.problems import UnknownCampaign, UnreadableLog
from tablelog_service.store import packing
from tablelog_service.store.database import StoreError
from tablelog_service.store.schema import campaigns, snapshots
from tablelog_service.store.store import Store

SNAPSHOT_EVERY = 100
_PAUSE_EVERY = 16

_usable = select(snapshots.c.version, snapshots.c.state).where(
    snapshots.c.campaign == bindparam("id"), snapshots.c.stamp == bindparam("stamp")
)
_NEWEST = _usable.where(snapshots.c.version <= bindparam("upto")).order_by(snapshots.c.version.desc()).limit(1)
_NEXT = _usable.where(snapshots.c.version > bindparam("after")).order_by(snapshots.c.version).limit(8)


@cache
def _keeping(insert_into: Any) -> Any:
    given = bindparam("at", type_=Integer), bindparam("by", type_=Text), bindparam("packed", type_=LargeBinary)
    row = select(campaigns.c.id, *given).where(campaigns.c.id == bindparam("id"))
    insert = insert_into(snapshots).from_select(snapshots.c.keys(), row)
    # A bad snapshot with the current stamp stays, for the audit to find.
    return insert.on_conflict_do_update(
        index_elements=("campaign", "version"),
        set_={"stamp": insert.excluded.stamp, "state": insert.excluded.state},
        where=snapshots.c.stamp != insert.excluded.stamp,
    )


@cache
def stamp() -> str:
    """A digest of source code: any change to a reducer, a state's shape or its packing discards the snapshots."""
    digest = hashlib.sha256(Path(packing.__file__).read_bytes())
    for source in sorted(Path(tablelog_domain.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class StoredLog:
    def __init__(self, store: Store, ruleset: Ruleset[Any], campaign: str, throttle: Callable[[], None]) -> None:
        self._store = store
        self._ruleset = ruleset
        self._campaign = campaign
        self._throttle = throttle

    def texts(self, after: int, upto: int) -> Iterator[tuple[int, str]]:
        for row in self._store.texts(self._campaign, after, upto):
            if row[0] - after > SNAPSHOT_EVERY and row[0] % _PAUSE_EVERY == 0:
                self._throttle()
            yield row

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        for version, text in self.texts(after, upto):
            after += 1
            if version != after:
                raise self.gap(f"Version {after}")
            yield self.read(version, text)
        if after < upto:
            raise self.gap(f"Version {after + 1}")

    def gap(self, what: str) -> Exception:
        if self._store.heads([self._campaign]) == [0]:
            return UnknownCampaign()
        return UnreadableLog(f"{what} is missing from the log.")

    def read(self, version: int, text: str) -> AnyEntry:
        try:
            return vocabulary_of(self._ruleset).read_entry(text)
        except UnreadableEntry as error:
            # Any other cause can quote the entry, secrets and all.
            cause = str(error) if error.unknown_type else "it is damaged, or from a newer release"
            raise UnreadableLog(f"Version {version} cannot be read: {cause}.") from None

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        while rows := self._store.database.read(_NEWEST, id=self._campaign, stamp=stamp(), upto=upto):
            if state := self._unpack(*rows[0]):
                return state
            upto = rows[0].version - 1
        return None

    def snapshots(self) -> Iterator[tuple[int, Campaign[Any] | None]]:
        """Every snapshot that this release would use, or None for one that is corrupt."""
        after = 0
        while rows := self._store.database.read(_NEXT, id=self._campaign, stamp=stamp(), after=after):
            for after, packed in rows:
                yield after, self._unpack(after, packed)

    def _unpack(self, version: int, packed: bytes) -> Campaign[Any] | None:
        state = packing.unpack(self._ruleset, packed)
        return state if state and state.version == version else None

    def state_at(self, version: int, start: Campaign[Any] | None = None) -> Campaign[Any]:
        """On the way it leaves the snapshots that are missing, as all are after an upgrade."""
        if start is None or version - start.version > SNAPSHOT_EVERY:
            start = self.checkpoint(version) or first_state(self._ruleset, next(self.entries(0, 1)))
            for stop in range(
                start.version - start.version % SNAPSHOT_EVERY + SNAPSHOT_EVERY, version + 1, SNAPSHOT_EVERY
            ):
                start = state_at(self._ruleset, self, stop, start)
                self.keep_snapshot(start)
                self._throttle()
        return state_at(self._ruleset, self, version, start)

    def keep_snapshot(self, state: Campaign[Any]) -> None:
        row = {"id": self._campaign, "at": state.version, "by": stamp(), "packed": packing.pack(state)}
        with suppress(StoreError):  # It is only a cache, and the failure is logged.
            self._store.database.write(_keeping(self._store.insert), row)
