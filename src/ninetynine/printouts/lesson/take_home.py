"""The pages that go home with a child, in her language: one for her parents, and a certificate.

The parents' page explains her level, compares her first sums with her latest, and has her teacher's
comment and her ticket for practice at home.
A certificate marks a move up to a harder level of rules, and is given only if her sums show that
she had mastered the one below.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, tzinfo
from math import inf
from typing import NamedTuple

from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.game.reminder import untitled_reminder
from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.done import Score
from ninetynine.learning.earning import Earned
from ninetynine.learning.levels import Level, is_above
from ninetynine.learning.proposals import Mastered
from ninetynine.learning.then_and_now import Ends
from ninetynine.learning.verdicts import Verdicts
from ninetynine.printouts.dates import date_at, date_played, zone_played
from ninetynine.printouts.lesson.subject import Subject, verdicts_of
from ninetynine.printouts.qr import whole_code
from ninetynine.printouts.rendering import Printout, fragment, printout
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.class_settings import LevelMove, lesson_setup, moves_of
from ninetynine.store.classes.classes import ClassRecord, pupils_of, screen_names
from ninetynine.store.classes.comments import LONGEST_COMMENT, comments_of
from ninetynine.store.classes.digests import a_few_at_a_time
from ninetynine.store.classes.earned import earned_in, ends_in
from ninetynine.store.classes.histories import judged_alone, mastered_in
from ninetynine.store.classes.seats import Seats
from ninetynine.store.rooms.rooms import RoomRecord, lessons_of_class
from ninetynine.store.rooms.ticket_subjects import issuers_for_class
from ninetynine.tickets.envelope import link
from ninetynine.tickets.issuing import practice_ticket
from ninetynine.words.catalogues import LANGUAGES, translator


class _Child(NamedTuple):
    pupil: Pupil
    name: str
    language: str
    level: Level
    moves_up: list[LevelMove]
    """The moves up a level that she has kept: no first placing, and none taken back."""


def _children(c: Connection, klass: ClassRecord, subject: Subject) -> Iterator[_Child]:
    moves, usual_language = moves_of(c, klass.id), lesson_setup(c, klass.id).settings.language
    for pupil in pupils_of(c, klass.id, with_leavers=subject.only is not None):
        if subject.only not in (None, pupil.id):
            continue
        level, language = pupil.level or klass.level, pupil.supports.language or usual_language
        made = (it for it in moves if it.pupil == pupil.id and it.after_room is not None)
        yield _Child(
            pupil=pupil,
            name=subject.names[pupil.id],
            language=language if language in LANGUAGES else "en",
            level=level,
            moves_up=[
                it for it in made if is_above(it.level, it.was) and not is_above(it.level, level)
            ],
        )


def _long_date(day: date, language: str) -> str:
    if language == "en":
        return f"{day.day} {day:%B %Y}"
    from babel.dates import format_date  # Slow and large, and only these pages need it.

    return format_date(day, "long", locale=language)


def _ticket_links(
    c: Connection, klass: ClassRecord, children: Sequence[_Child], site: str, now: int
) -> dict[int, str]:
    """The link to each child's ticket, by her id. It names her as her classmates see her."""
    issuers, lesson = issuers_for_class(c, klass.id), lesson_setup(c, klass.id).settings
    names, links = screen_names(c, [it.pupil for it in children]), {}
    for child in (it for it in children if it.pupil.left is None):
        her = child.pupil
        ticket = practice_ticket(issuers[her.id], her, names[her.id], child.level, lesson, now)
        links[her.id] = link(site, "ticket", ticket.as_text())
    return links


def parents_pages(
    c: Connection,
    klass: ClassRecord,
    subject: Subject,
    site: str | None = None,
    now: int = 0,
    comment_address: Callable[[int], str] = str,
) -> Printout:
    """A page for each child's parents. Given a `site`, each has her ticket to it, issued `now`.

    A leaver gets no ticket, and nor does anyone in a class that is put away.
    `comment_address` gives the address at which the teacher's comment on a pupil is saved.
    """
    children = list(_children(c, klass, subject))
    links = _ticket_links(c, klass, children, site, now) if site and not klass.put_away else {}
    # A creature keeps its prizes, whichever days the page is about.
    ever, comments, sheets = subject.seats.unlimited, comments_of(c, klass.id), []
    in_class = subject.seats.in_own_class
    for some in a_few_at_a_time(children):
        seats = subject.seats.for_only([it.pupil.id for it in some])
        verdicts, ends = verdicts_of(c, replace(subject, seats=seats)), ends_in(c, seats)
        earned = earned_in(c, ever.for_only([it.pupil.id for it in some if it.pupil.creature]))
        for child in some:
            her = child.pupil.id
            # A move that she brought from another class is older than the page's first sums.
            began = min((room for room, _ in in_class.of[her]), default=inf)
            moves = [it for it in child.moves_up if (it.after_room or 0) >= began]
            page = _parents_page(
                child._replace(moves_up=moves),
                verdicts[her],
                ends[her],
                earned.get(her, []),
                [date_played(ever.rooms[room]) for room in ends[her].rooms],
                links.get(her),
                comments.get(her, ""),
                comment_address(her),
            )
            sheets.append(page)
    otherwise = "This class has no pupils yet."
    return printout("lesson/sheets.html", "Pages for parents", sheets=sheets, otherwise=otherwise)


def _parents_page(
    child: _Child,
    verdicts: Verdicts,
    ends: Ends,
    earned: Sequence[Earned],
    days: Sequence[date],
    ticket: str | None,
    comment: str,
    comment_address: str,
) -> Markup:
    return fragment(
        "lesson/parents.html",
        child.language,
        child=child,
        prizes=[it.sums.skill for it in earned],
        number=ends.number,
        days=[_long_date(day, child.language) for day in days],
        level_then=child.moves_up[0].was if child.moves_up else None,
        changes=verdicts.progress_over(ends),
        practise=verdicts.to_practise,
        reminder=untitled_reminder(shipped_rules(child.level), translator(child.language)),
        comment=comment,
        comment_address=comment_address,
        longest_comment=LONGEST_COMMENT,
        ticket=ticket,
        code=ticket and whole_code(ticket),
    )


class Certificates(NamedTuple):
    printout: Printout
    withheld: list[str]
    """The names of those who moved up without sums that show that they had mastered the level."""


def certificates(
    c: Connection, klass: ClassRecord, subject: Subject, since: date, zone: tzinfo | None = None
) -> Certificates:
    """A certificate for each child's latest move up a level, if it was on or after `since`.

    A move is dated in the time zone where she last played.
    """
    seats = subject.seats.unlimited
    lessons = {room.id: room for room in lessons_of_class(c, klass.id)} | dict(seats.rooms)

    def day_of(move: LevelMove) -> date:
        room = lessons.get(move.after_room or 0)
        return date_at(move.at, zone_played(room) if room else zone)

    children = _children(c, klass, subject)
    moved = [it for it in children if it.moves_up and day_of(it.moves_up[-1]) >= since]
    sheets, withheld = [], []
    for some in a_few_at_a_time(moved):
        mastered = _mastered(c, klass, seats, {it.pupil.id: it.moves_up[-1] for it in some})
        for child in some:
            move = child.moves_up[-1]
            if evidence := mastered.get(child.pupil.id):
                sheets.append(_certificate(child, move, evidence, day_of(move)))
            else:
                withheld.append(child.name)
    otherwise = (
        "No certificate is due yet." if withheld else "Nobody has moved up a level since that date."
    )
    printed = printout("lesson/sheets.html", "Certificates", sheets=sheets, otherwise=otherwise)
    return Certificates(printed, withheld)


def _mastered(
    c: Connection, klass: ClassRecord, seats: Seats, moves: Mapping[int, LevelMove]
) -> dict[int, Mastered]:
    """What each pupil's sums showed when she moved, unless her sums since then say otherwise."""

    def is_before(pupil: int, room: RoomRecord) -> bool:
        move = moves[pupil]
        return room.id <= (move.after_room or 0) or (room.is_handed_in and room.played <= move.at)

    then = seats.for_only(moves).where(is_before)
    found = mastered_in(c, then, {who: move.was for who, move in moves.items()})
    now = judged_alone(c, klass.id, seats.for_only(found))
    return {who: it for who, it in found.items() if now[who].has_no_need_at(moves[who].was)}


def _certificate(child: _Child, move: LevelMove, mastered: Mastered, day: date) -> Markup:
    return fragment(
        "lesson/certificate.html",
        child.language,
        child=child,
        move=move,
        score=Score.of(mastered.sums),
        day=_long_date(day, child.language),
    )
