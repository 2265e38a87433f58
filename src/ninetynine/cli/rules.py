"""`ninety-nine rules`: list the shipped rule sets, or explain one or a file of house rules."""

import json
from typing import Annotated

import typer

from ninetynine.cli.failing import fail
from ninetynine.cli.files import rules_named
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import SHIPPED, RulesError, load_rules, rules_to_toml
from ninetynine.game.rulebook.keys import keys_of
from ninetynine.game.rules import Rules
from ninetynine.words.phrases import english_plural


def register(app: typer.Typer) -> None:
    app.command()(rules)


def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME|FILE]", help="A rule set or a rule file. Leave it out for the list."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every key as JSON.")] = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print a rule file to save and change.")
    ] = False,
) -> None:
    """List the rule sets, explain one, or check a file of house rules."""
    if as_toml and (as_json or name is None):
        fail("--toml needs a rule set and no --json, as in: ninety-nine rules classroom --toml")
    if name is None:
        shipped = [load_rules(known) for known in SHIPPED]
        typer.echo(json.dumps([keys_of(each) for each in shipped]) if as_json else _list(shipped))
        return
    try:
        rule_set = rules_named(name)
    except RulesError as error:
        fail(error)
    if as_toml:
        # TOML is UTF-8 whatever the terminal's encoding.
        typer.echo(rules_to_toml(rule_set).encode(), nl=False)
    else:
        typer.echo(json.dumps(keys_of(rule_set)) if as_json else _explanation(rule_set))


def _list(shipped: list[Rules]) -> str:
    width = max(map(len, SHIPPED)) + 2
    entries = (
        f"{typer.style(each.name.ljust(width), bold=True)}{each.title}\n{'':{width}}{each.summary}"
        for each in shipped
    )
    return "\n".join(entries) + "\n\nFor the whole of one: ninety-nine rules NAME"


def _explanation(rules: Rules) -> str:
    card = reminder(rules)
    width = max(len(" ".join(line.ranks)) for line in card.cards)
    start = "The count starts at 0."
    if rules.turn_up:
        called = ", which the dealer calls" if rules.opening_call else ""
        start = f"A turned-up card starts the count{called}."
    first = "The dealer" if rules.first == "dealer" else "The player left of the dealer"
    hand = english_plural("{} card", "{} cards", rules.hand_size).format(rules.hand_size)
    lines = [
        typer.style(card.title, bold=True),
        *([card.summary] if card.summary else []),
        "",
        *(f"  {' '.join(line.ranks):{width}}   {line.text}" for line in card.cards),
        "",
        f"Each player is dealt {hand}.",
        start,
        f"{first} plays first.",
        *card.lines,
    ]
    return "\n".join(lines).replace("−", "-")
