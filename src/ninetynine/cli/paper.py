"""`ninety-nine print`: a table's kit, reminders, the rules or the handout, as one file."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import rules_named
from ninetynine.game.rulebook import RulesError
from ninetynine.words.catalogues import LANGUAGES
from ninetynine.words.messages import Message


class What(StrEnum):
    DECK = "deck"
    MAT = "mat"
    SCORE_SHEET = "score-sheet"
    REMINDERS = "reminders"
    RULES = "rules"
    HANDOUT = "handout"


_USUAL_RULES = {What.REMINDERS: ["workshop", "new-99"], What.RULES: ["workshop"]}
_ONLY_IN_ENGLISH = (What.RULES, What.HANDOUT)


def register(app: typer.Typer) -> None:
    @app.command("print")
    def print_out(
        what: Annotated[What, typer.Argument(help="What to print.")],
        output: Annotated[
            Path, typer.Option("--output", "-o", metavar="FILE.html", help="The file to write.")
        ],
        rules: Annotated[
            list[str] | None,
            typer.Option(
                metavar="NAME|FILE",
                help="Repeatable. By default classroom for the deck, mat and score sheet, "
                "workshop for the rules, and workshop and new-99 for reminders.",
            ),
        ] = None,
        language: Annotated[
            str,
            typer.Option(
                metavar="CODE", help=f"For all but the rules and handout: {', '.join(LANGUAGES)}."
            ),
        ] = "en",
    ) -> None:
        """Write a page to print from a browser, on A4 or Letter."""
        from ninetynine.printouts.rendering import self_contained
        from ninetynine.printouts.rules import rule_sheets, table_kit
        from ninetynine.printouts.workshop import handout

        if language not in LANGUAGES:
            fail(Message("--language takes one of {languages}.", languages=", ".join(LANGUAGES)))
        if language != "en" and what in _ONLY_IN_ENGLISH:
            fail("The rules sheet and the handout come only in English.")
        if output.suffix.lower() == ".pdf":
            fail("The file is a web page: name it FILE.html, then save it as a PDF from a browser.")
        try:
            chosen = [rules_named(name) for name in rules or _USUAL_RULES.get(what, ["classroom"])]
        except RulesError as error:
            fail(error)
        match what:
            case What.DECK | What.MAT | What.SCORE_SHEET:
                printout = table_kit.KIT[what](chosen, language)
            case What.REMINDERS:
                printout = rule_sheets.reminder_cards(chosen, language)
            case What.RULES:
                printout = rule_sheets.rules_sheet(chosen)
            case What.HANDOUT:
                printout = handout.handout()
        try:
            output.write_text(self_contained(printout), encoding="utf-8")
        except OSError as error:
            fail(Message("Cannot write {output}: {cause}.", output=output, cause=error.strerror))
        typer.echo(f"Wrote {output}. Open it in a browser to print it.")
