"""Migration to format 4: the installation's secret, which signs links, and hosts' time zones."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    installation = op.create_table(
        "installation",
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("secret"),
        sqlite_with_rowid=False,
    )
    op.bulk_insert(installation, [{"secret": secrets.token_hex(32)}])
    op.add_column("hosts", sa.Column("zone", sa.Text()))
