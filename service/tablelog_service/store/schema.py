"""The tables, as the newest migration leaves them. Each is keyed by campaign, and there is no global sequence."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text, text

metadata = MetaData()
_RETRIED = text("retry_key IS NOT NULL")
_KEYED = text("keyring IS NOT NULL")

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("system", Text, nullable=False),
    # As a JSON string, because PostgreSQL's text cannot hold NUL.
    Column("name", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    # False while a fork or an import is being written, and while a campaign is being erased.
    Column("visible", Boolean, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    # The bytes of the log up to and including this entry.
    Column("size", BigInteger, nullable=False),
    # A hash of the seat and its Idempotency-Key.
    Column("retry_key", Text),
    # The seed and the tokens' hashes, on the entries that change them: one row, so one atomic write. Never exported.
    Column("keyring", Text),
    # Never read: a trigger copies it to `wakeups`, so that both are one atomic write. Null leaves that table alone.
    Column("wake_at", BigInteger),
    Index(
        "entries_by_retry_key", "campaign", "retry_key", unique=True, sqlite_where=_RETRIED, postgresql_where=_RETRIED
    ),
    Index("entries_with_keyrings", "campaign", "version", sqlite_where=_KEYED, postgresql_where=_KEYED),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("stamp", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

wakeups = Table(
    "wakeups",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),
    # Milliseconds since 1970.
    Column("due", BigInteger, nullable=False),
    Index("wakeups_by_due", "due"),
)

retries = Table(
    "retries",
    metadata,
    # A hash of the caller's credential, the path and the Idempotency-Key. A retried creation knows no campaign yet.
    Column("id", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("salt", Text, nullable=False),
    # That of the entry which the request wrote, if it got so far.
    Column("retry_key", Text, nullable=False),
    # Seconds since 1970.
    Column("expires", BigInteger, nullable=False),
    Index("retries_by_campaign", "campaign"),
    Index("retries_by_expiry", "expires"),
)
