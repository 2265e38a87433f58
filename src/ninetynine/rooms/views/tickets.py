"""The teacher's view of a lesson's tickets: which devices have one, and which have handed in."""

from msgspec import Struct

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.ticket_plan import Planned, planned_tickets
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.tickets import Run
from ninetynine.rooms.ticket_jobs import AT_A_TABLE, title_of


class TicketRow(Struct, gc=False):
    title: str
    table: int | None
    sums: int | None
    """How many sums have been handed in, second tries included. None while results are awaited."""
    rounds: int


def ticket_rows(room: Room, directory: Directory) -> list[TicketRow] | None:
    """A row for each ticket of now, and for any other table of these groups that has handed in."""
    if not room.tickets.are_used:
        return None
    earlier = [Planned(it.job, it.number, []) for it in _runs(room) if it.job in AT_A_TABLE]
    titled = {title_of(it.job, it.number): it for it in earlier + planned_tickets(room, directory)}
    in_order = sorted(titled.values(), key=lambda it: (it.job not in AT_A_TABLE, it.number))
    return [_row(room, it) for it in in_order]


def _runs(room: Room) -> list[Run]:
    """The runs that tick a ticket off: those with sums, and no table's from before a regrouping."""
    runs = (it for it in room.tickets.runs.values() if it.calls)
    return [it for it in runs if it.job not in AT_A_TABLE or it.seating == room.play.seatings]


def _row(room: Room, planned: Planned) -> TicketRow:
    job, number, children = planned
    title = title_of(job, number)
    runs = [it for it in _runs(room) if title_of(it.job, it.number) == title]
    work = (it.lesson.quick for it in children if job == "levels")
    is_to_repeat = any(it.set_aside and not it.answers for it in work)
    is_in = not children or (bool(runs) and not is_to_repeat)
    return TicketRow(
        title=title,
        table=number if job in AT_A_TABLE else None,
        sums=sum(len(it.calls) for it in runs) if is_in else None,
        rounds=sum(row.finished for it in runs for row in it.rows.values()),
    )


def has_handed_in(room: Room, table: int) -> bool:
    return any(it.job in AT_A_TABLE and it.number == table for it in _runs(room))
