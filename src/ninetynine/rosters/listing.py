"""Finding the table of people in a sheet of a class list.

Exports put titles above the table and totals or other tables below it, and a pasted list may have
no header at all. This module separates those from the rows of people.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from ninetynine.rosters.capitals import is_turkish
from ninetynine.rosters.headers import Header, Holds, header, header_strength, is_surely_header
from ninetynine.rosters.names import LONGEST_NAME
from ninetynine.rosters.rows import HEADER_WITHIN, Row, Sheet
from ninetynine.rosters.spelling import bare, is_marked, looks_like_name, plain
from ninetynine.rosters.vocabulary import folded, means, pattern, word_key


@dataclass(frozen=True)
class Listing:
    """The table of people that was found in a sheet."""

    headers: list[str]
    """The cells of the header row, or nothing if the list has none."""
    rows: list[Row]
    typed_commas: bool = False
    """True if the cells were separated by ", " as a person types it."""
    titles: list[Row] = field(default_factory=list)
    """The rows that were left out on a guess. The teacher is told of them."""

    @property
    def width(self) -> int:
        return max([len(self.headers), *(len(row.cells) for row in self.rows)])

    def label(self, column: int) -> str:
        """A column's name for a message: its header, or else its number."""
        named = plain(self.headers[column])[:60] if column < len(self.headers) else ""
        return named or f"Column {column + 1}"

    @cached_property
    def meanings(self) -> dict[int, Header]:
        """The meaning of each column that has a known header and is not empty."""
        return {
            column: meaning
            for column, meaning in enumerate(map(header, self.headers))
            if meaning and any(row.at(column) for row in self.rows)
        }

    @property
    def odd_first_row(self) -> Row | None:
        """The first row, if it alone has one cell. It may be a title, or a child with one name."""
        if self.headers or len(self.rows) < 3:
            return None
        first, *rest = self.rows
        is_odd = len(first.filled) == 1 and all(len(row.filled) > 1 for row in rest)
        return first if is_odd else None

    def columns_with(self, holds: Holds) -> list[int]:
        """The columns whose headers say that they hold this, the best first."""
        columns = [column for column, meaning in self.meanings.items() if meaning.holds is holds]
        return sorted(columns, key=lambda column: self.meanings[column].rank)


def find_listing(sheet: Sheet) -> Listing:
    """The table in a sheet, under the row that is most surely its header if it has one."""
    strengths = [header_strength(row.cells) for row in sheet.rows[:HEADER_WITHIN]]
    if max(strengths) == 0:
        return _without_known_header(sheet)
    strongest = [at for at, strength in enumerate(strengths) if strength == max(strengths)]
    start = min(strongest, key=lambda at: _rank_of_names(sheet.rows[at]))
    above = [row for row in sheet.rows[:start] if len(row.filled) == 1 and _is_lone_name(row)]
    # Below a run of first names, "Kind" is one more.
    if strengths[start] == 1 and 1 < start == sum(" " not in row.filled[0] for row in above):
        return _without_known_header(sheet)
    # Of a title "Student names" and a header "Name", the header is the later.
    while strengths[start : start + 2] == [1, 1] and not _may_be_a_person(sheet.rows[start + 1]):
        start += 1
    headers = sheet.rows[start].cells
    rows = _until_next_table(sheet.rows[start + 1 :], headers)
    if all(len(row.cells) == 1 for row in rows) and header(", ".join(headers)):
        headers = [", ".join(headers)]
    if len(headers) == 1 and sheet.typed_commas:
        rows = [_rejoined(row) for row in rows]
    rows, titles = _without_titles(rows) if len(headers) == 1 else _without_footers(rows)
    unsure = above if len(headers) == 1 else []
    return Listing(headers, rows, sheet.typed_commas, unsure + titles)


def _rank_of_names(row: Row) -> int:
    """The rank of a row's best header for names. Lower is better.

    "Name" beats "Participants", which in a meeting's summary heads only their number.
    """
    meanings = filter(None, map(header, row.cells))
    return min((meaning.rank[0] for meaning in meanings if meaning.holds is Holds.NAME), default=0)


def _may_be_a_person(row: Row) -> bool:
    """Whether a row that reads as a header may be a person, as "Student, Test" or "Kind" may."""
    return means(row.filled[0], "pupil")


def _until_next_table(rows: list[Row], headers: list[str]) -> list[Row]:
    """The rows before a different header begins another table. A repeated header is skipped."""
    naming = [at for at, cell in enumerate(headers) if header_strength([cell])] or [0]
    kept: list[Row] = []
    for row in rows:
        follows_gap = bool(kept) and (len(kept[-1].filled) == 1 or kept[-1].number < row.number - 1)
        suspect = header_strength([row.at(naming[0])]) or (follows_gap and len(row.filled) > 1)
        repeated = row.cells == headers
        if not (repeated or (suspect and header_strength(row.cells[:12]) > 1)):
            kept.append(row)
            continue
        if kept and len(kept[-1].filled) == 1 and not _is_lone_name(kept[-1]):
            kept.pop()
        if kept and list(map(word_key, row.cells)) != list(map(word_key, headers)):
            break
    return kept


def _is_lone_name(row: Row) -> bool:
    return looks_like_name(row.filled[0]) and not is_marked(row.filled[0]) and not _is_title(row)


def _is_title(row: Row) -> bool:
    text = " ".join(row.filled)[:200]
    too_long = len(row.filled) == 1 and len(text) > LONGEST_NAME and row.number == 1
    title = rf"\b({pattern('title')})\b|\b({pattern('total')}) \d|:|^#|\d{{4}}|\d[./-]\d"
    return bool(re.search(title, folded(text))) or (too_long and "." in text)


def _without_footers(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of people in a wide table, and apart from them its one-cell titles and totals."""
    lone = [row for row in rows if len(row.filled) == 1 and _is_title(row)]
    if len(lone) * 2 > len(rows):
        return rows, []
    numbers = {row.number for row in lone}
    return [row for row in rows if row.number not in numbers], lone


def _without_titles(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of people, and apart from them the titles above and below.

    Titles stand out from the list by their words, or by lacking its numbers or columns.
    """
    if len(rows) < 2:
        return rows, []
    body = rows[len(rows) // 2 :][:HEADER_WITHIN]
    marked = all(is_marked(row.filled[0]) for row in body)
    wide = all(len(row.filled) > 1 for row in body)
    wordy = sum(map(_is_title, body)) * 2 > len(body) or all(map(_is_title, rows[-2:]))
    numbered = any(re.search(r"\d", bare(row.filled[0])) for row in body)

    def stands_out(at: int) -> bool:
        row = rows[at]
        set_off = rows[at + 1].number > row.number + 1
        return (
            (_is_title(row) and not wordy)
            or (marked and not is_marked(row.filled[0]) and len(body) > 1)
            or (set_off and not numbered and not looks_like_name(row.filled[0]))
            or (set_off and wide and len(row.filled) == 1 and len(body) > 1)
        )

    start = 0
    while start < min(len(rows) - 1, HEADER_WITHIN) and stands_out(start):
        start += 1
    end = len(rows) - (_is_title(rows[-1]) and not wordy and start < len(rows) - 1)
    return rows[start:end], rows[:start] + rows[end:]


def _without_known_header(sheet: Sheet) -> Listing:
    first, *rest = sheet.rows
    # "Ad" and "ADI" are children's names, except above Turkish ones.
    in_turkish = first.cells[0] in ("Ad", "AD", "ADI") and is_turkish([row.at(0) for row in rest])
    if in_turkish or _is_header_of(first, rest):
        return _under_guessed_header(sheet.rows, [], sheet)
    rows, titles = _without_titles(sheet.rows)
    if len(rows) == 1 and len(sheet.rows) > 1 and len(first.filled) == len(rows[0].filled) > 1:
        rows, titles = sheet.rows, []
    if _is_header_of(rows[0], rows[1:]):
        return _under_guessed_header(rows, titles, sheet)
    return Listing([], rows, sheet.typed_commas, titles)


def _under_guessed_header(rows: list[Row], titles: list[Row], sheet: Sheet) -> Listing:
    unsure = [] if any(map(is_surely_header, rows[0].cells)) else rows[:1]
    return Listing(rows[0].cells, rows[1:], sheet.typed_commas, titles + unsure)


def _is_header_of(row: Row, below: list[Row]) -> bool:
    """Whether a row is a header in unknown words: it has words above numbers, or a known one."""
    sample = below[:HEADER_WITHIN]
    if not sample or len(row.filled) < 2 or len(row.cells) < len(sample[0].cells):
        return False
    return any(
        is_surely_header(cell)
        or (
            looks_like_name(cell)
            and all(other.at(column) and not looks_like_name(other.at(column)) for other in sample)
        )
        for column, cell in enumerate(row.cells)
    )


def _rejoined(row: Row) -> Row:
    """The row as one cell again, for a name such as "Ng, Mia" that was split at its comma."""
    return Row(row.number, [", ".join(row.filled)])
