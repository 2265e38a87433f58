"""A room as `shared/room_list.html` shows it."""

from typing import NamedTuple

from ninetynine.store.rooms.rooms import RoomRecord


class ListedRoom(NamedTuple):
    room: RoomRecord
    class_name: str | None = None
    people: int | None = None
