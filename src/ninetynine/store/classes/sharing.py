"""A class that its host has shared with others, or handed over."""

from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.store.database import schema
from ninetynine.store.hosts.keys import withdraw

_classes, _shares, _rooms = schema.classes.c, schema.shares.c, schema.rooms.c


def hosts_of_class(c: Connection, class_id: int) -> list[int]:
    """Its own host first, then those with whom it is shared."""
    own = c.scalars(select(_classes.host).where(_classes.id == class_id))
    shared = select(_shares.host).where(_shares.class_id == class_id).order_by(_shares.host)
    return [*own, *c.scalars(shared)]


def share(c: Connection, class_id: int, host: int) -> None:
    if host not in hosts_of_class(c, class_id):
        c.execute(insert(schema.shares).values(class_id=class_id, host=host))


def stop_sharing(c: Connection, class_id: int, host: int) -> None:
    """Their lessons stay with the class. Any link to one may be theirs, so all are withdrawn."""
    owner, *others = hosts_of_class(c, class_id)
    if host not in others:
        return
    c.execute(delete(schema.shares).where(_shares.class_id == class_id, _shares.host == host))
    of_class = _rooms.class_id == class_id
    c.execute(update(schema.rooms).where(of_class, _rooms.host == host).values(host=owner))
    for room in c.scalars(select(_rooms.id).where(of_class, _rooms.preset != "practice")).all():
        withdraw(c, room, "co-host")
        withdraw(c, room, "projector")


def hand_over(c: Connection, class_id: int, host: int) -> None:
    """Whoever had it has it no more. Anyone else with whom it was shared goes on."""
    former = hosts_of_class(c, class_id)[0]
    if former == host:
        return
    c.execute(update(schema.classes).where(_classes.id == class_id).values(host=host))
    c.execute(delete(schema.shares).where(_shares.class_id == class_id, _shares.host == host))
    share(c, class_id, former)
    stop_sharing(c, class_id, former)


def leave_shared_classes(c: Connection, host: int) -> None:
    """For a host who is about to be erased: no class that another teaches loses anything."""
    for class_id in c.scalars(select(_shares.class_id).where(_shares.host == host)).all():
        stop_sharing(c, class_id, host)
    for class_id in c.scalars(select(_classes.id).where(_classes.host == host)).all():
        if others := hosts_of_class(c, class_id)[1:]:
            hand_over(c, class_id, others[0])
