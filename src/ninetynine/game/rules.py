"""One rule set as data, and what each card does to the count under it.

The count is the game's running total. The `rulebook` package builds `Rules` from rule files, and
docs/house-rules.md describes every key.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import RANKS, SUITS, Card, deck_of, rank_of

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a card does. With no amounts and no `set`, it keeps the count."""

    add: tuple[int, ...] = ()
    """The signed amounts that the card adds. If there are several, its player chooses one."""
    set: int | None = None
    skip: bool = False
    reverse: bool = False
    choose_next: bool = False
    """True if the card's player names who goes next."""


class Effects(dict[Card, Effect]):
    """The effect of each card in a deck. A rank alone can be looked up too, for real cards.

    All rules with the same cards share one, which never changes, and so can be the key of a cache.
    """

    def __init__(self, of_ranks: dict[str, Effect], of_single_cards: dict[Card, Effect]) -> None:
        super().__init__({it: of_ranks[rank_of(it)] for it in deck_of(of_ranks)} | of_single_cards)
        self.of_ranks = of_ranks

    def __missing__(self, rank: str) -> Effect:
        return self.of_ranks[rank]

    __hash__ = object.__hash__  # type: ignore[assignment]


@lru_cache(maxsize=256)
def _effects_of(
    of_ranks: tuple[tuple[str, Effect], ...], of_single_cards: tuple[tuple[Card, Effect], ...]
) -> Effects:
    return Effects(dict(of_ranks), dict(of_single_cards))


class Rules(Struct, frozen=True, dict=True, kw_only=True):
    """A whole rule set.

    Rooms store their rules in this shape, so a new key must default to the old behaviour.
    """

    name: str
    title: str
    summary: str = ""
    limit: int = 99
    floor: int | None = 0
    """The lowest that the count can go, or None if it has no lower limit."""
    hand_size: int = 3
    bounce: bool = False
    """True if a card that would pass the limit is subtracted instead."""
    turn_up: bool = True
    """True if a card is turned up at the deal to start the count."""
    opening_call: bool = False
    """True if the dealer calls the count of the turned-up card."""
    first: Literal["dealer", "left-of-dealer"] = "left-of-dealer"
    stuck: Literal["out", "loses"] = "out"
    """Whether a player who cannot play drops out, or loses and so ends the round."""
    winner: Literal["last-in", "last-at-limit", "first-at-limit", "nobody"] = "last-in"
    next_dealer: Literal["left", "loser", "winner"] = "left"
    tokens: int = 0
    """The lives that each player has in a match, or 0 to play without them."""
    cards: dict[str, Effect]
    """The ranks in the deck, each with its effect."""
    single_cards: dict[Card, Effect] = {}
    """Cards that do not do what their rank does."""

    @cached_property
    def effects(self) -> Effects:
        """The effect of each card in the deck."""
        return _effects_of(tuple(self.cards.items()), tuple(self.single_cards.items()))

    def has_card(self, card: Card) -> bool:
        """Whether the deck has this card, which may be given by its rank alone."""
        return card in self.effects or card in self.cards

    @cached_property
    def ceilings(self) -> dict[Card, tuple[tuple[int | None, int], ...]]:
        """Each card's choices, each with the highest count on which it fits."""
        return {card: tuple(self._ceilings_of(card)) for card in self.effects}

    @cached_property
    def cards_adding(self) -> dict[int, list[Card]]:
        """The cards that can add each signed amount."""
        cards: dict[int, list[Card]] = {}
        for card, effect in self.effects.items():
            for amount in effect.add:
                cards.setdefault(amount, []).append(card)
        return cards

    @cached_property
    def share_that_saves(self) -> float:
        """The share of the deck that is saving cards, which are those that fit on any count."""
        saves = [min(effect.add, default=0) <= 0 for effect in self.effects.values()]
        return sum(saves) / len(saves)

    @property
    def is_rich_in_saving_cards(self) -> bool:
        """Whether so many cards fit on any count that careful players are hardly ever stuck."""
        return self.share_that_saves > 0.45

    @cached_property
    def lets_players_choose_next(self) -> bool:
        return any(effect.choose_next for effect in self.effects.values())

    @cached_property
    def may_reverse(self) -> bool:
        """True if some card turns the direction of play round."""
        return any(effect.reverse for effect in self.effects.values())

    @property
    def written_effects(self) -> dict[str, Effect]:
        """The effects in a rule file's order: each rank, followed by its single cards."""
        written = self.cards | self.single_cards
        names = (name for rank in self.cards for name in (rank, *deck_of([rank])))
        return {name: written[name] for name in names if name in written}

    @property
    def card_names(self) -> list[Card]:
        """The ways to name a real card, in order: each rank, and then its single cards."""
        return sorted(self.written_effects, key=lambda it: RANKS.index(rank_of(it)))

    def _ceilings_of(self, card: Card) -> Iterator[tuple[int | None, int]]:
        for choice in self.choices(card):
            excess = self.count_after(self.limit, card, choice) - self.limit
            yield choice, self.limit - max(0, excess)

    def decks(self, players: int) -> int:
        """The number of decks to deal from.

        Seven or eight players get two, and more are added if the hands would leave nothing to draw.
        """
        needed = players * self.hand_size + 2
        return max(2 if players >= 7 else 1, -(-needed // (len(self.cards) * len(SUITS))))

    def differs_only_in_counts(self, other: "Rules") -> bool:
        """Whether the rule sets differ only in what cards do to the count.

        If so, people who were taught either one can play a round together.
        """

        def without_counts(rules: Rules) -> Rules:
            cards = {
                card: replace(effect, add=effect.add if len(effect.add) > 1 else (), set=None)
                for card, effect in rules.effects.items()
            }
            return replace(
                rules, name="", title="", summary="", bounce=False, cards={}, single_cards=cards
            )

        return without_counts(self) == without_counts(other)

    def allows_count(self, count: int) -> bool:
        """Whether play can stand at this count, which is so from the floor to the limit."""
        return count <= self.limit and not self.is_below_floor(count)

    def is_below_floor(self, count: int) -> bool:
        return self.floor is not None and count < self.floor

    def choices(self, card: Card) -> tuple[int | None, ...]:
        """The amounts that a card offers, or just None if there is nothing to choose."""
        amounts = self.effects[card].add
        return amounts if len(amounts) > 1 else (None,)

    def count_after(self, count: int, card: Card, choice: int | None = None) -> int:
        """The count after the card is played. A result above the limit means it does not fit.

        If the card offers a choice and none is given, its first amount is taken.
        """
        effect = self.effects[card]
        if effect.set is not None:
            return effect.set
        if not effect.add:
            return count
        amount = effect.add[0] if choice is None else choice
        result = count + amount
        if result > self.limit and self.bounce:
            result = count - amount
        return result if self.floor is None or result > self.floor else self.floor
