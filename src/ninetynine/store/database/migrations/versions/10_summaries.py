"""Migration to format 10: keeps a facilitator's comments on a workshop's summary for the client."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.create_table(
        "summaries",
        sa.Column(
            "room", sa.Integer(), sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("comment", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
