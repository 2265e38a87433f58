"""Queries that create, find and change classes (hosts' saved lists of children) and pupils."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from ninetynine.learning.levels import Level
from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.pupils import ClassList, Pupil, Supports
from ninetynine.rooms.state.room import pair_of
from ninetynine.rosters.matching import match_pupils, same_school_id
from ninetynine.rosters.names import name_key, short_names, told_apart, without_accents
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes.class_access import forget_devices_of
from ninetynine.store.classes.class_settings import lesson_setup, set_creature
from ninetynine.store.classes.merges import merged_pupils, relabel_seats, with_merged
from ninetynine.store.classes.progress import term_of
from ninetynine.store.database import schema
from ninetynine.store.database.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.hosts.keys import new_key
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import link_class

_classes, _pupils = schema.classes.c, schema.pupils.c
_IS_MERGED = _pupils.id.in_(select(schema.merges.c.pupil))
_SUPPORTS = msgspec.json.Decoder(Supports)


class ClassRecord(NamedTuple):
    """A row of the table `classes`."""

    id: int
    host: int
    name: str
    link: str
    """The secret part of the address by which the class's pupils join."""
    used: int
    """When the class was made, or last had a list imported."""
    level: Level
    may_practise: bool
    goals: int
    """How many lessons' goals the class has reached since its reward picture was begun."""
    put_away: int | None = None
    """When the class was put away, or None while it is in use."""


_RECORD = [_classes[name] for name in ClassRecord._fields]


def create_class(c: Connection, host: int, name: str, now: int) -> ClassRecord:
    added = insert(schema.classes).values(host=host, name=name, link=new_key()[:12], used=now)
    return ClassRecord._make(c.execute(added.returning(*_RECORD)).one())


def _find_classes(c: Connection, where: ColumnElement[bool]) -> list[ClassRecord]:
    found = [ClassRecord(*row) for row in c.execute(select(*_RECORD).where(where))]
    return sorted(found, key=_alphabetical)


def _alphabetical(named: ClassRecord | Pupil) -> tuple[str, int]:
    return without_accents(name_key(named.name)), named.id


def class_by_id(c: Connection, class_id: int) -> ClassRecord | None:
    return next(iter(_find_classes(c, _classes.id == class_id)), None)


def lock_class(c: Connection, class_id: int) -> ClassRecord | None:
    """Lock the class's row against other servers' changes until the transaction ends."""
    query = select(*_RECORD).where(_classes.id == class_id).with_for_update(key_share=True)
    row = c.execute(query).first()
    return ClassRecord._make(row) if row else None


def class_by_link(c: Connection, link: str) -> ClassRecord | None:
    """The class with this link, unless it is put away."""
    return next(iter(_find_classes(c, (_classes.link == link) & _classes.put_away.is_(None))), None)


def classes_of(c: Connection, host: int, *, with_put_away: bool = False) -> list[ClassRecord]:
    """A host's own classes and those that are shared with her, in alphabetical order."""
    shared = select(schema.shares.c.class_id).where(schema.shares.c.host == host)
    hers = (_classes.host == host) | _classes.id.in_(shared)
    return _find_classes(c, hers if with_put_away else hers & _classes.put_away.is_(None))


def rename_class(c: Connection, class_id: int, name: str) -> None:
    c.execute(update(schema.classes).where(_classes.id == class_id).values(name=name))


def _find_pupils(c: Connection, where: ColumnElement[bool]) -> list[Pupil]:
    rows = c.execute(select(*(_pupils[name] for name in Pupil._fields)).where(where))
    found = [Pupil._make((*row[:-2], _SUPPORTS.decode(row.supports), row.left)) for row in rows]
    return sorted(found, key=_alphabetical)


def pupils_of(c: Connection, class_id: int, *, with_leavers: bool = False) -> list[Pupil]:
    """A class's pupils in alphabetical order, less any who were merged into another."""
    members = (_pupils.class_id == class_id) & ~_IS_MERGED
    return _find_pupils(c, members if with_leavers else members & _pupils.left.is_(None))


def class_list(c: Connection, class_id: int) -> ClassList:
    """Everything that a lesson needs to know about its class."""
    return ClassList(
        id=class_id,
        pupils=tuple(pupils_of(c, class_id)),
        apart=tuple(apart_pairs(c, class_id)),
        setup=lesson_setup(c, class_id),
        term=term_of(c, class_id),
        leavers=tuple(former_pupils(c, class_id)),
    )


def whole_names(c: Connection, pupils: Sequence[Pupil]) -> dict[int, str]:
    """The full names of some pupils of one class, by id, with namesakes numbered."""
    return _labels(c, pupils, told_apart)


def screen_names(c: Connection, pupils: Sequence[Pupil]) -> dict[int, str]:
    """The short names by which a lesson shows some pupils of one class, by id."""
    return _labels(c, pupils, short_names)


def _labels(
    c: Connection, pupils: Sequence[Pupil], label: Callable[[dict[int, str]], dict[int, str]]
) -> dict[int, str]:
    """Tell pupils apart from their whole class and its leavers, so none takes a leaver's label."""
    if not pupils:
        return {}
    query = select(_pupils.id, _pupils.name).order_by(_pupils.id)
    rows = c.execute(query.where(_pupils.class_id == pupils[0].class_id, ~_IS_MERGED))
    labels = label({row.id: row.name for row in rows})
    return {it.id: labels.get(it.id, it.name) for it in pupils}


def _find_pupil(c: Connection, where: ColumnElement[bool]) -> Pupil | None:
    """Find one pupil. A pupil who was merged leads to the pupil who remains."""
    pupil = next(iter(_find_pupils(c, where)), None)
    remains = pupil and merged_pupils(c, pupil.class_id).get(pupil.id)
    return _find_pupils(c, _pupils.id == remains)[0] if remains else pupil


def pupil_by_id(c: Connection, pupil: int) -> Pupil | None:
    return _find_pupil(c, _pupils.id == pupil)


def pupil_as_entered(c: Connection, pupil: int) -> Pupil | None:
    """The pupil with this id, even if she has been merged into another."""
    return next(iter(_find_pupils(c, _pupils.id == pupil)), None)


def pupil_by_code(c: Connection, code: str) -> Pupil | None:
    """The child whose card has this code, in the class that she is in now. A leaver is None."""
    entry = c.scalar(select(_pupils.id).where(_pupils.code == code))
    return None if entry is None else present_entry(c, entry)


def present_entry(c: Connection, entry: int) -> Pupil | None:
    """The entry that a child has on the list of a class in use, from any entry of hers."""
    own = pupil_by_id(c, entry)
    if own is None:
        return None
    put_away = c.scalar(select(_classes.put_away).where(_classes.id == own.class_id))
    if own.left is None and put_away is None:
        return own
    return moved_on(c, own.class_id, only=own.id).get(own.id)


def moved_on(c: Connection, class_id: int, only: int | None = None) -> dict[int, Pupil]:
    """For each of a class's entries whose child is now in another class, her entry there."""
    carried = schema.carried.c
    members = select(_pupils.id).where(_pupils.class_id == class_id).correlate(None)
    theirs = carried.was.in_(members) if only is None else carried.was == only
    in_use = select(_classes.id).where(_classes.put_away.is_(None), _classes.id != class_id)
    later = _pupils.id.in_(select(carried.pupil).where(theirs)) & _pupils.class_id.in_(in_use)
    entries: dict[int, Pupil | None] = {it.id: it for it in _find_pupils(c, later & ~_IS_MERGED)}
    entries |= {it.id: pupil_by_id(c, it.id) for it in _find_pupils(c, later & _IS_MERGED)}
    links = c.execute(select(carried.was, carried.pupil).where(theirs))
    return {was: now for was, entry in links if (now := entries.get(entry)) and now.left is None}


def carried_away(c: Connection, class_id: int) -> set[int]:
    """A class's entries whose child has a later one elsewhere, even if she has since left that.

    Only her latest entry may be put back on a list, or she would be in two classes at once.
    """
    there, back = schema.carried, schema.carried.alias()
    came_back = exists().where(
        back.c.pupil == there.c.was,
        back.c.was == there.c.pupil,
        back.c.until_room > there.c.until_room,
    )
    members = select(_pupils.id).where(_pupils.class_id == class_id)
    away = there.c.was.in_(members), there.c.pupil.not_in(members), ~came_back
    return set(c.scalars(select(there.c.was).where(*away)))


def former_pupils(c: Connection, class_id: int) -> list[Pupil]:
    """The pupils who have left a class or moved to another."""
    return _find_pupils(c, (_pupils.class_id == class_id) & ~_IS_MERGED & _pupils.left.is_not(None))


def leavers_of(c: Connection, class_id: int) -> list[Pupil]:
    """The pupils who have left a class, and were not carried to another."""
    found = former_pupils(c, class_id)
    elsewhere = carried_away(c, class_id) if found else set()
    return [it for it in found if it.id not in elsewhere]


def set_left(c: Connection, pupil: int, at: int | None) -> None:
    """Take a pupil off her class's list at this time, or with None put her back on it."""
    c.execute(update(schema.pupils).where(_pupils.id == pupil).values(left=at))
    if at is not None:
        forget_devices_of(c, pupil)


def bring_back(c: Connection, pupil: int) -> None:
    """Put a leaver back on her class's list. She picks another creature if hers has been taken."""
    for her in _find_pupils(c, (_pupils.id == pupil) & _pupils.left.is_not(None)):
        taken = [it.creature for it in pupils_of(c, her.class_id) if it.creature]
        if her.creature not in (None, *free_creatures(taken)):
            set_creature(c, pupil, None)
        set_left(c, pupil, None)


def add_pupil(c: Connection, class_id: int, person: ListedPerson) -> int:
    code = unused_code(c, _pupils.code, PERSONAL_DIGITS)
    values = {"class_id": class_id, "name": person.name, "school_id": person.school_id}
    return int(
        c.execute(
            insert(schema.pupils).values(**values, code=code).returning(_pupils.id)
        ).scalar_one()
    )


def update_pupil(c: Connection, pupil: int, person: ListedPerson) -> None:
    """Change a pupil's name and school id. The new name shows in past lessons too."""
    values = {"name": person.name, "school_id": person.school_id}
    c.execute(update(schema.pupils).where(_pupils.id == pupil).values(values))
    relabel_seats(c, pupil)


def as_listed(pupils: Iterable[Pupil]) -> dict[int, ListedPerson]:
    return {pupil.id: ListedPerson(pupil.name, pupil.school_id) for pupil in pupils}


def known_pupils(c: Connection, class_id: int) -> list[Pupil]:
    """Those whom an imported list may name: the class's pupils, and after them its leavers."""
    return pupils_of(c, class_id) + leavers_of(c, class_id)


def import_people(
    c: Connection,
    class_id: int,
    people: Sequence[ListedPerson],
    now: int,
    not_renamed: Container[int] = (),
) -> None:
    """Add, rename and bring back pupils to match an imported list. Nobody is removed.

    A person who would rename or bring back a pupil in `not_renamed` is added as a new one instead.
    """
    pupils = known_pupils(c, class_id)
    known, leavers = as_listed(pupils), {it.id for it in pupils if it.left is not None}
    for person, pupil in zip(people, match_pupils(known, people).pupils, strict=True):
        if pupil is not None and pupil in leavers and pupil not in not_renamed:
            bring_back(c, pupil)
        if pupil is None:
            add_pupil(c, class_id, person)
        elif pupil in not_renamed:
            add_pupil(c, class_id, person)
            if same_school_id(person, known[pupil]):
                # Drop the old pupil's school id, or the next import would confuse the two again.
                update_pupil(c, pupil, ListedPerson(known[pupil].name))
        elif person != known[pupil]:
            update_pupil(
                c, pupil, ListedPerson(person.name, person.school_id or known[pupil].school_id)
            )
    c.execute(update(schema.classes).where(_classes.id == class_id).values(used=now))


def likely_pupils(
    c: Connection, room: int, class_id: int, people: Mapping[int, str]
) -> dict[int, int | None]:
    """The pupil that each of these people of a room seems to be, by name, or None.

    A pupil who has another seat in the room is never suggested.
    """
    seated = read_directory(c, room).seats_of_pupils
    others = as_listed(it for it in pupils_of(c, class_id) if it.id not in seated)
    matching = match_pupils(others, [ListedPerson(name) for name in people.values()])
    return dict(zip(people, matching.pupils, strict=True))


def save_room_as_class(
    c: Connection,
    room: int,
    class_id: int,
    people: Mapping[int, str],
    chosen: Mapping[int, int | None] | None = None,
) -> None:
    """Link a room to a class, and make these people of the room its pupils.

    Each becomes the `chosen` pupil, or else the likely one. Where that is None, a pupil is added.
    """
    pupils = likely_pupils(c, room, class_id, people) if chosen is None else chosen
    for person, name in people.items():
        pupil = pupils[person] or add_pupil(c, class_id, ListedPerson(name))
        listed = select(_pupils.name).where(_pupils.id == pupil).scalar_subquery()
        seat = (schema.people.c.room == room, schema.people.c.person == person)
        c.execute(
            update(schema.people).where(*seat).values(pupil=pupil, name=listed, waiting=False)
        )
    link_class(c, room, class_id)


def apart_pairs(
    c: Connection, class_id: int, *, with_leavers: bool = False
) -> list[tuple[int, int]]:
    """The pairs of pupils whom the teacher keeps at different tables."""
    merged = merged_pupils(c, class_id)
    gone = set() if with_leavers else {it.id for it in former_pupils(c, class_id)}
    pairs = {_as_merged(pair, merged) for pair in _stored_pairs(c, class_id)}
    return sorted((one, other) for one, other in pairs if one != other and not {one, other} & gone)


def _stored_pairs(c: Connection, class_id: int) -> list[tuple[int, int]]:
    members = select(_pupils.id).where(_pupils.class_id == class_id)
    pairs = c.execute(select(schema.apart).where(schema.apart.c.one.in_(members)))
    return [(one, other) for one, other in pairs]


def _as_merged(pair: tuple[int, int], merged: Mapping[int, int]) -> tuple[int, int]:
    return pair_of(*(merged.get(pupil, pupil) for pupil in pair))


def set_apart(c: Connection, pair: tuple[int, int], apart: bool) -> None:
    one, other = sorted(pair)
    both, stored = (*with_merged(c, one), *with_merged(c, other)), schema.apart.c
    c.execute(delete(schema.apart).where(stored.one.in_(both), stored.other.in_(both)))
    if apart:
        c.execute(insert(schema.apart).values(one=one, other=other))
