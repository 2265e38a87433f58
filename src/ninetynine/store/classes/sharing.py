"""Sharing a class between hosts (its teachers), and handing it over from one to another."""

from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.store.database import schema
from ninetynine.store.hosts.keys import withdraw

_classes, _shares, _rooms = schema.classes.c, schema.shares.c, schema.rooms.c


def hosts_of_class(c: Connection, class_id: int) -> list[int]:
    """The class's own host, followed by the hosts with whom it is shared."""
    own = c.scalars(select(_classes.host).where(_classes.id == class_id))
    shared = select(_shares.host).where(_shares.class_id == class_id).order_by(_shares.host)
    return [*own, *c.scalars(shared)]


def share(c: Connection, class_id: int, host: int) -> None:
    if host not in hosts_of_class(c, class_id):
        c.execute(insert(schema.shares).values(class_id=class_id, host=host))


def stop_sharing(c: Connection, class_id: int, host: int) -> None:
    """End a host's share of a class. The lessons that she ran stay with the class.

    Every co-host and projector link to its lessons is withdrawn, since any of them may be hers.
    """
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
    """Make `host` the class's own host. The former one loses it, and other shares go on."""
    former = hosts_of_class(c, class_id)[0]
    if former == host:
        return
    c.execute(update(schema.classes).where(_classes.id == class_id).values(host=host))
    c.execute(delete(schema.shares).where(_shares.class_id == class_id, _shares.host == host))
    share(c, class_id, former)
    stop_sharing(c, class_id, former)


def leave_shared_classes(c: Connection, host: int) -> None:
    """Take a host who is about to be erased out of shared classes, so that they lose nothing."""
    for class_id in c.scalars(select(_shares.class_id).where(_shares.host == host)).all():
        stop_sharing(c, class_id, host)
    for class_id in c.scalars(select(_classes.id).where(_classes.host == host)).all():
        if others := hosts_of_class(c, class_id)[1:]:
            hand_over(c, class_id, others[0])
