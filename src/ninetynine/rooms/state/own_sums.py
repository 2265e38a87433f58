"""Own sums, which a child does alone while she waits for her turn."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.done import Score
from ninetynine.learning.levels import Level

TURNS_FIRST = 3
"""A child takes this many turns, to learn the game, before she is given own sums."""


class OwnSum(Struct, frozen=True, omit_defaults=True, gc=False):
    """One own sum, which is a card on a count, and how far the child has got. It is stored."""

    count: int
    card: Card
    choice: int | None = None
    stage: Literal["first", "second", "steps"] = "first"
    """A wrong first answer leads to a second try, and a wrong second one to working in steps."""
    source: Literal["chosen", "check", "table", "quick"] = "chosen"
    """Where the sum came from: `chosen` for the child, a `check` of another's card that she had no
    time to finish, a mistake at the `table`, whose answer has been shown, or her `quick` sums.
    """
    step: int = 0
    misses: int = 0
    """How many wrong answers she has given at this step."""
    wrong: int | None = None
    """Her last answer, at the second try or at this step."""
    level: Level | None = None
    """The level whose rules the sum follows, or None if it follows the table's."""

    def rules_at(self, tables_rules: Rules) -> Rules:
        return tables_rules if self.level is None else shipped_rules(self.level)


@dataclass(slots=True)
class OwnWork:
    """A seat's own sums. They belong to whoever is at the seat's device, and not to its name."""

    turns: int = 0
    """How many turns the child has taken at a table."""
    to_do: dict[int, OwnSum] = field(default_factory=dict)
    """The open sums, each by a number that is never used again. The last is the one shown."""
    rules: Rules | None = None
    """The rules of her table when the open sums were set."""
    numbered: int = 0
    """The number of the latest sum."""
    since: int = 0
    """The room time at which the latest sum was set."""
    chosen: Score = field(default_factory=Score)
    """Her score on first tries at the sums that were chosen for her."""
    solved: int = 0

    def on_top(self) -> tuple[int, OwnSum] | None:
        """The sum to show, with its number. Until `TURNS_FIRST`, only a mistake to put right is
        shown.
        """
        for number, own in reversed(self.to_do.items()):
            if self.turns >= TURNS_FIRST or own.source == "table":
                return number, own
        return None
