"""Migration to format 11: lets a class be put away, and a pupil leave it or be carried on."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("classes", sa.Column("put_away", sa.BigInteger()))
    op.add_column("pupils", sa.Column("left", sa.BigInteger()))
    entries = (
        sa.Column(
            it, sa.Integer(), sa.ForeignKey("pupils.id", ondelete="CASCADE"), primary_key=True
        )
        for it in ("pupil", "was")
    )
    op.create_table(
        "carried",
        *entries,
        sa.Column("until_room", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_carried_was", "carried", ["was"])
