"""Keeps in memory what was lately worked out about pupils, since one page leads to the next.

A value is found by the stamp of the seats that it was made from, so it is never out of date. Pages
share these values, and must not change them.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Engine

from ninetynine.store.classes.seats import Seats

T = TypeVar("T")

MOST_KEPT = 40
"""How many values of each name are kept. A child's verdicts take about 0.2 MB."""

_kept: WeakKeyDictionary[Engine, dict[str, OrderedDict[object, Any]]] = WeakKeyDictionary()
_lock = Lock()


def recent(
    c: Connection,
    name: str,
    seats: Seats,
    make: Callable[[Seats], dict[int, T]],
    depends_on: Mapping[int, object] | None = None,
) -> dict[int, T]:
    """What `make` gives for each subject, which must follow from her seats and `depends_on`."""
    if seats.class_id is None:
        return make(seats)
    keys = {
        who: (who, seats.stamp(hers), depends_on and depends_on[who])
        for who, hers in seats.of.items()
    }
    with _lock:
        kept = _kept.setdefault(c.engine, defaultdict(OrderedDict))[name]
        found = {who: kept[key] for who, key in keys.items() if key in kept}
    if missing := [who for who in keys if who not in found]:
        found |= make(seats.for_only(missing))
    with _lock:
        for who, key in keys.items():
            kept[key] = found[who]
            kept.move_to_end(key)
        while len(kept) > MOST_KEPT:
            kept.popitem(last=False)
    return {who: found[who] for who in keys}


def forget_recent(c: Connection) -> None:
    with _lock:
        _kept.pop(c.engine, None)
