"""Time that a table loses to the network, which is no part of its pace.

A device says how long it had known of the turn, or of the second try, when its player acted.
That needs no common clock, and finds a view that came late as well as a move that did.
"""

from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

SHORTEST_MS = 1_000
"""Less than this is the ordinary way there and back."""


def late_ms(room: Room, table: Table, seen_ms: int | None) -> int:
    """How long ago this was really done, if that was a stall."""
    return 0 if seen_ms is None else _since(room, table.since + seen_ms)


def discount_stall(decision: Decision, table: Table, seen_ms: int | None) -> None:
    """Before a move. Waiting for a player who is slow to draw is no stall."""
    if seen_ms is not None:
        asked_at = max(table.since, table.asked_again_at)
        discount_since(decision, table, ready_at=asked_at + seen_ms)


def discount_since(decision: Decision, table: Table, *, ready_at: int) -> None:
    if ms := _since(decision.room, max(ready_at, table.drawn_at)):
        decision.emit(ev.Stalled(table.number, ms))


def _since(room: Room, then: int) -> int:
    return room.at - then if room.at - then >= SHORTEST_MS else 0
