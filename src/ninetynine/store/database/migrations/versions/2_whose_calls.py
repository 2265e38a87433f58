"""Migration to format 2: each call's seat and rules, merged people and pupils, votes and guesses.

`upgrading.py` then fills the new columns from the rooms' logs.
"""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade() -> None:
    op.create_table(
        "merges",
        sa.Column("pupil", sa.Integer(), nullable=False),
        sa.Column("remains", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["pupil"], ["pupils.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["remains"], ["pupils.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pupil"),
        sqlite_with_rowid=False,
    )
    op.add_column("people", _flag("waiting"))
    op.add_column("people", sa.Column("same_as", sa.Integer()))
    op.add_column("people", _flag("host"))
    for name in ("seat", "move", "step"):
        op.add_column("calls", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("calls", sa.Column("rules", sa.Text(), nullable=False, server_default=""))
    op.add_column("calls", sa.Column("old_rules", sa.Text()))
    op.add_column("calls", _flag("changed"))
    op.add_column("calls", sa.Column("taught", sa.Text()))
    op.create_table(
        "votes",
        sa.Column("room", sa.Integer(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("voter", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["room"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room", "answer", "voter"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "guesses",
        sa.Column("room", sa.Integer(), nullable=False),
        sa.Column("slide", sa.Text(), nullable=False),
        sa.Column("guesser", sa.Text(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["room"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room", "slide", "guesser"),
        sqlite_with_rowid=False,
    )
