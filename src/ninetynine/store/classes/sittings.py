"""Reads children's first attempts at sums from the stored calls, room by room."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from sys import intern
from typing import Any

from sqlalchemy import Connection, Select, bindparam, case, func, or_, select

from ninetynine.learning.done import DoneSum
from ninetynine.learning.history import Sitting
from ninetynine.rooms.report_rows import FIRST_CALLS
from ninetynine.store.classes.seats import SeatBatch, Seats
from ninetynine.store.database import schema
from ninetynine.sums.skills import RANGES, Within

_calls = schema.calls.c
IN_BATCH = (
    _calls.room.in_(bindparam("rooms", expanding=True)),
    _calls.person.in_(bindparam("people", expanding=True)),
)
"""The conditions that find a batch's calls, and some others. `values_for` gives their values."""


def values_for(batch: SeatBatch) -> dict[str, list[int]]:
    return {"rooms": list({it[0] for it in batch}), "people": list({it[1] for it in batch})}


def all_sittings(c: Connection, seats: Seats) -> Iterator[tuple[int, Sitting]]:
    """Every sitting in these seats with its subject, the oldest first. Few are held at a time."""
    for batch in seats.batches():
        yield from sittings_in(c, seats, batch)


def sittings_in(
    c: Connection, seats: Seats, batch: SeatBatch, easiest: Within = RANGES[0]
) -> list[tuple[int, Sitting]]:
    """The sittings in a batch, in its order, with only the sums of range `easiest` or harder."""
    found: dict[tuple[int, int], tuple[list[DoneSum], list[DoneSum]]]
    found = defaultdict(lambda: ([], []))
    for row in c.execute(_first_calls(easiest), values_for(batch)).all():
        room, seat, helped, count, amount, right, call, skill, slips, ms, turn, seen, card, at = row
        if (who := batch.get((room, seat))) is not None:
            done = DoneSum(
                count=count,
                amount=amount,
                result=right,
                call=call,
                skill=intern(skill),  # type: ignore[arg-type]
                slips=tuple(slips.split()) if slips else (),
                ms=ms,
                whole_turn_ms=turn,
                fingers=seen,
                card=intern(card),
                wall=at,
            )
            found[room, who][helped].append(done)
    in_order = dict.fromkeys((room, who) for (room, _), who in batch.items())
    return [
        (who, Sitting(room, *found[room, who], record.is_handed_in, record.is_practice))
        for room, who in in_order
        if (room, who) in found
        for record in [seats.rooms[room]]
    ]


@cache
def _first_calls(easiest: Within) -> Select[*tuple[Any, ...]]:
    query = select(
        *(_calls[it] for it in ("room", "person", "helped", "count", "amount", "result", "call")),
        *(_calls.skill, _calls.slips, _calls.ms),
        case((_calls.source == "table-device", _calls.turn_ms)),
        case((_calls.source == "heard", _calls.fingers)),
        *(_calls.card, _calls.wall),
    )
    query = query.where(*IN_BATCH, _calls.kind.in_(FIRST_CALLS))
    if at := RANGES.index(easiest):
        numbers = (_calls.count, _calls.result)
        query = query.where(or_(*(func.abs(it) > RANGES[at - 1] for it in numbers)))
    return query.order_by(_calls.room, _calls.number)
