"""Merging two pupils of a class who are really one child.

A merge is only a link from one pupil to the pupil who remains, so it can be undone. Queries follow
the link.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.store.database import schema

_merges, _pupils = schema.merges.c, schema.pupils.c


class Merge(NamedTuple):
    pupil: int
    name: str
    remains: int


def merges_of(c: Connection, class_id: int) -> list[Merge]:
    columns = (_merges.pupil, _pupils.name, _merges.remains)
    query = select(*columns).where(_pupils.id == _merges.pupil, _pupils.class_id == class_id)
    return [Merge(*row) for row in c.execute(query.order_by(_merges.pupil))]


def merged_pupils(c: Connection, class_id: int) -> dict[int, int]:
    """For each pupil who has been merged, the one who remains at the end of it all."""
    links = {merge.pupil: merge.remains for merge in merges_of(c, class_id)}

    def last(pupil: int) -> int:
        while pupil in links:
            pupil = links[pupil]
        return pupil

    return {pupil: last(pupil) for pupil in links}


def with_merged(c: Connection, pupil: int) -> list[int]:
    """The ids of this pupil and of all who have been merged into her."""
    found = [pupil]
    for remains in found:
        found += c.scalars(select(_merges.pupil).where(_merges.remains == remains))
    return found


def merge_pupils(c: Connection, pupil: int, remains: int, inherited: Iterable[str] = ()) -> None:
    """Merge `pupil` into `remains`. Neither may have been merged into another already."""
    c.execute(
        insert(schema.merges).values(pupil=pupil, remains=remains, inherited=" ".join(inherited))
    )
    relabel_seats(c, remains)


def unmerge_pupil(c: Connection, pupil: int) -> list[str]:
    """Undo a merge, and return the names of the settings that were inherited in it."""
    inherited = c.scalar(select(_merges.inherited).where(_merges.pupil == pupil)) or ""
    remains = c.scalar(select(_merges.remains).where(_merges.pupil == pupil))
    c.execute(delete(schema.merges).where(_merges.pupil == pupil))
    relabel_seats(c, pupil)
    if remains is not None:
        _part_histories(c, pupil, remains)
    return inherited.split()


def _part_histories(c: Connection, pupil: int, remains: int) -> None:
    """Stop the later entries of `remains` from inheriting from `pupil`, who is another child."""
    carried = schema.carried.c

    def with_earlier(entry: int) -> set[int]:
        own = with_merged(c, entry)
        return {*own, *c.scalars(select(carried.was).where(carried.pupil.in_(own)))}

    later = c.scalars(select(carried.pupil).where(carried.was == remains)).all()
    others = with_earlier(pupil) - with_earlier(remains)
    c.execute(delete(schema.carried).where(carried.pupil.in_(later), carried.was.in_(others)))


def relabel_seats(c: Connection, pupil: int) -> None:
    """Give a pupil's seats, in every lesson, the name and creature that the class has for them."""
    listed = select(_pupils.name, _pupils.creature).where(_pupils.id == pupil)
    seats = schema.people.c.pupil.in_(with_merged(c, pupil))
    for values in c.execute(listed).mappings().all():
        c.execute(update(schema.people).where(seats).values(dict(values)))
