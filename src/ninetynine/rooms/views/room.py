"""The part of every view that describes the room as a whole, and that anyone in it may know.

A workshop follows a list of steps. A silent step changes the rules without telling the players, so
to them it must look like more of the step before. `now` is room time, in milliseconds.
"""

from typing import Literal

from msgspec import Struct

from ninetynine.rooms.run_sheet import Step, StepKind
from ninetynine.rooms.state.play import Stage
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.views.live_tables import settled_right_sums


class ClockView(Struct, gc=False):
    ms: int
    counts: Literal["down", "up"]
    running: bool


class RoomView(Struct, omit_defaults=True, gc=False):
    stage: Stage
    paused: bool
    rehearsal: bool
    clock: ClockView | None
    language: str | None = None
    """The language that the host has chosen, if any."""
    between: StepKind | None = None
    """The kind of the current step, while the stage is `between`."""
    quiet: bool = False
    """True if players may not talk."""
    has_teacher: bool = False
    """True if the players are pupils, who are told of their teacher and never of a host."""
    goal_percent: int | None = None
    """How far the room has come towards its goal, up to 100, or None if it has none."""


def public_clock(room: Room, now: int) -> ClockView | None:
    """The clock that players see. It runs on through silent steps, or it would give them away."""
    if room.play.stage == "between" and room.play.ends_at is not None:
        return ClockView(ms=max(0, room.play.ends_at - now), counts="down", running=room.running)
    if room.play.started_at is None or room.play.stage not in ("playing", "stopped"):
        return None
    running = room.play.stage == "playing" and not room.play.paused
    if room.play.ends_at is None:
        shown = room.settings.teaching or not room.way.records_calls
        return (
            ClockView(ms=now - room.play.started_at, counts="up", running=running)
            if shown
            else None
        )
    left, number = max(0, room.play.ends_at - now), room.workshop.step_number + 1
    while (step := room.workshop.step_at(number)) is not None and step.played and step.silent:
        left, number = left + round(step.minutes * 60_000), number + 1
    return ClockView(ms=left, counts="down", running=running)


def public_step(room: Room) -> Step | None:
    """The last step that was announced."""
    number = room.workshop.step_number
    while number > 0 and (step := room.workshop.step_at(number)) is not None and step.silent:
        number -= 1
    return room.workshop.step_at(number)


def _goal_percent(room: Room) -> int | None:
    if not (room.lesson.goal and room.way.records_calls):
        return None
    return min(100, 100 * settled_right_sums(room) // room.lesson.goal)


def room_view(room: Room, now: int) -> RoomView:
    settings, step = room.settings, room.workshop.step
    return RoomView(
        stage=room.play.stage,
        paused=room.play.paused,
        rehearsal=room.rehearsal,
        clock=public_clock(room, now),
        language=settings.chosen_language,
        between=step.kind if step and room.play.stage == "between" else None,
        quiet=step is not None and step.quiet and not room.is_debriefing,
        has_teacher=settings.teaching,
        goal_percent=_goal_percent(room),
    )
