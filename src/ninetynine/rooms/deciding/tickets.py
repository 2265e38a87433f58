"""Decides which tables and stations have a ticket, and when the minutes of a ticket's run begin."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import abandon
from ninetynine.rooms.deciding.decision import Decision, RefusalError

_FIRST_ACTIONS = cmd.SitInOrder | cmd.SetAtStation | cmd.Call | cmd.CallOpening | cmd.CantPlay
"""A table of one or two with no deck is not asked where it sits, and so begins with a turn."""


def start_the_minutes(decision: Decision, command: cmd.RoomCommand) -> None:
    """Start a run's countdown if this command, just decided, is its children's first action."""
    room, minutes = decision.room, decision.room.settings.minutes
    is_waiting = room.play.stage == "playing" and room.play.ends_at is None
    if is_waiting and minutes and not room.settings.alone and isinstance(command, _FIRST_ACTIONS):
        decision.emit(ev.TimeSet(room.at + minutes * 60_000))


def share_out(decision: Decision) -> None:
    """After a change of groups or of equipment, give tickets to a lesson's first tables, as far as
    its devices go, or to all of a workshop's.
    """
    room = decision.room
    if room.way.by_ticket:
        _set(decision, tuple(sorted(room.tables)), 0)
    elif room.tickets.are_used:
        plan = room.plan
        tables = sorted(room.tables)[: plan.table_devices if plan else 0]
        _set(decision, tuple(tables), plan.stations if plan else 0)


def set_ticket(decision: Decision, command: cmd.SetTicket) -> None:
    room, number = decision.room, decision.table(command.table).number
    if not (room.way.by_ticket or (room.tickets.are_used and room.way.table_device)):
        raise RefusalError("invalid", "Type how many devices you have, under Settings.")
    tables = set(room.tickets.tables) - {number} | ({number} if command.has_one else set())
    _set(decision, tuple(sorted(tables)), room.tickets.stations)


def _set(decision: Decision, tables: tuple[int, ...], stations: int) -> None:
    room = decision.room
    for table in room.tables.values():
        if table.way.by_ticket and table.way.real_cards and table.number not in tables:
            # This starts the stopwatch for the rounds that the teacher will now tap.
            abandon(decision, table)
    if (tables, stations) != (room.tickets.tables, room.tickets.stations):
        decision.emit(ev.TicketsShared(tables, stations))
