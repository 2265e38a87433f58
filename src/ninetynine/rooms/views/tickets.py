"""The teacher's view of a lesson's tickets: which devices have one, and which have handed in."""

from msgspec import Struct

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.ticket_plan import planned_tickets
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ticket_jobs import AT_A_TABLE, Job, title_of


class TicketRow(Struct, gc=False):
    title: str
    table: int | None
    sums: int | None
    """How many sums have been handed in, second tries included. None until any results have."""
    rounds: int


def ticket_rows(room: Room, directory: Directory) -> list[TicketRow] | None:
    """A row for each ticket of now, and for any other table that has handed in."""
    if not room.tickets.are_used:
        return None
    planned = [(it.job, it.number) for it in planned_tickets(room, directory)]
    earlier = [(it.job, it.number) for it in room.tickets.runs.values() if it.job in AT_A_TABLE]
    titled = {title_of(*it): it for it in (*earlier, *planned)}
    in_order = sorted(titled.values(), key=lambda it: (it[0] not in AT_A_TABLE, it[1]))
    return [_row(room, job, number) for job, number in in_order]


def _row(room: Room, job: Job, number: int) -> TicketRow:
    title = title_of(job, number)
    runs = [it for it in room.tickets.runs.values() if title_of(it.job, it.number) == title]
    return TicketRow(
        title=title,
        table=number if job in AT_A_TABLE else None,
        sums=sum(len(it.calls) for it in runs) if runs else None,
        rounds=sum(row.finished for it in runs for row in it.rows.values()),
    )


def has_handed_in(room: Room, table: int) -> bool:
    return any(it.job in AT_A_TABLE and it.number == table for it in room.tickets.runs.values())
