"""The views of tickets: which devices have one and have handed in, and a phone's own step."""

from typing import Literal

from msgspec import Struct

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.ticket_plan import Planned, planned_tickets
from ninetynine.rooms.run_sheet import Step
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.tickets import Run
from ninetynine.rooms.ticket_jobs import AT_A_TABLE, OF_A_TABLE, title_of
from ninetynine.rooms.ticket_steps import carried, mixes_tables, step_after, step_before


class TicketRow(Struct, gc=False):
    title: str
    table: int | None
    sums: int | None
    """How many sums have been handed in, second tries included. None while results are awaited."""
    rounds: int
    is_partial: bool = False
    """True for a workshop's table that had yet to play its last step when it handed in."""


class TicketStepView(Struct, gc=False):
    """Where a table that plays a workshop on a ticket has got to."""

    number: int
    title: str
    """The title of the last step that was announced."""
    is_last: bool
    may_go_back: bool


TicketTrouble = Literal["mixes-tables", "outdated"]
"""A workshop's run sheet cannot run by ticket, or has changed since its tickets were shown."""


def ticket_rows(room: Room, directory: Directory) -> list[TicketRow] | None:
    """A row for each ticket of now, and for any other table of these groups that has handed in."""
    if not (room.tickets.are_used or room.way.by_ticket or room.tickets.runs):
        return None
    earlier = [Planned(it.job, it.number, []) for it in _runs(room) if it.job in OF_A_TABLE]
    titled = {title_of(it.job, it.number): it for it in earlier + planned_tickets(room, directory)}
    in_order = sorted(titled.values(), key=lambda it: (it.job not in OF_A_TABLE, it.number))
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
    is_in = (job == "levels" and not children) or (bool(runs) and not is_to_repeat)
    unplayed = (step_after(it.room.workshop.steps, it.room.workshop.step_number) for it in runs)
    return TicketRow(
        title=title,
        table=number if job in OF_A_TABLE else None,
        sums=sum(len(it.calls) for it in runs) if is_in else None,
        rounds=sum(row.finished for it in runs for row in it.rows.values()),
        is_partial=is_in and job == "workshop" and all(unplayed),
    )


def has_handed_in(room: Room, table: int) -> bool:
    return any(it.job in OF_A_TABLE and it.number == table for it in _runs(room))


def ticket_trouble(room: Room) -> TicketTrouble | None:
    steps, issued = room.workshop.steps, room.tickets.issued_steps
    if not room.way.by_ticket or room.is_debriefing:
        return None
    if mixes_tables(steps):
        return "mixes-tables"
    return None if issued in (None, carried(steps)) else "outdated"


def ticket_step(room: Room, announced: Step) -> TicketStepView:
    steps, now = room.workshop.steps, room.workshop.step_number
    return TicketStepView(
        number=now,
        title=announced.title,
        is_last=step_after(steps, now) is None,
        may_go_back=step_before(steps, now) is not None,
    )
