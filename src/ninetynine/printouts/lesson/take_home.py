"""The pages that go home with a child, in her language: one for her parents, and a certificate.

The parents' page compares her first sums with her latest. A certificate marks a move up to a harder
level of rules.
"""

from collections.abc import Iterator
from datetime import date, tzinfo
from typing import NamedTuple

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.game.reminder import untitled_reminder
from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import Level, is_above
from ninetynine.learning.then_and_now import changes_over, to_practise
from ninetynine.printouts.dates import date_at, date_played, zone_played
from ninetynine.printouts.lesson.reporting import Subject
from ninetynine.printouts.rendering import Printout, fragment, printout
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.class_settings import LevelMove, lesson_setup, moves_of
from ninetynine.store.classes.classes import ClassRecord, pupils_of
from ninetynine.store.classes.results import sums_by_room
from ninetynine.store.rooms.rooms import rooms_of_class
from ninetynine.words.catalogues import LANGUAGES, translator

_SUMS_FOR_ADVICE = 100


class _Child(NamedTuple):
    pupil: Pupil
    name: str
    language: str
    level: Level
    sums: list[DoneSum]
    days: list[date]
    """The day of each room in which she did any sums."""
    moves_up: list[LevelMove]
    """The moves up a level that she earned and has kept: no first placing, and none taken back."""


def _children(c: Connection, klass: ClassRecord, subject: Subject) -> Iterator[_Child]:
    rooms = {room.id: room for room in subject.rooms}
    sums, moves = sums_by_room(c, subject.scope), moves_of(c, klass.id)
    usual_language = lesson_setup(c, klass.id).settings.language
    for pupil in pupils_of(c, klass.id):
        if subject.only not in (None, pupil.id):
            continue
        hers, level = sums.get(pupil.id, []), pupil.level or klass.level
        language = pupil.supports.language or usual_language
        earned = (it for it in moves if it.pupil == pupil.id and it.after_room is not None)
        yield _Child(
            pupil=pupil,
            name=subject.names[pupil.id],
            language=language if language in LANGUAGES else "en",
            level=level,
            sums=[done for it in hers for done in it.unaided],
            days=[date_played(rooms[it.room]) for it in hers],
            moves_up=[
                it for it in earned if is_above(it.level, it.was) and not is_above(it.level, level)
            ],
        )


def _long_date(day: date, language: str) -> str:
    from babel.dates import format_date  # Slow to import, and only these pages need it.

    return format_date(day, "long", locale="en_GB" if language == "en" else language)


def parents_pages(c: Connection, klass: ClassRecord, subject: Subject) -> Printout:
    sheets = [_parents_page(child) for child in _children(c, klass, subject)]
    otherwise = "This class has no pupils yet."
    return printout("lesson/sheets.html", "Pages for parents", sheets=sheets, otherwise=otherwise)


def _parents_page(child: _Child) -> Markup:
    limit = shipped_rules(child.level).limit
    within_reach = [done for done in child.sums if max(done.count, done.result) <= limit]
    return fragment(
        "lesson/parents.html",
        child.language,
        child=child,
        days=[_long_date(day, child.language) for day in child.days[:1] + child.days[-1:]],
        level_then=child.moves_up[0].was if child.moves_up else None,
        changes=[it for it in changes_over(within_reach) if it.now.skill != "card-rule"],
        practise=to_practise(within_reach[-_SUMS_FOR_ADVICE:]),
        reminder=untitled_reminder(shipped_rules(child.level), translator(child.language)),
    )


def certificates(
    c: Connection, klass: ClassRecord, subject: Subject, since: date, zone: tzinfo | None = None
) -> Printout:
    """A certificate for each child's latest move up a level, if it was on or after `since`.

    A move is dated in the time zone where she last played.
    """
    sheets, zones = [], {room.id: zone_played(room) for room in rooms_of_class(c, klass.id)}
    for child in _children(c, klass, subject):
        for move in child.moves_up[-1:]:
            day = date_at(move.at, zones.get(move.after_room or 0, zone))
            if day >= since:
                worded = _long_date(day, child.language)
                sheets.append(
                    fragment(
                        "lesson/certificate.html",
                        child.language,
                        child=child,
                        move=move,
                        day=worded,
                    )
                )
    otherwise = "Nobody has moved up a level since that date."
    return printout("lesson/sheets.html", "Certificates", sheets=sheets, otherwise=otherwise)
