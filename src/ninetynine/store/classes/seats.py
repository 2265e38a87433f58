"""Finds the seats in which children have played, which say whose each stored call is.

A subject is whoever a result is about: a person of one room, or a pupil across rooms. A pupil's
seats are those in her class's lessons and practice, and any that she inherits from other classes.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import inf

import msgspec
from sqlalchemy import Connection, Text, cast, func, select

from ninetynine.store.classes.carried import inheritances_of
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import RoomRecord, rooms_with_versions

_people, _pupils = schema.people.c, schema.pupils.c
_SEATS_A_BATCH = 60
_ROOMS_A_BATCH = 30

RoomSeat = tuple[int, int]
"""A room's id, and a person in it."""
SeatBatch = dict[RoomSeat, int]
"""Some rooms' seats, each with its subject."""


_SEATS = msgspec.json.Decoder(list[RoomSeat])


def stamp_of(source: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(source)).hexdigest()


@dataclass(frozen=True)
class Seats:
    """Some subjects' seats."""

    of: Mapping[int, list[RoomSeat]]
    """Each subject's seats, the oldest first."""
    rooms: Mapping[int, RoomRecord]
    """The rooms of those seats and perhaps others, by id and the oldest first."""
    versions: Mapping[int, int] = field(default_factory=dict)
    """For each of a class's rooms, a number that changes with its log, and so with its calls."""
    class_id: int | None = None
    """The class whose pupils the subjects are, or None if they are one room's people."""
    ever: Mapping[int, list[RoomSeat]] = field(default_factory=dict)
    """Each pupil's seats before any were left out."""

    def stamp(self, seats: list[RoomSeat]) -> str:
        """A hash that changes if these seats of a pupil do, or the calls that were made in them."""
        return stamp_of((seats, [self.versions[room] for room, _ in seats]))

    def where(self, keeps: Callable[[int, RoomRecord], bool]) -> "Seats":
        """The seats for whose subject and room `keeps` is true."""
        rooms = self.rooms
        kept = {
            who: [it for it in hers if keeps(who, rooms[it[0]])] for who, hers in self.of.items()
        }
        return replace(self, of=kept)

    def within(self, covers: Callable[[RoomRecord], bool] | None) -> "Seats":
        """The seats in the rooms that `covers` is true for, or with None in all."""
        if covers is None:
            return self
        rooms = {id for id, room in self.rooms.items() if covers(room)}
        return replace(self, of=_in_rooms(self.of, rooms))

    def for_only(self, subjects: Collection[int]) -> "Seats":
        return replace(self, of={who: self.of[who] for who in subjects if who in self.of})

    @property
    def unlimited(self) -> "Seats":
        """Pupils' seats with all that were left out."""
        return replace(self, of=self.ever)

    @property
    def in_own_class(self) -> "Seats":
        """These seats without the inherited ones."""
        own = {id for id, room in self.rooms.items() if room.class_id == self.class_id}
        if self.class_id is None or len(own) == len(self.rooms):
            return self
        return replace(self, of=_in_rooms(self.of, own), ever=_in_rooms(self.ever, own))

    def batches(self, *, newest_first: bool = False) -> Iterator[SeatBatch]:
        """The seats in order, in batches of whole rooms that are worth one query each."""
        by_room: dict[int, SeatBatch] = defaultdict(dict)
        for who, hers in self.of.items():
            for seat in hers:
                by_room[seat[0]][seat] = who
        rooms, batch, taken = [it for it in self.rooms if it in by_room], SeatBatch(), 0
        for room in reversed(rooms) if newest_first else rooms:
            batch |= by_room[room]
            # A query passes over all of a lesson's calls, however few of its seats are wanted.
            taken += 1 if self.rooms[room].is_practice else _ROOMS_A_BATCH // 6
            if len(batch) >= _SEATS_A_BATCH or taken >= _ROOMS_A_BATCH:
                yield batch
                batch, taken = {}, 0
        if batch:
            yield batch


def _in_rooms(seats: Mapping[int, list[RoomSeat]], rooms: set[int]) -> dict[int, list[RoomSeat]]:
    return {who: [it for it in hers if it[0] in rooms] for who, hers in seats.items()}


def seats_in_room(
    c: Connection, room: RoomRecord, merged: Mapping[int, int], only: int | None = None
) -> Seats:
    """The seats of a room's people, or of `only` one. `merged` says who counts for another."""
    found: dict[int, list[RoomSeat]] = defaultdict(list)
    for person in c.scalars(select(_people.person).where(_people.room == room.id)):
        if only in (None, who := merged.get(person, person)):
            found[who].append((room.id, person))
    return Seats(dict(found), {room.id: room})


def seats_of_pupils(c: Connection, class_id: int, only: int | None = None) -> Seats:
    """All the seats of a class's pupils, leavers included, or of `only` one."""
    merged = merged_pupils(c, class_id)
    members = c.scalars(select(_pupils.id).where(_pupils.class_id == class_id))
    # For each row of `pupils`, the pupil for whom its seats count, and up to which room.
    entries = {it: (merged.get(it, it), inf) for it in members}
    for pupil, was, until_room in inheritances_of(c, class_id):
        entries.setdefault(was, (merged.get(pupil, pupil), until_room))
    entries = {entry: it for entry, it in entries.items() if only in (None, it[0])}
    theirs = _people.pupil.in_(entries)
    rooms, versions = rooms_with_versions(c, select(_people.room).where(theirs))
    found: dict[int, list[RoomSeat]] = {who: [] for who, _ in entries.values()}
    # A year has thousands of seats, which are much quicker to read as one text for each pupil.
    pairs = func.aggregate_strings(
        cast(_people.room, Text) + "," + cast(_people.person, Text), "],["
    )
    for entry, listed in c.execute(
        select(_people.pupil, pairs).where(theirs).group_by(_people.pupil)
    ):
        who, until = entries[entry]
        found[who] += [
            it for it in _SEATS.decode(f"[[{listed}]]") if it[0] <= until and it[0] in rooms
        ]
    places = None if list(rooms) == sorted(rooms) else {room: at for at, room in enumerate(rooms)}
    for hers in found.values():
        hers.sort()
        if places:
            hers.sort(key=lambda seat: places[seat[0]])
    return Seats(found, rooms, versions, class_id, ever=found)
