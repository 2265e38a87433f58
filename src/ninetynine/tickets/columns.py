"""Lays a run's log out with a column for each field of each kind of event, so that it packs small.

Tags and fields keep the names under which a log stores them, which never change.
A column whose values are all the default is left out. What the host can work out is given as a
difference from it, which is nearly always 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.events import Event, RunEntry
from ninetynine.tickets.envelope import UnreadableError

MOST_EVENTS = 12_000
_LARGEST = 100_000_000
"""No number in a run is larger. As milliseconds, it is more than a day."""

_Number = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
_Value = _Number | bool | Annotated[str, Meta(max_length=2_000)] | list[_Number] | None

_LEFT_OUT = ""
"""The value of a field that an event leaves at its default."""
_NESTED = ("sum", "to")
"""The fields that hold a struct. Each of its fields has a column, such as `sum.count`."""
_CARDS = ("hands", "pile", "reshuffle")
_RELATIVE = {("called", "call"): "count"}
"""A call is given as its difference from the right count."""
_COUNTED = ("number",)
"""An own sum's number is given as its difference from that of the same child's event before."""


class LogColumns(Struct, array_like=True):
    waits: list[Annotated[int, Meta(ge=0, le=_LARGEST)]]
    """For each entry, the milliseconds since the one before."""
    kinds: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(max_length=MOST_EVENTS)]
    """For each event, twice the place of its tag in `fields`, and 1 more if it begins an entry."""
    fields: dict[str, dict[str, list[_Value]]]


def to_columns(entries: Sequence[RunEntry]) -> LogColumns:
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    kinds, latest = [], defaultdict[tuple[str, int], int](int)
    for entry in entries:
        for place, event in enumerate(entry.events):
            row = _flattened(msgspec.to_builtins(event))
            tag = row.pop("e")
            _make_relative(tag, row, latest)
            rows[tag].append(row)
            kinds.append(2 * list(rows).index(tag) + (place == 0))
    fields = {
        tag: {
            name: [row.get(name, _LEFT_OUT) for row in its]
            for name in dict.fromkeys(name for row in its for name in row)
        }
        for tag, its in rows.items()
    }
    times = pairwise([0, *(it.at for it in entries)])
    return LogColumns([later - earlier for earlier, later in times], kinds, fields)


def _flattened(event: dict[str, Any]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, value in event.items():
        if name in _NESTED:
            row |= {f"{name}.{inner}": it for inner, it in value.items()}
        elif name == "rules":
            row[name] = value["name"]
        elif name in _CARDS and value:
            row[name] = "/".join(map(" ".join, value if name == "hands" else [value]))
        else:
            row[name] = value
    return row


def _make_relative(tag: str, row: dict[str, Any], latest: dict[tuple[str, int], int]) -> None:
    for name, value in row.items():
        if (tag, name) in _RELATIVE:
            row[name] = value - row[_RELATIVE[tag, name]]
        elif name in _COUNTED:
            row[name], latest[tag, row["person"]] = value - latest[tag, row["person"]], value


def from_columns(columns: LogColumns, rules: Mapping[str, Rules]) -> list[RunEntry]:
    """`rules` are those that the run could have dealt, by name. Raises UnreadableError."""
    try:
        events = msgspec.convert(list(_events(columns, rules)), list[Event])
        starts = [place for place, kind in enumerate(columns.kinds) if kind % 2]
        spans = pairwise([*starts, len(events)])
        entries = [
            RunEntry(at, tuple(events[start:end]))
            for at, (start, end) in zip(accumulate(columns.waits), spans, strict=True)
        ]
    except (LookupError, ValueError, TypeError, msgspec.ValidationError):
        raise UnreadableError("altered") from None
    if entries and entries[-1].at > _LARGEST:
        raise UnreadableError("too-large")
    return entries


def _events(columns: LogColumns, rules: Mapping[str, Rules]) -> Iterator[dict[str, Any]]:
    tags, taken = list(columns.fields), defaultdict[str, int](int)
    latest = defaultdict[tuple[str, int], int](int)
    for kind in columns.kinds:
        tag = tags[kind // 2]
        cells = ((name, column[taken[tag]]) for name, column in columns.fields[tag].items())
        row: dict[str, Any] = {name: it for name, it in cells if it != _LEFT_OUT}
        taken[tag] += 1
        for name in row:
            if (tag, name) in _RELATIVE:
                row[name] += row[_RELATIVE[tag, name]]
            elif name in _COUNTED:
                row[name] = latest[tag, row["person"]] = latest[tag, row["person"]] + row[name]
        yield _nested(row.items(), rules) | {"e": tag}


def _nested(row: Iterable[tuple[str, Any]], rules: Mapping[str, Rules]) -> dict[str, Any]:
    event: dict[str, Any] = {}
    for name, value in row:
        outer, _, inner = name.partition(".")
        if inner:
            event.setdefault(outer, {})[inner] = value
        elif name == "rules":
            event[name] = rules[value]
        elif name in _CARDS and isinstance(value, str):
            lists = [it.split() for it in value.split("/")]
            event[name] = lists if name == "hands" else lists[0]
        else:
            event[name] = value
    return event
