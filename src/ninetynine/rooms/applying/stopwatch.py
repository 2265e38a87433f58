"""Keeps a workshop's stopwatch, from the time of day that each entry of its log has."""

from collections.abc import Sequence

from ninetynine.rooms import events as ev
from ninetynine.rooms.log import Entry
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.state.room import Room

_MINUTE_MS = 60_000


def keep_time(room: Room, sheet: RunSheet, entry: Entry, events: Sequence[ev.Event]) -> None:
    """Take note of an entry whose events have been applied, before the log's place moves on."""
    workshop, watch = room.workshop, room.workshop.stopwatch
    if room.rehearsal and watch.began is not None:
        # The time that a rehearsal jumps over counts as spent.
        watch.began -= max(0, entry.at - watch.at - max(0, entry.wall - room.log.wall))
    watch.at = entry.at
    if any(isinstance(event, ev.StepBegun) for event in events):
        _begin_step(room, sheet, entry.wall)
    if (slide := workshop.guessing or workshop.slide) != watch.slide:
        watch.slide, watch.slide_began = slide, entry.wall
        if slide is not None:
            watch.slides_shown.append(slide)


def _begin_step(room: Room, sheet: RunSheet, wall: int) -> None:
    """Unless the host starts the clock, the steps before play are taken to have been on time."""
    watch, step = room.workshop.stopwatch, room.workshop.step_number
    is_first, has_played = not watch.has_played, room.play.started_at is not None
    whole = sheet.planned_minutes()
    if is_first and step == 0 and not has_played:
        # To begin the first step while the room is at it is to start the clock.
        watch.started_by_hand = watch.step == 0
        watch.began = wall if watch.started_by_hand else None
    elif is_first:
        is_forgotten = watch.began is None or wall - watch.began > whole * _MINUTE_MS
        if is_forgotten or not watch.started_by_hand:
            watch.began = wall - round((whole - sheet.planned_minutes(since=step)) * _MINUTE_MS)
    watch.step, watch.step_began, watch.has_played = step, wall, has_played
    watch.slides_shown = []
