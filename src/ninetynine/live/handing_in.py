"""Takes results in: finds their lesson, or makes a room for their practice, and adds them to it."""

import asyncio
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.live.registry import Registry
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import PUT_BACK_MS
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.events import Opened
from ninetynine.rooms.people.directory import Directory, Label
from ninetynine.rooms.people.enrolling import add_pupils
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.settings import for_practice
from ninetynine.store.classes.classes import (
    ClassRecord,
    class_by_id,
    present_entry,
    pupil_by_id,
    whole_names,
)
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.database.database import Database
from ninetynine.store.erasing.erasing import was_erased
from ninetynine.store.hosts.keys import hashed
from ninetynine.store.hosts.saved import lock_host
from ninetynine.store.rooms import ticket_subjects
from ninetynine.store.rooms.log import append, read_directory
from ninetynine.store.rooms.rooms import HANDED_IN, RoomRecord, create_room, room_by_code
from ninetynine.tickets.checking import replayed
from ninetynine.tickets.issuing import DAY_MS
from ninetynine.tickets.results import OthersResultsError, RunResults, read_results
from ninetynine.tickets.taking_in import OLDER_THAN_THE_TICKET, Taken, take_in
from ninetynine.tickets.ticket import Terms, installations_mark
from ninetynine.words.messages import Message

ANOTHER_TEACHERS = (
    "These results are from another teacher’s class. They can be taken in only where their ticket "
    "was made, or where a backup from there has been restored."
)


_MOVED = "These results are for a pupil who is now in another teacher’s class. Pass them on to her."
_LEFT = (
    "These results are for a pupil who has left, or whose class is put away, so they were not "
    "taken in."
)
_ELSEWHERES = (
    "These results are for tickets that were made elsewhere. Take them in on the laptop, or in the "
    "browser, that made their ticket."
)


class Receipt(NamedTuple):
    terms: Terms
    room: RoomRecord
    taken: Taken
    name: str
    """The name of the pupil who practised, or nothing for a lesson's results."""
    began: int
    """When the device began to play, as far as can be told."""


class _Subject(NamedTuple):
    """A lesson, or a pupil who practised, with its class if it has one."""

    lesson: RoomRecord | None
    pupil: Pupil | None
    klass: ClassRecord | None


async def take_results(
    database: Database, registry: Registry, data: str, host: int, during: RoomRecord | None
) -> Receipt:
    """Take in results of this host's. `during` a lesson, only those of its class are taken.

    Raises UnreadableError or RefusalError.
    """
    secret = await database.read(ticket_subjects.secret_of)
    try:
        results = await database.report(
            lambda _: read_results(data, secret, installations_mark(secret))
        )
    except OthersResultsError:
        is_in_a_workshop = during is not None and during.preset == "workshop"
        raise RefusalError(
            "forbidden", _ELSEWHERES if is_in_a_workshop else ANOTHER_TEACHERS
        ) from None
    subject = await database.read(_subject_of, results.terms, host, during)
    played = await database.report(lambda _: replayed(results))
    now = registry.clock.wall_ms()
    if (room := subject.lesson) is not None:
        began = results.began if room.played <= results.began <= now else room.played
    else:
        is_possible = results.terms.number * DAY_MS <= results.began <= now + PUT_BACK_MS
        began = min(now, results.began) if is_possible else now
        room = await database.write(_practice_room, registry.new_chance(), subject, results, began)
        began = room.created

    def take(transaction: Transaction) -> Taken:
        return take_in(transaction, results, played, began)

    # A request that is given up must not leave a practice with nothing in it.
    taken = await asyncio.shield(registry.get(room.id).run(take))
    name = await database.read(_who_practised, room) if room.is_practice else ""
    return Receipt(results.terms, room, taken, name, began)


def _who_practised(c: Connection, room: RoomRecord) -> str:
    """The name of a practice's pupil, from the store, since a live room may have an old one."""
    label = read_directory(c, room.id).labels.get(1) or Label("")
    pupil = pupil_by_id(c, label.pupil or 0)
    return whole_names(c, [pupil])[pupil.id] if pupil else label.name


def _subject_of(c: Connection, terms: Terms, host: int, during: RoomRecord | None) -> _Subject:
    pupil = ticket_subjects.pupil_on(c, terms) if terms.job == "practice" else None
    lesson = None if terms.job == "practice" else ticket_subjects.lesson_on(c, terms)
    named = lesson or pupil
    if named is None:
        raise RefusalError(
            "stale",
            "These results are for a pupil who has been erased or lost in a restore, so they were "
            "dropped."
            if terms.job == "practice"
            else "These results are for a workshop that has been erased or lost in a restore, so "
            "they were dropped."
            if terms.job == "workshop"
            else "These results are for a lesson that has been erased or lost in a restore, so "
            "they were dropped.",
        )
    klass = class_by_id(c, named.class_id or 0)
    if not ((lesson and lesson.host == host) or (klass and host in hosts_of_class(c, klass.id))):
        has_moved = pupil is not None and pupil.id != terms.subject
        raise RefusalError("forbidden", _MOVED if has_moved else ANOTHER_TEACHERS)
    if pupil is not None and present_entry(c, pupil.id) is None:
        raise RefusalError("stale", _LEFT)
    is_this_class = during is None or (klass is not None and klass.id == during.class_id)
    # A phone shows only one workshop's results, and those go to that workshop from any page.
    is_this_class |= terms.job == "workshop"
    if not (is_this_class or (lesson and during and lesson.id == during.id)):
        raise RefusalError(
            "invalid",
            Message(
                "These results are from another class, {name}. Take them in from your home page.",
                name=klass.name if klass else "which was not saved",
            ),
        )
    if lesson and not ticket_subjects.has_the_children_on(c, terms):
        raise RefusalError("invalid", OLDER_THAN_THE_TICKET)
    return _Subject(lesson, pupil, klass)


def _practice_room(
    c: Connection, chance: Chance, subject: _Subject, results: RunResults, began: int
) -> RoomRecord:
    """Find or make the room of a practice done by ticket. Its code follows from its run."""
    terms, (_, pupil, klass) = results.terms, subject
    code = HANDED_IN + hashed(f"{ticket_subjects.secret_of(c)} {terms.mark.hex()} {results.run}")
    if klass:
        # Two servers may be given the same results at once.
        lock_host(c, klass.host)
    if found := room_by_code(c, code):
        return found
    if was_erased(c, code):
        raise RefusalError("stale", "This practice has been erased, so it was not taken in again.")
    if not (pupil and klass and ticket_subjects.pupil_on(c, terms)):
        raise RefusalError("stale", "That class or pupil has been erased.")
    record = create_room(c, klass.host, "practice", rehearsal=False, now=began, code=code)
    batch = Batch.open(Opened(for_practice(terms.settings), terms.rules), began, chance)
    transaction = Transaction(record.id, batch, Directory())
    transaction.link_class(klass.id)
    add_pupils(transaction, [pupil._replace(level=terms.places[0].level)])
    transaction.decide(cmd.Arrive(1))
    transaction.decide(cmd.End())
    transaction.append.ended = True
    append(c, [transaction.append])
    return record._replace(class_id=klass.id, ended=True)
