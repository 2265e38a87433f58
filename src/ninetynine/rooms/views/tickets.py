"""The views of tickets: which devices have one and have handed in, and a phone's own step."""

from typing import Literal

from msgspec import Struct

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.ticket_plan import Planned, planned_tickets
from ninetynine.rooms.run_sheet import Step
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.tickets import Run
from ninetynine.rooms.ticket_jobs import AT_A_TABLE, OF_A_TABLE, title_of
from ninetynine.rooms.ticket_steps import (
    carried,
    key_of,
    mixes_tables,
    step_after,
    step_before,
    untimed,
)


class TicketRow(Struct, gc=False):
    title: str
    table: int | None
    sums: int | None
    """How many sums have been handed in, second tries included. None while results are awaited."""
    rounds: int
    is_partial: bool = False
    """True for a workshop's table that had steps yet to play when it handed in."""

    @property
    def is_awaited(self) -> bool:
        return self.sums is None or self.is_partial


class TicketStepView(Struct, gc=False):
    """Where a table that plays a workshop on a ticket has got to."""

    number: int
    title: str
    """The title of the last step that was announced."""
    is_last: bool
    may_go_back: bool


TicketTrouble = Literal["mixes-tables", "outdated", "retimed"]
"""A workshop's run sheet cannot run by ticket, or has changed since its tickets were shown. It is
only `retimed` if play has begun and the tables can still follow the host's word.
"""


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
    return TicketRow(
        title=title,
        table=number if job in OF_A_TABLE else None,
        sums=sum(len(it.calls) for it in runs) if is_in else None,
        rounds=sum(row.finished for it in runs for row in it.rows.values()),
        is_partial=is_in and job == "workshop" and all(_has_more_to_play(room, it) for it in runs),
    )


def _has_more_to_play(room: Room, run: Run) -> bool:
    """True if the run is short of a step of play that the host has begun, or may still begin."""
    steps, hers = run.room.workshop.steps, room.workshop.steps
    first = step_after(steps, run.room.workshop.step_number) or len(steps)
    later = {key_of(steps, it) for it in range(first, len(steps)) if steps[it].played}
    coming = () if room.is_debriefing else range(room.workshop.step_number, len(hers))
    return not later.isdisjoint([*room.tickets.steps_begun, *(key_of(hers, it) for it in coming)])


def has_handed_in(room: Room, table: int) -> bool:
    return any(it.job in OF_A_TABLE and it.number == table for it in _runs(room))


def ticket_trouble(room: Room) -> TicketTrouble | None:
    steps, issued = room.workshop.steps, room.tickets.issued_steps
    if not room.way.by_ticket or room.is_debriefing:
        return None
    if mixes_tables(steps):
        return "mixes-tables"
    if issued is None or issued == carried(steps):
        return None
    is_under_way = room.play.started_at is not None
    return "retimed" if is_under_way and untimed(issued) == untimed(carried(steps)) else "outdated"


def ticket_step(room: Room, announced: Step) -> TicketStepView:
    steps, now = room.workshop.steps, room.workshop.step_number
    return TicketStepView(
        number=now,
        title=announced.title,
        is_last=step_after(steps, now) is None,
        may_go_back=step_before(steps, now) is not None,
    )
