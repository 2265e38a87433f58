"""The notes that an erasure leaves of the work that must follow it, in rooms' logs and in backups.

Notes are written in the erasure's own transaction, so that a server that is killed still finishes
the work. Each is deleted when its work is done, and no backup holds any. A note has a kind, a
number and a mark: a hash by which `backups/identity.py` recognises the same row in a copy.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select

from ninetynine.store.backups.identity import marks, marks_of_people
from ninetynine.store.database import schema

NoteKind = Literal["log", "uploads", "person", "seat", "expiry", "copy"]
"""The note of an erased row has its table's name for a kind. The other kinds are:

- `log`: a room whose log is to be redacted.
- `uploads`: backups on their way to or from a browser are to be deleted.
- `person`: a room, and the mark of someone who was erased from it.
- `seat`: a room, and an erased pupil's seat in it. Its mark is worked out later, since that means
  reading the log of each of her lessons.
- `expiry`: the time before which unused data was erased.
- `copy`: the name of a copy that was put aside after the earlier notes, which do not concern it.
"""

_notes = schema.erasures.c
LOGS_TO_REDACT = select(_notes.number).where(_notes.kind == "log")
FOR_COPIES = select(schema.erasures).where(_notes.kind != "log").order_by(_notes.id)


def note(c: Connection, kind: NoteKind, things: Iterable[tuple[int, str]]) -> None:
    _insert(c, kind, things)


def note_rows(c: Connection, table: Table, which: ColumnElement[bool]) -> None:
    """Note hosts, classes, pupils or rooms that are about to be erased."""
    if found := marks(c, table, which):
        _insert(c, table.name, found)
        note(c, "uploads", [(0, "")])


def _insert(c: Connection, kind: str, things: Iterable[tuple[int, str]]) -> None:
    if rows := [{"kind": kind, "number": number, "mark": mark} for number, mark in things]:
        c.execute(insert(schema.erasures), rows)


def note_person(c: Connection, room: int, person: int) -> None:
    """Note a person who is about to be erased from one room, and the seats merged into hers."""
    people = schema.people.c
    named = select(people.person).where(people.room == room, people.name != "")
    seats = list(c.scalars(named.where(people.person == person, people.same_as.is_(None))))
    for seat in seats:
        seats += c.scalars(named.where(people.same_as == seat))
    if seats:
        marked = marks_of_people(c, room)
        note(c, "person", [(room, marked[seat]) for seat in seats])
        note(c, "uploads", [(0, "")])


def note_expiry(c: Connection, before: int) -> None:
    """Note that data unused since `before` was erased, in place of any earlier such note."""
    c.execute(delete(schema.erasures).where(_notes.kind == "expiry"))
    note(c, "expiry", [(before, "")])


def note_copy(c: Connection, file: Path) -> None:
    """Keep the erasures that still wait for an earlier copy away from this new one."""
    if c.execute(FOR_COPIES.limit(1)).first():
        note(c, "copy", [(0, file.name)])
