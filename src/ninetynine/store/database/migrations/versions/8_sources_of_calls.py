"""Migration to format 8: says where each call was made, and whether fingers were seen.

A call is a child's answer to a sum. Every earlier one was typed on a screen. Lessons also get a
count of who came, which for an earlier one is of the children who made a call.
"""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("calls", sa.Column("source", sa.Text(), nullable=False, server_default="screen"))
    op.add_column(
        "calls", sa.Column("fingers", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("rooms", sa.Column("came", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE rooms SET came = (SELECT count(DISTINCT person) FROM calls WHERE room = rooms.id)"
        " WHERE preset = 'lesson'"
    )
