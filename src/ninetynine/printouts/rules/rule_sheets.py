"""Printable reminder cards and the "How to play" sheet.

Both are made from the rules themselves, so that they always agree with play.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from ninetynine.bots.strategies import careful
from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play
from ninetynine.game.reminder import reminder, secret_reminder
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.sums.number_line import explain
from ninetynine.words.catalogues import translator

_PLAYERS = ("Ana", "Ben", "Cai", "Dev")
_FIRST_PLAYS, _LAST_PLAYS = 2, 5
_TRIES, _LONGEST_ROUND = 150, 120


class ExamplePlay(NamedTuple):
    player: str
    card: Card | None
    """The card that was played, or None for a player who is stuck."""
    told: str
    call: int
    lowers: bool
    direction: int
    """The direction of play before this move."""


class Example(NamedTuple):
    """The first and last plays of a round that bots played, for the "How to play" sheet."""

    dealer: str
    turned_up: Card | None
    start: int
    first: list[ExamplePlay]
    later: int | None
    """The count after the plays that are left out."""
    last: list[ExamplePlay]
    winner: str | None
    loser: str | None


def reminder_cards(chosen: Sequence[Rules], language: str = "en") -> Printout:
    _ = translator(language)
    sheets = [(None, reminder(rules, _)) for rules in chosen]
    return printout("rules/reminders.html", _("Reminder cards"), language, sheets=sheets)


def secret_reminder_cards(tables: Sequence[tuple[int, Rules]], language: str = "en") -> Printout:
    """A sheet of four cards for each table's secret rules.

    Only its margin says which table it is for.
    """
    _ = translator(language)
    sheets = [(table, secret_reminder(rules, _)) for table, rules in tables]
    return printout("rules/reminders.html", _("Reminder cards"), language, sheets=sheets)


def rules_sheet(chosen: Sequence[Rules]) -> Printout:
    sheets = [(rules, reminder(rules), _example(rules)) for rules in chosen]
    return printout("rules/rules_sheet.html", "How to play", sheets=sheets)


def _example(rules: Rules) -> Example:
    """Of some seeded rounds, return the one whose beginning and end show most of the rules."""

    def shows(example: Example) -> tuple[bool, int]:
        plays = [(it, rules.effects[it.card]) for it in (*example.first, *example.last) if it.card]
        kinds = {
            (replace(it, add=()), min(it.add, default=0) // 10, not it.add, play.lowers)
            for play, it in plays
        }
        return example.winner is not None, len(kinds)

    return max((_play_out(rules, Random(seed)) for seed in range(_TRIES)), key=shows)


def _play_out(rules: Rules, rng: Random) -> Example:
    round, plays = Round.deal(rules, len(_PLAYERS), rng), list[ExamplePlay]()
    while round.turn is not None and len(plays) < _LONGEST_ROUND:
        before, move = round.count, careful(round.view(round.turn), rng)
        name, direction = _PLAYERS[move.seat], round.direction
        round.make(move)
        if not isinstance(move, Play):
            plays.append(
                ExamplePlay(
                    player=name,
                    card=None,
                    told="No card fits.",
                    call=before,
                    lowers=False,
                    direction=direction,
                )
            )
            continue
        told, effect = explain(rules, before, move.card, move.choice), rules.effects[move.card]
        if round.outcome is None:
            told += " Play turns round." * effect.reverse
            told += f" {_PLAYERS[round.next_in(move.seat)]} is skipped." * effect.skip
            if move.next is not None:
                told += f" {_PLAYERS[move.next]} is chosen to go next."
            round.make(Draw(move.seat))
        lowers = round.count < before
        plays.append(
            ExamplePlay(
                player=name,
                card=move.card,
                told=told,
                call=round.count,
                lowers=lowers,
                direction=direction,
            )
        )
    turned_up = round.dealt_pile[0] if rules.turn_up else None
    ends = (round.outcome.winner, round.outcome.loser) if round.outcome else (None, None)
    winner, loser = (None if seat is None else _PLAYERS[seat] for seat in ends)
    cut = max(_FIRST_PLAYS, len(plays) - _LAST_PLAYS)
    later = plays[cut - 1].call if cut > _FIRST_PLAYS else None
    first, last = plays[:_FIRST_PLAYS], plays[cut:]
    return Example(
        dealer=_PLAYERS[round.dealer],
        turned_up=turned_up,
        start=round.start,
        first=first,
        later=later,
        last=last,
        winner=winner,
        loser=loser,
    )
