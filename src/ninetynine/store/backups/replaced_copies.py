"""Repeats each erasure in the copies of the data that Ninety-Nine itself keeps.

A restore saves the data that it replaces as a copy, which may be all that is left of a term's work.
So a copy is never deleted, and nothing in it is matched by name: the erasure is repeated on the
very same rows, which `identity.py` recognises by their marks. The notes in `erasing/erasures.py`
say what was erased. A backup on its way to or from a browser is simply deleted.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, select

from ninetynine.store.backups import backup_file, copying
from ninetynine.store.backups.identity import Marks, in_both, marks, marks_of_people
from ninetynine.store.classes.carried import entries_of
from ninetynine.store.classes.merges import unmerge_pupil, with_merged
from ninetynine.store.classes.sharing import hand_over, hosts_of_class
from ninetynine.store.database import schema
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import DamagedError, StoreError, message_of
from ninetynine.store.database.sqlite import locking_copies
from ninetynine.store.erasing import erasing
from ninetynine.store.erasing.erasures import FOR_COPIES
from ninetynine.store.hosts.hosts import OWNER, remove_host
from ninetynine.words.messages import Message

_NOTES_AT_ONCE = 500


class _Note(NamedTuple):
    """A row of the table `erasures`."""

    id: int
    number: int
    kind: str
    mark: str


class RepeatOutcome(NamedTuple):
    done: list[int]
    """The ids of the notes whose work is done."""
    failures: dict[Path, Message]
    """The copies that may still hold erased names, each with the reason."""


def repeat_erasures(database: Database) -> RepeatOutcome:
    """Repeat the noted erasures in every copy. Raises StoreError if the notes cannot be read."""
    with database.reading() as c:
        notes = [_Note(*row) for row in c.execute(FOR_COPIES)]
        files = copying.list_replaced(c, database) if notes else []
        marked = _with_seats_marked(c, notes) if files else []
        left = {it: marks(c, it) for it in (schema.classes, schema.pupils)} if files else {}
    for_uploads = [it.id for it in notes if it.kind == "uploads"]
    if database.folder and for_uploads:
        backup_file.remove_uploads(database.folder)
    elif database.folder and notes:
        backup_file.remove_abandoned(database.folder)
    done, failures = [it.id for it in notes], {}
    for file in files:
        made = max((it.id for it in notes if (it.kind, it.mark) == ("copy", file.name)), default=0)
        try:
            with (
                locking_copies(file.parent),
                copying.opened(file, file.name, database.folder) as copy,
            ):
                if _erase_in(copy, [it for it in marked if it.id > made], left):
                    copy.commit()
                    copying.write_backup(copy, file)
        except FileNotFoundError:
            continue
        except DamagedError:
            # Trying again would not help, and its owner may yet rescue something from it.
            failures[file] = Message("It is damaged.")
        except (OSError, StoreError) as error:
            done = for_uploads
            failures[file] = message_of(error)
    return RepeatOutcome(done, failures)


def delete_notes(c: Connection, ids: list[int]) -> None:
    for start in range(0, len(ids), _NOTES_AT_ONCE):
        some = ids[start : start + _NOTES_AT_ONCE]
        c.execute(delete(schema.erasures).where(schema.erasures.c.id.in_(some)))


def _with_seats_marked(c: Connection, notes: Sequence[_Note]) -> list[_Note]:
    """Turn each `seat` note into a `person` note, unless a restore has named the seat again."""
    people, found = schema.people.c, []
    for it in notes:
        if it.kind != "seat":
            found.append(it)
            continue
        seat = int(it.mark)
        if c.scalar(select(people.name).filter_by(room=it.number, person=seat)) == "":
            found.append(it._replace(kind="person", mark=marks_of_people(c, it.number)[seat]))
    return found


def _erase_in(copy: Connection, notes: Sequence[_Note], left: dict[Table, Marks]) -> bool:
    """Repeat the erasures in one copy, and return True if that erased anything.

    `left` has the classes and pupils that the live database still holds.
    """
    erased: dict[str, Marks] = defaultdict(set)
    for it in notes:
        erased[it.kind].add((it.number, it.mark))
    hosts, classes, pupils, rooms = (
        in_both(marks(copy, table), erased[table.name])
        for table in (schema.hosts, schema.classes, schema.pupils, schema.rooms)
    )
    in_use = {table: in_both(marks(copy, table), left[table]) for table in left}
    # A pupil who is no longer merged, or a class that has another host now, must not go along.
    for pupil in pupils:
        for other in in_use[schema.pupils].intersection(with_merged(copy, pupil)) - pupils:
            unmerge_pupil(copy, other)
    # A child who was erased by herself may have entries in classes that only the copy has.
    of_classes = select(schema.pupils.c.id).where(schema.pupils.c.class_id.in_(classes))
    for pupil in pupils.difference(copy.scalars(of_classes)):
        pupils.update(set(entries_of(copy, pupil)) - in_use[schema.pupils])
    for class_id in in_use[schema.classes] if hosts else ():
        if hosts.issuperset(hosts_of_class(copy, class_id)):
            hand_over(copy, class_id, OWNER)

    count = 0
    for room in {room for room, _ in erased["person"]}:
        for person, mark in marks_of_people(copy, room).items():
            if (room, mark) in erased["person"]:
                erasing.erase_person(copy, room, person)
                count += 1
    for erase, ids in (
        (erasing.erase_pupil, pupils),
        (erasing.erase_room, rooms),
        (erasing.erase_class, classes),
        (remove_host, hosts),
    ):
        for id in ids:
            erase(copy, id)
        count += len(ids)
    # A class that has expired here may have later lessons in the copy, so each goes by its own age.
    for before, _ in erased["expiry"]:
        while some := erasing.expire(copy, before):
            count += some
    return count > 0
