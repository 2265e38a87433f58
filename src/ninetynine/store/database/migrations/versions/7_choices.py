"""Migration to format 7: lets a creature or a language follow a correction.

`people.choices` records what children chose under a name, and `merges.inherited` names the settings
that one pupil took from another in a merge.
"""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("people", sa.Column("choices", sa.Text()))
    op.add_column("merges", sa.Column("inherited", sa.Text(), nullable=False, server_default=""))
