"""The three moves, and the two ways in which one can be refused."""

from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card


class Play(Struct, frozen=True, gc=False):
    """Play a card. `choice` is the signed amount where it offers one; `call` is the first call."""

    seat: int
    card: Card
    choice: int | None = None
    call: int | None = None
    accepted: int | None = None
    """Where the table decides: the count that it voted for in place of the call."""
    next: int | None = None
    """The seat that goes next, where the card lets its player choose."""


class Draw(Struct, frozen=True, gc=False):
    """Draw a card after one's play."""

    seat: int


class Stuck(Struct, frozen=True, gc=False):
    """Say that no card can be played."""

    seat: int


Move = Play | Draw | Stuck

Breach = Literal[
    "round-over",
    "out-of-turn",
    "not-in-hand",
    "choice",
    "next",
    "passes-limit",
    "card-fits",
    "draw-open",
    "no-draw",
    "reshuffle",
    "call",
]


class MalformedMoveError(ValueError):
    """What was offered is not a move at this table at all."""


class IllegalMoveError(ValueError):
    """The move is against the rules. `breach` says which rule."""

    def __init__(self, breach: Breach, message: str) -> None:
        super().__init__(breach, message)
        self.breach = breach

    def __str__(self) -> str:
        return str(self.args[1])
