"""Migration to format 5: who may get in and for how long, notes of erasures, and rooms' dates.

Links and sign-ins can now expire, a class knows its devices, and each room has a time zone.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("keys", sa.Column("expires", sa.BigInteger()))
    op.execute(
        "UPDATE keys SET expires = created + 600000 WHERE kind IN ('phone', 'co-hosts-phone')"
    )
    op.add_column("grants", sa.Column("created", sa.BigInteger()))
    op.add_column("grants", sa.Column("label", sa.Text()))
    op.add_column("grants", sa.Column("expires", sa.BigInteger()))

    # No earlier release changed a link or a card, so an old backup arrives at the same ids.
    for table, lasting in (("classes", "link"), ("pupils", "code")):
        op.add_column(table, sa.Column("uid", sa.Text(), nullable=False, server_default=""))
        op.execute(f"UPDATE {table} SET uid = {lasting}")

    op.create_table(
        "erasures",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    # Earlier releases left the supports of erased people in their rooms' logs.
    op.execute(
        "INSERT INTO erasures (number, kind, mark) "
        "SELECT DISTINCT room, 'log', '' FROM people WHERE name = ''"
    )
    op.create_table(
        "put_aside",
        sa.Column("path", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("path"),
        sqlite_with_rowid=False,
    )

    op.add_column("rooms", sa.Column("zone", sa.Text()))
    op.execute("UPDATE rooms SET zone = (SELECT zone FROM hosts WHERE hosts.id = rooms.host)")
    op.add_column("rooms", sa.Column("dated", sa.BigInteger()))
    op.add_column("rooms", sa.Column("kept_from", sa.BigInteger()))
    op.add_column("rooms", sa.Column("slept_at", sa.Integer()))
    op.add_column("calls", sa.Column("wall", sa.BigInteger()))
    # Earlier releases dated every call by its room, and that date must not move with the room's.
    op.execute("UPDATE calls SET wall = (SELECT created FROM rooms WHERE rooms.id = calls.room)")
    op.create_table(
        "clock",
        sa.Column("one", sa.Boolean(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sa.Column("believed", sa.BigInteger(), nullable=False),
        sa.Column("put_back_to", sa.BigInteger()),
        sa.PrimaryKeyConstraint("one"),
        sqlite_with_rowid=False,
    )

    class_devices = op.create_table(
        "class_devices",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("pupil", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "device", "pupil"),
        sqlite_with_rowid=False,
    )
    known = [dict(zip(class_devices.c.keys(), it, strict=True)) for it in _known_devices()]
    op.bulk_insert(class_devices, known)
    op.create_table(
        "door",
        sa.Column("room", sa.Integer(), nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["room"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room", "device"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "withdrawn",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("hash"),
        sqlite_with_rowid=False,
    )


def _known_devices() -> set[tuple[int, str, int]]:
    """The devices that have had a pupil's seat or a table in a class's lessons."""
    run = op.get_bind().exec_driver_sql
    seats = run("SELECT room, person, pupil FROM people WHERE pupil IS NOT NULL")
    pupils = {(room, person): pupil for room, person, pupil in seats}
    holdings = run(
        "SELECT class_id, room, device, held FROM holdings JOIN rooms ON rooms.id = room "
        "WHERE class_id IS NOT NULL AND preset = 'lesson'"
    )
    return {
        (class_id, device, pupils.get((room, it["person"]), 0))
        for class_id, room, device, held in holdings
        for it in json.loads(held)
        if not it["pending"] and (it["table"] or (room, it["person"]) in pupils)
    }
