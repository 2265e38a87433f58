"""Asking a person for their move. Nothing here tells them the answer or which cards fit."""

import re
from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text

from ninetynine.cli.terminal.pictures import card_name, hand_picture
from ninetynine.cli.terminal.screen import Display
from ninetynine.cli.terminal.table import rules_picture
from ninetynine.game.cards import Card, rank_of
from ninetynine.game.moves import IllegalMoveError, Play, Stuck
from ninetynine.game.reminder import numeral, signed
from ninetynine.game.round import Round
from ninetynine.game.rulebook.effects import RANK_NAMES, rank_named
from ninetynine.game.rulebook.values import as_number
from ninetynine.game.rules import Rules

KEYS = "x: I can't play · ?: the rules · quit: leave"
STUCK = ("x", "stuck", "pass", "i can't play", "can't play")
HELP = ("?", "help", "rules")
BACK = ("b", "back")


def ask_move(
    screen: Display, round: Round, seat: int, table: RenderableType, greeting: str
) -> Play | Stuck:
    """Ask until the answer is a legal move. `table` is the picture to show above the hand."""
    rules, width = round.rules, screen.console.width
    hand = round.view(seat).hand
    below = Group(hand_picture(rules, hand, width - 2), Text(KEYS, "dim"))
    ranks = ", ".join(dict.fromkeys(map(rank_of, hand)))
    screen.show(table, below)

    def again(reason: str = "") -> None:
        if screen.live:
            screen.show(table, below)
        if reason:
            screen.object(reason)

    while True:
        answer = screen.ask(f"{greeting} which card? ({ranks})")
        try:
            if answer in HELP:
                screen.show(rules_picture(rules, width), news=False)
                screen.ask("Press Enter to go on.")
                again()
            elif answer in STUCK:
                round.check_stuck(seat)
                return Stuck(seat)
            elif (card := _card_in(hand, answer)) is None:
                again(_no_such_card(answer, ranks))
            elif play := _ask_play(screen, round, seat, card, again):
                return _checked(round, play)
            else:
                again()
        except IllegalMoveError as error:
            again("One of your cards fits. Look again." if answer in STUCK else str(error))


def ask_call(screen: Display, rules: Rules, count: int, card: Card) -> int:
    """The dealer's call of the turned-up card."""
    while (call := as_number(screen.ask(_question(rules, count, card, None)))) is None:
        screen.object("Type the count in digits.")
    return call


def _checked(round: Round, play: Play) -> Play:
    limit = round.rules.limit
    if round.rules.count_after(round.count, play.card, play.choice) > limit:
        raise IllegalMoveError(
            "passes-limit",
            f"{card_name(play.card)} would take the count past {limit}, so it comes back.",
        )
    return play


def _ask_play(
    screen: Display, round: Round, seat: int, card: Card, again: Callable[[str], None]
) -> Play | None:
    """The play with its choice and call, or None if the player takes the card back."""
    choice, amounts = None, round.rules.effects[card].add
    while len(amounts) > 1 and choice not in amounts:
        offer = " or ".join(map(signed, amounts))
        answer = screen.ask(Text.assemble(card_name(card), f" {offer}?"))
        if answer in BACK:
            return None
        choice = as_number(answer)
        if choice not in amounts:
            again(f"Type {offer}, or b to take the card back.")
    while True:
        answer = screen.ask(_question(round.rules, round.count, card, choice))
        if answer in BACK:
            return None
        if (call := as_number(answer)) is not None:
            return Play(seat, card, choice, call)
        again("Type the new count in digits, or b to take the card back.")


def _question(rules: Rules, count: int, card: Card, choice: int | None) -> Text:
    amounts = rules.effects[card].add
    if not amounts:
        return Text.assemble(card_name(card), f" on {numeral(count)} → new count?")
    amount = amounts[0] if choice is None else choice
    sum_ = f"{numeral(count)} {'−' if amount < 0 else '+'} {abs(amount)}"
    return Text.assemble(card_name(card), f": {sum_} → new count?")


def _card_in(hand: tuple[Card, ...], answer: str) -> Card | None:
    """The card meant by `7`, `7h`, `7♥`, `k` or `king`. Suits never matter to the count."""
    if answer.upper() in hand:
        return answer.upper()
    rank = _rank_in(answer)
    return next((card for card in hand if rank_of(card) == rank), None)


def _rank_in(answer: str) -> str | None:
    return rank_named(answer) or rank_named(re.sub(r"\s*([cdhs♣♦♥♠]|of \w+)$", "", answer))


def _no_such_card(answer: str, ranks: str) -> str:
    rank = _rank_in(answer)
    lack = f"You have no {RANK_NAMES[rank].lower()}. " if rank else ""
    return f"{lack}Type one of {ranks}, or x if no card fits."
