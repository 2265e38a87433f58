"""The three moves, and the two ways in which one can be refused."""

from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.words.messages import MessageError, Reason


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


class MalformedMoveError(MessageError, ValueError):
    """The move makes no sense at this table: for example, its seat does not exist."""


class IllegalMoveError(MessageError, ValueError):
    """The move is against the rules. `breach` says which rule."""

    def __init__(self, breach: Breach, reason: Reason) -> None:
        super().__init__(reason)
        self.args = (breach, reason)  # Unpickling calls the class with these.
        self.breach = breach
