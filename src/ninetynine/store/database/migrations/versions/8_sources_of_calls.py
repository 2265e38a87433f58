"""Migration to format 8: says where each call was made, and whether fingers were seen.

A call is a child's answer to a sum. Every earlier one was typed on a screen.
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
