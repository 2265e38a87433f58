"""Migration to format 13: keeps what earlier rooms add up to. Pages fill the table as they open."""

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    of_class = sa.ForeignKey("classes.id", ondelete="CASCADE")
    op.create_table(
        "digests",
        sa.Column("class_id", sa.Integer(), of_class, primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("pupil", sa.Integer(), sa.ForeignKey("pupils.id", ondelete="CASCADE")),
        sa.Column("seats", sa.Integer()),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_index("ix_digests_pupil", "digests", ["pupil"])
