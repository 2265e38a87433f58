"""Reading the parts of a rule file that describe the deck: `ranks` and the `[cards]` table.

`ranks` lists the ranks in the deck. `[cards]` gives the effect of each rank or single card: what it
does to the count and to the order of play. Every `read_` function raises RulesError.
"""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ninetynine.game.cards import RANKS, SUIT_NAMES, SUIT_SIGNS, Card, rank_of
from ninetynine.game.rulebook.values import (
    RulesError,
    as_number,
    dotted_key,
    known_keys,
    number,
    plain,
    switch,
)
from ninetynine.game.rules import Effect
from ninetynine.game.saved_text import quoted, suggestion
from ninetynine.words.messages import Message

LARGEST = 999
MOST_CHOICES = 4
EFFECT_KEYS = ("add", "subtract", "set", "keep", "skip", "reverse", "choose_next")
RANK_NAMES = {
    "A": "Ace",
    "2": "Two",
    "3": "Three",
    "4": "Four",
    "5": "Five",
    "6": "Six",
    "7": "Seven",
    "8": "Eight",
    "9": "Nine",
    "10": "Ten",
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
}

_SPELLINGS = {"1": "A", "sixes": "6"} | {
    spelling.lower(): rank for rank in RANKS for spelling in (rank, RANK_NAMES[rank])
}
_SYNONYMS = {
    "plus": "add",
    "value": "add",
    "amount": "add",
    "choice": "add",
    "choices": "add",
    "minus": "subtract",
    "take_away": "subtract",
    "becomes": "set",
    "pass": "keep",
    "hold": "keep",
    **dict.fromkeys(("next", "choose", "pick", "pick_next", "name_next", "assign"), "choose_next"),
}
"""Words that people try as keys, each with the real key that the error suggests."""
_SUITS = {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (SUIT_SIGNS[suit], f"of-{name}", f"of-{name.removesuffix('s')}")
}


def rank_named(written: object) -> str | None:
    """The rank that a spelling such as `J`, `jack` or `Jacks` means, or None."""
    spelling = plain(str(written)) if isinstance(written, str | int) else ""
    return _SPELLINGS.get(spelling) or _SPELLINGS.get(spelling.removesuffix("s"))


def card_named(written: object) -> Card | None:
    """The one card that `AS`, `A♠` or `ace of spades` means, or None. `As` and `9s` are plurals."""
    text = str(written).replace("\ufe0f", "").strip()
    if code := re.fullmatch(r"(10|[1-9AJQKajqk]) ?([CDHS])", text):
        return f"{rank_named(code[1])}{code[2]}"
    for ending, suit in _SUITS.items():
        rank, has_ending, rest = plain(text).rpartition(ending)
        if has_ending and not rest and (named := rank_named(rank.rstrip("-"))):
            return named + suit
    return None


def name_in_words(card_or_rank: str) -> str:
    if card_or_rank in RANKS:
        return RANK_NAMES[card_or_rank]
    return f"{RANK_NAMES[rank_of(card_or_rank)]} of {SUIT_NAMES[card_or_rank[-1]]}"


def read_rank(key: str, written: object) -> str:
    if card := card_named(written):
        raise RulesError(
            Message(
                '{written} is one card, and a deck has whole ranks. Write "{rank}".',
                written=quoted(written),
                rank=rank_of(card),
            ),
            key,
        )
    rank = rank_named(written)
    if rank is None:
        if meant := card_named(str(written).upper()):
            hint = Message('For one card, write its suit as a capital: "{card}".', card=meant)
        else:
            hint = suggestion(str(written).title(), RANK_NAMES.values())
        raise RulesError(
            Message("there is no rank {written}. {hint}", written=quoted(written), hint=hint), key
        )
    return rank


def read_ranks(value: object) -> list[str]:
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    if not isinstance(value, list) or not value:
        raise RulesError('must list at least one rank, as in ["A", "2", "3"].', "ranks")
    ranks = [read_rank("ranks", written) for written in value]
    for rank in RANKS:
        if ranks.count(rank) > 1:
            raise RulesError(Message("has {rank} twice.", rank=rank), "ranks")
    return ranks


def read_cards(table: Mapping[str, object]) -> dict[str, Effect]:
    """The effects in a `[cards]` table, by rank or by single card."""
    cards: dict[str, Effect] = {}
    for written, value in table.items():
        name = card_named(written) or read_rank("cards", written)
        if name in cards:
            raise RulesError("is given twice.", dotted_key("cards", name))
        cards[name] = _read_effect(dotted_key("cards", name), value)
    return cards


def effect_keys(effect: Effect) -> dict[str, object]:
    """An effect as a rule file writes it."""
    keys: dict[str, object] = {}
    if effect.set is not None:
        keys["set"] = effect.set
    elif len(effect.add) > 1:
        keys["add"] = list(effect.add)
    elif effect.add:
        keys["add" if effect.add[0] > 0 else "subtract"] = abs(effect.add[0])
    if effect.skip:
        keys["skip"] = True
    if effect.reverse:
        keys["reverse"] = True
    if effect.choose_next:
        keys["choose_next"] = True
    return keys or {"keep": True}


def _read_effect(key: str, value: object) -> Effect:
    keys = known_keys(_spelled_out(key, value), EFFECT_KEYS, _SYNONYMS, key)
    keep, skip, reverse, choose_next = (
        switch(f"{key}.{name}", keys.get(name, False))
        for name in ("keep", "skip", "reverse", "choose_next")
    )
    if skip and choose_next:
        raise RulesError("cannot both skip a player and choose who goes next.", key)
    on_the_turn = Effect(skip=skip, reverse=reverse, choose_next=choose_next)
    changes = [name for name in ("add", "subtract", "set") if name in keys] + ["keep"] * keep
    if changes == ["add", "subtract"]:
        raise RulesError("cannot both add and subtract. For a choice, write add = [10, -10].", key)
    if len(changes) > 1:
        one, other = changes[:2]
        raise RulesError(Message("cannot both {one} and {other}.", one=one, other=other), key)
    if "set" in keys:
        return replace(on_the_turn, set=number(f"{key}.set", keys["set"], -LARGEST, LARGEST))
    amounts: tuple[int, ...] = ()
    if "add" in keys:
        amounts = _amounts(f"{key}.add", keys["add"], -LARGEST)
    elif "subtract" in keys:
        amounts = tuple(-amount for amount in _amounts(f"{key}.subtract", keys["subtract"], 0))
    return replace(on_the_turn, add=amounts if any(amounts) else ())


def _spelled_out(key: str, value: object) -> Mapping[str, object]:
    """The full table of keys for a short form such as `5`, `[1, 11]`, `"skip"` or `"set 99"`."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) or as_number(value) is not None:
        return {"add": value}
    if isinstance(value, str) and (
        short := re.fullmatch(
            r"([a-z]+(?:[ _-]next)?)(?: (?:to )?([+-]?\d+))?", " ".join(value.lower().split())
        )
    ):
        return {short[1]: short[2] or True}
    raise RulesError(
        Message(
            'cannot be {value}. Write it as 5, -10, [1, 11], "skip" or {{ set = 99 }}.',
            value=quoted(value),
        ),
        key,
    )


def _amounts(key: str, value: object, lowest: int) -> tuple[int, ...]:
    listed = value if isinstance(value, list) else [value]
    if not 1 <= len(listed) <= MOST_CHOICES:
        raise RulesError(Message("must offer from 1 to {most} amounts.", most=MOST_CHOICES), key)
    amounts = tuple(number(key, amount, lowest, LARGEST) for amount in listed)
    if len(set(amounts)) < len(amounts):
        raise RulesError("offers the same amount twice.", key)
    return amounts
