import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
import xlsxwriter

from kit import rosters
from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.people import ListedPerson

FILES = Path(__file__).parent / "files"
ROWS = [["Class list"], [], ["Student number", "Last name", "First name"]]
ROWS += [[12, "Núñez", "Zoë"], [13, "Li", "Bo"]]
PEOPLE = [ListedPerson("Zoë Núñez", "12"), ListedPerson("Bo Li", "13")]


def xlsx(sheets, far=None):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if far:
                sheet.write(*far, workbook.add_format({"bold": True}))
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, last_row=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="2B">{body}{last_row}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def repeated(value):
    return (
        '<table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="90" {value}/></table:table-row>'
    )


def test_each_kind_of_spreadsheet_gives_the_same_people():
    for data in (xlsx({"2B": ROWS}), ods(ROWS), (FILES / "old-excel.xls").read_bytes()):
        assert rosters.read(data).people == PEOPLE


def test_formatting_far_below_the_list_is_no_reason_to_refuse_it():
    assert rosters.read(xlsx({"2B": ROWS}, far=(1_000_000, 16_000, None))).people == PEOPLE
    assert rosters.read(ods(ROWS, repeated(""))).people == PEOPLE


def test_the_first_sheet_with_names_is_read_unless_another_is_chosen():
    data = xlsx({"About": [["Made by the office"]], "2B": ROWS, "2C": [["Name"], ["Al Ray"]]})
    roster = rosters.read(data)
    assert roster.people == PEOPLE
    assert roster.notes == ["Only the sheet “2B” was read, of: About, 2B, 2C."]
    assert rosters.read(data, sheet="2c").people == [ListedPerson("Al Ray")]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"2B": ROWS}, far=(1_000_000, 16_000, "x")), "20,000 rows"),
        (lambda: xlsx({"2B": ROWS}, far=(10, 16_000, "x")), "1,000 columns"),
        (lambda: (FILES / "sparse.xls").read_bytes(), "20,000 rows|too large"),
        (lambda: ods(ROWS, repeated('office:value-type="float" office:value="1"')), "rows|large"),
        (lambda: zipped({"xl/workbook.xml": b" " * 70_000_000}), "unpacks to far more"),
        (lambda: zipped({"word/document.xml": "Mia"}), "zip archive or a document"),
        (lambda: xlsx({"2B": ROWS})[:2000], "damaged"),
        (lambda: xlsx({"2B": []}), "empty"),
    ],
)
def test_a_spreadsheet_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(RosterError, match=cause):
        rosters.read(make())


def test_a_parser_that_is_blocked_is_not_taken_for_a_damaged_file(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(RosterError, match="missing or blocked"):
        rosters.read(xlsx({"2B": ROWS}))


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_spreadsheet_gives_names_or_a_refusal_and_prints_nothing(seed, capfd):
    rng = Random(seed)
    data = bytearray((FILES / "old-excel.xls").read_bytes() if seed % 2 else xlsx({"2B": ROWS}))
    for _ in range(12):
        data[rng.randrange(8, len(data))] = rng.randrange(256)
    try:
        assert rosters.read(bytes(data)).people
    except RosterError as error:
        assert str(error).endswith(".")
    assert capfd.readouterr() == ("", "")
