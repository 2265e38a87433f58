"""What happened at the table, in the past tense so that it suits any name, even "You"."""

from collections.abc import Sequence

from rich.text import Text

from ninetynine.cli.terminal.pictures import card_name
from ninetynine.game.cards import Card
from ninetynine.game.reminder import numeral
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.sums.narration import why_won
from ninetynine.sums.number_line import explain


def called(name: str, deed: str, card: Card, call: int) -> Text:
    return Text.assemble(
        (name, "bold"), f" {deed} ", card_name(card), " and called ", (numeral(call), "bold"), "."
    )


def started(name: str, card: Card, count: int) -> Text:
    start = (numeral(count), "bold")
    return Text.assemble(
        (name, "bold"), " turned up ", card_name(card), ". It starts at ", start, "."
    )


def correction(rules: Rules, count: int, card: Card, choice: int | None) -> Text:
    return Text(f"Not quite. {explain(rules, count, card, choice)}", "yellow")


def turn_of_events(round: Round, seat: int, card: Card, names: Sequence[str]) -> Text:
    """Any change in the order of play by the card that this seat has just played."""
    effect, news = round.rules.effects[card], Text(style="magenta")
    if round.outcome is None and effect.reverse:
        news.append(" The direction turned round.")
    if round.outcome is None and effect.skip:
        news.append(f" {names[round.next_in(seat)]} missed a turn.")
    if round.turn is not None and effect.choose_next:
        news.append(f" The turn went to {names[round.turn]}.")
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
