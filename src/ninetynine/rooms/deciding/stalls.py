"""Finds stalls: time that a table loses to the network, which must not count towards its pace.

A device says how long it had shown the turn, or the second try, when its player acted. Whatever
more the server counted was a stall. That needs no common clock, and it finds a view that came late
as well as a move that did.
"""

from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

SHORTEST_MS = 1_000
"""A shorter delay is an ordinary round trip."""


def late_ms(room: Room, table: Table, seen_ms: int | None) -> int:
    """How long ago the player really acted, or 0 if the delay was too short to be a stall."""
    return 0 if seen_ms is None else _since(room, table.since + seen_ms)


def discount_stall(decision: Decision, table: Table, seen_ms: int | None) -> None:
    """Log any stall before a move. Waiting for a player who is slow to draw is no stall."""
    if seen_ms is not None:
        asked_at = max(table.since, table.asked_again_at)
        discount_since(decision, table, ready_at=asked_at + seen_ms)


def discount_since(decision: Decision, table: Table, *, ready_at: int) -> None:
    """Log a stall if the move was ready at the room time `ready_at`, and that was long ago."""
    if ms := _since(decision.room, max(ready_at, table.drawn_at)):
        decision.emit(ev.Stalled(table.number, ms))


def _since(room: Room, then: int) -> int:
    return room.at - then if room.at - then >= SHORTEST_MS else 0
