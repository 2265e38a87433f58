"""The summary that a child sees when play has ended. It compares her with nobody but herself."""

from collections.abc import Sequence

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.learning.done import DoneSum
from ninetynine.learning.then_and_now import best_done, best_gain, to_practise
from ninetynine.printouts.rendering import fragment
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.report_rows import FIRST_CALLS, CallRow
from ninetynine.store.classes.results import Scope, results_of
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import RoomRecord, latest_rooms_of_class

_EARLIER_SUMS = 200


def own_lesson(c: Connection, room: RoomRecord, person: int, language: str) -> Markup:
    """One child's summary as HTML.

    It advises what to practise, unless a teacher is there to do so.
    """
    directory = read_directory(c, room.id)
    seats = directory.with_merged(directory.merged.get(person, person))
    calls = [call for call in calls_of(c, room.id, people=seats) if call.kind in FIRST_CALLS]
    if not calls:
        return Markup()
    today = [call.as_done() for call in calls if not call.helped]
    gain, best = best_gain(_earlier(c, room, directory, person), today), best_done(today)
    praised = gain.now if gain else best
    others = [done for done in today if praised is None or done.skill != praised.skill]
    advises = not room.is_lesson
    return fragment(
        "lesson/own_lesson.html",
        language,
        sums=_sums_done(calls),
        gain=gain,
        best=best,
        practise=to_practise(others) if advises else None,
    )


def _sums_done(calls: Sequence[CallRow]) -> int:
    """How many sums she did. A sum that she missed and then did in steps counts once."""
    missed, done = set(), 0
    for call in calls:
        done += not (call.helped and (call.count, call.card) in missed)
        if call.slips:
            missed.add((call.count, call.card))
    return done


def _earlier(c: Connection, room: RoomRecord, directory: Directory, person: int) -> list[DoneSum]:
    """Her latest sums from before this room, if she is a pupil of a class."""
    pupil = directory.pupil_of(person)
    if pupil is None or directory.class_id is None:
        return []
    rooms = [it.id for it in latest_rooms_of_class(c, directory.class_id) if it.id < room.id]
    results = results_of(c, Scope(rooms, by_pupil=True, only=pupil, merged=directory.merged_pupils))
    return results[pupil].latest[-_EARLIER_SUMS:] if results else []
