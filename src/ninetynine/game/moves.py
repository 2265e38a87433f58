"""The three moves that a player can make in a round, and the two errors that refuse a move."""

from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.words.messages import MessageError, Reason


class Play(Struct, frozen=True, gc=False):
    """Play a card onto the count, which is the game's running total."""

    seat: int
    card: Card
    choice: int | None = None
    """The signed amount that the player chose, if the card offers several."""
    call: int | None = None
    """The new count as the player first announced it, whether right or wrong."""
    accepted: int | None = None
    """The count that the table voted for in place of the call, where players judge the calls."""
    next: int | None = None
    """The seat that goes next, if the card lets its player choose."""


class Draw(Struct, frozen=True, gc=False):
    """Draw a card after playing one."""

    seat: int


class Stuck(Struct, frozen=True, gc=False):
    """Say that no card can be played."""

    seat: int


Move = Play | Draw | Stuck

Breach = Literal[
    "round-over",
    "out-of-turn",
    "not-in-hand",
    "choice",  # The amount is missing, or the card does not offer it.
    "next",  # The seat to go next is missing, or cannot be chosen.
    "passes-limit",
    "card-fits",  # The player says that she is stuck, but can play.
    "draw-open",  # The player says that she is stuck, but may still draw.
    "no-draw",  # The player may not draw now.
    "reshuffle",  # A replayed round has no valid order for its new draw pile.
    "call",  # The call is the count where players judge calls, and it is missing or impossible.
]
"""The rule that an illegal move breaks, for code that treats some refusals differently."""


class MalformedMoveError(MessageError, ValueError):
    """The move makes no sense at this table: for example, its seat does not exist."""


class IllegalMoveError(MessageError, ValueError):
    """The move is against the rules. `breach` says which rule."""

    def __init__(self, breach: Breach, reason: Reason) -> None:
        super().__init__(reason)
        self.args = (breach, str(reason))  # Unpickling calls the class with these.
        self.breach = breach
