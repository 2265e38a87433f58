"""Comparing a child's sums with her own earlier ones, for the pages that she and her parents read.

Only sums of one kind are compared: the same skill, such as crossing a ten, in the same range, such
as within 20. A change counts as a gain only if it is too large to be luck.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from msgspec import Struct, field

from ninetynine.learning.done import ENOUGH, DoneSum, Score
from ninetynine.learning.history import Sitting
from ninetynine.sums.skills import Skill, Within

_MORE_RIGHT_BY = 0.15
_QUICKER = 0.8
_FEWER_RIGHT_BY = 0.05
"""The most that her share of right answers may fall for more speed to count as a gain."""
_BEYOND_LUCK = 1.9
"""The standard errors by which a gain must stand out."""
_FEWEST_TIMED = 3
_MOST_COMPARED = 30
_LATEST_KEPT = 60
"""More of her latest sums are kept than are compared, since some may prove to be guesses."""


class Sums(NamedTuple):
    """Some of a child's sums of one kind, oldest first."""

    done: list[DoneSum]

    @property
    def skill(self) -> Skill:
        return self.done[0].skill

    @property
    def within(self) -> Within:
        return self.done[0].within

    @property
    def score(self) -> Score:
        return Score.of(self.done)

    @property
    def share(self) -> float:
        """The share of the sums that she got right."""
        return self.score.right / len(self.done)

    @property
    def times(self) -> list[int]:
        """The milliseconds that she took over each right answer that was timed."""
        return [done.ms for done in self.done if done.ms and not done.slips]

    @property
    def seconds(self) -> float | None:
        """The median time of her right answers, or None if too few were timed."""
        return median(self.times) / 1000 if len(self.times) >= _FEWEST_TIMED else None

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
    """The verdict on how a child's later sums of one kind compare with her earlier ones."""

    then: Sums | None
    """None if she has done too few to compare."""
    now: Sums
    is_more_right: bool = False
    is_quicker: bool = False

    @property
    def is_a_gain(self) -> bool:
        return self.is_more_right or self.is_quicker


def _compared(then: Sums, now: Sums) -> Change:
    more_right = now.share - then.share
    wrongs = [[float(bool(done.slips)) for done in sums.done] for sums in (then, now)]
    is_quicker = (
        more_right >= -_FEWER_RIGHT_BY
        and then.seconds is not None
        and now.seconds is not None
        and now.seconds <= _QUICKER * then.seconds
        # Parents read whole seconds, in which the gain must show.
        and max(1, round(now.seconds)) < round(then.seconds)
        and _has_clearly_fallen(list(map(log, then.times)), list(map(log, now.times)))
    )
    return Change(
        then, now, more_right >= _MORE_RIGHT_BY and _has_clearly_fallen(*wrongs), is_quicker
    )


def _has_clearly_fallen(then: list[float], now: list[float]) -> bool:
    mean = fmean(then + now)
    variance = fmean((it - mean) ** 2 for it in then + now)
    error = sqrt(variance * (1 / len(then) + 1 / len(now)))
    return fmean(then) - fmean(now) > _BEYOND_LUCK * error


def _kind(done: DoneSum) -> tuple[Skill, Within, bool]:
    return done.skill, done.within, done.carries


def by_kind(sums: Iterable[DoneSum]) -> dict[tuple[Skill, Within, bool], Sums]:
    """Sums by skill, range and whether a ten is carried. Special cards are left out."""
    found: dict[tuple[Skill, Within, bool], list[DoneSum]] = defaultdict(list)
    for done in sums:
        if done.skill != "card-rule":
            found[_kind(done)].append(done)
    return {kind: Sums(done) for kind, done in found.items()}


def changes_between(then: Sequence[DoneSum], now: Sequence[DoneSum]) -> list[Change]:
    """A comparison for each kind with enough sums both then and now."""
    earlier = by_kind(then)
    return [
        _compared(Sums(earlier[kind].done[-_MOST_COMPARED:]), sums)
        for kind, sums in by_kind(now).items()
        if kind in earlier and min(len(earlier[kind].done), len(sums.done)) >= ENOUGH
    ]


class _EndsOfAKind(Struct):
    sums: list[DoneSum]
    """Her first sums of the kind, and then her latest."""
    omitted: int = 0
    """How many came between those."""


class Ends(Struct):
    """The first and the latest of a child's sums of each kind, however many she has done."""

    number: int = 0
    """How many sums she has done, of any kind."""
    rooms: list[int] = field(default_factory=list)
    """The first and the latest room in which she did any."""
    kinds: list[_EndsOfAKind] = field(default_factory=list)

    def add(self, sitting: Sitting) -> None:
        """Take in all her sums in her next room."""
        if not sitting.unaided:
            return
        self.number += len(sitting.unaided)
        self.rooms = [self.rooms[0] if self.rooms else sitting.room, sitting.room]
        known = {_kind(it.sums[0]): it for it in self.kinds}
        for kind, sums in by_kind(sitting.unaided).items():
            if kind not in known:
                known[kind] = _EndsOfAKind([])
                self.kinds.append(known[kind])
            ends = known[kind]
            ends.sums += sums.done
            between = slice(_MOST_COMPARED, -_LATEST_KEPT)
            ends.omitted += len(ends.sums[between])
            del ends.sums[between]

    def changes(self, without: Set[DoneSum] = frozenset()) -> list[Change]:
        """Her first sums of each kind compared with her latest. The commonest kind comes first."""

        def tried(sums: list[DoneSum]) -> list[DoneSum]:
            return [done for done in sums if done not in without] if without else sums

        compared = []
        for kind in sorted(self.kinds, key=lambda it: -len(tried(it.sums)) - it.omitted):
            first, later = tried(kind.sums[:_MOST_COMPARED]), tried(kind.sums[_MOST_COMPARED:])
            sums = first + later
            some = min(len(first), len(later)) if kind.omitted else len(sums) // 2
            if (some := min(_MOST_COMPARED, some)) >= ENOUGH:
                compared.append(_compared(Sums(sums[:some]), Sums(sums[-some:])))
            elif len(sums) >= ENOUGH and not kind.omitted:
                compared.append(Change(None, Sums(sums)))
        return compared
