"""Converts between the fields of the house rules form and a rule set.

The fields become the keys of a rule file, so that both are checked by the same code.

House rules are a host's own rule set. The form has a row for each rank, and rows for single cards
that differ from their rank. A row's fields say what the card `does` to the running count, by what
`amount`, and whose `turn` is next, as in `does-K`.
"""

import re
from collections.abc import Mapping, Sequence

from ninetynine.game.cards import RANKS, deck_of, rank_of
from ninetynine.game.rulebook import RulesError, make_rules
from ninetynine.game.rulebook.effects import name_in_words
from ninetynine.game.rulebook.values import dotted_key
from ninetynine.game.rules import Effect, Rules
from ninetynine.web.forms.edits import FieldGroup, field
from ninetynine.words.messages import Message

LABELS = {
    "title": "Name",
    "summary": "One line about it",
    "limit": "Limit",
    "floor": "Lowest count",
    "hand_size": "Cards in a hand",
    "bounce": "A card that would pass the limit",
    "start": "The count starts",
    "first": "First to play",
    "stuck": "A player who can’t play",
    "winner": "The winner is",
    "next_dealer": "Next to deal",
    "tokens": "Tokens each",
}
OPTIONS = {
    "bounce": {"no": "Cannot be played", "yes": "Is taken away instead"},
    "start": {
        "turned-up": "With a turned-up card",
        "called": "With a card the dealer calls",
        "zero": "At 0",
    },
    "first": {"dealer": "The dealer", "left-of-dealer": "Left of the dealer"},
    "stuck": {"out": "Is out, and play goes on", "loses": "Loses, and the round ends"},
    "winner": {
        "last-in": "The last one in",
        "last-at-limit": "The last to make the limit",
        "first-at-limit": "The first to make the limit",
        "nobody": "Nobody",
    },
    "next_dealer": {
        "left": "Left of the dealer",
        "loser": "The first who was stuck",
        "winner": "The winner",
    },
    "does": {
        "add": "Adds",
        "subtract": "Takes away",
        "choice": "Choice of",
        "set": "Makes it",
        "keep": "No change",
        "absent": "Left out",
    },
    "turn": {
        "": "Next player",
        "skip": "Skip",
        "reverse": "Reverse",
        "reverse skip": "Reverse and skip",
        "choose": "Player’s choice",
        "reverse choose": "Reverse and choice",
    },
    "card": {"": "Choose a card…"} | {card: name_in_words(card) for card in deck_of(RANKS)},
}
SINGLE_ROWS = tuple(f"one-{number}" for number in range(1, len(deck_of(RANKS)) + 1))
"""The names of the rows for single cards. Each has a `card` field besides those of a rank's row."""
NAMES = (
    *LABELS,
    *(f"{part}-{row}" for row in (*RANKS, *SINGLE_ROWS) for part in ("does", "amount", "turn")),
    *(f"card-{row}" for row in SINGLE_ROWS),
)

_AS_IN_A_FILE = (
    "title",
    "summary",
    "limit",
    "hand_size",
    "first",
    "stuck",
    "winner",
    "next_dealer",
    "tokens",
)


def fields_of(rules: Rules) -> dict[str, str]:
    fields = dict.fromkeys(NAMES, "") | {key: str(getattr(rules, key)) for key in _AS_IN_A_FILE}
    fields["floor"] = "" if rules.floor is None else str(rules.floor)
    fields["bounce"] = "yes" if rules.bounce else "no"
    if rules.opening_call:
        fields["start"] = "called"
    else:
        fields["start"] = "turned-up" if rules.turn_up else "zero"
    rows = {rank: rules.cards.get(rank) for rank in RANKS}
    for row, card in zip(SINGLE_ROWS, rules.single_cards, strict=False):
        fields[f"card-{row}"], rows[row] = card, rules.single_cards[card]
    for row, effect in rows.items():
        fields[f"does-{row}"], fields[f"amount-{row}"] = _change(effect)
        fields[f"turn-{row}"] = _turn(effect or Effect())
    return fields


def parts() -> list[FieldGroup]:
    """The units in which two people's edits of one rule set are merged."""
    return [
        *(field(name, label, OPTIONS.get(name)) for name, label in LABELS.items()),
        *(_rows(name_in_words(rank), [rank]) for rank in RANKS),
        _rows("Single cards", SINGLE_ROWS),
    ]


def _rows(label: str, rows: Sequence[str]) -> FieldGroup:
    columns = [
        [field(f"{it}-{row}", "", OPTIONS.get(it)) for it in ("card", "does", "amount", "turn")]
        for row in rows
    ]

    def describe(fields: Mapping[str, str]) -> str:
        said = ([it.describe(fields) for it in row if any(it.values_in(fields))] for row in columns)
        return "\n".join(" ".join(words) for words in said if words)

    return FieldGroup(label, [name for row in columns for it in row for name in it.names], describe)


def single_rows_in(fields: Mapping[str, str]) -> list[str]:
    """The rows for single cards in which a card has been chosen."""
    return [row for row in SINGLE_ROWS if fields.get(f"card-{row}")]


def rules_of(fields: Mapping[str, str]) -> Rules:
    """Make rules from the form. Raises RulesError, which `fault_in` words for the form."""
    keys: dict[str, object] = {key: fields[key] for key in _AS_IN_A_FILE}
    if not fields["title"].strip():
        raise RulesError("give these rules a name.", "title")
    ranks = (rank for rank in RANKS if fields[f"does-{rank}"] != "absent")
    cards = {rank: _effect(fields, row=rank, name=rank) for rank in ranks}
    if not cards:
        raise RulesError("Every card is left out. Put some back in the deck.")
    for row in single_rows_in(fields):
        card = fields[f"card-{row}"]
        if card not in OPTIONS["card"]:
            raise RulesError("Choose a card from the list.")
        if card in cards:
            raise RulesError("has two rows.", dotted_key("cards", card))
        if rank_of(card) not in cards:
            raise RulesError("its rank is left out of the deck.", dotted_key("cards", card))
        cards[card] = _effect(fields, row=row, name=card)
    keys |= {
        "floor": fields["floor"].strip() or None,
        "tokens": fields["tokens"].strip() or 0,
        "bounce": fields["bounce"],
        "turn_up": fields["start"] != "zero",
        "opening_call": fields["start"] == "called",
        "cards": cards,
    }
    return make_rules(keys, fields["title"])


def fault_in(error: RulesError, fields: Mapping[str, str]) -> tuple[str | None, Message]:
    """The field at fault, if there is one, and the error in the form's own words."""
    key = error.key or ""
    if key.startswith("cards."):
        name = key.split(".")[1]
        rows = {fields[f"card-{row}"]: row for row in single_rows_in(fields)}
        fault = Message("{card}: {fault}", card=name_in_words(name), fault=error.fault)
        return f"amount-{rows.get(name, name)}", fault
    if key in LABELS:
        fault = _with_labels(error.fault, OPTIONS.get(key, {}))
        return key, Message("“{field}”: {fault}", field=Message(LABELS[key]), fault=fault)
    return None, error.message


def _with_labels(message: Message, labels: Mapping[str, str]) -> Message:
    """The message with the form's label in place of each value that it quotes from a rule file."""

    def relabel(text: str) -> str:
        for value, label in labels.items():
            text = text.replace(f'"{value}"', f"“{label}”")
        return text

    def relabel_value(value: object) -> object:
        if isinstance(value, Message):
            return _with_labels(value, labels)
        return relabel(value) if isinstance(value, str) else value

    values = {name: relabel_value(it) for name, it in message.values.items()}
    return Message(relabel(message.text), **values)


def _change(effect: Effect | None) -> tuple[str, str]:
    """The `does` and `amount` fields for a card's effect on the count."""
    if effect is None:
        return "absent", ""
    if effect.set is not None:
        return "set", str(effect.set)
    if len(effect.add) > 1:
        return "choice", ", ".join(map(str, effect.add))
    if effect.add:
        return "add" if effect.add[0] > 0 else "subtract", str(abs(effect.add[0]))
    return "keep", ""


def _turn(effect: Effect) -> str:
    parts = {"reverse": effect.reverse, "skip": effect.skip, "choose": effect.choose_next}
    return " ".join(part for part, has in parts.items() if has)


def _effect(fields: Mapping[str, str], *, row: str, name: str) -> dict[str, object]:
    does, amount, turn = (fields[f"{part}-{row}"] for part in ("does", "amount", "turn"))
    keys: dict[str, object] = {
        "skip": "skip" in turn,
        "reverse": "reverse" in turn,
        "choose_next": "choose" in turn,
    }
    if does == "choice":
        amounts = re.sub(r"[,;/]|\bor\b", " ", amount).split()
        if len(amounts) < 2:
            raise RulesError(
                "a choice needs two or more amounts, as in 1, 11.", dotted_key("cards", name)
            )
        keys["add"] = amounts
    elif does != "keep":
        if not amount.strip():
            raise RulesError("needs a number.", dotted_key("cards", name))
        # The host has typed a list, such as "1, 11" or "1 or 11".
        if re.search(r"\d\s*([,;/]|or)\s*\S?\d", amount):
            raise RulesError(
                "for more than one amount, pick “Choice of”.", dotted_key("cards", name)
            )
        keys[does] = amount
    return keys
