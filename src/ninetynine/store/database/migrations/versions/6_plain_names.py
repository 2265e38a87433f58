"""Migration to format 6: renames a table and a column, and gives device tests their own preset."""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.rename_table("door", "admissions")
    op.alter_column("calls", "practice", new_column_name="warm_up")
    # A device test used to be a rehearsal of a casual game, which no page could otherwise open.
    op.execute(
        "UPDATE rooms SET preset = 'device-test', rehearsal = FALSE "
        "WHERE preset = 'casual' AND rehearsal"
    )
