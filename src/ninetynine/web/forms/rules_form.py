"""The fields of the house rules form, to and from the keys of a rule file."""

import re
from collections.abc import Mapping

from ninetynine.game.cards import RANKS
from ninetynine.game.rulebook import RulesError, make_rules
from ninetynine.game.rulebook.effects import RANK_NAMES
from ninetynine.game.rules import Effect, Rules

Fields = dict[str, str]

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
    "turn": {"": "Next player", "skip": "Skip", "reverse": "Reverse", "reverse skip": "Both"},
}
NAMES = (*LABELS, *(f"{part}-{rank}" for rank in RANKS for part in ("does", "amount", "turn")))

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


def fields_of(rules: Rules) -> Fields:
    fields = {key: str(getattr(rules, key)) for key in _AS_IN_A_FILE}
    fields["floor"] = "" if rules.floor is None else str(rules.floor)
    fields["bounce"] = "yes" if rules.bounce else "no"
    fields["start"] = "called" if rules.opening_call else "turned-up" if rules.turn_up else "zero"
    for rank in RANKS:
        effect = rules.cards.get(rank)
        fields[f"does-{rank}"], fields[f"amount-{rank}"] = _change(effect)
        turns = ["reverse"] * effect.reverse + ["skip"] * effect.skip if effect else []
        fields[f"turn-{rank}"] = " ".join(turns)
    return fields


def rules_of(fields: Mapping[str, str]) -> Rules:
    """Raises RulesError, whose key `fault_in` understands."""
    keys: dict[str, object] = {key: fields[key] for key in _AS_IN_A_FILE}
    if not fields["title"].strip():
        raise RulesError("give these rules a name.", "title")
    cards = {rank: _effect(fields, rank) for rank in RANKS if fields[f"does-{rank}"] != "absent"}
    if not cards:
        raise RulesError("Every card is left out. Put some back in the deck.")
    keys |= {
        "floor": fields["floor"].strip() or None,
        "tokens": fields["tokens"].strip() or 0,
        "bounce": fields["bounce"],
        "turn_up": fields["start"] != "zero",
        "opening_call": fields["start"] == "called",
        "cards": cards,
    }
    return make_rules(keys, fields["title"])


def fault_in(error: RulesError) -> tuple[str | None, str]:
    """The field at fault, if there is one, and the error in the form's own words."""
    key = error.key or ""
    if key.startswith("cards."):
        rank = key.split(".")[1]
        return f"amount-{rank}", f"{RANK_NAMES[rank]}: {error.reason}"
    if key in LABELS:
        reason = error.reason
        for value, label in OPTIONS.get(key, {}).items():
            reason = reason.replace(f'"{value}"', f"“{label}”")
        return key, f"“{LABELS[key]}”: {reason}"
    return None, str(error)


def _change(effect: Effect | None) -> tuple[str, str]:
    if effect is None:
        return "absent", ""
    if effect.set is not None:
        return "set", str(effect.set)
    if len(effect.add) > 1:
        return "choice", ", ".join(map(str, effect.add))
    if effect.add:
        return "add" if effect.add[0] > 0 else "subtract", str(abs(effect.add[0]))
    return "keep", ""


def _effect(fields: Mapping[str, str], rank: str) -> dict[str, object]:
    does, amount, turn = (fields[f"{part}-{rank}"] for part in ("does", "amount", "turn"))
    keys: dict[str, object] = {"skip": "skip" in turn, "reverse": "reverse" in turn}
    if does == "choice":
        amounts = re.sub(r"[,;/]|\bor\b", " ", amount).split()
        if len(amounts) < 2:
            raise RulesError("a choice needs two or more amounts, as in 1, 11.", f"cards.{rank}")
        keys["add"] = amounts
    elif does != "keep":
        if not amount.strip():
            raise RulesError("needs a number.", f"cards.{rank}")
        if re.search(r"\d\s*([,;/]|or)\s*\S?\d", amount):
            raise RulesError("for more than one amount, pick “Choice of”.", f"cards.{rank}")
        keys[does] = amount
    return keys
