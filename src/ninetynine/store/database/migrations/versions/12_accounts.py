"""Migration to format 12: keeps hosts' school accounts, and the people who wait to be let in."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column(
            "host", sa.Integer(), sa.ForeignKey("hosts.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("identity", sa.Text(), nullable=False, unique=True),
        sa.Column("email", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "applicants",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("identity", sa.Text(), nullable=False, unique=True),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sqlite_autoincrement=True,
    )
