"""Finds a time zone by the name that is stored for a host or a room."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_zone_names = cache(available_timezones)


def zone_named(name: str | None) -> ZoneInfo | None:
    """The time zone of this name, or None.

    `ZoneInfo` takes a name for a path, so it is checked first.
    """
    return ZoneInfo(name) if name and name in _zone_names() else None
