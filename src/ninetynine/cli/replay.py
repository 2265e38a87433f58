"""`ninety-nine replay`: check recorded rounds against the rules, and narrate them."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from ninetynine.cli.files import warn_of_guess
from ninetynine.game.record import Record, RecordError
from ninetynine.game.record_files import records_in
from ninetynine.game.saved_text import printable
from ninetynine.sums.review import review
from ninetynine.sums.transcript import transcript
from ninetynine.words.messages import Message


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="JSON with one round, or one a line. - is standard input."
        ),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each round.")
    ] = False,
) -> None:
    """Check recorded rounds against the rules, and tell what happened."""
    faulty = False
    for name in files:
        for place, record in _records(name):
            try:
                if isinstance(record, RecordError):
                    raise record
                _show(place, record, as_json)
            except RecordError as error:
                typer.echo(f"{place}: {error}", err=True)
                faulty = True
    if faulty:
        raise typer.Exit(1)


def _records(name: str) -> Iterator[tuple[str, Record | RecordError]]:
    """Each record in a file, or its error, with the file and line to name in the output."""
    shown = "standard input" if name == "-" else printable(name)
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            for line, record in records_in(file, on_encoding=partial(warn_of_guess, shown)):
                yield f"{shown}, line {line}", record
    except OSError as error:
        yield shown, RecordError(Message("cannot be read: {cause}", cause=error.strerror or error))


def _show(place: str, record: Record, as_json: bool) -> None:
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(review(record)), indent=0).decode())
        return
    lines = transcript(record)
    typer.secho(f"{place}: {next(lines)}", bold=True)
    for line in lines:
        typer.echo(line)
    typer.echo()
