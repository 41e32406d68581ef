"""What is kept for ten minutes of a request that gave out tokens, so that a retry gets the same ones."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "retries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("retry_key", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_index("retries_by_campaign", "retries", ["campaign"])
    op.create_index("retries_by_expires_at", "retries", ["expires_at"])
