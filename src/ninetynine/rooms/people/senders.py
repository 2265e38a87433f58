"""Checks that a screen may send a command, by the command's `sent_by`.

A screen is one open page of a room: a `player`'s, the host's `console`, or the one on which a host
can `assist` a player by moving for her. `commands/base.py` describes the values of `sent_by`.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.commands.base import Sender
from ninetynine.rooms.commands.moves import ABOUT_AN_OWN_SUM
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.screens import (
    OF_THE_WHOLE_ROOM,
    Screen,
    ScreenKind,
    host_seat,
    is_shared,
    people_of,
    table_of,
)
from ninetynine.rooms.people.stations import child_at, is_station
from ninetynine.rooms.state.room import Room

_SCREENS: dict[Sender, tuple[ScreenKind, ...]] = {
    "seat": ("player", "assist"),
    "own-seat": ("player",),
    "table": ("player", "console"),
    "table-device": ("player",),
    "station": ("player",),
    "seated-host": ("player", "assist"),
    "console": ("console",),
    "hosts-console": ("console",),
    "presenter": OF_THE_WHOLE_ROOM,
    "clicker": OF_THE_WHOLE_ROOM,
    "server": (),
}


def is_for_screen(command: cmd.Command, screen: Screen) -> bool:
    """The part of `may_send` that needs no room, and so can come before any database query."""
    if command.sent_by == "hosts-console" and not screen.is_hosts:
        return False
    if command.sent_by == "presenter" and screen.only_projects:
        return False
    # A child's level and supports must not cross a network unencrypted.
    if not screen.is_private and (
        isinstance(command, cmd.PlanForLoneChild)
        or (isinstance(command, cmd.Mark) and command.sets_supports)
    ):
        return False
    return screen.kind in _SCREENS[command.sent_by]


def may_send(command: cmd.Command, screen: Screen, room: Room, directory: Directory) -> bool:
    if not is_for_screen(command, screen):
        return False
    match command.sent_by:
        case "seat" | "own-seat":
            if isinstance(command, ABOUT_AN_OWN_SUM) and (
                child := child_at(room, directory, screen)
            ):
                return command.person == child.id
            return isinstance(command, cmd.ForSeat) and command.person in people_of(room, screen)
        case "table":
            table = table_of(room, screen) if is_shared(room, screen) else None
            is_its = isinstance(command, cmd.ForTable) and table and table.number == command.table
            return screen.kind == "console" or bool(is_its)
        case "table-device":
            assignments = directory.assignments_of(screen.device)
            for_a_table = any(assignment.person is None for assignment in assignments)
            return for_a_table and screen.person is None and is_shared(room, screen)
        case "station":
            return is_station(room, directory, screen)
        case "seated-host":
            seat = host_seat(room, directory, screen.device)
            return seat is not None and seat == screen.person
        case "console" | "hosts-console" | "presenter" | "clicker":
            return True
        case "server":
            return False
