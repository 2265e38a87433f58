"""Reminder cards and the rules sheet, made from the rules so that they agree with play."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ninetynine.bots.strategies import careful
from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play
from ninetynine.game.reminder import reminder
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.sums.number_line import explain
from ninetynine.words.catalogues import translator

_PLAYERS = ("Ana", "Ben", "Cai", "Dev")
_EXAMPLE_PLAYS = 6


class ExamplePlay(NamedTuple):
    player: str
    card: Card
    told: str
    call: int


class Example(NamedTuple):
    dealer: str
    turned_up: Card | None
    start: int
    plays: list[ExamplePlay]


def reminder_cards(chosen: Sequence[Rules], language: str = "en") -> Printout:
    _ = translator(language)
    cards = [reminder(rules, _) for rules in chosen]
    return printout("reminders.html", _("Reminder cards"), language, reminders=cards)


def rules_sheet(chosen: Sequence[Rules]) -> Printout:
    sheets = [(rules, reminder(rules), _example(rules)) for rules in chosen]
    return printout("rules_sheet.html", "How to play", sheets=sheets)


def _example(rules: Rules) -> Example:
    """Of some seeded deals, the one whose first plays show the most kinds of card."""

    def kinds(example: Example) -> int:
        effects = [rules.effects[play.card] for play in example.plays]
        return len(
            {
                (it.skip, it.reverse, it.set, min(it.add, default=0) // 10, not it.add)
                for it in effects
            }
        )

    return max((_first_plays(rules, Random(seed)) for seed in range(300)), key=kinds)


def _first_plays(rules: Rules, rng: Random) -> Example:
    round, plays = Round.deal(rules, len(_PLAYERS), rng), list[ExamplePlay]()
    while round.turn is not None and len(plays) < _EXAMPLE_PLAYS:
        before, move = round.count, careful(round.view(round.turn), rng)
        if not isinstance(move, Play):
            break
        round.make(move)
        told, effect = explain(rules, before, move.card, move.choice), rules.effects[move.card]
        if round.outcome is None:
            told += " Play turns round." * effect.reverse
            told += f" {_PLAYERS[round.next_in(move.seat)]} is skipped." * effect.skip
            round.make(Draw(move.seat))
        plays.append(ExamplePlay(_PLAYERS[move.seat], move.card, told, round.count))
    turned_up = round.dealt_pile[0] if rules.turn_up else None
    return Example(_PLAYERS[round.dealer], turned_up, round.start, plays)
