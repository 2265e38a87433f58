"""The page on which a teacher mends a mix-up of names: moving calls, merging seats, undoing.

A call is one answer to a sum, and counts for the seat, or person, in which it was made. A child who
tapped the wrong name has calls in another's seat, and one who joined twice has two seats. The
`Directory` holds the seats' names.
"""

import asyncio
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import correcting
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.enrolling import add_pupils
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.report_rows import CallRow
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.web.log_facts import LogFacts, StandingCorrection, log_facts
from ninetynine.web.routes.lesson.classes import update_open_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Reason

routes = Routes()

_BOTH_CONNECTED = "Both are playing just now. If they are one child, close one of the pages first."


class _Lesson(NamedTuple):
    names: dict[int, str]
    with_calls: set[int]
    seated_pupils: set[int]
    changes: list[tuple[StandingCorrection, str, str]]
    """Each correction, with the names that it moved calls from and to."""


def _lesson_of(facts: LogFacts, directory: Directory) -> _Lesson:
    names = {
        person: name
        for person, name in directory.whole_names.items()
        if name and not directory.labels[person].host
    }

    def name_of(person: int) -> str:
        return names.get(person) or directory.labels[person].name or "an erased person"

    return _Lesson(
        names=dict(sorted(names.items(), key=lambda pair: pair[1].casefold())),
        with_calls=facts.with_calls,
        seated_pupils=set(directory.seats_of_pupils),
        changes=[(it, name_of(it.source), name_of(it.to)) for it in facts.corrections],
    )


def _stretches(calls: list[CallRow]) -> list[tuple[str, list[CallRow]]]:
    """A child's calls in order, under titles that say where she made them."""
    rounds = list(dict.fromkeys(call.round for call in calls if call.round))

    def title_of(call: CallRow) -> str:
        if call.round:
            return f"Round {rounds.index(call.round) + 1}"
        return "Heard" if call.source == "heard" else "Quick sums"

    runs = groupby(calls, lambda call: (title_of(call), call.table))
    return [(title, list(run)) for (title, _), run in runs]


async def _pupils(visit: Visit) -> list[Pupil]:
    class_id = visit.room.class_id
    return [] if class_id is None else await visit.db.read(pupils_of, class_id)


@routes.get("/r/{code:key}/who", who="co-host")
async def who_played(visit: Visit) -> Response:
    return await _page(visit)


async def _page(visit: Visit, fault: Reason = "") -> Response:
    facts, directory = await log_facts(visit, visit.room)
    if facts is None:
        raise PageError(409, "This room's log is damaged, so its calls cannot be moved.")
    lesson, person = _lesson_of(facts, directory), number_in(visit.query, "person")
    if person not in lesson.with_calls or person not in lesson.names:
        person = None
    seats = [] if person is None else directory.with_merged(person)
    calls = await visit.db.report(calls_of, visit.room.id, people=seats)
    return await asyncio.to_thread(
        visit.page,
        "lesson/who.html",
        409 if fault else 200,
        fault=fault,
        lesson=lesson,
        person=person,
        stretches=_stretches(calls),
        unseated=[it for it in await _pupils(visit) if it.id not in lesson.seated_pupils],
        unanswered=facts.unanswered,
    )


def _chosen(transaction: Transaction, form: Mapping[str, str], pupils: list[Pupil]) -> int:
    """The person whom the form names: one in the room, a pupil added since, or a typed name."""
    pupil = next((it for it in pupils if form.get("to") == f"pupil-{it.id}"), None)
    if pupil is not None:
        add_pupils(transaction, [pupil])
        return transaction.directory.seats_of_pupils[pupil.id]
    person, name = number_in(form, "to"), form.get("name", "").strip()
    if person is None and not name:
        raise RefusalError("invalid", "Type the name of the child who is not on the list.")
    return correcting.person_or_newcomer(transaction, person, name)


@routes.post("/r/{code:key}/who", who="co-host")
async def correct(visit: Visit) -> Response:
    form, pupils, live = visit.form(), await _pupils(visit), visit.live
    person, first, last, undo = (number_in(form, it) for it in ("person", "first", "last", "undo"))

    def change(transaction: Transaction) -> None:
        """Undo, merge two seats, or move calls from `first` to `last`. Sent twice, it acts once."""
        if undo is not None:
            correcting.undo(transaction, undo)
        elif person is None or not form.get("to"):
            raise RefusalError("invalid", "Choose whose calls they were, and who made them.")
        elif person in transaction.directory.merged:
            return
        elif first is None or last is None:
            present = () if transaction.room.play.stage == "ended" else live.presence.present
            if person in present and number_in(form, "to") in present:
                raise RefusalError("invalid", _BOTH_CONNECTED)
            seat = transaction.player(person)
            correcting.merge_seats(
                transaction, seat, _chosen(transaction, form, pupils), present=present
            )
        elif by_seat := correcting.calls_between(transaction, person, first, last):
            correcting.move_calls(transaction, by_seat, _chosen(transaction, form, pupils))

    def changes_the_class(transaction: Transaction) -> bool:
        change(transaction)
        return bool(transaction.append.remembered.corrected)

    try:
        if await live.run(changes_the_class) and visit.room.class_id is not None:
            await update_open_lessons(visit, visit.room.class_id)
    except RefusalError as refusal:
        return await _page(visit, refusal.message)
    return visit.redirect(f"/r/{visit.room.code}/who")
