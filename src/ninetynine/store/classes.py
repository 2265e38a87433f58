"""Classes and their pupils."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.names import name_key, told_apart, without_accents
from ninetynine.rosters.people import ListedPerson
from ninetynine.store import schema
from ninetynine.store.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.keys import new_key
from ninetynine.store.rooms import link_class

_classes, _pupils = schema.classes.c, schema.pupils.c


class ClassRecord(NamedTuple):
    id: int
    host: int
    name: str
    link: str
    used: int
    """When it was made, or last had a list imported."""


def create_class(c: Connection, host: int, name: str, now: int) -> ClassRecord:
    added = insert(schema.classes).values(host=host, name=name, link=new_key()[:12], used=now)
    return ClassRecord._make(c.execute(added.returning(schema.classes)).one())


def _find_classes(c: Connection, where: ColumnElement[bool]) -> list[ClassRecord]:
    found = [ClassRecord(*row) for row in c.execute(select(schema.classes).where(where))]
    return sorted(found, key=_alphabetical)


def _alphabetical(named: ClassRecord | Pupil) -> tuple[str, int]:
    return without_accents(name_key(named.name)), named.id


def class_by_id(c: Connection, class_id: int) -> ClassRecord | None:
    return next(iter(_find_classes(c, _classes.id == class_id)), None)


def class_by_link(c: Connection, link: str) -> ClassRecord | None:
    return next(iter(_find_classes(c, _classes.link == link)), None)


def classes_of(c: Connection, host: int) -> list[ClassRecord]:
    return _find_classes(c, _classes.host == host)


def rename_class(c: Connection, class_id: int, name: str) -> None:
    c.execute(update(schema.classes).where(_classes.id == class_id).values(name=name))


def _find_pupils(c: Connection, where: ColumnElement[bool]) -> list[Pupil]:
    found = [Pupil(*row) for row in c.execute(select(schema.pupils).where(where))]
    return sorted(found, key=_alphabetical)


def pupils_of(c: Connection, class_id: int) -> list[Pupil]:
    return _find_pupils(c, _pupils.class_id == class_id)


def whole_names(pupils: Sequence[Pupil]) -> dict[int, str]:
    return told_apart({pupil.id: pupil.name for pupil in pupils})


def pupil_by_id(c: Connection, pupil: int) -> Pupil | None:
    return next(iter(_find_pupils(c, _pupils.id == pupil)), None)


def pupil_by_code(c: Connection, code: str) -> Pupil | None:
    return next(iter(_find_pupils(c, _pupils.code == code)), None)


def add_pupil(c: Connection, class_id: int, person: ListedPerson) -> int:
    code = unused_code(c, _pupils.code, PERSONAL_DIGITS)
    values = {"class_id": class_id, "name": person.name, "school_id": person.school_id}
    return int(
        c.execute(
            insert(schema.pupils).values(**values, code=code).returning(_pupils.id)
        ).scalar_one()
    )


def update_pupil(c: Connection, pupil: int, person: ListedPerson) -> None:
    """The new name shows in past lessons too."""
    values = {"name": person.name, "school_id": person.school_id}
    c.execute(update(schema.pupils).where(_pupils.id == pupil).values(values))
    c.execute(update(schema.people).where(schema.people.c.pupil == pupil).values(name=person.name))


def known_people(c: Connection, class_id: int) -> dict[int, ListedPerson]:
    return {pupil.id: ListedPerson(pupil.name, pupil.school_id) for pupil in pupils_of(c, class_id)}


def import_people(c: Connection, class_id: int, people: Sequence[ListedPerson], now: int) -> None:
    """Add and rename; never remove."""
    known = known_people(c, class_id)
    for person, pupil in zip(people, match_pupils(known, people).pupils, strict=True):
        if pupil is None:
            add_pupil(c, class_id, person)
        elif person != known[pupil]:
            update_pupil(
                c, pupil, ListedPerson(person.name, person.school_id or known[pupil].school_id)
            )
    c.execute(update(schema.classes).where(_classes.id == class_id).values(used=now))


def save_room_as_class(c: Connection, room: int, class_id: int, people: dict[int, str]) -> None:
    """Link these participants, by id and name, to pupils of the class, adding those who are new."""
    listed = [ListedPerson(name) for name in people.values()]
    matches = match_pupils(known_people(c, class_id), listed).pupils
    for number, person, known in zip(people, listed, matches, strict=True):
        seat = (schema.people.c.room == room, schema.people.c.person == number)
        pupil = known or add_pupil(c, class_id, person)
        c.execute(update(schema.people).where(*seat).values(pupil=pupil))
    link_class(c, room, class_id)


def apart_pairs(c: Connection, class_id: int) -> list[tuple[int, int]]:
    members = select(_pupils.id).where(_pupils.class_id == class_id)
    pairs = c.execute(select(schema.apart).where(schema.apart.c.one.in_(members)))
    return sorted((one, other) for one, other in pairs)


def set_apart(c: Connection, pair: tuple[int, int], apart: bool) -> None:
    one, other = sorted(pair)
    c.execute(delete(schema.apart).where(schema.apart.c.one == one, schema.apart.c.other == other))
    if apart:
        c.execute(insert(schema.apart).values(one=one, other=other))
