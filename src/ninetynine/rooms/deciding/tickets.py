"""Decides which tables and stations have a ticket, in a lesson whose devices have no network."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import abandon
from ninetynine.rooms.deciding.decision import Decision, RefusalError


def share_out(decision: Decision) -> None:
    """Give the plan's devices to the first tables, after a change of groups or of equipment."""
    room = decision.room
    if room.tickets.are_used:
        plan = room.plan
        tables = sorted(room.tables)[: plan.table_devices if plan else 0]
        _set(decision, tuple(tables), plan.stations if plan else 0)


def set_ticket(decision: Decision, command: cmd.SetTicket) -> None:
    room, number = decision.room, decision.table(command.table).number
    if not (room.tickets.are_used and room.way.table_device):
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
