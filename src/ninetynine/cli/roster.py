"""`ninety-nine roster`: show who would be read from a class list.

`ninety-nine tables` reads its list with the same options, through `read_people`.
"""

import json
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import encoding_of_names
from ninetynine.words.messages import Message

if TYPE_CHECKING:
    from ninetynine.rosters.people import ListedPerson

_PANEL = "If the list is unclear"


def _option(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=_PANEL)


ListFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="CSV, TSV, text, xlsx, xls or ods; - reads stdin.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OnlyClass = Annotated[str | None, _option("--class", "NAME", "Read this class alone.")]
SheetName = Annotated[str | None, _option("--sheet", "NAME", "Read this sheet of a workbook.")]
Encoding = Annotated[str | None, _option("--encoding", "NAME", "Such as cp1251 or shift_jis.")]
ColumnUses = Annotated[
    list[str] | None,
    _option(
        "--column",
        "USE=COLUMN",
        "Read a column, by header or number, as name, given, family, family-first, particle, "
        "preferred, preferred-given, preferred-family, id or class: "
        "--column given=1 --column family=2.",
    ),
]


def register(app: typer.Typer) -> None:
    @app.command()
    def roster(
        file: ListFile,
        as_json: AsJson = False,
        only_class: OnlyClass = None,
        columns: ColumnUses = None,
        sheet: SheetName = None,
        encoding: Encoding = None,
    ) -> None:
        """Show the names that would be read from a class list."""
        people = read_people(file, only_class, columns, sheet, encoding)
        if as_json:
            typer.echo(json.dumps({"people": [{"name": person.name} for person in people]}))
            return
        digits = len(str(len(people)))
        show(
            [
                f"{number:>{digits}}. {person.name}"
                + (f"  (id {person.school_id})" if person.school_id else "")
                for number, person in enumerate(people, 1)
            ]
        )


def show(lines: list[str]) -> None:
    """Print names even where the terminal's encoding lacks some of their letters."""
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write("\n".join([*lines, ""]).encode(encoding, "backslashreplace").decode(encoding))


def read_people(
    file: Path,
    only_class: str | None,
    columns: list[str] | None,
    sheet: str | None,
    encoding: str | None,
) -> "list[ListedPerson]":
    """The people in a file, with notes printed on standard error. Exits if it cannot be read."""
    from ninetynine.rosters import limits
    from ninetynine.rosters.columns import Use
    from ninetynine.rosters.reading import Choices, notes_on_the_rest, read_roster
    from ninetynine.server.workbook_process import parse_workbook_in_subprocess

    uses = []
    for choice in columns or []:
        use, _, column = choice.partition("=")
        if use not in list(Use) or not column:
            fail(
                Message(
                    "--column takes USE=COLUMN, such as given=1. The uses are: {uses}.",
                    uses=", ".join(Use),
                )
            )
        uses.append((column, Use(use)))
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as opened:
            data = opened.read(limits.MOST_BYTES + 1)
    except OSError as error:
        fail(Message("{file}: {cause}.", file=file, cause=error.strerror))
    choices = Choices(
        columns=uses,
        only_class=only_class,
        sheet=sheet,
        encoding=encoding,
        today=date.today().timetuple()[:3],
    )
    reading = read_roster(data, choices, parse_workbook_in_subprocess)
    if isinstance(reading.fault, limits.UnclearEncodingError):
        choices = replace(choices, encoding=encoding_of_names(str(file), data))
        reading = read_roster(data, choices, parse_workbook_in_subprocess)
    match reading.fault:
        case limits.UnclearColumnsError():
            fail(
                Message("{file}: {fault}", file=file, fault=reading.fault.message),
                "To say what the columns hold, use for example "
                "--column name=1, or --column given=1 --column family=2.",
            )
        case limits.RosterError():
            fail(Message("{file}: {fault}", file=file, fault=reading.fault.message))
        case None:
            pass
    for note in (*reading.notes, *notes_on_the_rest(reading, choices)):
        typer.echo(note, err=True)
    return reading.people
