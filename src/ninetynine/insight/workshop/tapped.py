"""The figures from tables with real cards and no device, whose rounds the facilitator only tapped.

All that is known of such a round is how long it took, and in what kind of step.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ninetynine.insight.workshop.comparing import Case, Comparison, compare_means
from ninetynine.rooms.report_rows import RoundRow

TurningPoint = Literal["new-rules", "together", "mixed"]
"""What set a workshop's later rounds apart: new rules, one goal, or tables that had mixed."""


class RoundTimes(NamedTuple):
    rounds: int
    seconds: int
    """The mean time of a round."""


class Tapped(NamedTuple):
    before: RoundTimes
    after: RoundTimes
    turn: TurningPoint | None
    """What the rounds in `after` have in common. None if all the rounds are in `before`."""
    outcome: Comparison

    @property
    def rounds(self) -> int:
        return self.before.rounds + self.after.rounds


def tapped(all_rounds: Sequence[RoundRow]) -> Tapped:
    rounds = [round for round in all_rounds if round.teamwork is None and round.finished]
    turns = [_turn(round) for round in rounds]
    turn = next(filter(None, turns), None) if None in turns else None
    cases = [Case(round.table, round.play_ms / 1000) for round in rounds]
    before = [case for case, its in zip(cases, turns, strict=True) if not (turn and its)]
    after = [case for case, its in zip(cases, turns, strict=True) if turn and its == turn]
    return Tapped(_times(before), _times(after), turn, compare_means(before, after))


def _turn(round: RoundRow) -> TurningPoint | None:
    return round.tapped_in or ("new-rules" if round.changed else None)


def _times(cases: Sequence[Case]) -> RoundTimes:
    return RoundTimes(len(cases), round(sum(it.value for it in cases) / (len(cases) or 1)))
