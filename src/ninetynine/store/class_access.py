"""The ways into a class: its link, its pupils' cards, and the devices that it knows."""

from collections.abc import Collection, Iterable

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.rooms.people.directory import Assignment
from ninetynine.store import schema
from ninetynine.store.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.keys import hashed, new_key
from ninetynine.store.merges import with_merged

_known, _classes, _pupils = schema.class_devices.c, schema.classes.c, schema.pupils.c


def knows(c: Connection, class_id: int | None, device: str) -> bool:
    """True if the device has been in one of the class's lessons since its link was replaced."""
    found = select(_known.device).where(_known.class_id == class_id, _known.device == device)
    return c.scalar(found) is not None


def come_to_know(c: Connection, class_id: int, devices: Iterable[str]) -> None:
    """Holds the class's row, so that two servers cannot add one device at once."""
    c.execute(select(_classes.id).where(_classes.id == class_id).with_for_update(key_share=True))
    known = c.scalars(select(_known.device).where(_known.class_id == class_id))
    rows = [{"class_id": class_id, "device": it} for it in set(devices).difference(known)]
    if rows:
        c.execute(insert(schema.class_devices), rows)


def replace_class_link(c: Connection, class_id: int) -> None:
    """The class also forgets every device, since any of them may have come by the old link."""
    _withdraw(c, c.execute(select(_classes.link).where(_classes.id == class_id)).scalar_one())
    c.execute(update(schema.classes).where(_classes.id == class_id).values(link=new_key()))
    c.execute(delete(schema.class_devices).where(_known.class_id == class_id))


def replace_card(c: Connection, pupil: int) -> None:
    """The card of a pupil who was merged into her leads to her too, so it is replaced as well."""
    hers = select(_pupils.id, _pupils.code).where(_pupils.id.in_(with_merged(c, pupil)))
    for number, old in c.execute(hers).all():
        code = unused_code(c, _pupils.code, PERSONAL_DIGITS)
        c.execute(update(schema.pupils).where(_pupils.id == number).values(code=code))
        _withdraw(c, old)
    its_class = select(_pupils.class_id).where(_pupils.id == pupil).scalar_subquery()
    used = _known.device.in_(_devices_in_her_seats(c, pupil))
    c.execute(delete(schema.class_devices).where(_known.class_id == its_class, used))


def _devices_in_her_seats(c: Connection, pupil: int) -> set[str]:
    """Any of them may be known to the class only because it had her lost card."""
    people, held = schema.people.c, schema.assignments.c
    in_her_rooms = (
        select(people.person, held.device, held.held)
        .join(schema.assignments, held.room == people.room)
        .where(people.pupil.in_(with_merged(c, pupil)))
    )
    return {
        device
        for seat, device, its in c.execute(in_her_rooms)
        if any(it.person == seat for it in msgspec.json.decode(its, type=list[Assignment]))
    }


def _withdraw(c: Connection, key: str) -> None:
    c.execute(delete(schema.withdrawn).where(schema.withdrawn.c.hash == hashed(key)))
    c.execute(insert(schema.withdrawn).values(hash=hashed(key)))


def shut_out_of_practice(
    c: Connection, class_id: int, pupil: int | None, except_rooms: Collection[int]
) -> None:
    """No device can go back into the class's earlier practice, or into one pupil's."""
    rooms, people = schema.rooms.c, schema.people.c
    found = select(rooms.id).where(
        rooms.class_id == class_id, rooms.preset == "practice", rooms.id.not_in(except_rooms)
    )
    if pupil is not None:
        hers = select(people.room).where(people.pupil.in_(with_merged(c, pupil)))
        found = found.where(rooms.id.in_(hers))
    c.execute(delete(schema.assignments).where(schema.assignments.c.room.in_(found)))
