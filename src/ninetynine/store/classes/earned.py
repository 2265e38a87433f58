"""Reads which skills a child has earned, for her creature's prizes, and how far she has come.

Both follow from all her sums, so they follow every correction and erasing.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.learning.earning import Earned, Earnings
from ninetynine.learning.then_and_now import Ends
from ninetynine.learning.verdicts import add_earnings, borne_out_in
from ninetynine.store.classes.digests import Fold
from ninetynine.store.classes.recent import recent
from ninetynine.store.classes.seats import Seats, seats_in_room, seats_of_pupils
from ninetynine.store.classes.sittings import all_sittings
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import RoomRecord


def _add_earnings(c: Connection, so_far: Mapping[int, Earnings], seats: Seats) -> None:
    for who, sitting in all_sittings(c, seats):
        add_earnings(so_far[who], sitting)


def _add_ends(c: Connection, so_far: Mapping[int, Ends], seats: Seats) -> None:
    for who, sitting in all_sittings(c, seats):
        so_far[who].add(sitting)


EARNINGS, ENDS = Fold("prizes", Earnings, _add_earnings), Fold("ends", Ends, _add_ends)


def earned_in(c: Connection, seats: Seats) -> dict[int, list[Earned]]:
    """The skills that each subject has earned in these seats, in order."""

    def make(some: Seats) -> dict[int, list[Earned]]:
        return {who: it.earned for who, it in EARNINGS.over(c, some).items()}

    return recent(c, "prizes", seats, make)


def ends_in(c: Connection, seats: Seats) -> dict[int, Ends]:
    """Each subject's first and latest sums in these seats, without those of earlier classes."""
    return ENDS.over(c, seats.in_own_class)


class EarnedQuery(NamedTuple):
    """Whose earned skills to read, and which of them her screen may show."""

    person: int
    is_over: bool
    """True once play is over. Until then, a later mistake could undo what this room has earned."""
    only_borne_out: bool


def earned_by(c: Connection, room: RoomRecord, query: EarnedQuery) -> list[Earned]:
    """The skills that one of a room's people has earned, in this room and all her others."""
    directory = read_directory(c, room.id)
    who = directory.merged.get(query.person, query.person)
    if directory.class_id is not None and (pupil := directory.pupil_of(who)) is not None:
        who, seats = pupil, seats_of_pupils(c, directory.class_id, pupil)
    else:
        seats = seats_in_room(c, room, directory.merged, who)
    earned = earned_in(c, seats.within(lambda it: query.is_over or it.id != room.id)).get(who, [])
    if not query.only_borne_out:
        return earned
    here = all_sittings(c, seats.within(lambda it: it.id == room.id))
    return borne_out_in(room.id, [sitting for _, sitting in here], earned)
