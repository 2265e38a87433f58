"""`ninety-nine tables`: divide the people of a class list among card tables, and print the plan."""

import json
from collections.abc import Sequence
from difflib import get_close_matches
from random import Random
from typing import Annotated

import typer

from ninetynine.cli import roster
from ninetynine.cli.failing import fail
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ninetynine.rooms.deciding.seating import seat
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.words.messages import Message, either


def register(app: typer.Typer) -> None:
    @app.command()
    def tables(
        file: roster.ListFile,
        size: Annotated[
            int, typer.Option(min=FEWEST_PLAYERS, max=MOST_PLAYERS, help="People at a table.")
        ] = 4,
        experienced: Annotated[
            list[str] | None,
            typer.Option(
                metavar="NAME", help="Knows the game; such people are spread. Repeatable."
            ),
        ] = None,
        apart: Annotated[
            list[str] | None,
            typer.Option(metavar="NAME,NAME", help="A pair to keep apart. Repeatable."),
        ] = None,
        seed: Annotated[int | None, typer.Option(help="Get the same seating again.")] = None,
        as_json: roster.AsJson = False,
        only_class: roster.OnlyClass = None,
        columns: roster.ColumnUses = None,
        sheet: roster.SheetName = None,
        encoding: roster.Encoding = None,
    ) -> None:
        """Seat the people of a class list at tables."""
        people = roster.read_people(file, only_class, columns, sheet, encoding)
        names = [person.name for person in people]
        knowing = {person for name in experienced or [] for person in _people_named(name, names)}
        pairs = [pair for both in apart or [] for pair in _pairs(both, names)]
        seated = seat(range(len(names)), Random(seed), size=size, experienced=knowing, apart=pairs)
        for one, other in pairs:
            if any(one in table and other in table for table in seated):
                typer.echo(f"{names[one]} and {names[other]} could not be kept apart.", err=True)
        if as_json:
            typer.echo(json.dumps({"tables": [[names[at] for at in table] for table in seated]}))
            return
        roster.show(
            [
                f"Table {number}: "
                + ", ".join(names[at] + (" (experienced)" if at in knowing else "") for at in table)
                for number, table in enumerate(seated, 1)
            ]
        )


def _pairs(both: str, names: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs of indexes in `names` that an --apart option such as "Mia Ng,Bo Li" means."""
    if both.count(",") != 1:
        fail('--apart takes two names with a comma between them, such as "Mia Ng,Bo Li".')
    ones, others = (_people_named(name, names) for name in both.split(","))
    return [(one, other) for one in ones for other in others if one != other]


def _people_named(wanted: str, names: Sequence[str]) -> list[int]:
    """The indexes of everyone with this whole name, or of the one person whose name begins so.

    Exits if nobody's name does, or if several do.
    """
    if exact := [at for at, name in enumerate(names) if name_key(name) == name_key(wanted)]:
        return exact
    start = without_accents(name_key(wanted)) + " "
    matches = [
        at
        for at, name in enumerate(names)
        if f"{without_accents(name_key(name))} ".startswith(start)
    ]
    if len(matches) > 1:
        candidates = either(names[at] for at in matches[:5])
        fail(
            Message(
                "“{wanted}” could be {candidates}. Give it in full.",
                wanted=wanted,
                candidates=candidates,
            )
        )
    if not matches:
        if near := get_close_matches(wanted, names, n=1):
            fail(
                Message(
                    "“{wanted}” is not in the list. Did you mean {near}?",
                    wanted=wanted,
                    near=near[0],
                )
            )
        fail(Message("“{wanted}” is not in the list.", wanted=wanted))
    return matches
