"""Finds a host's home class, which keeps the progress of children who add themselves to practise.

The class is remembered by its id, so that it can be renamed. Earlier releases knew it only by
`FIRST_NAME`, so a class of that name serves while none is remembered.
"""

from sqlalchemy import Connection

from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.names import name_key
from ninetynine.store.classes.class_settings import allow_practice
from ninetynine.store.classes.classes import ClassRecord, classes_of, create_class, pupils_of
from ninetynine.store.hosts.saved import LAST_USED, HomeClass, save, saved
from ninetynine.store.rooms.rooms import practice_of_pupil

FIRST_NAME = "At home"


def home_class(c: Connection, host: int) -> ClassRecord | None:
    remembered, hers = saved(c, host, HomeClass).get(LAST_USED), classes_of(c, host)
    by_id = (it for it in hers if remembered and it.id == remembered.id)
    by_name = (it for it in hers if it.host == host and it.name == FIRST_NAME)
    return next(by_id, None) or next(by_name, None)


def remember_home_class(c: Connection, host: int) -> None:
    """Store which class is the host's home class, if she has one. Call it before a renaming."""
    if klass := home_class(c, host):
        save(c, host, LAST_USED, HomeClass(klass.id))


def create_home_class(c: Connection, host: int, now: int) -> ClassRecord:
    klass = create_class(c, host, FIRST_NAME, now)
    allow_practice(c, klass.id, allowed=True)
    save(c, host, LAST_USED, HomeClass(klass.id))
    return klass._replace(may_practise=True)


def child_named(c: Connection, host: int, name: str) -> tuple[ClassRecord, Pupil] | None:
    """The pupil who may be meant by a name that is typed in order to practise.

    The home class comes first. A pupil of another class counts if she may practise, or once did.
    """
    home = home_class(c, host)
    for klass in sorted(classes_of(c, host), key=lambda it: it != home):
        for pupil in pupils_of(c, klass.id):
            if name_key(pupil.name) == name_key(name) and (
                klass == home or klass.may_practise or practice_of_pupil(c, pupil.id, since=0)
            ):
                return klass, pupil
    return None
