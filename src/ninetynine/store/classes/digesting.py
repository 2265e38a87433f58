"""Brings a class's digests up to date ahead of the pages that will need them."""

from sqlalchemy import Connection, func, select

from ninetynine.store.classes.earned import EARNINGS, ENDS
from ninetynine.store.classes.histories import REMEMBERED_SUMS
from ninetynine.store.classes.results import RESULTS
from ninetynine.store.classes.seats import Seats
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import last_seq

_rooms, _classes = schema.rooms.c, schema.classes.c


def entries_by_class(c: Connection) -> dict[int, int]:
    """How many entries each class in use has in its logs, which any play or correction changes."""
    in_use = select(_classes.id).where(_classes.put_away.is_(None))
    query = select(_rooms.class_id, func.sum(last_seq())).where(_rooms.class_id.in_(in_use))
    return {row.class_id: row[1] for row in c.execute(query.group_by(_rooms.class_id))}


def refresh_digests(c: Connection, seats: Seats) -> None:
    """Store any digests of these pupils that are missing or out of date."""
    REMEMBERED_SUMS.refresh(c, seats)
    EARNINGS.refresh(c, seats)
    RESULTS.refresh(c, seats.in_own_class)
    ENDS.refresh(c, seats.in_own_class)
