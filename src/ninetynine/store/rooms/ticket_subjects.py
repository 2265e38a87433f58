"""Queries on what a ticket is for: a lesson, or a pupil who is to practise.

A ticket has its subject's id and mark, so that its results find that subject in this database or in
a backup of it, and never another that has come to have the same id.
"""

from sqlalchemy import Connection, Table

from ninetynine.rooms.pupils import Pupil
from ninetynine.store.backups.identity import marks, marks_of_people
from ninetynine.store.classes.classes import present_entry, pupil_as_entered
from ninetynine.store.database import schema
from ninetynine.store.database.codes import SECRET
from ninetynine.store.rooms.rooms import RoomRecord, code_of, room_by_code
from ninetynine.tickets.ticket import Issuer, Terms


def secret_of(c: Connection) -> str:
    return str(c.scalar(SECRET))


def _issuer(c: Connection, table: Table, subject: int) -> Issuer:
    """The issuer for a row of `rooms` or `pupils`. Its subject's mark is empty if there is none."""
    found = dict(marks(c, table, table.c.id == subject))
    return Issuer(secret_of(c), subject, found.get(subject, ""))


def issuer_for_lesson(c: Connection, room: int) -> Issuer:
    return _issuer(c, schema.rooms, room)._replace(peoples_marks=marks_of_people(c, room))


def issuer_for_pupil(c: Connection, pupil: int) -> Issuer:
    return _issuer(c, schema.pupils, pupil)


def issuers_for_class(c: Connection, class_id: int) -> dict[int, Issuer]:
    """The issuer for each pupil of a class, by her id."""
    secret, found = secret_of(c), marks(c, schema.pupils, schema.pupils.c.class_id == class_id)
    return {pupil: Issuer(secret, pupil, mark) for pupil, mark in found}


def lesson_on(c: Connection, terms: Terms) -> RoomRecord | None:
    """The lesson that a ticket is for, or None if it has been erased."""
    is_there = _issuer(c, schema.rooms, terms.subject).mark == terms.mark
    return room_by_code(c, code_of(c, terms.subject)) if is_there else None


def has_the_children_on(c: Connection, terms: Terms) -> bool:
    """False if a ticket's lesson has been restored to a time before one of its children joined."""
    issuer = issuer_for_lesson(c, terms.subject)
    marks = map(issuer.mark_of, issuer.peoples_marks)
    return not terms.places or any(it.startswith(terms.newest) for it in marks)


def pupil_on(c: Connection, terms: Terms) -> Pupil | None:
    """The pupil whose practice a ticket is for, or None if she has been erased.

    She is followed into another class. A merge is not, so that undoing it gives her practice back.
    """
    if issuer_for_pupil(c, terms.subject).mark != terms.mark:
        return None
    entered, now = pupil_as_entered(c, terms.subject), present_entry(c, terms.subject)
    return now if entered and now and now.class_id != entered.class_id else entered
