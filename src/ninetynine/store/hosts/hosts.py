"""Queries on hosts, the people who run rooms. The first is the owner, who starts the server."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, insert, select, update

from ninetynine.rosters.names import BadNameError, clean_name, is_visible, name_key
from ninetynine.store.classes.sharing import leave_shared_classes
from ninetynine.store.database import schema
from ninetynine.store.erasing.erasing import erase_host
from ninetynine.store.hosts.zones import zone_named
from ninetynine.words.messages import Message

OWNER = schema.OWNER_ID


class Host(NamedTuple):
    id: int
    name: str


_RECORD = [schema.hosts.c[name] for name in Host._fields]


def list_hosts(c: Connection) -> list[Host]:
    return [Host(*row) for row in c.execute(select(*_RECORD).order_by(schema.hosts.c.id))]


def host_by_name(c: Connection, name: str) -> Host | None:
    return next((host for host in list_hosts(c) if name_key(host.name) == name_key(name)), None)


def zone_of(c: Connection, host: int) -> ZoneInfo | None:
    """A host's time zone, or None until one of her browsers has reported it."""
    return zone_named(c.scalar(select(schema.hosts.c.zone).where(schema.hosts.c.id == host)))


def set_zone(c: Connection, host: int, zone: ZoneInfo) -> None:
    """Set a host's time zone, and that of her rooms that have none. Other rooms keep their own."""
    c.execute(update(schema.hosts).where(schema.hosts.c.id == host).values(zone=zone.key))
    unplaced = (schema.rooms.c.host == host) & schema.rooms.c.zone.is_(None)
    c.execute(update(schema.rooms).where(unplaced).values(zone=zone.key))


def add_host(c: Connection, name: str) -> Host:
    """Add a host. Raises BadNameError if the name is empty, too long or taken."""
    if not is_visible(name):
        raise BadNameError("A host needs a name.")
    name = clean_name(name)
    if host_by_name(c, name):
        raise BadNameError(Message("There is already a host named {name}.", name=name))
    return Host._make(c.execute(insert(schema.hosts).values(name=name).returning(*_RECORD)).one())


def remove_host(c: Connection, host: int) -> None:
    """Erase a host with their links, and the classes and rooms that are theirs alone."""
    if host != OWNER:
        leave_shared_classes(c, host)
        erase_host(c, host)
