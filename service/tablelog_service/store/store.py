"""The queries on campaigns and their entries, but for the append.

A campaign is hidden while it is being written or erased, and `sweep` removes what a crash leaves hidden.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from sqlalchemy import Select, Text, bindparam, cast, delete, false, func, literal, select, update
from sqlalchemy.dialects import postgresql, sqlite

from tablelog_domain.kernel.values import Value
from tablelog_service.problems import Unavailable
from tablelog_service.store.columns import as_json
from tablelog_service.store.database import Database
from tablelog_service.store.prepared import Prepared
from tablelog_service.store.schema import campaigns, entries, snapshots

CHUNK_ENTRIES = 500
CHUNK_BYTES = 4 * 2**20
"""A read stops here, so that a log of long narrations takes no more memory than one of short moves."""
ABANDONED_AFTER = timedelta(minutes=2)
"""Until a campaign is published, its `created_at` is when its node last renewed the reservation."""
_ERASING = ""
"""The `created_at` of a campaign that is being erased. It sorts before every date."""

_of_campaign = entries.c.campaign == bindparam("id")
_in_range = _of_campaign & entries.c.version.between(bindparam("first"), bindparam("last"))


def _size_at(end: str) -> Any:
    near = entries.alias()
    size = select(near.c.size).where(near.c.campaign == bindparam("id"), near.c.version == bindparam(end))
    return func.coalesce(size.scalar_subquery(), entries.c.size)


_texts = select(entries.c.version, entries.c.body).order_by(entries.c.version)
_FORWARD = _texts.where(_in_range, entries.c.size <= _size_at("first") + CHUNK_BYTES)
_BACKWARD = _texts.where(_in_range, entries.c.size >= _size_at("last") - CHUNK_BYTES)
_RETRIED = select(entries.c.body).where(_of_campaign, entries.c.retry_key == bindparam("key"))

_keyed = entries.alias()
_keyring = select(_keyed.c.keyring).where(_keyed.c.campaign == campaigns.c.id, _keyed.c.keyring.is_not(None))
_STORED_HEAD = (
    select(campaigns.c.system, entries.c.version, entries.c.size)
    .add_columns(_keyring.order_by(_keyed.c.version.desc()).limit(1).scalar_subquery())
    .join_from(campaigns, entries)
    .where(campaigns.c.id == bindparam("id"), campaigns.c.visible)
    .order_by(entries.c.version.desc())
    .limit(1)
)


def _heads(is_sqlite: bool) -> Select[Any, Any]:
    """The ids travel as one JSON parameter, so that every batch is the same statement."""
    given = bindparam("ids", "", Text)
    ids = func.json_each(given) if is_sqlite else func.json_array_elements_text(cast(given, postgresql.JSON))
    asked = ids.table_valued("value").c.value
    last = select(entries.c.body).where(entries.c.campaign == campaigns.c.id).order_by(entries.c.version.desc())
    visible = select(last.limit(1).scalar_subquery()).where(campaigns.c.id == asked, campaigns.c.visible)
    return select(asked, visible.scalar_subquery())


class StoredHead(Value):
    """Where a campaign's log ends."""

    system: str
    version: int
    size: int
    credentials: str


class _Hashed(msgspec.Struct):
    hash: str


def hash_of(text: str) -> str:
    """The hash that a stored entry claims. Empty if the entry is damaged."""
    try:
        return msgspec.json.decode(text, type=_Hashed).hash
    except (ValueError, RecursionError):
        return ""


def _timestamp(ago: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) - ago).strftime("%Y-%m-%dT%H:%M:%SZ")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.insert = sqlite.insert if database.is_sqlite else postgresql.insert
        self._heads = Prepared(database, _heads(database.is_sqlite))
        self._write = database.write_again_if_cut
        self._reserved: set[str] = set()

    def stored_head(self, campaign: str) -> StoredHead | None:
        return next((StoredHead(*row) for row in self.database.read(_STORED_HEAD, id=campaign)), None)

    def heads(self, ids: Sequence[str]) -> list[str | None]:
        """The hash of each campaign's newest entry, or None if it is gone.

        A version would not do: after a failover or a restore, the same one can name another entry.
        """
        found = dict(self._heads.read(ids=msgspec.json.encode(set(ids)).decode()))
        return [found[campaign] and hash_of(found[campaign]) for campaign in ids]

    def page(self, campaign: str, first: int, last: int, backward: bool = False) -> Sequence[tuple[int, str]]:
        """Versions and their texts, oldest first. If they are too large, those at the far end are left out."""
        return self.database.read(_BACKWARD if backward else _FORWARD, id=campaign, first=first, last=last)

    def retried(self, campaign: str, retry_key: str) -> str | None:
        return next((body for (body,) in self.database.read(_RETRIED, id=campaign, key=retry_key)), None)

    def size_at(self, campaign: str, version: int) -> int:
        rows = self.database.read(select(entries.c.size).where(_in_range), id=campaign, first=version, last=version)
        return int(rows[0].size) if rows else 0

    def copy(self, source: str, target: str, first: int, last: int) -> int:
        """Copy some entries and their snapshots, without keyrings or retry keys. Gives the number of entries."""
        copied = 0
        for table, columns in ((snapshots, ("version", "stamp", "state")), (entries, ("version", "body", "size"))):
            rows = select(literal(target), *table.c[columns])
            rows = rows.where(table.c.campaign == source, table.c.version.between(first, last))
            insert = self.insert(table).from_select(("campaign", *columns), rows).on_conflict_do_nothing()
            copied = self.database.write(insert.execution_options(preserve_rowcount=True))
        return copied

    def reserve(self, campaign: str, system: str) -> None:
        """Start a campaign that nobody can see until `publish`."""
        self._reserved.add(campaign)
        row = {"id": campaign, "system": system, "name": "", "created_at": _timestamp(), "visible": False}
        self._write(self.insert(campaigns).values(row).on_conflict_do_nothing())

    def renew(self) -> None:
        if held := list(self._reserved):
            reserved = campaigns.c.id.in_(held), ~campaigns.c.visible, campaigns.c.created_at != _ERASING
            self._write(update(campaigns).where(*reserved).values(created_at=_timestamp()))

    def publish(self, campaign: str, name: str, metadata: object = None) -> None:
        self._reserved.discard(campaign)
        reserved = campaigns.c.id == campaign, campaigns.c.created_at != _ERASING, self.database.durably
        shown = (
            update(campaigns)
            .where(*reserved)
            .values(visible=True, name=as_json(name), metadata=as_json(metadata or {}))
        )
        if not self._write(shown):
            raise Unavailable("The database was out of reach for too long. Nothing was kept: send the request again.")

    def erase(self, campaign: str) -> None:
        """Hide it at once, then delete it in pieces, so that other campaigns' writes get in between."""
        self._reserved.discard(campaign)
        this = campaigns.c.id == campaign
        self._write(update(campaigns).where(this, self.database.durably).values(visible=False, created_at=_ERASING))
        ((last,),) = self.database.read(select(func.max(entries.c.version)).where(entries.c.campaign == campaign))
        for first in range(CHUNK_ENTRIES, last or 0, CHUNK_ENTRIES):
            for table in (entries, snapshots):
                span = table.c.version.between(first, first + CHUNK_ENTRIES)
                self._write(delete(table).where(table.c.campaign == campaign, span))
        self._write(delete(campaigns).where(this))
        self.database.scrub(just_deleted=True)

    def sweep(self) -> None:
        """Finish the erasures, and drop the imports and forks, that were left half done."""
        abandoned = ~campaigns.c.visible, campaigns.c.created_at < _timestamp(ABANDONED_AFTER)
        for (campaign,) in self.database.read(select(campaigns.c.id).where(*abandoned)):
            # Its node may have renewed or published it since that read.
            if self._write(update(campaigns).where(campaigns.c.id == campaign, *abandoned).values(created_at=_ERASING)):
                self.erase(campaign)
        self.database.scrub()

    def probe(self) -> None:
        """Fails unless the database takes writes, and its disk has room for them."""
        self._write(update(campaigns).where(false()).values(visible=campaigns.c.visible))
        self.database.require_free_space()
