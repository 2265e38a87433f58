"""Migration to format 6: renames a table and a column, and gives device tests their own preset.

`admissions` holds the devices that wait for a host to let them in. `calls.warm_up` marks the counts
called in a workshop's practice round. A device test is a room that checks a tablet's connection.
"""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.rename_table("door", "admissions")
    op.alter_column("calls", "practice", new_column_name="warm_up")
    # A device test used to be stored as a casual game with simulated players, which no other room
    # could be.
    op.execute(
        "UPDATE rooms SET preset = 'device-test', rehearsal = FALSE "
        "WHERE preset = 'casual' AND rehearsal"
    )
