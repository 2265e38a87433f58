"""Works out a workshop's findings once, for all the phones that ask at the same moment.

The debrief is the closing discussion of what the play showed. Its findings come from the stored
rounds and calls, which are the counts that players announced.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from ninetynine.insight.workshop.debrief import Debrief, debrief
from ninetynine.insight.workshop.merger import taught_sets
from ninetynine.insight.workshop.own_game import OwnGame, own_games
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.store.rooms.report_rows import calls_of, rounds_of

T = TypeVar("T")

_MOST_KEPT = 64


class Findings(NamedTuple):
    """What a workshop's play showed: for the whole room, and privately for each person."""

    found: Debrief
    own_games: dict[int, OwnGame]


def findings_of(
    c: Connection, room: int, secret: TableRules | None, tables: set[int], longest: dict[int, int]
) -> Findings:
    """Read and analyse a room's calls and rounds. `secret` is set if tables had secret rules."""
    # Calls that were handed in are numbered table by table, and the figures go by time.
    calls = sorted(calls_of(c, room), key=lambda call: call.at)
    rounds = rounds_of(c, [room])[room]
    sets = taught_sets(secret, tables | {round.table for round in rounds}) if secret else []
    return Findings(debrief(calls, rounds, sets, longest), own_games(calls, rounds))


class Latest:
    """A cache that keeps one version of each result. Callers who ask together share the work."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[int, asyncio.Future[Any]]] = {}

    async def of(self, name: Hashable, version: int, make: Callable[[], Awaitable[T]]) -> T:
        """Return the result called `name`, calling `make` unless this `version` is known."""
        # Taking it out and putting it back keeps the least recently used first, to be dropped.
        kept = self._kept.pop(name, None)
        if kept is None or kept[0] != version or _has_failed(kept[1]):
            kept = version, asyncio.ensure_future(make())
        self._kept[name] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        # One phone that hangs up must not cancel it for the others.
        result: T = await asyncio.shield(kept[1])
        return result

    def clear(self) -> None:
        self._kept.clear()


def _has_failed(work: asyncio.Future[Any]) -> bool:
    return work.done() and (work.cancelled() or work.exception() is not None)
