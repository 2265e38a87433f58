"""Reading the files that commands are given, and warning when their encoding is a guess."""

from functools import partial

import typer

from ninetynine.cli.failing import fail
from ninetynine.game.rulebook import find_rules
from ninetynine.game.rules import Rules
from ninetynine.game.saved_text import note_on_guess, printable
from ninetynine.words.messages import Message


def warn_of_guess(name: str, encoding: str, remedy: str = "save it as UTF-8") -> None:
    """Say on standard error which encoding was guessed for a file, unless it is Unicode."""
    if note := note_on_guess(encoding):
        typer.echo(f"{printable(name)}: {note} If letters look wrong, {remedy}.", err=True)


def rules_named(name_or_path: str) -> Rules:
    """A shipped rule set by name, or the rules in a file. Raises RulesError."""
    return find_rules(name_or_path, on_encoding=partial(warn_of_guess, name_or_path))


def encoding_of_names(name: str, data: bytes) -> str:
    """The encoding of a file of names that is not Unicode.

    If several encodings are plausible, this lists them with sample names and exits.
    """
    from ninetynine.rosters.alphabets import alphabets_of, evident_encoding
    from ninetynine.server.workbook_process import parse_workbook_in_subprocess

    alphabets = alphabets_of(data, parse_workbook_in_subprocess)
    encoding = evident_encoding(data, alphabets)
    if encoding is None:
        offers = [
            f"  --encoding {alphabet.encoding:<9}  {alphabet.title}: "
            f"{printable(', '.join(alphabet.names))}"
            for alphabet in alphabets
        ]
        fail(
            Message(
                "{file}: The file is not Unicode, and its names can be read in several ways.",
                file=printable(name),
            ),
            "Add the option that spells them right:",
            *offers,
        )
    warn_of_guess(name, encoding, remedy="name another with --encoding")
    return encoding
