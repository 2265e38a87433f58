"""Stores what earlier rooms add up to, so that a page reads only the latest few, year after year.

A digest is stored with a stamp of all that it was made from, and is used only while the stamp still
fits. So no correction, merge or restore has to know of digests, and deleting one loses nothing.
Nobody waits for them to be written. Erasing deletes them, since they hold sums.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from ninetynine.store.classes.seats import RoomSeat, Seats, stamp_of
from ninetynine.store.database import schema
from ninetynine.store.database.afterwards import write_afterwards

T = TypeVar("T")

FORMAT = 1
"""Raise this when the same calls would give another digest, as after a change to the model."""
UNSETTLED = 2
"""A pupil's latest so many rooms stay out of her digests, as they are the likeliest to change."""
_PUPILS_AT_A_TIME = 4

_digests, _people = schema.digests.c, schema.people.c


def a_few_at_a_time(pupils: Sequence[T]) -> Iterator[Sequence[T]]:
    """The pupils in small groups, so that few sums are in memory and each write is short."""
    for first in range(0, len(pupils), _PUPILS_AT_A_TIME):
        yield pupils[first : first + _PUPILS_AT_A_TIME]


def _versioned(stamp: str) -> str:
    """A stamp with the formats added, since a migration may change calls and leave logs alone."""
    return f"{schema.REVISION} {FORMAT} {stamp}"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _store(rows: list[dict[str, Any]], c: Connection) -> None:
    of_class, names = _digests.class_id == rows[0]["class_id"], [row["name"] for row in rows]
    c.execute(delete(schema.digests).where(of_class, _digests.name.in_(names)))
    c.execute(insert(schema.digests), rows)


def digest_of(
    c: Connection,
    class_id: int | None,
    name: str,
    kind: type[T],
    source: object,
    make: Callable[[], T],
) -> T:
    """What `make` returns, which must follow from `source` and be about no one child.

    Digests belong to a class, so with none the value is made each time.
    """
    if class_id is None:
        return make()
    stamp = _versioned(stamp_of(source))
    row: dict[str, Any] = {"class_id": class_id, "name": name, "stamp": stamp}
    if body := c.scalar(select(_digests.body).filter_by(**row)):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(body, type=kind)
    made = make()
    write_afterwards(c, partial(_store, [row | {"body": _json(made)}]))
    return made


@dataclass(frozen=True)
class Fold(Generic[T]):
    """Something that is worked out for each child by going through her rooms in order."""

    name: str
    kind: type[T]
    """The type of the value. Called with no arguments, it gives the value for no rooms."""
    extend: Callable[[Connection, Mapping[int, T], Seats], None]
    """Changes each subject's value to take in these later seats."""

    def over(self, c: Connection, seats: Seats) -> dict[int, T]:
        """Each subject's value over her seats, going on from her digest if they begin with it."""
        settled = _settled_seats(seats)
        values = self._digests(c, settled)
        values |= {who: self.kind() for who in seats.of if who not in values}
        rest = {who: hers[len(settled.of.get(who, ())) :] for who, hers in seats.of.items()}
        self.extend(c, values, replace(seats, of=rest))
        return values

    def refresh(self, c: Connection, seats: Seats) -> None:
        """Store any digests of these pupils that are missing or out of date."""
        self._digests(c, _settled_seats(seats))

    def _digests(self, c: Connection, seats: Seats) -> dict[int, T]:
        """The pupils' digests of their settled seats. Any that was out of date is stored anew."""
        if not seats.of:
            return {}

        def stamp(hers: list[RoomSeat]) -> str:
            return _versioned(seats.stamp(hers))

        names = {who: f"{self.name} of {who}" for who in seats.of}
        values, missing = {who: self.kind() for who in seats.of}, dict(seats.of)
        query = select(_digests.pupil, _digests.seats, _digests.stamp, _digests.body).where(
            _digests.class_id == seats.class_id, _digests.name.in_(names.values())
        )
        for who, covered, stamped, body in c.execute(query):
            if stamped == stamp(seats.of[who][:covered]):
                with suppress(msgspec.DecodeError):
                    values[who] = msgspec.json.decode(body, type=self.kind)
                    missing[who] = seats.of[who][covered:]
        behind = [who for who, hers in missing.items() if hers]
        self.extend(c, values, replace(seats, of=missing).for_only(behind))
        for some in a_few_at_a_time(behind):
            rows = [
                {"class_id": seats.class_id, "name": names[who], "pupil": who}
                | {"seats": len(hers), "stamp": stamp(hers), "body": _json(values[who])}
                for who in some
                for hers in [seats.of[who]]
            ]
            rooms = {room for who in some for room, _ in seats.of[who]}
            write_afterwards(c, partial(_store_unless_erased, rows, rooms, _pupils_in(c, rooms)))
        return values


def _settled_seats(seats: Seats) -> Seats:
    """The seats that belong in each pupil's digests, unless some of them were left out."""
    settled = {who: _settled(hers) for who, hers in seats.ever.items() if who in seats.of}
    asked = {who: it for who, it in settled.items() if it and seats.of[who][: len(it)] == it}
    return replace(seats, of=asked)


def _settled(seats: list[RoomSeat]) -> list[RoomSeat]:
    """A pupil's seats without those in her latest rooms. Merged seats may share a room."""
    latest, at = set[int](), len(seats)
    while at and len(latest | {seats[at - 1][0]}) <= UNSETTLED:
        at -= 1
        latest.add(seats[at][0])
    return seats[:at]


def _pupils_in(c: Connection, rooms: set[int]) -> int:
    """How many of these rooms' seats are pupils'. Erasing a room or a person lowers it."""
    return c.execute(select(func.count(_people.pupil)).where(_people.room.in_(rooms))).scalar_one()


def _store_unless_erased(
    rows: list[dict[str, Any]], rooms: set[int], pupils_then: int, c: Connection
) -> None:
    if _pupils_in(c, rooms) == pupils_then:
        _store(rows, c)
