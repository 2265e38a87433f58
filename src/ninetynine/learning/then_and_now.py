"""Comparing a child's sums with her own earlier ones, for the pages that she and her parents read.

Only sums of one kind are compared: the same skill, such as crossing a ten, and the same level, such
as within 20. The module also picks what she did best and what to practise next.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import ENOUGH, SECURE_SHARE, diagnose
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.levels import Level, level_of_sum
from ninetynine.sums.skills import Skill

_MORE_RIGHT_BY = 0.15
_QUICKER = 0.8
_FEWER_RIGHT_BY = 0.05
"""The most that her share of right answers may fall for more speed to count as a gain."""
_FEWEST_TIMED = 3
_MOST_COMPARED = 30


class Sums(NamedTuple):
    """Some of a child's sums of one kind, oldest first."""

    done: list[DoneSum]

    @property
    def skill(self) -> Skill:
        return self.done[0].skill

    @property
    def score(self) -> Score:
        return Score.of(self.done)

    @property
    def share(self) -> float:
        """The share of the sums that she got right."""
        return self.score.right / len(self.done)

    @property
    def seconds(self) -> float | None:
        """The median time of her right answers, or None if too few were timed."""
        times = [done.ms for done in self.done if done.ms and not done.slips]
        return median(times) / 1000 if len(times) >= _FEWEST_TIMED else None

    @property
    def example(self) -> DoneSum:
        """Her latest right answer, or her latest answer if none was right."""
        return next((done for done in reversed(self.done) if not done.slips), self.done[-1])

    def to_try(self, most: int) -> list[DoneSum]:
        """Up to `most` different sums to try again: her misses, then the others, latest first."""
        latest_first = self.done[::-1]
        ordered = [done for done in latest_first if done.slips] + latest_first
        return list({(done.count, done.amount): done for done in ordered}.values())[:most]


class Change(NamedTuple):
    """Her earlier and later sums of one kind."""

    then: Sums
    now: Sums

    @property
    def is_more_right(self) -> bool:
        return self.now.share - self.then.share >= _MORE_RIGHT_BY

    @property
    def is_quicker(self) -> bool:
        then, now = self.then.seconds, self.now.seconds
        is_as_right = self.then.share - self.now.share <= _FEWER_RIGHT_BY
        return is_as_right and then is not None and now is not None and now <= _QUICKER * then


def _by_kind(sums: Sequence[DoneSum]) -> dict[tuple[Skill, Level | None], Sums]:
    by_kind: dict[tuple[Skill, Level | None], list[DoneSum]] = defaultdict(list)
    for done in sums:
        by_kind[done.skill, level_of_sum(done)].append(done)
    return {kind: Sums(done) for kind, done in by_kind.items()}


def changes(then: Sequence[DoneSum], now: Sequence[DoneSum]) -> list[Change]:
    """A comparison for each kind with enough sums both then and now, the commonest now first."""
    earlier = _by_kind(then)
    both = (Change(earlier[kind], sums) for kind, sums in _by_kind(now).items() if kind in earlier)
    enough = (
        change for change in both if min(len(change.then.done), len(change.now.done)) >= ENOUGH
    )
    return sorted(enough, key=lambda change: -len(change.now.done))


def changes_over(sums: Sequence[DoneSum]) -> list[Change]:
    """Her first sums of each kind compared with her latest. The commonest kind comes first."""
    compared = []
    for kind in sorted(_by_kind(sums).values(), key=lambda kind: -len(kind.done)):
        some = min(_MOST_COMPARED, len(kind.done) // 2)
        if some >= ENOUGH:
            compared.append(Change(Sums(kind.done[:some]), Sums(kind.done[-some:])))
    return compared


def best_gain(earlier: Sequence[DoneSum], today: Sequence[DoneSum]) -> Change | None:
    """Her clearest gain over earlier lessons or, failing that, over the first half of today."""
    half = len(today) // 2
    for compared in (changes(earlier, today), changes(today[:half], today[half:])):
        if gains := [change for change in compared if change.is_more_right or change.is_quicker]:
            return max(gains, key=lambda change: change.now.share - change.then.share)
    return None


def best_done(sums: Sequence[DoneSum]) -> Sums | None:
    """The kind of sum that she did best, with a wrong answer costing three right ones."""
    kinds = (kind for kind in _by_kind(sums).values() if kind.skill != "card-rule")
    good = (kind for kind in kinds if kind.score.right > kind.score.wrong)
    return max(good, key=lambda kind: kind.score.right - 3 * kind.score.wrong, default=None)


def to_practise(latest: Sequence[DoneSum]) -> Sums | None:
    """The kind of sum to practise next.

    It is the kind of her clearest need, or else the kind that she most often misses, or else her
    slowest.
    """
    kinds = list(_by_kind(latest).values())
    if needs := diagnose(ChildModel(latest)).needs:
        return next(kind for kind in kinds if needs[0].wrong[-1] in kind.done)
    kinds = [kind for kind in kinds if len(kind.done) >= ENOUGH] or kinds
    if missed := [kind for kind in kinds if kind.share < SECURE_SHARE]:
        return max(missed, key=lambda kind: (kind.score.wrong, -kind.share))
    true_sums = (kind for kind in kinds if kind.skill != "card-rule")
    return max(true_sums, key=lambda kind: kind.seconds or 0, default=None)
