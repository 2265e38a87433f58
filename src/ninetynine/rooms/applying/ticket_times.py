"""Puts the calls of a workshop's run at their times in the host's room, for the chart of pace.

A phone's clock may be wrong, and each table presses Next a little sooner or later. So a call is
timed from the start of its step on that phone, and each step starts at one time for all tables. No
call is put past the start of the next step.
"""

from bisect import bisect_right
from collections.abc import Sequence

from ninetynine.rooms import events as ev
from ninetynine.rooms.run_sheet import Step
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.tickets import Moment, Run, StepMark
from ninetynine.rooms.ticket_steps import key_of

_MINUTE_MS = 60_000
_UNTIMED_MINUTES = 5
_FIRST = 1
"""The index of a run's first step of play. Its table sits down in the one before."""


def note_steps_begun(room: Room, events: Sequence[ev.Event], wall: int) -> None:
    """Keep the time at which the host began each step. Going back forgets the later ones."""
    steps, begun = room.workshop.steps, room.tickets.steps_begun
    for number in (it.step for it in events if isinstance(it, ev.StepBegun)):
        for later in range(number + 1, len(steps)):
            begun.pop(key_of(steps, later), None)
        begun.setdefault(key_of(steps, number), Moment(room.at, wall))


def _planned_ms(step: Step) -> int:
    return round((step.minutes or _UNTIMED_MINUTES) * _MINUTE_MS)


def _start_of(room: Room, steps: Sequence[Step], number: int) -> int:
    """The room time at which a run's step starts. It is settled by the first results that need it.

    A step lasts as long as the host gave it or, if she only clicked through it, as was planned.
    """
    starts, begun, key = room.tickets.step_starts, room.tickets.steps_begun, key_of(steps, number)
    if key in starts:
        return starts[key]
    if number <= _FIRST:
        starts[key] = begun[key].at if key in begun else room.play.started_at or 0
    else:
        before = key_of(steps, number - 1)
        given = begun[key].wall - begun[before].wall if key in begun and before in begun else 0
        lasted = given if given >= _MINUTE_MS else _planned_ms(steps[number - 1])
        starts[key] = _start_of(room, steps, number - 1) + lasted
    return starts[key]


def mark_step(room: Room, run: Run, number: int, began: int) -> None:
    """Note that a run has just gone to a step. `began` is the time of day at which the run did.

    A phone that has replaced a flat one comes to its step late, and only its clock can say by how
    much.
    """
    steps, now, marks = run.room.workshop.steps, run.room.at, run.step_marks
    ends = (*(it.at for it in marks[1:]), now)
    visits = [(it, end) for it, end in zip(marks, ends, strict=False) if it.step == number]
    hosts = room.tickets.steps_begun.get(key_of(steps, number))
    spent = 0
    if visits:
        spent = visits[-1][0].spent + visits[-1][1] - visits[-1][0].at
    elif hosts and number > _FIRST and not run.calls:
        spent = min(max(0, began + now - hosts.wall), _planned_ms(steps[number]))
    marks.append(StepMark(now, number, spent))


def time_here(room: Room, run: Run, at: int) -> int:
    """The host's room time for a time in the run."""
    place = bisect_right(run.step_marks, at, key=lambda it: it.at)
    if not place:
        return run.began_at + at
    steps, mark = run.room.workshop.steps, run.step_marks[place - 1]
    time, following = _start_of(room, steps, mark.step) + mark.spent + at - mark.at, mark.step + 1
    is_over = following < len(steps) and (
        following <= run.furthest_step or key_of(steps, following) in room.tickets.steps_begun
    )
    return min(time, _start_of(room, steps, following) - 1) if is_over else time


def step_here(room: Room, run: Run, own: int) -> int:
    """The index in the host's run sheet of a run's step, or the run's own if she has dropped it."""
    steps, hers = run.room.workshop.steps, room.workshop.steps
    found = (it for it in range(len(hers)) if steps and key_of(hers, it) == key_of(steps, own))
    return next(found, own)
