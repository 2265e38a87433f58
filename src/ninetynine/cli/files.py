"""Reading the files that commands are given, and saying when their encoding is a guess."""

from functools import partial

import typer

from ninetynine.game.rulebook import find_rules
from ninetynine.game.rules import Rules
from ninetynine.game.saved_text import note_on_guess, printable


def tell_of_guess(name: str, encoding: str, remedy: str = "save it as UTF-8") -> None:
    if note := note_on_guess(encoding):
        typer.echo(f"{printable(name)}: {note} If letters look wrong, {remedy}.", err=True)


def rules_named(name_or_path: str) -> Rules:
    """Raises RulesError."""
    return find_rules(name_or_path, on_encoding=partial(tell_of_guess, name_or_path))
