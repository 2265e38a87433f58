"""Migration to format 9: keeps what each pupil is being taught, and a comment for her parents."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.add_column("pupils", sa.Column("comment", sa.Text()))
    op.add_column(
        "rooms",
        sa.Column("only_projected", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "teachings",
        sa.Column(
            "pupil", sa.Integer(), sa.ForeignKey("pupils.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("topic", sa.Text(), primary_key=True),
        sa.Column("focus", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("after_room", sa.Integer(), nullable=False),
        sa.Column("seated_with", sa.Integer()),
        sqlite_with_rowid=False,
    )
