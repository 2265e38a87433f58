"""Following up what a teacher has taught a child: which sums to ask, and whether it worked."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.choosing import not_asked_lately
from ninetynine.learning.counting import counting_in, may_be_counted
from ninetynine.learning.done import ENOUGH, SECURE_SHARE, DoneSum, Score
from ninetynine.learning.fingers import on_fingers_in
from ninetynine.learning.focus import Focus
from ninetynine.learning.sum_pools import SumPool

FOLLOWED_FOR_LESSONS = 2
"""A teaching is followed up in so many lessons, since one with real cards may have too few sums."""
_SUMS_A_LESSON = 12
_MISSES_A_LESSON = 3
"""After so many mistakes the teaching has not worked, and more such sums would only dishearten."""
_MISSES_THAT_TELL = 2
_LATEST = 20

EffectName = Literal["learned", "right-now", "not-yet", "too-soon"]


class TeachingEffect(NamedTuple):
    """The verdict on whether a teaching worked for one child.

    `learned` is the verdict that her need has gone. `right-now` says that she has got such sums
    right since, which comes sooner.
    """

    name: EffectName
    since: list[DoneSum]
    """The latest such sums that she has done since she was taught."""


def effect_on_mistakes(
    focus: Focus, since: Sequence[DoneSum], *, has_learned: bool
) -> TeachingEffect:
    hers = [done for done in focus.among(since) if not done.is_mistyped][-_LATEST:]
    if Score.of(hers).reaches(SECURE_SHARE):
        if len(hers) < ENOUGH:
            return TeachingEffect("too-soon", hers)
        return TeachingEffect("learned" if has_learned else "right-now", hers)
    goes_on = sum(map(focus.shows_in, hers)) >= _MISSES_THAT_TELL
    return TeachingEffect("not-yet" if goes_on and not has_learned else "too-soon", hers)


def effect_on_counting(since: Sequence[DoneSum], *, has_stopped: bool) -> TeachingEffect:
    timed = list(filter(may_be_counted, since))
    if counting_in(timed) or on_fingers_in(since):
        return TeachingEffect("not-yet", timed)
    return TeachingEffect("learned" if has_stopped and len(timed) >= ENOUGH else "too-soon", timed)


def follow_up_sum(
    model: ChildModel,
    pools: Sequence[SumPool],
    rng: Random,
    taught: Sequence[Focus],
    today: Sequence[DoneSum],
    *,
    in_a_row: bool,
) -> tuple[int, int] | None:
    """The count and the amount of a sum that follows up a teaching, or None if none is due.

    Such sums alternate with others, unless she does so few that they must come `in_a_row`.
    """
    if not in_a_row and any(focus.among(today[-1:]) for focus in taught):
        return None
    for focus in sorted(taught, key=lambda focus: len(focus.among(today))):
        done = Score.of(focus.among(today))
        fitting = [pool for pool in pools if focus.concerns(pool.kind)]
        if fitting and done.total < _SUMS_A_LESSON and done.wrong < _MISSES_A_LESSON:
            [pool] = rng.choices(fitting, [it.share for it in fitting])
            return not_asked_lately(model, pool, rng)
    return None
