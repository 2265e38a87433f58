"""Begins next year's class, puts last year's away, and undoes that or one pupil's move.

A class that is put away keeps its list as it was at the end of its year, for its reports. Its link
is dead, and its cards work only for the children who have been carried into a class in use.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, delete, exists, select, update

from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import classes
from ninetynine.store.classes.call_filters import IS_CALLER
from ninetynine.store.classes.carrying import carry
from ninetynine.store.classes.class_access import add_known_devices
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.home_class import home_class
from ninetynine.store.classes.merges import merged_pupils, with_merged
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.database import schema
from ninetynine.store.database.codes import long_key
from ninetynine.store.erasing.erasing import erase_class
from ninetynine.store.hosts.keys import new_key
from ninetynine.store.hosts.saved import LAST_USED, HomeClass, save

_classes, _known = schema.classes.c, schema.class_devices.c
_TO_WITHDRAW_MS = 24 * 3_600_000
"""How long a class that was sent to another teacher can be taken back, if she has not used it."""


def _update(c: Connection, class_id: int, **values: object) -> None:
    c.execute(update(schema.classes).where(_classes.id == class_id).values(values))


def class_like(c: Connection, old: ClassRecord, host: int, name: str, now: int) -> ClassRecord:
    """Make an empty class with another's level and settings. House rules stay with their host."""
    new = classes.create_class(c, host, name, now)
    kept = ("level", "may_practise", "settings", *(["rules"] if host == old.host else []))
    row = c.execute(select(*(_classes[it] for it in kept)).where(_classes.id == old.id)).one()
    _update(c, new.id, **row._asdict())
    return new._replace(level=old.level, may_practise=old.may_practise)


def _link_left_behind(c: Connection, class_id: int, link: str) -> str:
    """The link that a class gets for one that it passes on, by which an undo knows of that."""
    return long_key(c, f"{class_id} {link}")


def pass_link_on(
    c: Connection, old: ClassRecord, new: ClassRecord, entries: Mapping[int, int]
) -> None:
    """Give a class's link and its known devices to the class that its pupils were carried into.

    `entries` has each pupil's entry there. A device that any other pupil has used stays behind.
    """
    _update(c, old.id, link=_link_left_behind(c, old.id, old.link))
    _update(c, new.id, link=old.link)
    merged, there = merged_pupils(c, old.id), {0: 0, **entries}
    rows = c.execute(select(_known.device, _known.pupil).where(_known.class_id == old.id))
    known = [(device, merged.get(pupil, pupil)) for device, pupil in rows]
    behind = {device for device, pupil in known if pupil not in there}
    add_known_devices(c, new.id, [(it, there[pupil]) for it, pupil in known if it not in behind])


def put_away(c: Connection, klass: ClassRecord, now: int, successor: ClassRecord | None) -> None:
    """Put a class away. If it was its host's home class, a `successor` of hers takes that place."""
    home = home_class(c, klass.host)
    if home and home.id == klass.id and successor and successor.host == klass.host:
        save(c, klass.host, LAST_USED, HomeClass(successor.id))
    _update(c, klass.id, put_away=klass.put_away or now)


def move_out(c: Connection, pupils: Iterable[Pupil], klass: ClassRecord, now: int) -> None:
    """Take pupils who were carried off their old list, and put an empty, unused class away."""
    for pupil in pupils:
        classes.set_left(c, pupil.id, now)
    if not (classes.pupils_of(c, klass.id) or _has_rooms(c, klass.id)):
        put_away(c, klass, now, successor=None)


def _has_rooms(c: Connection, class_id: int) -> bool:
    return bool(c.scalar(select(exists().where(schema.rooms.c.class_id == class_id))))


def _has_played(c: Connection, pupil: Pupil) -> bool:
    """True if a pupil has done a sum in the class that she is in now."""
    hers = schema.people.c.pupil.in_(with_merged(c, pupil.id))
    return bool(c.scalar(select(exists().where(hers, IS_CALLER))))


def take_out(c: Connection, klass: ClassRecord, host: int, now: int) -> set[int]:
    """Put a class back in use, and return the ids of the other classes that this changes.

    Pupils who have not played in the class that they were carried to come back, if `host` may take
    them. The others stay there, and come off this list.
    """
    away = classes.carried_away(c, klass.id) & {it.id for it in classes.pupils_of(c, klass.id)}
    moved = classes.moved_on(c, klass.id)
    for pupil in away:
        c.execute(update(schema.pupils).filter_by(id=pupil).values(left=klass.put_away))
    _update(c, klass.id, put_away=None, used=now)
    unplayed = {it for was, it in moved.items() if was in away and not _has_played(c, it)}
    return take_back(c, klass, list(unplayed), host, now)


def take_back(
    c: Connection, klass: ClassRecord, pupils: Sequence[Pupil], host: int, now: int
) -> set[int]:
    """Carry pupils back into a class that they came from, and return the classes that they leave.

    A class that has had nothing but these pupils is erased. From one that `host` does not teach,
    they come back only in that way, and only soon after they were sent.
    """
    by_class: dict[int, list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        by_class[pupil.class_id].append(pupil)
    changed = set()
    for class_id, some in sorted(by_class.items()):
        if (there := classes.lock_class(c, class_id)) is None:
            continue
        everyone = classes.pupils_of(c, class_id, with_leavers=True)
        is_unused = len(some) == len(everyone) and not _has_rooms(c, class_id)
        is_recent = now - there.used < _TO_WITHDRAW_MS
        if not (host in hosts_of_class(c, class_id) or (is_unused and is_recent)):
            continue
        carry(c, some, there, klass, now)
        changed.add(class_id)
        had_the_link = klass.link == _link_left_behind(c, klass.id, there.link)
        home = home_class(c, klass.host)
        if is_unused:
            erase_class(c, class_id)
        else:
            move_out(c, some, there, now)
        if not classes.pupils_of(c, class_id):
            if had_the_link:
                _update(c, class_id, link=new_key())
                c.execute(delete(schema.class_devices).where(_known.class_id == class_id))
                _update(c, klass.id, link=there.link)
            if home and home.id == class_id:
                save(c, klass.host, LAST_USED, HomeClass(klass.id))
    return changed
