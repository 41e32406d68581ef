"""The tables, as the newest migration leaves them. All but `webhooks` are by campaign. There is no global sequence.

A time that is an integer is in microseconds since 1970.
"""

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
    # The host's own, as JSON.
    Column("metadata", Text),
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
    # Likewise never read, and never exported: see `appends.Summary`.
    Column("summary", Text),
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
    Column("due_at", BigInteger, nullable=False),
    Index("wakeups_by_due_at", "due_at"),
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
    Column("expires_at", BigInteger, nullable=False),
    Index("retries_by_campaign", "campaign"),
    Index("retries_by_expires_at", "expires_at"),
)

shares = Table(
    "shares",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("token_hash", Text, nullable=False),
    # What it shows, as JSON.
    Column("terms", Text, nullable=False),
)

# In the tables below a host's text is a JSON string, as a name is.

# Derived from the logs. It has no index but its key, since every entry rewrites its campaign's row.
directory = Table(
    "directory",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    # 0 if the log could not be read.
    Column("version", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("ended", Boolean, nullable=False),
    # A JSON object: since when each seat has been awaited.
    Column("waiting", Text, nullable=False),
)

labels = Table(
    "labels",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("external_id", Text, nullable=False),
    Index("labels_by_external_id", "external_id", "campaign"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    # With spaces between them.
    Column("types", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Attempts that have failed since the last one that did not.
    Column("failures", BigInteger, nullable=False),
    Column("dropped", BigInteger, nullable=False),
    Column("last_success_at", BigInteger),
    Column("last_failure_at", BigInteger),
    Column("last_error", Text),
)

# The notifications that no receiver has acknowledged yet.
deliveries = Table(
    "deliveries",
    metadata,
    # It begins with the campaign's id.
    Column("id", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    # Not a foreign key, or every command would lock the webhook's row.
    Column("webhook", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("seat", Text),
    Column("external_id", Text),
    Column("version", Integer, nullable=False),
    Column("time", BigInteger, nullable=False),
    # When to try it next, or when a node's claim on it lapses.
    Column("due_at", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("deliveries_by_due_at", "webhook", "due_at"),
)
