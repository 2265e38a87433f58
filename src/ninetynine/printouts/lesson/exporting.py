"""Exports a lesson's or a class's results as CSV, a workbook or JSON lines.

An export is read and written a slice at a time, so that its size costs no memory and a slow
download holds no database connection.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import Literal, TypeVar

from sqlalchemy import Connection

from ninetynine.insight.lesson.pace import players_in
from ninetynine.printouts.dates import date_at, date_played, zone_played
from ninetynine.printouts.lesson import spreadsheets
from ninetynine.printouts.lesson.spreadsheets import Cell, Rows
from ninetynine.printouts.lesson.subject import Subject, learners_of
from ninetynine.printouts.xlsx import to_xlsx
from ninetynine.store.classes.classes import pupils_of, whole_names
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.results import (
    Scope,
    calls_after,
    has_calls,
)
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import callers_of, has_records, records_after, rounds_of
from ninetynine.store.rooms.rooms import RoomRecord, are_rooms_of_class, room_by_code

T = TypeVar("T")

CALLS_A_SLICE = 2_000
RECORDS_A_SLICE = 200
_MOST_ROOMS_A_SLICE = 50


Contents = Literal["pupils", "calls", "rounds", "records"]
"""What an export holds: a row for each pupil, call or round, or each round's record."""


def contents_on_offer(c: Connection, scope: Scope, *, has_pupils: bool) -> set[Contents]:
    """The exports of this scope that would not be empty."""
    rooms = scope.rooms
    # The first few rooms nearly always settle it.
    parts = [
        rooms[first : first + _MOST_ROOMS_A_SLICE]
        for first in range(0, len(rooms), _MOST_ROOMS_A_SLICE)
    ]
    with_calls = any(has_calls(c, scope._replace(rooms=some)) for some in parts)
    with_records = any(has_records(c, some) for some in parts)
    has_any: dict[Contents, bool] = {
        "pupils": with_calls or has_pupils,
        "calls": with_calls,
        "rounds": with_records or any(rounds_of(c, rooms).values()),
        "records": with_records,
    }
    return {contents for contents, has in has_any.items() if has}


class ErasedMeanwhileError(Exception):
    """A class, room or person in an export was erased while it was being sent."""


class Export:
    """One download in progress. `form` is `csv` or `xlsx`, or `jsonl` for records."""

    def __init__(self, subject: Subject, contents: Contents, form: str) -> None:
        self._subject = subject
        self._c: Connection
        """The connection that was lent for the current piece."""
        write = spreadsheets.to_csv if form == "csv" else to_xlsx
        if contents == "records":
            self._pieces = self._records()
        elif contents == "rounds":
            self._pieces = write(spreadsheets.ROUND_COLUMNS, self._rounds())
        elif contents == "pupils":
            self._pieces = write(spreadsheets.PUPIL_COLUMNS, self._pupils())
        else:
            self._pieces = write(spreadsheets.CALL_COLUMNS, self._calls())

    def next_piece(self, c: Connection) -> bytes | None:
        """The file's next bytes, which may be empty, or None at the end.

        Raises ErasedMeanwhileError.
        """
        self._c = c
        return next(self._pieces, None)

    def close(self) -> None:
        self._pieces.close()

    def _in_slices(
        self, most: int, read: Callable[[Subject, RoomRecord, int], list[tuple[int, T]]]
    ) -> Iterator[list[T]]:
        """Go through the rooms' calls or rounds in slices.

        `read` returns up to `most` of a room's items after a number, each with its own number.
        """
        rooms, after = deque(self._subject.rooms), -1
        while rooms:
            subject = _as_it_is_now(self._c, self._subject)
            things: list[T] = []
            for _ in range(_MOST_ROOMS_A_SLICE):
                found = read(subject, rooms[0], after)
                things += (thing for _, thing in found)
                if len(found) == most:
                    after = found[-1][0]
                else:
                    rooms.popleft()
                    after = -1
                if len(things) >= most or not rooms:
                    break
            yield things

    def _records(self) -> Generator[bytes]:
        def read(_: Subject, room: RoomRecord, after: int) -> list[tuple[int, str]]:
            return records_after(self._c, room.id, after=after, most=RECORDS_A_SLICE)

        for records in self._in_slices(RECORDS_A_SLICE, read):
            yield "".join(f"{record}\n" for record in records).encode()

    def _rounds(self) -> Iterator[Rows]:
        def read(_: Subject, room: RoomRecord, after: int) -> list[tuple[int, list[Cell]]]:
            seats, callers = read_directory(self._c, room.id), callers_of(self._c, room.id)
            rounds = rounds_of(self._c, [room.id])[room.id]
            names, day, rows = seats.whole_names, date_played(room), []
            for round in [it for it in rounds if it.round > after][:RECORDS_A_SLICE]:
                people = dict.fromkeys(
                    seats.merged.get(it, it) for it in players_in(round, callers)
                )
                players = filter(None, map(names.get, people))
                rows.append((round.round, spreadsheets.of_round(players, day, room, round)))
            return rows

        return self._in_slices(RECORDS_A_SLICE, read)

    def _calls(self) -> Iterator[Rows]:
        def read(subject: Subject, room: RoomRecord, after: int) -> list[tuple[int, list[Cell]]]:
            scope, zone, rows = replace(subject, rooms=[room]).scope, zone_played(room), []
            for who, call, wall in calls_after(self._c, scope, after=after, most=CALLS_A_SLICE):
                name, day = subject.names.get(who, ""), date_at(wall or room.played, zone)
                rows.append((call.number, spreadsheets.of_call(name, day, room, call)))
            return rows

        return self._in_slices(CALLS_A_SLICE, read)

    def _pupils(self) -> Iterator[Rows]:
        subject = _as_it_is_now(self._c, self._subject)
        yield [
            spreadsheets.of_pupil(it, subject.levels.get(it.id))
            for it in learners_of(self._c, subject)
        ]


def _as_it_is_now(c: Connection, subject: Subject) -> Subject:
    """The subject with its present names, since someone may have joined during the export.

    Raises ErasedMeanwhileError if any of its rooms or people has gone. The file would otherwise
    lack rows, or begin with a name that has been erased.
    """
    if not subject.rooms:
        return subject
    first = subject.rooms[0]
    if subject.by_pupil:
        class_id = first.class_id or 0
        are_there = are_rooms_of_class(c, subject.rooms, class_id)
        pupils = pupils_of(c, class_id, with_leavers=True)
        names, merged = whole_names(c, pupils), merged_pupils(c, class_id)
    else:
        are_there = room_by_code(c, first.code) is not None
        directory = read_directory(c, first.id)
        names, merged = directory.whole_names, directory.merged
    named = (who for who, name in subject.names.items() if name and subject.only in (None, who))
    if not are_there or not all(map(names.get, named)):
        raise ErasedMeanwhileError
    return replace(subject, names=names, merged=merged)
