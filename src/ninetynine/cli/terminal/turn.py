"""Asking a person for their move in `ninety-nine play`: a card, any choice, and the new count.

The player must do the sum, so nothing here tells them the answer or which cards fit.
"""

from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ninetynine.cli.terminal.pictures import card_name, hand_picture
from ninetynine.cli.terminal.screen import Display
from ninetynine.cli.terminal.table import rules_picture
from ninetynine.game.cards import Card, rank_of, with_suit_sign
from ninetynine.game.moves import IllegalMoveError, Play, Stuck
from ninetynine.game.reminder import numeral, signed
from ninetynine.game.round import Round
from ninetynine.game.rulebook.effects import card_named, name_in_words, rank_named
from ninetynine.game.rulebook.values import as_number
from ninetynine.game.rules import Rules
from ninetynine.words.messages import Message

KEYS = "x: I can't play · ?: the rules · quit: leave"
STUCK = ("x", "stuck", "pass", "i can't play", "can't play")
HELP = ("?", "help", "rules")
BACK = ("b", "back")


def ask_move(
    screen: Display,
    round: Round,
    seat: int,
    table: RenderableType,
    greeting: str,
    names: Sequence[str],
) -> Play | Stuck:
    """Ask until the answer is a legal move. `table` is the picture to show above the hand."""
    rules, width = round.rules, screen.console.width
    hand = round.view(seat).hand
    below = Group(hand_picture(rules, hand, width - 2), Text(KEYS, "dim"))
    ranks = ", ".join(dict.fromkeys(_to_type(rules, card) for card in hand))
    screen.show(table, below)

    def again(reason: str = "") -> None:
        if screen.live:
            screen.show(table, below)
        if reason:
            screen.warn(reason)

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
            elif not (cards := _cards_meant(rules, hand, answer)):
                again(_no_such_card(rules, answer, ranks))
            elif len(cards) > 1:
                again(f"Which one? Type {' or '.join(sorted(cards))}.")
            elif play := _ask_play(screen, round, Play(seat, cards[0]), names, again):
                return _within_limit(round, play)
            else:
                again()
        except IllegalMoveError as error:
            again("One of your cards fits. Look again." if answer in STUCK else str(error))


def ask_call(screen: Display, rules: Rules, count: int, card: Card) -> int:
    """Ask the dealer for the count that the turned-up card makes."""
    while (call := as_number(screen.ask(_question(rules, count, card, None)))) is None:
        screen.warn("Type the count in digits.")
    return call


def _within_limit(round: Round, play: Play) -> Play:
    """Return the play, or raise IllegalMoveError if it would pass the limit."""
    limit = round.rules.limit
    if round.rules.count_after(round.count, play.card, play.choice) > limit:
        raise IllegalMoveError(
            "passes-limit",
            Message(
                "{card} would take the count past {limit}, so it comes back.",
                card=with_suit_sign(play.card),
                limit=limit,
            ),
        )
    return play


def _ask_play(
    screen: Display, round: Round, play: Play, names: Sequence[str], again: Callable[[str], None]
) -> Play | None:
    """The play with its choice and call, or None if the player takes the card back."""
    card, effect = play.card, round.rules.effects[play.card]
    choice, amounts = None, effect.add
    while len(amounts) > 1 and choice not in amounts:
        offer = " or ".join(map(signed, amounts))
        answer = screen.ask(Text.assemble(card_name(card), f" {offer}?"))
        if answer in BACK:
            return None
        choice = as_number(answer)
        if choice not in amounts:
            again(f"Type {offer}, or b to take the card back.")
    others, named = round.view(play.seat).others_in(), None
    if effect.choose_next and len(others) > 1:
        named = _ask_next(screen, others, names, again)
        if named is None:
            return None
    while True:
        answer = screen.ask(_question(round.rules, round.count, card, choice))
        if answer in BACK:
            return None
        if (call := as_number(answer)) is not None:
            return Play(play.seat, card, choice, call, next=named)
        again("Type the new count in digits, or b to take the card back.")


def _question(rules: Rules, count: int, card: Card, choice: int | None) -> Text:
    amounts = rules.effects[card].add
    if not amounts:
        return Text.assemble(card_name(card), f" on {numeral(count)} → new count?")
    amount = amounts[0] if choice is None else choice
    sum_ = f"{numeral(count)} {'−' if amount < 0 else '+'} {abs(amount)}"
    return Text.assemble(card_name(card), f": {sum_} → new count?")


def _ask_next(
    screen: Display, others: list[int], names: Sequence[str], again: Callable[[str], None]
) -> int | None:
    """The seat that is to go next, or None if the player takes the card back."""
    numbered = dict(enumerate(others, 1))
    offer = ", ".join(f"{number} {names[seat]}" for number, seat in numbered.items())
    while (answer := screen.ask(f"Who goes next? ({offer})")) not in BACK:
        named = [seat for seat in others if names[seat].lower() == answer]
        if (number := as_number(answer)) in numbered:
            return numbered[number]
        if len(named) == 1:
            return named[0]
        again(f"Type a number from 1 to {len(others)} or a name, or b to take the card back.")
    return None


def _to_type(rules: Rules, card: Card) -> str:
    """What a player types for a card: its rank, or its rank and suit if the suit matters."""
    has_single_cards = rank_of(card) in map(rank_of, rules.single_cards)
    return card if has_single_cards else rank_of(card)


def _cards_meant(rules: Rules, hand: tuple[Card, ...], answer: str) -> list[Card]:
    """The cards in the hand that an answer such as `7`, `7h`, `7♥`, `k` or `king` could mean.

    More than one means that the suit must be given.
    """
    named = card_named(answer.upper())
    if named is not None and (named in hand or _to_type(rules, named) == named):
        return [named] if named in hand else []
    rank = rank_of(named) if named else rank_named(answer)
    by_effect = {rules.effects[card]: card for card in reversed(hand) if rank_of(card) == rank}
    return list(by_effect.values())


def _no_such_card(rules: Rules, answer: str, ranks: str) -> str:
    named = card_named(answer.upper())
    meant = _to_type(rules, named) if named else rank_named(answer)
    lack = f"You have no {name_in_words(meant).lower()}. " if meant else ""
    return f"{lack}Type one of {ranks}, or x if no card fits."
