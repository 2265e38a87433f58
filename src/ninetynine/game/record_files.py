"""Reading records of rounds from a JSON file, which holds one object, or one object a line.

`record.py` says what a record is. This module finds each one in the file, guards against files that
are too large or too deeply nested, and names the line of any fault.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from ninetynine.game.record import Record, RecordError, record_from
from ninetynine.game.saved_text import DEEPEST_NESTING, OnEncoding, encoding_of, quoted, too_deep
from ninetynine.words.messages import Message, Reason

LONGEST_RECORD = 1024 * 1024

NumberedRecord = tuple[int, Record | RecordError]
"""A line number, and the record that begins there or the error that it has."""

_SAMPLE_BYTES = 32 * 1024
"""A file may be too long to hold, so its encoding is told from this many bytes."""
_TOO_LONG = "a record may be at most 1 MiB"
_TOO_DEEP = Message("lists and objects are nested more than {depth} deep", depth=DEEPEST_NESTING)
_NOT_BLANK = re.compile(r"[^\s\ufeff\x1a]")


def read_record(text: str | bytes) -> Record:
    """The one record in some JSON. Raises RecordError."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    records = []
    for _, record in records_in(io.BytesIO(data)):
        if isinstance(record, RecordError):
            raise record
        records.append(record)
    if len(records) > 1:
        raise RecordError(
            Message(
                "there are {number} records here: read them a line at a time", number=len(records)
            )
        )
    return records[0]


def records_in(file: IO[bytes], on_encoding: OnEncoding | None = None) -> Iterator[NumberedRecord]:
    """Each record in the file, or what is wrong with it, with its line number.

    A file of one record a line is read as a stream, so it may be of any length.
    """
    buffered = io.BufferedReader(file, 2 * _SAMPLE_BYTES)  # type: ignore[type-var]
    start = buffered.peek()
    # JSON defines its own wide encodings. chardet takes a record's digits in UTF-16 for Chinese.
    encoding = (
        json.detect_encoding(start) if 0 in start[:4] else encoding_of(start, within=_SAMPLE_BYTES)
    )
    if on_encoding is not None:
        on_encoding(encoding)
    with io.TextIOWrapper(buffered, encoding, errors="replace") as text:
        one_a_line = False
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_RECORD + 1), ""), 1):
            if len(line) > LONGEST_RECORD:
                yield number, RecordError(_TOO_LONG)
                return
            if not _NOT_BLANK.search(line):
                continue
            one_a_line = one_a_line or line.count("{") == line.count("}") > 0
            if one_a_line:
                yield from _records(line.rstrip(), number)
            else:
                yield from _records(line + text.read(LONGEST_RECORD), number)
                return
    if not one_a_line:
        yield 1, RecordError("there is no record here")


def _records(text: str, first_line: int) -> Iterator[NumberedRecord]:
    if len(text) > LONGEST_RECORD:
        yield first_line, RecordError(_TOO_LONG)
        return
    line, start, end = first_line, 0, 0
    while content := _NOT_BLANK.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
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
    """The message for an exception that the JSON decoder raised."""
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
    """A JSON object's members. Raises RecordError if a key is given twice."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise RecordError(Message("the key {key} is given twice", key=quoted(key)))
        members[key] = value
    return members


def _number(text: str) -> float:
    """A JSON number, as an integer if it is whole, since data tools write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
