"""The ways into a class: its link, its pupils' personal cards, and the devices that it knows.

A device becomes known by taking part in one of the class's lessons, and may then see the class's
names without the teacher letting it in again.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.store.classes.carried import entries_of
from ninetynine.store.classes.merges import with_merged
from ninetynine.store.database import schema
from ninetynine.store.database.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.hosts.keys import hashed, new_key

_known, _classes, _pupils = schema.class_devices.c, schema.classes.c, schema.pupils.c


def is_known_device(c: Connection, class_id: int | None, device: str) -> bool:
    """True if the device has been in one of the class's lessons since its link was replaced."""
    found = select(_known.device).where(_known.class_id == class_id, _known.device == device)
    return c.scalar(found) is not None


def add_known_devices(c: Connection, class_id: int, devices: Iterable[tuple[str, int]]) -> None:
    """Record devices as known to a class, each with the id of the pupil whose seat it has.

    The id is 0 for a device that plays for no pupil, such as a guest's or a whole table's.
    """
    # Holding the class's row stops two servers from adding one device at once.
    c.execute(select(_classes.id).where(_classes.id == class_id).with_for_update(key_share=True))
    for device, pupil in devices:
        row = {"class_id": class_id, "device": device, "pupil": pupil}
        if c.scalar(select(_known.device).filter_by(**row)) is None:
            c.execute(insert(schema.class_devices).values(row))


def forget_devices(c: Connection, class_id: int, devices: Collection[str]) -> None:
    these = _known.class_id == class_id, _known.device.in_(devices)
    c.execute(delete(schema.class_devices).where(*these))


def replace_class_link(c: Connection, class_id: int) -> None:
    """Give a class a new link, and forget its devices, since any may have come by the old link."""
    _withdraw(c, c.execute(select(_classes.link).where(_classes.id == class_id)).scalar_one())
    c.execute(update(schema.classes).where(_classes.id == class_id).values(link=new_key()))
    c.execute(delete(schema.class_devices).where(_known.class_id == class_id))


def replace_card(c: Connection, pupil: int) -> None:
    """Give a pupil a new code.

    Her merged entries and those in other classes get new ones too, since theirs lead to her.
    """
    hers = select(_pupils.id, _pupils.code).where(_pupils.id.in_(entries_of(c, pupil)))
    for number, old in c.execute(hers).all():
        code = unused_code(c, _pupils.code, PERSONAL_DIGITS)
        c.execute(update(schema.pupils).where(_pupils.id == number).values(code=code))
        _withdraw(c, old)
    forget_devices_of(c, pupil)


def exchange_cards(c: Connection, old: int, new: int) -> None:
    """Move the code on a child's card to her new entry, so that it outlasts her old class."""
    rows = c.execute(select(_pupils.id, _pupils.code).where(_pupils.id.in_((old, new))))
    codes = {row.id: row.code for row in rows}
    # No two rows may have one code, even for a moment.
    for entry, code in ((old, new_key()), (new, codes[old]), (old, codes[new])):
        c.execute(update(schema.pupils).where(_pupils.id == entry).values(code=code))


def forget_devices_of(c: Connection, pupil: int) -> None:
    """Forget each device that had a pupil's seat: it may be hers, or have used her lost card."""
    its_class = select(_pupils.class_id).where(_pupils.id == pupil).scalar_subquery()
    hers = select(_known.device).where(
        _known.class_id == its_class, _known.pupil.in_(with_merged(c, pupil))
    )
    used = _known.device.in_(hers.correlate(None))
    c.execute(delete(schema.class_devices).where(_known.class_id == its_class, used))


def _withdraw(c: Connection, key: str) -> None:
    """Record that a link or a code was replaced, so that restoring a backup does not revive it."""
    c.execute(delete(schema.withdrawn).where(schema.withdrawn.c.hash == hashed(key)))
    c.execute(insert(schema.withdrawn).values(hash=hashed(key)))


def shut_out_of_practice(
    c: Connection, class_id: int, pupil: int | None, except_rooms: Collection[int]
) -> None:
    """Stop every device from returning to the class's earlier practice rooms, or to one pupil's.

    A practice room is one pupil's game with bots. A device returns by its row in `assignments`,
    which gives it a seat, so those rows are deleted. Devices keep their seats in `except_rooms`,
    for which the caller passes the rooms that were open just now.
    """
    rooms, people = schema.rooms.c, schema.people.c
    found = select(rooms.id).where(
        rooms.class_id == class_id, rooms.preset == "practice", rooms.id.not_in(except_rooms)
    )
    if pupil is not None:
        hers = select(people.room).where(people.pupil.in_(with_merged(c, pupil)))
        found = found.where(rooms.id.in_(hers))
    c.execute(delete(schema.assignments).where(schema.assignments.c.room.in_(found)))
