"""Plain names for a table and a column, and a preset of its own for the room that tests devices."""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.rename_table("door", "admissions")
    op.alter_column("calls", "practice", new_column_name="warm_up")
    # That room used to be a rehearsal of a casual game, which no page could otherwise open.
    op.execute(
        "UPDATE rooms SET preset = 'device-test', rehearsal = FALSE "
        "WHERE preset = 'casual' AND rehearsal"
    )
