"""The kit that a table needs to play with no device: a deck, a mat and a score sheet.

All three are made from the rules' data, so house rules get a kit too.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ninetynine.game.cards import Card, rank_of
from ninetynine.game.reminder import ending_lines, label, limit_line, match_lines, numeral
from ninetynine.game.rules import Rules
from ninetynine.learning.levels import level_of_rules
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.printouts.rules.number_track import number_track
from ninetynine.words.catalogues import translator
from ninetynine.words.phrases import Translate

_PLAYERS = 6
"""A deck and a score sheet are enough for this many players."""
_MOST_FRAMED = 20
"""The largest amount that fits the two ten-frames for which a card has room."""


class PrintedCard(NamedTuple):
    rank: str
    suit: str
    """Empty if the face stands for every card of its rank."""
    label: str
    has_amount: bool
    """True if the label begins with what the card adds or sets."""
    twists: list[str]
    """What it does to the order of play: `skip`, `reverse` or `choose_next`."""
    framed: int | None
    """The signed amount that its ten-frames show, or None if it has no one amount that fits."""


def deck(chosen: Sequence[Rules], language: str = "en") -> Printout:
    _ = translator(language)
    decks = [
        (_(rules.title), [_face(rules, it, _) for it in rules.effects] * rules.decks(_PLAYERS))
        for rules in chosen
    ]
    return printout("rules/deck.html", _("Deck to cut out"), language, decks=decks)


def mat(chosen: Sequence[Rules], language: str = "en") -> Printout:
    _ = translator(language)
    mats = [
        _common_parts(rules, _)
        | {
            "track": number_track(rules),
            "ending": [line.format(limit=rules.limit) for line in ending_lines(rules, _)],
            "small_print": _small_print(rules, _),
        }
        for rules in chosen
    ]
    return printout("rules/mat.html", _("Table mat"), language, mats=mats)


def score_sheet(chosen: Sequence[Rules], language: str = "en") -> Printout:
    _ = translator(language)
    sheets = [_common_parts(rules, _) for rules in chosen]
    return printout(
        "rules/score_sheet.html", _("Score sheet"), language, sheets=sheets, players=_PLAYERS
    )


KIT: dict[str, Callable[[Sequence[Rules], str], Printout]] = {
    "deck": deck,
    "mat": mat,
    "score-sheet": score_sheet,
}
"""Each part of the kit, by the name that the command and the Print page give it."""


def _face(rules: Rules, card: Card, _: Translate) -> PrintedCard:
    effect, rank = rules.effects[card], rank_of(card)
    amount, *others = effect.add or (0,)
    is_framed = effect.set is None and not others and abs(amount) <= _MOST_FRAMED
    twists = {"skip": effect.skip, "reverse": effect.reverse, "choose_next": effect.choose_next}
    return PrintedCard(
        rank=rank,
        suit=card.removeprefix(rank),
        label=label(effect, _),
        has_amount=bool(effect.add) or effect.set is not None,
        twists=[name for name, has in twists.items() if has],
        framed=amount if is_framed else None,
    )


def _common_parts(rules: Rules, _: Translate) -> dict[str, object]:
    """What the mat and the score sheet both show. Children read them, so a level goes unnamed."""
    return {
        "rules": rules,
        "title": "" if level_of_rules(rules) else _(rules.title),
        "cards": [_face(rules, name, _) for name in rules.card_names],
        "at_the_limit": limit_line(rules, _).format(limit=rules.limit),
    }


def _small_print(rules: Rules, _: Translate) -> list[str]:
    """The rules that have no picture of their own."""
    lines = [
        _("The dealer plays first.")
        if rules.first == "dealer"
        else _("The player on the dealer’s left plays first."),
        _("Play goes clockwise."),
    ]
    below = _("The count never goes below {floor}.").format(floor=numeral(rules.floor or 0))
    lines.append(_("The count can go below 0.") if rules.floor is None else below)
    return lines + [line.format(tokens=rules.tokens) for line in match_lines(rules, _)]
