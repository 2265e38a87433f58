"""Finds the lesson that a class is having now, to which its link and its pupils' cards lead.

A room falls `asleep` when nobody has used it for `IDLE_LIMIT_MS`, and then no longer counts.
"""

from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.store.rooms.rooms import RoomRecord, open_room_of_class
from ninetynine.web.visit import Visit


async def lesson_on(visit: Visit, class_id: int) -> RoomRecord | None:
    """The class's running lesson, or None if it has none that a child could join.

    A page that was left open keeps a log growing, so the room is also asked whether it is in use.
    """
    # The site has one device, and a child who waited on it would have no host to let her play.
    if visit.services.config.one_device:
        return None
    room = await visit.db.read(open_room_of_class, class_id, visit.now() - IDLE_LIMIT_MS)
    if room is None or await visit.services.rooms.get(room.id).run(lambda it: it.asleep):
        return None
    return room
