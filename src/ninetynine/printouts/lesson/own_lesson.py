"""The summary that a child sees when play has ended. It compares her with nobody but herself."""

from collections.abc import Sequence

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.learning.levels import Level
from ninetynine.printouts.rendering import fragment
from ninetynine.rooms.report_rows import FIRST_CALLS, CallRow
from ninetynine.store.classes.earned import EarnedQuery, earned_by
from ninetynine.store.classes.histories import peoples_verdicts
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import RoomRecord


def own_lesson(
    c: Connection,
    room: RoomRecord,
    person: int,
    level: Level | None,
    language: str,
    prizes: EarnedQuery | None,
) -> Markup:
    """One child's summary as HTML. `level` is hers in the room.

    It advises what to practise, unless a teacher is there to do so. With `prizes`, it tells
    of those that her creature has gained here.
    """
    directory = read_directory(c, room.id)
    person = directory.merged.get(person, person)
    seats = directory.with_merged(person)
    calls = [call for call in calls_of(c, room.id, people=seats) if call.kind in FIRST_CALLS]
    if not calls:
        return Markup()
    verdicts = peoples_verdicts(c, room, directory, {person: level}, only=person)[person]
    earned = earned_by(c, room, prizes) if prizes and directory.creature_of(person) else []
    return fragment(
        "lesson/own_lesson.html",
        language,
        sums=_sums_done(calls),
        earned=[it for it in earned if it.room == room.id and verdicts.secure_sums(it.sums.skill)],
        gain=verdicts.gain_in(room.id),
        best=verdicts.best_in(room.id),
        practise=None if room.is_lesson else verdicts.to_practise_after(room.id),
    )


def _sums_done(calls: Sequence[CallRow]) -> int:
    """How many sums she did. A sum that she missed and then did in steps counts once."""
    missed, done = set(), 0
    for call in calls:
        done += not (call.helped and (call.count, call.card) in missed)
        if call.slips:
            missed.add((call.count, call.card))
    return done
