"""Reads which skills a child has earned, for her creature's prizes.

Nothing is stored: they follow from all her sums, so they follow every correction and erasing.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.learning.earning import Earned
from ninetynine.learning.verdicts import borne_out_in, earned_over
from ninetynine.store.classes.histories import whole_histories
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.results import Scope
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import RoomRecord, rooms_of_class


class EarnedQuery(NamedTuple):
    """Whose earned skills to read, and which of them her screen may show."""

    person: int
    is_over: bool
    """True once play is over. Until then, a later mistake could undo what this room has earned."""
    only_borne_out: bool


def earned_by(c: Connection, room: RoomRecord, query: EarnedQuery) -> list[Earned]:
    """The skills that one of a room's people has earned, in this room and her class's others."""
    directory = read_directory(c, room.id)
    who = directory.merged.get(query.person, query.person)
    scope = Scope([room.id], only=who, merged=directory.merged)
    if directory.class_id is not None and (pupil := directory.pupil_of(who)) is not None:
        rooms = [it.id for it in rooms_of_class(c, directory.class_id)]
        who, scope = pupil, Scope(rooms, True, pupil, merged_pupils(c, directory.class_id))
    sittings = whole_histories(c, scope).get(who, [])
    earned = earned_over([it for it in sittings if query.is_over or it.room != room.id])
    return borne_out_in(room.id, sittings, earned) if query.only_borne_out else earned
