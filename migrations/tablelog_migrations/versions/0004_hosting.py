"""The directory of campaigns, the host's labels, and webhooks. No stored entry is read: nodes fill the directory."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# Triggers, since SQLite has no other way to write several tables in one statement. Each reads the JSON in the new
# entry's `summary`. The two databases differ only in how they take JSON apart.
UPDATE_DIRECTORY = """
    INSERT INTO directory (campaign, version, updated_at, closed, ended, waiting)
    VALUES (NEW.campaign, NEW.version, CAST({summary} ->> 'time' AS BIGINT),
            {summary} ->> 'closed' IS NOT NULL, {summary} ->> 'ended' IS NOT NULL, {summary} ->> 'waiting')
    ON CONFLICT (campaign) DO UPDATE SET version = excluded.version, updated_at = excluded.updated_at,
        closed = excluded.closed, ended = excluded.ended, waiting = excluded.waiting;
"""
RENAME = "UPDATE campaigns SET name = {summary} ->> 'name' WHERE id = NEW.campaign;"
RELABEL = """
    DELETE FROM labels WHERE campaign = NEW.campaign AND seat IN (SELECT key FROM {members}({summary} -> 'labels'));
    INSERT INTO labels (campaign, seat, external_id)
    SELECT NEW.campaign, key, value FROM {members}({summary} -> 'labels') WHERE value IS NOT NULL;
"""
# An `entry.appended` has no version in its id until it is first tried, so until then a newer one takes its place.
QUEUE_DELIVERIES = """
    INSERT INTO deliveries (id, campaign, webhook, type, seat, external_id, version, time, due_at, attempts)
    SELECT campaign || ' ' || webhooks.id || ' ' || news.id, campaign, webhooks.id, type, seat,
        (SELECT external_id FROM labels WHERE campaign = news.campaign AND seat = news.seat),
        version, CAST(summary ->> 'time' AS BIGINT), CAST(summary ->> 'time' AS BIGINT), 0
    FROM webhooks JOIN (
        SELECT added.*, 'entry.appended' AS type, NULL AS seat, 'appended' AS id FROM ({added}) AS added
        UNION ALL SELECT added.*, 'campaign.ended', NULL, 'ended ' || version
            FROM ({added}) AS added WHERE summary ->> 'just_ended' IS NOT NULL
        UNION ALL SELECT added.*, 'seat.awaited', value, 'awaited ' || version || ' ' || value
            FROM ({added}) AS added, {items}(summary -> 'awaited')
    ) AS news ON webhooks.types LIKE '%' || news.type || '%'
    WHERE true
    ON CONFLICT (id) DO UPDATE SET version = excluded.version, time = excluded.time;
"""
HAS_WEBHOOKS = "EXISTS (SELECT 1 FROM webhooks)"
STEPS = {
    "update_directory": ("true", UPDATE_DIRECTORY),
    "rename_campaign": ("{summary} ->> 'name' IS NOT NULL", RENAME),
    "relabel": ("{summary} ->> 'labels' IS NOT NULL", RELABEL),
}
ON_A_SUMMARY = "AFTER INSERT ON entries FOR EACH ROW WHEN (NEW.summary IS NOT NULL"


def _sqlite_triggers() -> list[str]:
    """A trigger has no IF, and several run in no stated order. So `relabel` queues its deliveries itself."""
    steps = STEPS | {
        "relabel": (STEPS["relabel"][0], RELABEL + QUEUE_DELIVERIES),
        "queue_deliveries": (HAS_WEBHOOKS + " AND {summary} ->> 'labels' IS NULL", QUEUE_DELIVERIES),
    }
    triggers = [
        f"CREATE TRIGGER entries_{name} {ON_A_SUMMARY} AND {condition}) BEGIN {statements} END"
        for name, (condition, statements) in steps.items()
    ]
    added = "SELECT NEW.campaign AS campaign, NEW.version AS version, NEW.summary AS summary"
    return [
        each.format(summary="NEW.summary", members="json_each", items="json_each", added=added) for each in triggers
    ]


def _postgresql_triggers() -> list[str]:
    """Deliveries are queued once for a whole batch, after the rows' triggers: starting costs more than a row does."""
    body = "".join(f"IF {condition} THEN {statements} END IF;\n" for condition, statements in STEPS.values())
    body = body.format(summary="summary", members="jsonb_each_text")
    added = "SELECT campaign, version, summary::jsonb FROM batch WHERE summary IS NOT NULL"
    queue = QUEUE_DELIVERIES.format(items="jsonb_array_elements_text", added=added)
    returns = "RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
    return [
        f"""CREATE FUNCTION record_summary() {returns} AS $$
            DECLARE summary jsonb := NEW.summary; BEGIN {body} RETURN NULL; END $$""",
        f"CREATE TRIGGER entries_record_summary {ON_A_SUMMARY}) EXECUTE FUNCTION record_summary()",
        f"""CREATE FUNCTION queue_deliveries() {returns} AS $$
            BEGIN IF {HAS_WEBHOOKS} THEN {queue} END IF; RETURN NULL; END $$""",
        """CREATE TRIGGER entries_queue_deliveries AFTER INSERT ON entries REFERENCING NEW TABLE AS batch
            FOR EACH STATEMENT EXECUTE FUNCTION queue_deliveries()""",
    ]


def _of_a_campaign(primary_key: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.Text, key, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("metadata", sa.Text))
    op.add_column("entries", sa.Column("summary", sa.Text))
    op.create_table(
        "directory",
        _of_a_campaign(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("waiting", sa.Text, nullable=False),
    )
    op.create_table(
        "labels",
        _of_a_campaign(),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("external_id", sa.Text, nullable=False),
    )
    op.create_index("labels_by_external_id", "labels", ["external_id", "campaign"])
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("types", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("failures", sa.BigInteger, nullable=False),
        sa.Column("dropped", sa.BigInteger, nullable=False),
        sa.Column("last_success_at", sa.BigInteger),
        sa.Column("last_failure_at", sa.BigInteger),
        sa.Column("last_error", sa.Text),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Text, primary_key=True),
        _of_a_campaign(primary_key=False),
        sa.Column("webhook", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("external_id", sa.Text),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_index("deliveries_by_due_at", "deliveries", ["webhook", "due_at"])
    for statement in _sqlite_triggers() if op.get_bind().dialect.name == "sqlite" else _postgresql_triggers():
        op.execute(statement)
