"""Filtering the rows of a class list: which are present pupils, and which classes they are in.

A school's export may also list staff, parents and pupils who have left, and may cover many classes.
"""

import re
from collections import Counter

from ninetynine.rosters.columns import NAMING, Columns, Use, cell_of
from ninetynine.rosters.headers import Holds
from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.rows import Row
from ninetynine.rosters.some_of import some_of
from ninetynine.rosters.spelling import plain
from ninetynine.rosters.vocabulary import means, word_key, words
from ninetynine.words.messages import Message

Day = tuple[int, int, int]
"""A date as year, month and day."""


def pupil_rows(listing: Listing, columns: Columns, notes: list[str], today: Day) -> list[Row]:
    """The rows of present pupils. A sentence on who was left out is added to `notes`."""
    rows = [row for row in listing.rows if not means(cell_of(row, columns, *NAMING), "not_people")]
    out: list[Row] = []
    for role in listing.columns_with(Holds.ROLE)[:1]:
        # With no pupils in it, a list of teachers is a workshop's.
        if any(means(row.at(role), "pupil_role") for row in rows):
            out += [row for row in rows if means(row.at(role), "adult")]
    for status in (*listing.columns_with(Holds.STATUS), *listing.columns_with(Holds.STATUS_CODE)):
        out += [row for row in rows if means(row.at(status), "gone")]
    for code in listing.columns_with(Holds.STATUS_CODE):
        if any(re.fullmatch(r"0([.,]0+)?", plain(row.at(code))) for row in rows):
            out += [row for row in rows if re.fullmatch(r"[1-4]([.,]0+)?", plain(row.at(code)))]
    for leaving in listing.columns_with(Holds.LEAVING_DATE):
        left = [row for row in rows if _is_past(row.at(leaving), today)]
        # Some systems give everybody the year's last day, and their status says who has left.
        if len(left) < len(rows) and not listing.columns_with(Holds.STATUS_CODE):
            out += left
    numbers = {row.number for row in out}
    if out:
        who = some_of(cell_of(row, columns, *NAMING)[:60] for row in out)
        notes.append(f"Left out as staff, parents or former pupils: {len(numbers)} ({who}).")
    # OneRoster 1.2 keeps the roles in another file.
    if "sourcedid" in map(word_key, listing.headers) and not listing.columns_with(Holds.ROLE):
        notes.append("The list has no roles, so staff and parents may be among the names.")
    return [row for row in rows if row.number not in numbers]


def _is_past(written: str, today: Day) -> bool:
    """Whether a written date is today or earlier, whichever of its day and month comes first.

    An ambiguous date counts as not past, so the pupil stays in the list and can be unticked.
    """
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", written)[:3]]
    if not any(numbers):
        return False
    if len(numbers) < 3:
        # The month is written as a word, so only the year is compared.
        year = numbers[-1]
        return (year if year > 99 else 2000 + year) < today[0]
    first, second, third = numbers
    if first > 31:
        return (first, second, third) <= today
    year = third if third > 99 else 2000 + third
    orders = (first, second), (second, first)
    return all((year, month, day) <= today for month, day in orders if month <= 12)


def classes_in(rows: list[Row], columns: Columns) -> dict[str, int]:
    """The classes that the rows name, with the number of rows in each."""
    sizes = Counter(name for names in _classes_of_each(rows, columns) for name in names)
    return {name: sizes[name] for name in sorted(sizes, key=_in_natural_order)}


def rows_of_class(rows: list[Row], columns: Columns, wanted: str) -> list[Row]:
    """The rows of the class called `wanted`. Raises `RosterError` if there is no such class."""
    known = classes_in(rows, columns)
    cells = [cell_of(row, columns, Use.CLASS) for row in rows]
    every = {*known, *filter(None, cells)}
    names = {wanted} & every or {name for name in every if word_key(name) == word_key(wanted)}
    if not names:
        hint = Message("It has no class column.")
        if known:
            hint = Message("It has: {classes}.", classes=some_of(known, 40))
        raise RosterError(
            Message("The list has no class “{wanted}”. {hint}", wanted=plain(wanted), hint=hint)
        )
    of_each = zip(rows, cells, _classes_of_each(rows, columns), strict=True)
    return [row for row, cell, classes in of_each if names & {cell, *classes}]


def _classes_of_each(rows: list[Row], columns: Columns) -> list[set[str]]:
    """The classes that each row names.

    There are two in "2A and 2B", but one in "Art and Design" and in "Year 1 and 2".
    """
    cells = [cell_of(row, columns, Use.CLASS) for row in rows]
    between = re.compile(f",? (?:{'|'.join(words('and'))}) |[,;] ?", re.IGNORECASE)
    classes = {cell: {cell} if cell else set() for cell in cells}
    for cell in classes:
        parts = set(filter(None, between.split(cell)))
        shapes = {re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", part)) for part in parts}
        are_alike = len(shapes) == 1 and "0" in min(shapes)
        if are_alike or any(part in classes for part in parts):
            classes[cell] = parts
    return [classes[cell] for cell in cells]


def _in_natural_order(name: str) -> str:
    """A sort key that puts "Year 2" before "Year 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), name.casefold())
