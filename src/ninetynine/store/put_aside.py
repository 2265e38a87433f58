"""Making an erasure reach the copies that Ninety-Nine itself keeps.

A copy that a restore put aside may be all that is left of a term's work. So it is not deleted: the
erasure is repeated inside it. A backup on its way to or from a browser is deleted.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, select

from ninetynine.store import backup_file, copying, erasing, schema
from ninetynine.store.database import Database
from ninetynine.store.erasures import name_within, names_of_pupils
from ninetynine.store.errors import DamagedError, StoreError
from ninetynine.store.hosts import remove_host
from ninetynine.store.identity import in_both, marks, withdrawn_in
from ninetynine.store.sqlite import taking_turns

_notes = schema.erasures.c
_FOR_COPIES = select(schema.erasures).where(_notes.kind != "log").order_by(_notes.id)
_NOTES_AT_ONCE = 500


class _Erased(NamedTuple):
    notes: dict[str, list[tuple[int, str]]]
    """The number and the mark of each, by kind."""
    withdrawn: set[str]
    pupils_left: dict[int, str]

    def marks(self, kind: str) -> set[str]:
        return {mark for _, mark in self.notes[kind]}


def reach_copies(database: Database) -> list[int]:
    """Repeat the noted erasures in every copy. Returns the notes' ids. Raises StoreError."""
    with database.reading() as c:
        rows = c.execute(_FOR_COPIES).all()
        files = copying.put_aside(c, database) if rows else []
        erased = _Erased(
            defaultdict(list),
            withdrawn_in(c) if files else set(),
            marks(c, schema.pupils) if files else {},
        )
    for row in rows:
        erased.notes[row.kind].append((row.number, row.mark))
    if database.folder and erased.notes.keys() - {"expiry"}:
        backup_file.remove_uploads(database.folder)
    elif database.folder and rows:
        backup_file.remove_abandoned(database.folder)
    failure = None
    for file in files:
        try:
            with taking_turns(file.parent):
                _rewrite(file, erased)
        except FileNotFoundError:
            continue
        except OSError as error:
            failure = StoreError(f"Cannot erase from {file}: {error.strerror}.")
        except StoreError as error:
            failure = StoreError(f"Cannot erase from {file}: {error}")
    if failure:
        raise failure
    return [row.id for row in rows]


def forget_notes(c: Connection, ids: list[int]) -> None:
    for start in range(0, len(ids), _NOTES_AT_ONCE):
        c.execute(delete(schema.erasures).where(_notes.id.in_(ids[start : start + _NOTES_AT_ONCE])))


def _rewrite(file: Path, erased: _Erased) -> None:
    try:
        with copying.opened(file, file.name) as copy:
            if _erase_in(copy, erased):
                copying.write_backup(copy, file)
    except DamagedError:
        # Nobody could restore it, but its names could still be read.
        file.unlink()


def _erase_in(copy: Connection, erased: _Erased) -> bool:
    """True if the copy held anything that has been erased."""
    withdrawn = erased.withdrawn | withdrawn_in(copy)

    def noted(table: Table) -> set[int]:
        return in_both(marks(copy, table), dict(erased.notes[table.name]), withdrawn)

    left = in_both(marks(copy, schema.pupils), erased.pupils_left, withdrawn)
    names = erased.marks("namesake")
    namesakes = {pupil for pupil, name in names_of_pupils(copy) if name in names} - left
    count = 0
    for room, person in list(_seats(copy, erased)):
        erasing.erase_person(copy, room, person)
        count += 1
    for erase, ids in (
        (erasing.erase_pupil, noted(schema.pupils) | namesakes),
        (erasing.erase_room, noted(schema.rooms)),
        (erasing.erase_class, noted(schema.classes)),
        (remove_host, noted(schema.hosts)),
    ):
        for id in ids:
            erase(copy, id)
        count += len(ids)
    # A class that has expired here may have later lessons in the copy, so each goes by its own age.
    for before, _ in erased.notes["expiry"]:
        while some := erasing.expire(copy, before):
            count += some
    return count > 0


def _seats(copy: Connection, erased: _Erased) -> Iterable[erasing.RoomSeat]:
    """Names may have changed seats since the copy was made, so a seat's number comes second."""
    people = schema.people.c
    for (room, name), (_, seat) in zip(
        erased.notes["name-in-room"], erased.notes["seat"], strict=True
    ):
        for mark in marks(copy, schema.rooms, schema.rooms.c.id == room).values():
            rows = copy.execute(select(people.person, people.name).where(people.room == room)).all()
            by_name = [it for it in rows if name_within(mark, it.name) == name]
            by_seat = [it for it in rows if name_within(mark, str(it.person)) == seat]
            same = [it for it in by_name if it in by_seat] or by_name or by_seat
            yield from ((room, it.person) for it in same)
