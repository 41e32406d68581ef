"""When each campaign must next be woken. Nothing here reads or rewrites a stored entry, so it is quick at any size."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# A trigger, since SQLite has no other way to write two tables in one statement.
REPLACE_WAKEUP = """
    DELETE FROM wakeups WHERE campaign = NEW.campaign;
    INSERT INTO wakeups (campaign, version, due_at) SELECT NEW.campaign, NEW.version, NEW.wake_at WHERE NEW.wake_at > 0;
"""
TRIGGER = "CREATE TRIGGER entries_set_wakeup AFTER INSERT ON entries FOR EACH ROW WHEN (NEW.wake_at IS NOT NULL)"
TRIGGERS = {
    "sqlite": [f"{TRIGGER} BEGIN {REPLACE_WAKEUP} END"],
    "postgresql": [
        f"""CREATE FUNCTION set_wakeup() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
            BEGIN {REPLACE_WAKEUP} RETURN NULL; END $$""",
        f"{TRIGGER} EXECUTE FUNCTION set_wakeup()",
    ],
}


def upgrade() -> None:
    op.create_table(
        "wakeups",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_index("wakeups_by_due_at", "wakeups", ["due_at"])
    op.add_column("entries", sa.Column("wake_at", sa.BigInteger))
    for statement in TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
