"""The lines in which `ninety-nine play` tells what has happened at the table.

They are in the past tense, so that they suit any name, even "You". `sums/narration.py` works out
what each move did, and this module chooses the words and colours.
"""

from collections.abc import Sequence

from rich.text import Text

from ninetynine.cli.terminal.pictures import card_name
from ninetynine.game.cards import Card
from ninetynine.game.reminder import numeral
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.sums.narration import NarratedMove, why_won
from ninetynine.sums.number_line import explain


def called(name: str, verb: str, card: Card, call: int) -> Text:
    """The line for a card that was "played" or "turned up", and the count that was called."""
    return Text.assemble(
        (name, "bold"), f" {verb} ", card_name(card), " and called ", (numeral(call), "bold"), "."
    )


def started(name: str, card: Card, count: int) -> Text:
    """The line for a turned-up card whose count the dealer does not have to call."""
    start = (numeral(count), "bold")
    return Text.assemble(
        (name, "bold"), " turned up ", card_name(card), ". It starts at ", start, "."
    )


def correction(rules: Rules, count: int, card: Card, choice: int | None) -> Text:
    """The line that follows a wrong call, and explains the sum."""
    return Text(f"Not quite. {explain(rules, count, card, choice)}", "yellow")


def order_of_play(narrated: NarratedMove, names: Sequence[str]) -> Text:
    """Any change that a play made to the order of play. `names` has the name in each seat."""
    news = Text(style="magenta")
    if narrated.reversed:
        news.append(" The direction turned round.")
    if narrated.skipped is not None:
        news.append(f" {names[narrated.skipped]} missed a turn.")
    if narrated.chosen is not None:
        news.append(f" The turn went to {names[narrated.chosen]}.")
    return news


def stuck(name: str, rules: Rules) -> Text:
    fate = "went out" if rules.stuck == "out" else "lost the round"
    return Text.assemble((name, "bold"), f" could not play and {fate}.")


def result(round: Round, names: Sequence[str]) -> Text:
    rules, outcome = round.rules, round.outcome
    if outcome is None or outcome.winner is None:
        unmade = f"Nobody made {rules.limit}, so nobody won."
        return Text(unmade if rules.winner == "last-at-limit" else "The round is over.", "bold")
    return Text(f"{names[outcome.winner]} won, {why_won(rules, outcome)}!", "bold green")
