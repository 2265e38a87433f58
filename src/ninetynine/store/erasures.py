"""The notes that an erasure leaves of the work that must follow it.

They are written in the erasure's own transaction, so that a server that is killed still finishes
the work. Each is deleted when its work is done, and no backup holds any.
"""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select

from ninetynine.rosters.names import name_key
from ninetynine.store import schema
from ninetynine.store.identity import marks
from ninetynine.store.keys import hashed

NoteKind = Literal["namesake", "seat", "name-in-room", "expiry", "log"]
"""All but `log` are for the copies that restores have put aside, and so are the notes of erased
rows, whose kind is their table's name."""

_notes, _pupils, _classes = schema.erasures.c, schema.pupils.c, schema.classes.c
LOGS_TO_REDACT = select(_notes.number).where(_notes.kind == "log")


def note(c: Connection, kind: NoteKind, things: Iterable[tuple[int, str]]) -> None:
    _insert(c, kind, things)


def note_rows(c: Connection, table: Table, which: ColumnElement[bool]) -> None:
    """Note hosts, classes, pupils or rooms that are about to be erased."""
    _insert(c, table.name, marks(c, table, which).items())
    if table is schema.pupils:
        note(c, "namesake", names_of_pupils(c, which))


def _insert(c: Connection, kind: str, things: Iterable[tuple[int, str]]) -> None:
    if rows := [{"kind": kind, "number": number, "mark": mark} for number, mark in things]:
        c.execute(insert(schema.erasures), rows)


def names_of_pupils(c: Connection, *where: ColumnElement[bool]) -> list[tuple[int, str]]:
    """Hashes by which to know a pupil who was entered again after a restore, each with her id."""
    columns = (_pupils.id, _pupils.name, _classes.link, _classes.name)
    return [
        (pupil, name_within(klass, name))
        for pupil, name, link, class_name in c.execute(
            select(*columns).join_from(schema.pupils, schema.classes).where(*where)
        )
        for klass in (f"link {link}", f"name {name_key(class_name)}")
    ]


def name_within(place: str, name: str) -> str:
    return hashed(f"{place}\n{name_key(name)}")


def note_person(c: Connection, room: int, person: int) -> None:
    """Note a person whose name is about to be erased from one room."""
    people = schema.people.c
    seat = (people.room == room, people.person == person, people.same_as.is_(None))
    name = c.scalar(select(people.name).where(*seat))
    for mark in marks(c, schema.rooms, schema.rooms.c.id == room).values() if name else ():
        note(c, "name-in-room", [(room, name_within(mark, str(name)))])
        note(c, "seat", [(room, name_within(mark, str(person)))])


def note_expiry(c: Connection, before: int) -> None:
    c.execute(delete(schema.erasures).where(_notes.kind == "expiry"))
    note(c, "expiry", [(before, "")])
