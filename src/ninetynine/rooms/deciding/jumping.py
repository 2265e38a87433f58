"""Plays the rest of a rehearsal's steps at once, by moving room time on from deadline to deadline.

The simulated players make the same moves as they would if the host waited.
"""

from heapq import heapify, heappop, heappush

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.deadlines import next_deadline
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.events import TimeSet

MOVES_AT_ONCE = 2_000
"""The most moves in one batch, so that other rooms are not held up."""
_UNTIMED_PLAY_MINUTES = 10


def jump_towards_debrief(batch: Batch) -> bool:
    """Play on for one batch. Returns True once the debrief is reached. Raises RefusalError."""
    room = batch.room
    if not room.rehearsal or room.workshop.run_sheet is None:
        raise RefusalError("invalid", "Only the rehearsal of a workshop can jump to its debrief.")
    if room.is_debriefing:
        return True
    _leave_it_to_the_server(batch)
    workshop, step = room.workshop, room.workshop.step
    # The stopwatch counts an opening briefing itself, but not one that comes between two steps.
    if step is not None and (room.play.stage != "lobby" or room.play.started_at is not None):
        if room.play.ends_at is None:
            minutes = step.minutes or (_UNTIMED_PLAY_MINUTES if step.kind == "play" else 0)
            end = TimeSet(room.at + round(minutes * 60_000))
            batch.emit(lambda decision: decision.emit(end))
        if not _play_until(batch, room.play.ends_at or room.at):
            return False
    following = workshop.next_step
    batch.decide(cmd.End() if following is None else cmd.GoToStep(following))
    return room.is_debriefing


def _leave_it_to_the_server(batch: Batch) -> None:
    """Seat everyone at screens, where alone simulated players play, and stand in for any person."""
    room = batch.room
    if room.way.real_cards:
        batch.decide(cmd.Configure(replace(room.settings, devices="own")))
    if not any(table.members for table in room.tables.values()):
        batch.decide(cmd.Seat(method=room.settings.grouping, deal=False))
    batch.decide(cmd.Pause(paused=False))
    for person in list(room.people.values()):
        if person.is_human and person.table is not None:
            batch.decide(cmd.SetAway(person.id, away=True))


def _play_until(batch: Batch, end: int) -> bool:
    """Carry out the tables' deadlines up to the room time `end`. False if some are left to do."""
    room = batch.room
    deadlines = ((next_deadline(room, table), number) for number, table in room.tables.items())
    waiting = [(deadline.at, number) for deadline, number in deadlines if deadline]
    heapify(waiting)
    for _ in range(MOVES_AT_ONCE):
        if not waiting or waiting[0][0] >= end:
            batch.skip_to(end)
            return True
        at, number = heappop(waiting)
        entries = len(batch.entries)
        batch.skip_to(at)
        batch.decide(cmd.Due(number))
        table = room.tables.get(number)
        deadline = table and next_deadline(room, table)
        if deadline and (len(batch.entries) > entries or deadline.at > room.at):
            heappush(waiting, (deadline.at, number))
    return False
