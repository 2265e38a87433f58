"""One line of a host's list of rooms, as the template `shared/room_list.html` shows it."""

from typing import NamedTuple

from ninetynine.store.rooms.rooms import RoomRecord


class ListedRoom(NamedTuple):
    room: RoomRecord
    class_name: str | None = None
    people: int | None = None
    """How many people came."""
