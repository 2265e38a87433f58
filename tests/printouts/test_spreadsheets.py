import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.rosters import names
from ninetynine.insight.lesson.call_table import COLUMNS, read_call_table
from ninetynine.printouts.lesson.spreadsheets import PUPIL_COLUMNS, to_csv
from ninetynine.rosters.formulas import escape_formulas, unescape_formulas

SEPARATORS = ",;\t |:~؛，"
SIGNS = "=+-@＝＋－＠"
TRICKY = ["Ann;=1+1;", "Bo|@A1|", "Cy +A1", "Di,=A1", 'Ed;"=A1";', "Flo; =A1", "=A1", "Mary-Jo"]


def written(header, rows):
    return b"".join(to_csv(header, [rows])).decode("utf-8-sig")


def formulas_in(text):
    """The cells that begin with a sign, under each separator, with and without quoting."""
    return [
        cell
        for separator in SEPARATORS
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE)
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting)
        for cell in row
        if cell.lstrip(' \t\r\n"').startswith(tuple(SIGNS))
    ]


@pytest.mark.parametrize("name", TRICKY)
def test_a_name_is_no_formula_under_any_separator(name):
    assert formulas_in(written(["name", "sums", "rules"], [[name, 3, name]])) == []


@settings(derandomize=True, deadline=None)
@given(st.text(SEPARATORS + SIGNS + "\"'\r\nA1é", max_size=12))
def test_any_text_is_no_formula_and_can_be_read_back(text):
    assert formulas_in(written(["name", "rules"], [[text, text]])) == []
    assert unescape_formulas(escape_formulas(text)) == text


def test_ordinary_names_and_negative_numbers_are_written_as_they_are():
    row = ["Mary-Jo O'Neil", "Zoe\u0308-Ann", "प्रिया-राज", "new-99", -10]
    assert written(["name"], [row]).splitlines()[1] == ",".join(map(str, row))


def test_an_export_is_read_back_with_the_names_that_went_into_it():
    calls = written(COLUMNS, [[name, 47, 8, 55, 3] for name in TRICKY])
    assert list(read_call_table(calls)) == TRICKY
    listed = ["Ann;=1+1;x", "Cy +A1", "=A1", "Mary-Jo"]
    assert names(written(PUPIL_COLUMNS, [[name, 1, 2] for name in listed])) == listed
