"""Proposing to a teacher that a child move up or down a level, to harder or easier sums.

A child who has mastered her level is given a trial: a few own sums of the next one. She is proposed
for it only if she is not lost in them. Each answer earns or loses points, which are added from the
latest backwards, to find the run of sums that makes the best case. The points are in the ratio by
which a right and a wrong answer tell apart a child who has mastered such sums (95% right), one who
is learning them (72%) and one who is lost in them (45%).
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.done import SECURE_SHARE, DoneSum, Score
from ninetynine.learning.levels import LADDER, LEVEL_RANGES, Level, level_above, level_of_sum


class _Scoring(NamedTuple):
    """The points that each answer gives towards a move, and the totals that justify the move."""

    per_right: int
    per_wrong: int
    needed_overall: int
    """The points needed from all her sums since she came to the level."""
    needed_lately: int
    """The points needed from only her latest sums: more, since some run may be good by luck."""

    def points(self, done: DoneSum) -> int:
        return 0 if done.is_mistyped else self.per_wrong if done.slips else self.per_right


_TRIAL = _Scoring(per_right=3, per_wrong=-4, needed_overall=15, needed_lately=30)
_TRIAL_ENDS_AT = -16
"""A lesson's trial stops once its points are this low, as after four misses in a row."""
_UP_UNTRIED = _Scoring(per_right=1, per_wrong=-6, needed_overall=18, needed_lately=34)
"""The scoring of her own level's sums for a child who has had no own sums, and so no trial."""
_DOWN = _Scoring(per_right=-2, per_wrong=3, needed_overall=9, needed_lately=30)
"""A move down needs less evidence than a move up, since a lesson spent lost costs more."""
_DOWN_AGAIN = _DOWN._replace(needed_overall=20)
"""The scoring for a child who earned her move up, and may just have had a bad start."""
_FEWEST_SUMS = 8
_FEWEST_TO_MASTER = 12
_LATEST_TO_MASTER = 30
_LONGEST_TRIAL = 60
_FEWEST_BEFORE_A_TRIAL = 16
_SUSPECTED = 0.3


class Mastered(NamedTuple):
    """The verdict that a child is secure in the kind of sum that a level brings."""

    level: Level
    sums: list[DoneSum]


class Proposal(NamedTuple):
    """The verdict that a child should move from `level` to the level `to`."""

    level: Level
    to: Level
    sums: list[DoneSum]
    """The sums of her present level that justify the move, oldest first."""
    trial: Sequence[DoneSum] = ()
    """The sums of the higher level in which she held her own."""


def mastery(level: Level, sums: Sequence[DoneSum]) -> Mastered | None:
    """The verdict from her latest sums of a level, which `sums` all are, or None."""
    latest = list(sums[-_LATEST_TO_MASTER:])
    is_secure = len(latest) >= _FEWEST_TO_MASTER and Score.of(latest).reaches(SECURE_SHARE)
    return Mastered(level, latest) if is_secure else None


def is_due_a_trial(model: ChildModel, level: Level) -> bool:
    own = model.by_level[level]
    if level_above(level) is None or len(own) < _FEWEST_BEFORE_A_TRIAL:
        return False
    return mastery(level, own) is not None and not _may_be_weak(model, level)


def level_to_try(
    model: ChildModel, level: Level, today: Iterable[DoneSum], *, was_due: bool = False
) -> Level | None:
    """The level above hers if her next own sum should be of it. `today` has this lesson's sums.

    `was_due` says that she was due a trial by earlier sums, which the model does not have.
    """
    above = level_above(level)
    if above is None or not (was_due or is_due_a_trial(model, level)):
        return None
    tried = model.by_level[above][-_LONGEST_TRIAL:]
    # A sum of her own level comes between any two, so that the trial never feels like a test.
    if tried and tried[-1] is model.sums[-1]:
        return None
    points = [_TRIAL.points(done) for done in today if level_of_sum(done) == above]
    if sum(points) <= _TRIAL_ENDS_AT or (points and _convincing_run(tried, _TRIAL, overall=False)):
        return None
    return None if was_due and _may_be_weak(model, level) else above


def _may_be_weak(model: ChildModel, level: Level) -> bool:
    """True if a weakness is suspected in the sums of her own level, which is looked into first."""
    within = LEVEL_RANGES[level]
    return any(
        estimate.chance > _SUSPECTED
        and any(
            level_of_sum(done) == level and estimate.weakness.shows_in(done)
            for done in estimate.seen[-_LATEST_TO_MASTER:]
        )
        for estimate in model.estimates_within(within).values()
    )


def move_down(level: Level, sums: Sequence[DoneSum], *, came_up: bool) -> Proposal | None:
    """The move down that her sums since she came to the level justify, if any.

    `came_up` says that she came from the level below.
    """
    at, own = LADDER.index(level), [done for done in sums if level_of_sum(done) == level]
    if at == 0 or len(own) < _FEWEST_SUMS:
        return None
    run = _convincing_run(own, _DOWN_AGAIN if came_up else _DOWN)
    return Proposal(level, LADDER[at - 1], run) if run else None


def move_up(mastered: Mastered, sums: Sequence[DoneSum]) -> Proposal | None:
    """The move up that her sums since she came to the level justify, if any."""
    level, above = mastered.level, level_above(mastered.level)
    own = [done for done in sums if level_of_sum(done) == level]
    if above is None or len(own) < _FEWEST_SUMS:
        return None
    tried = [done for done in sums if level_of_sum(done) == above][-_LONGEST_TRIAL:]
    trial = _convincing_run(tried, _TRIAL)
    is_ready = trial if tried else _convincing_run(own, _UP_UNTRIED)
    return Proposal(level, above, mastered.sums, trial) if is_ready else None


def _convincing_run(
    sums: list[DoneSum], scoring: _Scoring, *, overall: bool = True
) -> list[DoneSum]:
    """The sums that earn enough points: all of them, or the best run of the latest, or none."""
    by_length = list(accumulate(map(scoring.points, reversed(sums)), initial=0))
    if overall and by_length[-1] >= scoring.needed_overall:
        return sums
    best = max(by_length)
    return sums[-by_length.index(best) :] if best >= scoring.needed_lately else []
