import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import rosters
from kit.rosters import names
from ninetynine.rosters.columns import Use
from ninetynine.rosters.limits import (
    MOST_BYTES,
    MOST_ROWS,
    RosterError,
    UnclearColumnsError,
)
from ninetynine.rosters.names import clean_name
from ninetynine.rosters.people import ListedPerson

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
TWO = ["Mia Ng", "Bo Li"]


def text_of(file):
    encoding = {"excel-german.csv": "cp1252", "teams-attendance.csv": "utf-16"}
    return (FILES / file).read_text(encoding=encoding.get(file, "utf-8-sig"))


@pytest.mark.parametrize("file", EXPECTED)
class TestEverySampleGivesItsNames:
    def test_as_it_is(self, file):
        encoding = "cp1252" if file == "excel-german.csv" else None
        assert names((FILES / file).read_bytes(), encoding=encoding) == EXPECTED[file]

    def test_in_any_encoding(self, file):
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]:
            assert names(text_of(file).encode(encoding)) == EXPECTED[file], encoding
        for encoding in ["cp1252", "mac_roman", "cp850"]:
            assert names(text_of(file).encode(encoding), encoding=encoding) == EXPECTED[file]

    def test_with_any_line_end_and_empty_rows(self, file):
        for end in ["\r", "\r\n", "\n\n", "\r\r\n", " \n \n"]:
            assert names(text_of(file).replace("\n", end)) == EXPECTED[file], repr(end)

    def test_in_any_letter_case(self, file):
        assert names(text_of(file).lower()) == EXPECTED[file]
        assert names(text_of(file).replace("ß", "ẞ").upper()) == EXPECTED[file]

    def test_below_title_rows(self, file):
        for title in [
            "Class 2B\n",
            "Oak School\nPrinted: 1/9/2026\n\n",
            "Liste des élèves,,\n,,\n",
        ]:
            assert names(title + text_of(file)) == EXPECTED[file], title

    def test_with_any_separator(self, file):
        old = {"excel-german.csv": ";", "teams-attendance.csv": "\t"}.get(file, ",")
        rows = list(csv.reader(io.StringIO(text_of(file)), delimiter=old))
        for separator in ",;\t|":
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
                written = io.StringIO()
                csv.writer(written, delimiter=separator, quoting=quoting).writerows(rows)
                assert names(written.getvalue()) == EXPECTED[file], written.getvalue()


@pytest.mark.parametrize(
    "header",
    [
        "Surname,Forename",
        "Student Last Name,Student's first name",
        "Legal Surname,Preferred Forename",
        "Apellidos,Nombre",
        "APELLIDO,Nombre del alumno",
        "Nom,Prénom",
        "Nom de famille,Prénom de l'élève",
        "Name,Vorname",
        "Familienname,Rufname",
        "Student,\nLast,First",
        "sep=,\nLast name,Name",
    ],
)
def test_headers_are_known_in_four_languages(header):
    assert names(f"{header}\nNg,Mia\nLi,Bo\n") == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Mia Ng\nBo Li",
        "MIA NG\nBo Li",
        "Topic,Duration,Participants\nSums,60,n/a\n\nName,Duration\nMia Ng,9\nBo Li,9",
        "• Mia Ng\n- Bo Li",
        "1) Mia Ng\n2) Bo Li",
        "1\tMia Ng\n2\tBo Li",
        "Mia Ng,\nBo Li,",
        "Mia Ng, Bo Li",
        "Ng, Mia; Li, Bo",
        "Ng, Mia\nBo Li",
        "NG, MIA\nLi, Bo",
        "1. Ng, Mia\n2. Li, Bo",
        "Name\nNg, Mia\nLi, Bo",
        "Students\nName\nMia Ng\nBo Li\nTotal: 2",
        "Mia Ng <m@example.org>; Bo Li <b@example.org>",
        "Mia Ng,2B,01/02/2019,F\nBo Li,2B,03/04/2019,M",
        "Naam;Klas\nMia Ng;2B\nBo Li;2B",
        "Nom Prénom;Classe\nNg Mia;CE1\nLi Bo;CE1",
        "Name,First name,Parent name\nMia Ng,Mia,Al Ng\nBo Li,Bo,Jo Li",
        "Name,Class\nMia Ng,2B\nPage 2\nName,Class\nBo Li,2B\nTotal: 2",
        "Name,Status\nMia Ng,active\nAl Gone,Withdrawn\nBo Li,active",
        "Name,Role\nMia Ng,Teacher\nBo Li,Teacher",
        "Name,ID,Class\nMia Ng,71,Maths\nBo Li,72,Maths\nMia Ng,71,Art",
        "```\n| Name | Age |\n|---|---|\n| Mia Ng | 7 |\n| Bo Li | 7 |\n```",
        "<table><tr><th>Name<th>Age<tr><td><b>Mia</b> Ng<td>7<tr><td>Bo&nbsp;Li<td>7</table>",
    ],
)
def test_lists_are_read_as_people_write_them(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Mia Ng\nMia Ng", ["Mia Ng", "Mia Ng"]),
        ("Name,ID\nMia Ng,71\nMia Ng,72", ["Mia Ng", "Mia Ng"]),
        ("Ada, Bo, Cy and Dee", ["Ada", "Bo", "Cy", "Dee"]),
        ("Ada\n\nBo\nJ", ["Ada", "Bo", "J"]),
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("Jimmy Page\nBo Li\nSam Stand", ["Jimmy Page", "Bo Li", "Sam Stand"]),
        ("DUPONT Jean\nLE GALL Anne Marie", ["Jean Dupont", "Anne Marie Le Gall"]),
        ("AJ Smith\nbell hooks", ["AJ Smith", "bell hooks"]),
        ("MCDONALD, MARY-JO\nLI, BO", ["Mary-Jo McDonald", "Bo Li"]),
        ('Name\n"King, Jr., Martin"', ["Martin King Jr."]),
        ("Martin King, Jr.\nBo Li", ["Martin King Jr.", "Bo Li"]),
        ("Primer apellido;Segundo apellido;Nombre\nRuiz;Gil;Ana", ["Ana Ruiz Gil"]),
        ("Name\n=1+A1\n<b>Bo</b>\n\u202eAl", ["=1+A1", "<b>Bo</b>", "Al"]),
        ("Name\n=1+1\nBo", ["=1+1", "Bo"]),
    ],
)
def test_names_are_neither_merged_nor_lost(text, read):
    assert names(text) == read


def test_only_the_name_and_the_school_id_are_kept():
    for file in ("clever-students.csv", "oneroster-users.csv"):
        people = rosters.read((FILES / file).read_bytes()).people
        assert people == [ListedPerson("Mia Ng", "0012"), ListedPerson("Bo Li", "0013")]


@pytest.mark.parametrize("ids", [("ID", 1, 2), ("School ID", 7, 7), ("Student ID", 7, 7)])
def test_an_id_that_does_not_tell_pupils_apart_is_not_kept(ids):
    text = "Name,{}\nMia Ng,{}\nBo Li,{}".format(*ids)
    assert rosters.read(text).people == [ListedPerson("Mia Ng"), ListedPerson("Bo Li")]


def test_one_class_can_be_picked_from_a_whole_school():
    school = "Name,Grade,Homeroom\nMia Ng,2,2B\nAl Ray,2,2A\nBo Li,2,2B"
    assert names(school, only_class="2b") == TWO
    assert rosters.read(school).notes == ["All 2 classes were read: 2A, 2B."]
    with pytest.raises(RosterError, match=r"no class “3C”. It has: 2A, 2B"):
        names(school, only_class="3C")


def test_a_row_that_is_left_out_on_a_guess_is_mentioned():
    assert "Row 1 (“Class 2B”)" in rosters.read("Class 2B\nMia Ng\nBo Li").notes[0]
    assert "Row 1 (“Mia Ng, absent”)" in rosters.read("Mia Ng,absent\nBo Li,7").notes[0]
    assert "row 3" in rosters.read("Name,Age\nMia Ng,7\n,7").notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Mia,Ng\nBo,Li", "“Mia” or “Ng” in row 1 is the given name"),
        ("Ada, Bo", "one person or two"),
        ("Ada,Bo,Cy\nDee,Eli,Flo", "columns 1, 2, 3"),
        ("Name,Name\nMia Ng,Al Ng", r"1 \(“Name”\), 2 \(“Name”\)"),
        ("Last name,Class\nNg,2B", "no column is headed as given names"),
        ("1,2\n3,4", "No column"),
    ],
)
def test_an_ambiguous_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(UnclearColumnsError, match=cause):
        names(text)


def test_choosing_columns_settles_an_ambiguous_list():
    assert names("Ng,Mia\nLi,Bo", columns=[("2", Use.GIVEN), ("1", Use.FAMILY)]) == TWO
    assert names("Ada, Bo", columns=[("1", Use.NAME), ("2", Use.NAME)]) == ["Ada", "Bo"]


def test_a_file_that_is_not_in_the_encoding_named_is_refused():
    with pytest.raises(RosterError, match="is not utf-8 text"):
        names("Zoë Núñez".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    ("data", "read"),
    [
        (b"BM Smith\nBo Li", ["BM Smith", "Bo Li"]),
        (b"Mia Ng\r\nBo Li\r\n\x1a", TWO),
        (b"\x1b[1mMia Ng\x1b[0m\nBo Li", TWO),
        pytest.param(b"Mia Ng" + b"\n " * 110_000 + "Zoë".encode(), ["Mia Ng", "Zoë"], id="late"),
    ],
)
def test_text_that_a_detector_could_mistake_is_read(data, read):
    assert names(data) == read


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b"Name,Class\n", "header but no names", id="header"),
        pytest.param(b'Name,Note\nMia,"oops\nBo,fine\n', "Row 2 opens a quotation", id="quote"),
        pytest.param(b"Name,Class\nNg, Mia,2B\n", "Row 2 has more cells", id="comma"),
        pytest.param(b"Bo Li\n" + b"x" * 41, "row 2 .* longer than 40", id="long name"),
        pytest.param(b"%PDF-1.7", "a PDF", id="pdf"),
        pytest.param(bytes(range(256)), "not a list of names", id="binary"),
        pytest.param(b"x" * (MOST_BYTES + 1), "5 MB", id="bytes"),
        pytest.param(b"Mia Ng\n" * (MOST_ROWS + 1), "20,000 rows", id="rows"),
        pytest.param(b"Mia," * 100_000, "1,000 columns", id="columns"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(source, cause):
    with pytest.raises(RosterError, match=cause):
        names(source)


def test_a_list_at_the_limit_is_read():
    assert len(names(b"Mia Ng\n" * MOST_ROWS)) == MOST_ROWS


PIECES = [
    *',;\t|"\n\n\r\x00\u202e\u200d\u0301 é李-',
    *[", ", "Name", "First name", "Nom", "ID", "Class", "Role", "Duration", "Mia", "NG", "1. "],
    *["student", "Total:", " and ", "Jr.", "<table>", "<tr>", "<td>", "<![", "x" * 39, "(a)", "7"],
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_input_gives_clean_names_or_a_refusal(source):
    try:
        read = names(source)
    except RosterError:
        return
    assert read
    assert read == [clean_name(name) for name in read]
