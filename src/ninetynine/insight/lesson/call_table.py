"""Reads a CSV table of children's sums for the `diagnose` command.

The table is Ninety-Nine's own export of calls, or any other with the five `COLUMNS`. In each row a
child added `amount` to `count`, and announced `call` as the answer.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple, get_args

from ninetynine.game.saved_text import quoted
from ninetynine.learning.done import DoneSum
from ninetynine.rooms.report_rows import FIRST_CALLS, CallKind
from ninetynine.rosters.names import name_key
from ninetynine.rosters.spelling import plain
from ninetynine.sums.skills import skill_of_sum
from ninetynine.sums.slips import slips_of_sum
from ninetynine.words.messages import Message, MessageError

COLUMNS = ("name", "count", "amount", "call", "seconds")

_OF_THE_EXPORT = ("kind", "helped", "answer", "slips")
WHOLE_TURN_COLUMN = "whole turn seconds"
"""The export's column for a turn at a table device, whose time includes handling real cards."""
_YES = ("1", "1.0", "true", "yes")
_SEPARATORS = ",;\t"
_MOST_FAULTS = 20
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0+)?")
_SECONDS = re.compile(r"(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?0?\d)?", re.IGNORECASE)
_NO_TIME = ("", "-", "na", "n/a", "nan")
_HEADER = re.compile("".join(rf"(?=.*\b{column}\b)" for column in COLUMNS), re.IGNORECASE)
_MOST_TITLE_LINES = 20
_EMPHASIS = re.compile(r"</?(?:b|i|u|em|strong)>|\*\*")


class CallTableError(MessageError, ValueError):
    """A table cannot be read. The message has a line for each fault."""


class _Line(NamedTuple):
    number: int
    cells: list[str]


def read_call_table(text: str) -> dict[str, list[DoneSum]]:
    """Each child's unaided first attempts, by name, in the table's order. Raises CallTableError."""
    lines = _lines(text)
    header = _header(next(lines, None))
    names: dict[str, str] = {}
    sums: dict[str, list[DoneSum]] = {}
    faults = []
    for number, cells in lines:
        try:
            row = _row(header, cells)
            if row["name"].casefold() == "total":
                continue
            name, done = _name(row), _done_sum(row) if _counts(row) else None
        except CallTableError as fault:
            faults.append(Message("row {number}: {fault}", number=number, fault=fault.message))
            continue
        if name:
            own = sums.setdefault(names.setdefault(_key_of(name), name), [])
            own += [done] if done else []
    if len(faults) > _MOST_FAULTS:
        more = len(faults) - _MOST_FAULTS
        faults[_MOST_FAULTS:] = [Message("and {number:,} more bad rows", number=more)]
    if faults:
        raise CallTableError(reduce(_on_two_lines, faults))
    return sums


def _on_two_lines(above: Message, below: Message) -> Message:
    return Message("{above}\n{below}", above=above, below=below)


def _lines(text: str) -> Iterator[_Line]:
    """The rows that are not empty, from the header on. Titles above the header are skipped."""
    lines = io.StringIO(text.lstrip("\ufeff").removesuffix("\x1a"), newline="").readlines()
    top = enumerate(lines[:_MOST_TITLE_LINES])
    titles = next((at for at, line in top if _HEADER.match(line)), 0)
    reader = csv.reader(
        lines[titles:],
        delimiter=max(_SEPARATORS, key="".join(lines[titles : titles + 1]).count),
        skipinitialspace=True,
        strict=True,
    )
    number = titles + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield _Line(number, [cell.strip() for cell in cells])
            number = titles + reader.line_num + 1
    except csv.Error as error:
        raise CallTableError(
            Message("row {number}: it cannot be read as CSV ({cause})", number=number, cause=error)
        ) from None


def _header(line: _Line | None) -> list[str]:
    if line is None:
        raise CallTableError("the file is empty")
    header = [cell.casefold() for cell in line.cells]
    if missing := [column for column in COLUMNS if column not in header]:
        raise CallTableError(
            Message(
                "row {number}: the header has no column called {missing}. It needs {needed}.",
                number=line.number,
                missing=", ".join(missing),
                needed=", ".join(COLUMNS),
            )
        )
    if doubled := [column for column in (*COLUMNS, *_OF_THE_EXPORT) if header.count(column) > 1]:
        raise CallTableError(
            Message(
                "row {number}: the header has {column} twice", number=line.number, column=doubled[0]
            )
        )
    return header


def _row(header: list[str], cells: list[str]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise CallTableError(
            Message(
                "it has {cells} cells, and the header has {columns}. "
                "Put quotation marks round a name or a number that has a comma.",
                cells=len(cells),
                columns=len(header),
            )
        )
    return dict(zip(header, cells + [""] * len(header), strict=False))


def _is_exported(row: Mapping[str, str]) -> bool:
    """True for a row of our own export.

    In other tables, columns of those names may mean anything.
    """
    return all(column in row for column in _OF_THE_EXPORT)


def _name(row: Mapping[str, str]) -> str:
    """The row's name, which is empty for an erased pupil, whose calls the export keeps."""
    name = plain(row["name"])
    if not name and not _is_exported(row):
        raise CallTableError("the name is empty")
    return name


def _key_of(name: str) -> str:
    """The key for matching names: Sam B. may be typed as sam b, or pasted with bold marks."""
    unmarked = _EMPHASIS.sub("", unicodedata.normalize("NFKC", name))
    return name_key(unmarked or name).rstrip(".")


def _counts(row: Mapping[str, str]) -> bool:
    """True if the row is a first attempt that was made without help."""
    kind, helped = row.get("kind", "").casefold(), row.get("helped", "").casefold()
    is_another_try = kind in get_args(CallKind) and kind not in FIRST_CALLS
    return not is_another_try and helped not in _YES


def _done_sum(row: Mapping[str, str]) -> DoneSum:
    count, call = _number(row, "count"), _number(row, "call")
    if _is_exported(row):
        amount = _number(row, "amount") if row["amount"] else None
        result = _number(row, "answer")
    elif not row["amount"] and call == count:
        amount, result = None, count
    elif not row["amount"]:
        raise CallTableError("the amount is empty. For a card that keeps the count, write 0.")
    else:
        amount = _number(row, "amount")
        # Under most rules the count stops at 0, and under some it does not.
        result = 0 if count + amount < 0 <= min(count, call) else count + amount
    is_a_sum = bool(amount) and count + (amount or 0) == result
    source = row.get("source") if _is_exported(row) else None
    return DoneSum(
        count=count,
        amount=amount,
        result=result,
        call=call,
        skill=skill_of_sum(count, amount or 0) if is_a_sum else "card-rule",
        slips=slips_of_sum(
            count=count,
            amount=amount or 0,
            right=result,
            call=call,
            by_another_rule="card-rule" in row.get("slips", "").split(),
        ),
        ms=_ms(row["seconds"]),
        whole_turn_ms=_ms(row.get(WHOLE_TURN_COLUMN, "")) if source == "table-device" else None,
        fingers=row.get("fingers", "").casefold() in _YES if source == "heard" else None,
    )


def _number(row: Mapping[str, str], column: str) -> int:
    if not row[column]:
        raise CallTableError(Message("the {column} is empty", column=column))
    found = _WHOLE_NUMBER.fullmatch(re.sub("[−–]", "-", row[column]))
    if found is None:
        raise CallTableError(
            Message(
                "the {column} is {value}, which is not a whole number",
                column=column,
                value=quoted(row[column]),
            )
        )
    return int(found[1])


def _ms(seconds: str) -> int | None:
    if seconds.casefold() in _NO_TIME:
        return None
    if not _SECONDS.fullmatch(seconds):
        raise CallTableError(
            Message("the seconds are {value}, and not a time such as 4.5", value=quoted(seconds))
        )
    return round(float(seconds.replace(",", ".")) * 1000)
