"""Turning the parsed keys of a rule file into `Rules`, and back.

A file may extend a shipped rule set and give only the keys that differ. This module also refuses
settings that contradict each other. docs/house-rules.md describes every key.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from ninetynine.game.cards import RANKS, Card, deck_of, rank_of
from ninetynine.game.rulebook.effects import (
    LARGEST,
    card_named,
    effect_keys,
    rank_named,
    read_cards,
    read_ranks,
)
from ninetynine.game.rulebook.values import (
    RulesError,
    dotted_key,
    known_keys,
    line,
    number,
    plain,
    switch,
    tidy,
    word,
)
from ninetynine.game.rules import Effect, Rules
from ninetynine.game.saved_text import quoted
from ninetynine.words.messages import Message

LONGEST_TITLE = 60
LONGEST_SUMMARY = 200
LARGEST_HAND = 8
MOST_TOKENS = 9


def _floor(key: str, value: object) -> int | None:
    if value is None or value is False or (isinstance(value, str) and plain(value) == "none"):
        return None
    try:
        return number(key, value, -LARGEST, 0)
    except RulesError:
        raise RulesError(
            Message(
                'must be a whole number from -{largest} to 0, or "none", not {value}.',
                largest=LARGEST,
                value=quoted(value),
            ),
            key,
        ) from None


_SETTINGS: dict[str, Callable[[str, object], object]] = {
    "name": lambda key, value: line(key, value, LONGEST_TITLE),
    "title": lambda key, value: line(key, value, LONGEST_TITLE),
    "summary": lambda key, value: line(key, value, LONGEST_SUMMARY),
    "limit": lambda key, value: number(key, value, 1, LARGEST),
    "floor": _floor,
    "hand_size": lambda key, value: number(key, value, 1, LARGEST_HAND),
    "bounce": switch,
    "turn_up": switch,
    "opening_call": switch,
    "first": lambda key, value: word(key, value, ("dealer", "left-of-dealer")),
    "stuck": lambda key, value: word(key, value, ("out", "loses")),
    "winner": lambda key, value: word(
        key, value, ("last-in", "last-at-limit", "first-at-limit", "nobody")
    ),
    "next_dealer": lambda key, value: word(key, value, ("left", "loser", "winner")),
    "tokens": lambda key, value: number(key, value, 0, MOST_TOKENS),
}
"""The function that reads and checks each key's value."""
KEYS = ("extends", *_SETTINGS, "ranks", "cards")

_SYNONYMS = {
    **dict.fromkeys(("base", "based_on", "inherits", "rules"), "extends"),
    **dict.fromkeys(("max", "maximum", "target", "goal"), "limit"),
    **dict.fromkeys(("min", "minimum", "negative", "negatives"), "floor"),
    **dict.fromkeys(("starts", "start", "first_player"), "first"),
    **dict.fromkeys(("lives", "chips"), "tokens"),
    "description": "summary",
    "deck": "ranks",
    "effects": "cards",
}
"""Words that people try as keys, each with the real key that the error suggests."""


def rules_from_keys(
    table: Mapping[str, object], name: str, base_named: Callable[[str], Rules]
) -> Rules:
    """The rules that a table of keys gives, with no trial rounds played. Raises RulesError.

    `name` is used if the table has none. `base_named` loads the rule set that the table extends.
    """
    for written in table:
        if card_named(written):
            raise RulesError(
                Message(
                    "the card {written} belongs under a line that says [cards].",
                    written=quoted(written),
                )
            )
        if rank_named(written):
            raise RulesError(
                Message(
                    "the rank {written} belongs under a line that says [cards].",
                    written=quoted(written),
                )
            )
    keys = known_keys(table, KEYS, _SYNONYMS)
    given: dict[str, Any] = {
        key: read(key, keys[key]) for key, read in _SETTINGS.items() if key in keys
    }
    base = Rules(name="", title="", cards={})
    if "extends" in keys:
        try:
            base = base_named(line("extends", keys["extends"], LONGEST_TITLE))
        except RulesError as error:
            raise RulesError(error.fault, "extends") from None
    given["name"] = given.get("name") or tidy(name)[:LONGEST_TITLE].strip() or "house-rules"
    given["title"] = given.get("title") or given["name"]
    given.setdefault("summary", "")
    if given.get("turn_up") is False:
        given.setdefault("opening_call", False)
    cards, single_cards = _deck(keys, base, given.get("limit", base.limit))
    rules = replace(base, **given, cards=cards, single_cards=single_cards)
    _check_settings(rules)
    _check_cards(rules)
    return rules


def keys_of(rules: Rules) -> dict[str, Any]:
    """Every key of a rule file that gives these rules and extends nothing."""
    keys = asdict(rules)
    keys["floor"] = "none" if rules.floor is None else rules.floor
    keys["cards"] = {name: effect_keys(effect) for name, effect in rules.written_effects.items()}
    del keys["single_cards"]
    return keys


def _deck(
    keys: Mapping[str, object], base: Rules, limit: int
) -> tuple[dict[str, Effect], dict[Card, Effect]]:
    """The effects of the deck's ranks, and those of its single cards."""
    table = keys.get("cards", {})
    if not isinstance(table, dict):
        raise RulesError("must be a line that says [cards], with one rank a line below.", "cards")
    for written in table:
        if plain(written, "_") in KEYS:
            raise RulesError("belongs above the line that says [cards].", plain(written, "_"))
    own = read_cards(table)
    # A King that "makes 99" is meant to make the limit, so it follows a new one. A rule for a
    # whole rank takes the place of inherited ones for its single cards.
    effects = {
        name: replace(effect, set=limit) if effect.set == base.limit else effect
        for name, effect in base.written_effects.items()
        if _rank_in(name) not in own
    } | own
    if not effects:
        raise RulesError('there are no cards. Begin the file with extends = "classroom".')
    ranks = (
        read_ranks(keys["ranks"])
        if "ranks" in keys
        else [rank for rank in RANKS if rank in effects]
    )
    for rank in ranks:
        if rank not in effects:
            raise RulesError(
                Message("has {rank}, so [cards] must say what it does.", rank=rank), "ranks"
            )
    for name in own:
        if (rank := _rank_in(name)) not in effects:
            raise RulesError(
                Message("needs a line for {rank} too, for the other suits.", rank=rank),
                dotted_key("cards", name),
            )
        if rank not in ranks:
            raise RulesError(
                "is not in the deck. Add it to ranks, or drop it.", dotted_key("cards", name)
            )
    by_rank = {rank: effects[rank] for rank in RANKS if rank in ranks}
    return by_rank, {card: effects[card] for card in deck_of(by_rank) if card in effects}


def _rank_in(card_or_rank: str) -> str:
    return card_or_rank if card_or_rank in RANKS else rank_of(card_or_rank)


def _check_settings(rules: Rules) -> None:
    if rules.opening_call and not rules.turn_up:
        raise RulesError("the dealer has nothing to call if no card is turned up.", "opening_call")
    if rules.stuck == "loses" and rules.winner == "last-in":
        raise RulesError(
            "nobody is the last one in if the first stuck player ends the round. "
            'Choose "last-at-limit", "first-at-limit" or "nobody", or let stuck players go out.',
            "winner",
        )
    if rules.next_dealer == "winner" and rules.winner == "nobody":
        raise RulesError("the winner cannot deal next if nobody wins a round.", "next_dealer")


def _check_cards(rules: Rules) -> None:
    for name, effect in rules.written_effects.items():
        key = dotted_key("cards", name)
        if effect.add and max(effect.add) > rules.limit:
            raise RulesError(
                Message(
                    "adds {amount}, which is more than the limit of {limit}. Change the card, or "
                    "leave its rank out of the deck.",
                    amount=max(effect.add),
                    limit=rules.limit,
                ),
                key,
            )
        if effect.set is not None and effect.set > rules.limit:
            raise RulesError(
                Message("sets the count above the limit of {limit}.", limit=rules.limit), key
            )
        if effect.set is not None and rules.floor is not None and effect.set < rules.floor:
            raise RulesError(
                Message("sets the count below the floor of {floor}.", floor=rules.floor), key
            )
