"""The state of a whole-class round, in which the room plays one hand on the projector.

It has no table and no calls, since the answers are given on whiteboards, so it counts for nobody.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ninetynine.game.cards import Card
from ninetynine.game.round import Round
from ninetynine.learning.leaning import Lean

CLASS, OPPONENT = 0, 1
"""The two seats."""

Opponent = Literal["bot", "host"]
BeatName = Literal["choose", "ask", "jumps", "count", "over"]
"""What the projector shows: a hand to `choose` from, a card to `ask` about, that sum's `jumps` on
the number line, its `count`, or that the round is `over`.
"""


class Beat(NamedTuple):
    """What is shown between two presses. A card stays in its hand until its `count` is left."""

    name: BeatName
    moves: int
    """How many moves the round had at this point."""
    card: Card | None = None
    choice: int | None = None


@dataclass(slots=True)
class ClassRound:
    round: Round = field(compare=False)
    start: int
    """The first count. An example begins at its own, and not at the turned-up card's."""
    opponent: Opponent
    lean: Lean | None
    paused_play: bool
    """True if play at the tables was paused for this round, and is to resume after it."""
    beats: list[Beat] = field(default_factory=list)
    """Every beat so far, less those that were taken back."""
    shown: int = 0
    """A number that is new with each change, so that a press can say what it answers."""

    @property
    def beat(self) -> Beat:
        return self.beats[-1]
