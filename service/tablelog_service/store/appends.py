"""Appends many campaigns' entries in one statement. The key (campaign, version) is all the concurrency control."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

import msgspec
from sqlalchemy import (
    ColumnElement,
    Insert,
    Select,
    Text,
    bindparam,
    cast,
    column,
    func,
    literal_column,
    select,
    true,
    tuple_,
)
from sqlalchemy.dialects import postgresql, sqlite

from tablelog_domain.kernel.values import Value
from tablelog_service.store.database import Database
from tablelog_service.store.errors import StoreError
from tablelog_service.store.prepared import Prepared
from tablelog_service.store.schema import campaigns, entries

CHANNEL = "tablelog"
MAX_BATCH = 128
"""The ids of this many campaigns fit in a notification's 8,000 bytes."""
Outcome = Literal["won", "lost", "unknown"]


class Summary(Value, omit_defaults=True):
    """How an entry leaves its campaign. A trigger writes it to `directory`, `labels` and `deliveries`."""

    time: int
    waiting: dict[str, datetime]
    """Since when each seat has been awaited."""
    closed: bool = False
    ended: bool = False
    awaited: list[str] = []
    """The seats that this entry has something new for."""
    just_ended: bool = False
    name: str | None = None
    """As it is stored, if this entry changes it."""
    labels: dict[str, str | None] = {}
    """The external ids that this entry gives to seats, as they are stored, or takes from them."""


class Row(Value):
    campaign: str
    version: int
    body: str
    size: int
    retry_key: str | None = None
    keyring: str | None = None
    """The campaign's credentials, if this entry changes them."""
    previous_hash: str = ""
    """Not stored: the entry before this one must have it."""
    wake_at: int | None = None
    """When to wake the campaign next, if it has a wake-up or had one. See `wakeups`."""
    summary: Summary | None = None
    """None for the past of a fork or an import."""


def _follows_on(row: Mapping[str, ColumnElement[Any]]) -> ColumnElement[bool]:
    """False once the campaign is erased, or if a failover or a restore has lost entries that this node remembers."""
    before = entries.alias("previous")
    previous = select(before.c.body.contains(row["previous_hash"]))
    previous = previous.where(before.c.campaign == row["campaign"], before.c.version == row["version"] - 1)
    visible = select(campaigns.c.visible).where(campaigns.c.id == row["campaign"])
    # Scalar subqueries are always answered from the keys. PostgreSQL may turn an EXISTS into a scan.
    return previous.scalar_subquery() & visible.scalar_subquery()


def _insert(database: Database, to_visible: bool) -> Insert | Select[Any, Any]:
    """The rows travel as one JSON parameter, so that every batch is the same statement and one round trip."""
    stored, given = entries.c.keys(), bindparam("rows", "", Text)
    if database.is_sqlite:
        value = func.json_each(given).table_valued("value").c.value
        row = {name: value.op("->>")(literal_column(f"'{name}'")) for name in Row.__struct_fields__}
        source = select(*(row[name] for name in stored)).where(_follows_on(row) if to_visible else true())
        return sqlite.insert(entries).from_select(stored, source).on_conflict_do_nothing()

    columns = [*(column(each.name, each.type) for each in entries.c), column("previous_hash", Text)]
    rows = func.json_to_recordset(cast(given, postgresql.JSON)).table_valued(*columns).render_derived(with_types=True)
    # Set in the statement, since a pooler keeps no session. Without it any open transaction could stall the batch.
    lock_timeout = func.set_config("lock_timeout", "1s", true()).table_valued("set_config")
    source = select(*(rows.c[name] for name in stored)).join_from(rows, lock_timeout, true()).where(database.durably)
    # In one order on every node, so that two batches cannot deadlock.
    source = source.where(_follows_on(dict(rows.c)) if to_visible else true()).order_by(*rows.c[:2])
    written = postgresql.insert(entries).from_select(stored, source).on_conflict_do_nothing().returning(true()).cte()
    return select(func.count(), func.pg_notify(CHANNEL, bindparam("payload", "", Text))).select_from(written)


class Appends:
    def __init__(self, database: Database, node: str) -> None:
        self._database = database
        self._node = node
        self._insert = Prepared(database, _insert(database, to_visible=True))
        self._fill = _insert(database, to_visible=False)

    def append(self, rows: Sequence[Row]) -> list[Outcome]:
        try:
            return self._attempt(rows)
        except StoreError as error:
            if error.disk_full:
                raise
        # Row by row, so that one campaign cannot fail another. This also finds out whether a cut-off commit landed.
        outcomes: list[Outcome] = ["unknown"] * len(rows)
        for index, row in enumerate(rows):
            try:
                (outcomes[index],) = self._attempt([row])
            except StoreError as error:
                if error.unreachable:
                    break
        return outcomes

    def fill(self, rows: Sequence[Row]) -> None:
        """Write entries of a campaign that is not visible yet."""
        self._database.write_again_if_cut(self._fill, {"rows": _json(rows), "payload": self._node})

    def _attempt(self, rows: Sequence[Row]) -> list[Outcome]:
        payload = " ".join([self._node, *(row.campaign for row in rows)])
        if self._insert.write(rows=_json(rows), payload=payload) == len(rows):
            return ["won"] * len(rows)
        # Each body holds a random salt, so finding ours means that we wrote it, now or in an earlier attempt.
        same_campaign = entries.c.campaign.in_([row.campaign for row in rows])
        same_version = entries.c.version.in_([row.version for row in rows])
        same_key = tuple_(entries.c.campaign, entries.c.version).in_([(row.campaign, row.version) for row in rows])
        found = self._database.read(select(entries.c.body).where(same_campaign, same_version, same_key))
        stored = {body for (body,) in found}
        return ["won" if row.body in stored else "lost" for row in rows]


def _json(rows: Sequence[Row]) -> str:
    return msgspec.json.encode(rows).decode()
