"""Puts into words what restoring a backup would do, for the web page and the command alike."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import NamedTuple

from ninetynine.printouts.dates import day, time_of_day
from ninetynine.rooms.settings import PRESET_TITLES
from ninetynine.store.backups.comparing import (
    ChangedRow,
    HostsClass,
    RestorePreview,
    RoomSummary,
    Surplus,
)
from ninetynine.store.hosts.zones import zone_named

_MOST_ROOMS = 8
_AGES = (("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000))
_COLUMNS = {
    "school_id": "school id",
    "comment": "comment for parents",
    "level": "level",
    "supports": "supports",
    "remains": "merge with another pupil",
    "may_practise": "practice on or off",
    "put_away": "put away or in use",
    "left": "on the list or not",
}


class RestoreReview(NamedTuple):
    """The text that the owner reads before she confirms a restore."""

    age: str
    caution: str
    """A warning if the file may lack its last changes, and otherwise empty."""
    lists: dict[str, list[str]]
    """The lines under each heading. A heading with no lines is left out."""
    rest: list[str]
    """The closing sentences, about links and settings."""


def describe_restore(preview: RestorePreview, now: int, zone: tzinfo | None) -> RestoreReview:
    lost, gained = preview.lost, preview.gained
    stopping = [f"The {_room(it)} stops." for it in lost.rooms if it.is_running] + [
        f"The {_room(it)} goes back to where it was in the file."
        for it in lost.longer_rooms
        if it.is_running
    ]
    shortened = [it for it in lost.longer_rooms if it.preset != "practice"]
    lists = {
        "Going on now": stopping,
        "Will be lost": _things(lost) + _rooms("The later part of the", shortened),
        "Will come back" if preview.is_from_here else "Will be added": _things(gained)
        + ([f"Names erased from rooms: {', '.join(gained.names)}"] if gained.names else []),
        "Will be changed": _changes(preview.changes),
        "Will need a new host link": preview.hosts_with_no_link,
    }
    return RestoreReview(
        age=_age(preview, now, zone),
        caution=(
            "This is not a backup, but a copy of a data folder’s file without its -wal file. If "
            "it was copied while the server ran, or after a crash, its last changes are missing."
            if preview.may_lack_changes
            else ""
        ),
        lists={heading: lines for heading, lines in lists.items() if lines},
        rest=_rest(preview),
    )


def _age(preview: RestorePreview, now: int, zone: tzinfo | None) -> str:
    if preview.changed is None:
        return "Nothing in this file has a date."
    ago = now - preview.changed
    age = next((f", {_count(ago // ms, unit)} ago" for unit, ms in _AGES if ago >= ms), "")
    when = f"{day(preview.changed, zone)} at {time_of_day(preview.changed, zone)}"
    return f"The newest data in this file is from {when}{age}."


def _rest(preview: RestorePreview) -> list[str]:
    if preview.is_from_here:
        return [
            "Links, cards, devices and shares that have been withdrawn stay so. Rooms that have "
            "ended stay ended, leavers stay off their lists, and practice that is off stays off.",
            "Other settings become what they are in the file. A class or a pupil that comes back "
            "has the same link or card as before.",
        ]
    return [
        "The file was made by another installation. The links and cards that worked then will "
        "work here, so replace any that have been withdrawn since."
    ]


def _things(surplus: Surplus) -> list[str]:
    hosted = [it for it in surplus.rooms if it.preset != "practice"]
    return [
        *(f"The host {name}" for name in surplus.hosts),
        *(f"The class {_class(it)}, with {_count(size, 'pupil')}" for it, size in surplus.classes),
        *_by_class(surplus.pupils),
        *_rooms("The", hosted),
        *(["Practice that pupils did alone"] if len(hosted) < len(surplus.rooms) else []),
        *([f"House rules and run sheets: {', '.join(surplus.saved)}"] if surplus.saved else []),
    ]


def _changes(changes: list[ChangedRow]) -> list[str]:
    return [
        *(f"The class {_class(it.klass)}: {_what(it)}" for it in changes if it.pupil is None),
        *_by_class((it.klass, f"{it.pupil} ({_what(it)})") for it in changes if it.pupil),
    ]


def _what(change: ChangedRow) -> str:
    words = _COLUMNS | {"name": f"renamed {change.new_name}"}
    return ", ".join(words[it] for it in change.columns)


def _by_class(pupils: Iterable[tuple[HostsClass, str]]) -> list[str]:
    found: dict[HostsClass, list[str]] = {}
    for klass, pupil in pupils:
        found.setdefault(klass, []).append(pupil)
    return [f"In {_class(klass)}: {', '.join(found[klass])}" for klass in sorted(found)]


def _class(klass: HostsClass) -> str:
    return f"{klass.name} ({klass.host})"


def _rooms(start: str, rooms: list[RoomSummary]) -> list[str]:
    lines = [f"{start} {_room(it)}" for it in rooms[:_MOST_ROOMS]]
    if earlier := rooms[_MOST_ROOMS:]:
        since = day(earlier[-1].played, zone_named(earlier[-1].zone))
        lines.append(f"{start} {_count(len(earlier), 'room')} before those, back to {since}")
    return lines


def _room(room: RoomSummary) -> str:
    kind, zone = PRESET_TITLES[room.preset].lower(), zone_named(room.zone)
    klass = f" of {room.class_name}" if room.class_name else ""
    when = f"{day(room.played, zone)}, {time_of_day(room.played, zone)}"
    return f"{kind}{klass} ({room.host}, {when})"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
