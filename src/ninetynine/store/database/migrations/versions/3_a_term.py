"""Migration to format 3: levels, supports, creatures, a class's settings, and shared classes.

`upgrading.py` then fills these in for each class from its stored lessons.
"""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    for column in (
        sa.Column("level", sa.Text(), nullable=False, server_default="classroom"),
        sa.Column("may_practise", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("goals", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("settings", sa.Text()),
        sa.Column("rules", sa.Text()),
    ):
        op.add_column("classes", column)
    op.add_column("pupils", sa.Column("creature", sa.Text()))
    op.add_column("pupils", sa.Column("level", sa.Text()))
    op.add_column("pupils", sa.Column("supports", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("people", sa.Column("creature", sa.Text()))
    op.create_table(
        "shares",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("host", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["host"], ["hosts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "host"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_shares_host", "shares", ["host"])
    op.create_table(
        "moves",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("pupil", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("was", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("after_room", sa.Integer()),
        sa.Column("with_class", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["pupil"], ["pupils.id"], ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_moves_pupil", "moves", ["pupil"])
