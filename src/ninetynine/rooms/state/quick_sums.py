"""The state of quick sums, which a child does with no table and no round to find her level.

A quick sum is an own sum whose `source` is `quick`. `learning/placing.py` chooses each from her
answers so far, so moving her calls to another child moves her progress and her level with them.
"""

from dataclasses import dataclass, field

from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.levels import USUAL_LEVEL, Level
from ninetynine.learning.placing import QuickAnswer
from ninetynine.rooms.state.own_sums import OwnSum


@dataclass(slots=True)
class StationVisit:
    """A child's turn at a station during play. Its times are room time, in milliseconds."""

    since: int
    ends_at: int
    answered_at: int
    sums: int = 0


@dataclass(slots=True)
class QuickWork:
    """One person's quick sums."""

    answers: dict[int, QuickAnswer] = field(default_factory=dict)
    """Her first answers, by the number of the call. Like all calls, they follow corrections."""
    set_aside: set[int] = field(default_factory=set)
    """The numbers of her first answers from before the teacher had her begin again."""
    level_given: Level | None = None
    """The level that quick sums gave her. If her own differs from it, the teacher chose that."""
    open: tuple[int, OwnSum] | None = None
    """The sum that she is on, with its number among her own sums."""
    station_calls: list[int] | None = None
    """Her calls since she tapped her name at a station, or None if she is not at one."""
    visit: StationVisit | None = None
    """Her turn at a station, if its sums are not to find her level."""
    has_visited: bool = False

    def sum_numbered(self, number: int) -> OwnSum | None:
        return self.open[1] if self.open and self.open[0] == number else None


def rules_of(own: OwnSum) -> Rules:
    """The rules that a quick sum follows, which are its level's, since it has no table."""
    return shipped_rules(own.level or USUAL_LEVEL)
