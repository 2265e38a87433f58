"""Records in a file: one object, or one object a line."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from ninetynine.game.record import Record, RecordError, record_from
from ninetynine.game.saved_text import DEEPEST_NESTING, OnEncoding, encoding_of, quoted, too_deep
from ninetynine.words.messages import Message, Reason

LONGEST_RECORD = 1024 * 1024

Found = tuple[int, Record | RecordError]

_SAMPLE = 32 * 1024
"""A file may be too long to hold, so its encoding is told from this many bytes."""
_TOO_LONG = "a record may be at most 1 MiB"
_TOO_DEEP = Message("lists and objects are nested more than {depth} deep", depth=DEEPEST_NESTING)
_SOMETHING = re.compile(r"[^\s\ufeff\x1a]")


def read_record(text: str | bytes) -> Record:
    """The one record in some JSON. Raises RecordError."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    found = []
    for _, record in records_in(io.BytesIO(data)):
        if isinstance(record, RecordError):
            raise record
        found.append(record)
    if len(found) > 1:
        raise RecordError(
            Message(
                "there are {number} records here: read them a line at a time", number=len(found)
            )
        )
    return found[0]


def records_in(file: IO[bytes], on_encoding: OnEncoding | None = None) -> Iterator[Found]:
    """Each record, or what is wrong with it, and its line. One a line are read as they come."""
    buffered = io.BufferedReader(file, 2 * _SAMPLE)  # type: ignore[type-var]
    start = buffered.peek()
    # JSON defines its own wide encodings. chardet takes a record's digits in UTF-16 for Chinese.
    encoding = json.detect_encoding(start) if 0 in start[:4] else encoding_of(start, within=_SAMPLE)
    if on_encoding is not None:
        on_encoding(encoding)
    with io.TextIOWrapper(buffered, encoding, errors="replace") as text:
        one_a_line = False
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_RECORD + 1), ""), 1):
            if len(line) > LONGEST_RECORD:
                yield number, RecordError(_TOO_LONG)
                return
            if not _SOMETHING.search(line):
                continue
            one_a_line = one_a_line or line.count("{") == line.count("}") > 0
            if one_a_line:
                yield from _records(line.rstrip(), number)
            else:
                yield from _records(line + text.read(LONGEST_RECORD), number)
                return
    if not one_a_line:
        yield 1, RecordError("there is no record here")


def _records(text: str, first_line: int) -> Iterator[Found]:
    if len(text) > LONGEST_RECORD:
        yield first_line, RecordError(_TOO_LONG)
        return
    line, start, end = first_line, 0, 0
    while found := _SOMETHING.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            yield line, RecordError(_cause(error, first_line))
            return
        try:
            yield line, RecordError(_TOO_DEEP) if too_deep(value) else record_from(value)
        except RecordError as error:
            yield line, error
            if not isinstance(value, dict):
                return


def _cause(error: Exception, first_line: int) -> Reason:
    if isinstance(error, json.JSONDecodeError):
        return Message(
            "not valid JSON: {cause} at line {line}, column {column}",
            cause=error.msg.removesuffix(" at"),
            line=first_line + error.lineno - 1,
            column=error.colno,
        )
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return error.message if isinstance(error, RecordError) else "a number has too many digits"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise RecordError(Message("the key {key} is given twice", key=quoted(key)))
        members[key] = value
    return members


def _number(text: str) -> float:
    """Data tools write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
