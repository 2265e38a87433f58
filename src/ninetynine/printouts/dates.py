"""Formats days and times in a host's or a room's time zone.

`wall` is a time in milliseconds since the Unix epoch. A zone of None is the server's.
"""

from datetime import date, datetime, timedelta, tzinfo
from typing import TYPE_CHECKING

from ninetynine.store.hosts.zones import zone_named

if TYPE_CHECKING:
    # The store is slow to import, and the `print` command needs none of it.
    from ninetynine.store.rooms.rooms import RoomRecord


def moment(wall: int, zone: tzinfo | None) -> datetime:
    return datetime.fromtimestamp(wall / 1000, zone)


def date_at(wall: int, zone: tzinfo | None) -> date:
    return moment(wall, zone).date()


def end_of_day(wall: int, zone: tzinfo | None) -> int:
    """The next midnight."""
    tomorrow = date_at(wall, zone) + timedelta(days=1)
    return round(datetime.combine(tomorrow, datetime.min.time(), zone).timestamp() * 1000)


def day(wall: int, zone: tzinfo | None) -> str:
    when = date_at(wall, zone)
    return f"{day_and_month(when)} {when.year}"


def day_and_month(when: date) -> str:
    return f"{when.day} {when:%b}"


def time_of_day(wall: int, zone: tzinfo | None) -> str:
    return f"{moment(wall, zone):%H:%M}"


def zone_played(room: "RoomRecord") -> tzinfo | None:
    """The zone in which a room was played. Its dates are shown in that zone, whoever reads them."""
    return zone_named(room.zone)


def date_played(room: "RoomRecord") -> date:
    return date_at(room.played, zone_played(room))


def day_played(room: "RoomRecord") -> str:
    return day(room.played, zone_played(room))


def time_played(room: "RoomRecord") -> str:
    return time_of_day(room.played, zone_played(room))
