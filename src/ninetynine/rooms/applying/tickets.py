"""Applies a run that has been handed in, by replaying its log and taking over its rows.

A run is the room in which a device with no network played on its ticket. Its calls and rounds get
this room's numbers and people, and are then like any others.
"""

from collections.abc import Callable

from msgspec.structs import replace

from ninetynine.learning.placing import QuickAnswer, is_finished
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.credit import open_dispute
from ninetynine.rooms.applying.measuring import add_round, count_call, drop_round, note_round
from ninetynine.rooms.applying.ticket_times import mark_step, step_here, time_here
from ninetynine.rooms.applying.undo import strike_calls
from ninetynine.rooms.log import LogError
from ninetynine.rooms.report_rows import NO_ROUND, CallRow, RoundRow
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.play import RoomPlay
from ninetynine.rooms.state.quick_sums import QuickWork
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.tickets import Run
from ninetynine.rooms.teamwork import Teamwork

Apply = Callable[[Room, ev.Event, Changes], None]


def room_for(first: ev.RunEntry) -> Room:
    """The empty room to which a run's log is to be applied. Raises LogError."""
    opened = first.events[0]
    if not isinstance(opened, ev.Opened):
        raise LogError("the room's log has lost its beginning")
    return Room(opened.settings, RoomPlay(opened.rules))


def note_round_in_play(played: Room, changes: Changes) -> None:
    """Make the row that a run's round would have if it were broken off now."""
    for table in played.tables.values():
        if table.in_play:
            note_round(played, table, changes, finished=False)


def apply_handed_in(room: Room, event: ev.HandedIn, changes: Changes, apply: Apply) -> None:
    """`apply` applies one event to a room, and is used on the run's."""
    changes.everyone = True
    if event.run not in room.tickets.runs:
        began_at = room.at if room.play.started_at is None else room.play.started_at
        room.tickets.runs[event.run] = Run(
            event.job, event.number, event.seating, room_for(event.entries[0]), began_at
        )
    run = room.tickets.runs[event.run]
    run.people, known = event.people, set(run.calls)
    room.tickets.guests |= {event.people[it - 1] for it in event.guests} - {0}
    was_disputed = _disputed(run.room)
    if run.round_in_play is not None:
        _withdraw_round(room, run, run.round_in_play, changes)
    events = (it for entry in event.entries for it in entry.events)
    steps = (it.step for it in events if isinstance(it, ev.StepBegun))
    run.furthest_step = max(run.furthest_step, max(steps, default=0))
    for entry in event.entries:
        made = Changes()
        run.room.at = entry.at
        for it in entry.events:
            apply(run.room, it, made)
            if isinstance(it, ev.StepBegun):
                mark_step(room, run, it.step, event.began)
        run.entries.append(entry)
        _take_rows(room, run, event, made, changes)
    unfinished = Changes()
    note_round_in_play(run.room, unfinished)
    _take_rows(room, run, event, unfinished, changes)
    run.round_in_play = next((it.round for it in unfinished.rounds), None)
    _ask_who(room, run, event, run.calls.keys() - known, _disputed(run.room) - was_disputed)


def _take_rows(room: Room, run: Run, event: ev.HandedIn, made: Changes, changes: Changes) -> None:
    for call in made.calls:
        if call.person not in event.dropped:
            _take_call(room, run, call, event.began, changes)
    struck = [run.calls.pop(it) for moved in made.moved for it in moved.calls if it in run.calls]
    strike_calls(room, [it for it, _ in struck], sum(it for _, it in struck), changes)
    for number in made.undone_rounds:
        _withdraw_round(room, run, number, changes)
    # A station knows its children's tables, but sees nothing of their rounds.
    for row in (it for it in made.rounds if it.record is not None):
        _take_round(room, run, row, changes)


def _round_number(room: Room, run: Run, own: int) -> int:
    if own != NO_ROUND and own not in run.rounds:
        run.rounds[own] = room.next_number()
    return run.rounds.get(own, NO_ROUND)


def _take_call(room: Room, run: Run, own: CallRow, began: int, changes: Changes) -> None:
    person, right_sums = room.people[run.people[own.person - 1]], room.lesson.right_sums
    row = replace(
        own,
        round=_round_number(room, run, own.round),
        number=room.next_number(),
        at=time_here(room, run, own.at),
        step=step_here(room, run, own.step),
        person=person.id,
        seat=person.id,
        wall=began + own.at,
    )
    count_call(room, person, row, changes, is_in_play=row.table != NO_ROUND)
    run.calls[own.number] = row.number, room.lesson.right_sums > right_sums
    if row.source == "station" and row.number in person.identity.device_calls[-1:]:
        # The call goes with the name that was tapped at the station, and not with her seat.
        person.identity.device_calls.pop()
    if row.kind == "quick" and row.table == NO_ROUND:
        _take_quick_answer(person.lesson.quick, run, row)


def _take_quick_answer(work: QuickWork, run: Run, row: CallRow) -> None:
    """Keep one go at finding her level: the first that she finished, or else the latest begun."""
    ours = {number for number, _ in run.calls.values()}
    elsewhere = sorted(work.answers.keys() - ours)
    is_found = elsewhere and is_finished([work.answers[it] for it in elsewhere])
    if is_found or ours & work.set_aside:
        work.set_aside.add(row.number)
        return
    for number in elsewhere:
        del work.answers[number]
    work.set_aside.update(elsewhere)
    work.answers[row.number] = QuickAnswer(row.as_done(), row.helped)


def _take_round(room: Room, run: Run, own: RoundRow, changes: Changes) -> None:
    row = run.rows[own.round] = replace(
        own,
        round=_round_number(room, run, own.round),
        started_at=time_here(room, run, own.started_at),
        people=tuple(run.people[it - 1] for it in own.people),
        bots=tuple(run.people[it - 1] for it in own.bots),
        seating=run.seating,
        teamwork=own.teamwork and _with_people(own.teamwork, run.people),
    )
    room.play.rounds += row.finished
    add_round(room, changes, row)


def _with_people(work: Teamwork, people: tuple[int, ...]) -> Teamwork:
    """A round's teamwork with this room's people in place of its run's."""
    calls = (
        replace(
            it,
            person=people[it.person - 1],
            challenger=it.challenger and people[it.challenger - 1],
            votes={people[voter - 1]: count for voter, count in it.votes.items()},
        )
        for it in work.calls
    )
    return replace(work, calls=tuple(calls))


def _withdraw_round(room: Room, run: Run, own: int, changes: Changes) -> None:
    row = run.rows.pop(own)
    room.play.rounds -= row.finished
    drop_round(room, changes, row)


def _disputed(played: Room) -> set[int]:
    return {call for it in played.identity.disputes.values() for call in it.calls}


def _ask_who(room: Room, run: Run, event: ev.HandedIn, new: set[int], disowned: set[int]) -> None:
    """Have the host asked about calls under a guest's or a doubted name, and any disowned."""
    for own, person in run.room.people.items():
        is_unknown = own in event.guests or own in event.doubted
        doubted = (new if is_unknown else disowned) & run.calls.keys()
        calls = [run.calls[it][0] for it in person.play.results if it in doubted]
        if calls:
            hers = room.people[run.people[own - 1]]
            calls = [it for it in calls if it in hers.play.results]
            asked = (it for it in room.identity.disputes.values() if it.person == hers.id)
            if is_unknown and (dispute := next(asked, None)):
                dispute.calls += calls
            else:
                open_dispute(room, hers, calls)
