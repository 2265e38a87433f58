"""Playing cards. A card is its rank and its suit as text: `7H`, `10C`, `AS`.

A real card, which a player holds in her hand, is known by its rank alone unless its suit matters.
"""

from collections.abc import Iterable

Card = str

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def rank_of(card: Card) -> str:
    return card.rstrip("CDHS")


def with_suit_sign(card_or_rank: str) -> str:
    """Write a card such as `AS` as `A♠`. A rank with no suit stays as it is."""
    return card_or_rank[:-1] + SUIT_SIGNS.get(card_or_rank[-1], card_or_rank[-1])


def deck_of(ranks: Iterable[str]) -> list[Card]:
    """One deck that has each of these ranks in each suit."""
    return [rank + suit for rank in ranks for suit in SUITS]
