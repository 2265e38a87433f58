"""Deciding what a child needs to be taught, and what she has learned.

The model estimates the chance of every weakness that a child might have, in each range of numbers.
A need is a weakness that is likely enough, and has shown often enough, to be named. It goes only
once she has given enough right answers to sums as hard as those that she missed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.done import SECURE_SHARE, DoneSum, Score
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.weaknesses import Weakness, kind_of
from ninetynine.sums.skills import Skill, Within
from ninetynine.sums.slips import Slip

NAMED_FROM = 0.55
"""The least chance that she has a weakness, or has had it, at which it is named."""
RIGHT_TO_CLEAR = 8
"""The fewest right answers, to sums as hard as those that were missed, before a need goes."""
_RIGHT_OF_EACH_KIND = 3
"""The fewest of those answers that must be as hard as each kind of sum that she kept missing."""
_ONCE_SURE = 0.97
"""A need that was never as likely as this may have been bad luck, so its end is not learning."""
_LEARNED_ODDS = 2
"""How much likelier it must be that she has learned than not, for the need to go."""
_FEWEST_OF_A_SLIP = 2
_FEWEST_OF_NO_PATTERN = 3
_A_SLIP_COSTS = 6
"""The right answers that one stray slip cancels, in finding the point from which she did well."""
_LONG_CLEAR = 25
"""A need's evidence starts after the last run of this many sums on which it did not show."""


class Need(NamedTuple):
    """The verdict that a child has a weakness."""

    slip: Slip | None
    """The kind of mistake, or None for one skill that she often gets wrong with no pattern."""
    wrong: list[DoneSum]
    """The answers that show the need, oldest first."""
    sums: list[DoneSum]
    """The sums on which the need could have shown, with the wrong ones among them."""

    @property
    def skills(self) -> tuple[Skill, ...]:
        """The skills in which the need has shown, commonest first."""
        times = Counter(done.skill for done in self.wrong).most_common()
        # Once in a skill may be a stray slip, unless that is all there is.
        return tuple([skill for skill, shown in times if shown > 1] or [it for it, _ in times])

    @property
    def within(self) -> Within:
        """The hardest range in which the need has shown."""
        return max(done.within for done in self.wrong)


class Learned(NamedTuple):
    """The verdict that a child had a need, and has got past it."""

    need: Need
    since: list[DoneSum]
    """The sums that she has done since, all at least as hard as those that she missed."""


def needs_of(model: ChildModel) -> tuple[list[Need], list[Learned]]:
    """A child's needs, one for each weakness and range, and those that she has got past.

    The need that best explains her answers comes first. A wrong answer that one need explains
    counts for no other.
    """
    suspected = filter(_has_enough_evidence, model.shown)
    found: list[Need | Learned | None] = []
    explained: set[int] = set()
    for estimate in sorted(suspected, key=lambda estimate: -estimate.weight):
        rest = _without(estimate, explained) if explained else estimate
        if _has_enough_evidence(rest):
            need = _need(rest.weakness, (done for done in rest.seen if done.within == rest.within))
            explained.update(map(id, need.wrong))
            found.append(
                _outcome(rest, need, model.sums) if _seems_over(rest) else _latest_spell(need)
            )
    needs = [it for it in found if isinstance(it, Need)]
    # She must not be said to have learned a skill that she still needs, even in another range.
    needed = {skill for need in needs for skill in need.skills}
    learned = [it for it in found if isinstance(it, Learned) and needed.isdisjoint(it.need.skills)]
    return needs, learned


def has_shown_enough(estimate: WeaknessEstimate) -> bool:
    """True if a weakness has shown on as many answers as a need must."""
    return estimate.shown >= (
        _FEWEST_OF_A_SLIP if estimate.weakness.slip else _FEWEST_OF_NO_PATTERN
    )


def _has_enough_evidence(estimate: WeaknessEstimate) -> bool:
    if not has_shown_enough(estimate):
        return False
    if _seems_over(estimate):
        return estimate.peak >= _ONCE_SURE
    return estimate.chance + estimate.learned >= NAMED_FROM


def _seems_over(estimate: WeaknessEstimate) -> bool:
    return estimate.learned > _LEARNED_ODDS * estimate.chance


def _without(estimate: WeaknessEstimate, explained: set[int]) -> WeaknessEstimate:
    """The estimate worked out again without the sums whose `id()` is in `explained`."""
    rest = WeaknessEstimate(estimate.weakness, estimate.within)
    for at, done in enumerate(estimate.seen):
        if id(done) in explained:
            continue
        if at in estimate.careless:
            rest.add_showing(done, estimate.careless[at])
        else:
            rest.seen.append(done)
    return rest.catch_up()


def _need(weakness: Weakness, sums: Iterable[DoneSum]) -> Need:
    sums = list(sums)
    return Need(weakness.slip, [done for done in sums if weakness.shows_in(done)], sums)


def _latest_spell(need: Need) -> Need:
    """The need without any sums from before a long clear run, which would only blur its figures."""
    wrong = set(map(id, need.wrong))
    places = [at for at, done in enumerate(need.sums) if id(done) in wrong]
    gaps = enumerate(pairwise([-1, *places[:-1]]))
    cuts = [(nth, at) for nth, (before, at) in gaps if at - before > _LONG_CLEAR]
    for nth, at in reversed(cuts):
        if not _untested_kinds(need.wrong[:nth], need.sums[places[nth - 1] + 1 :] if nth else ()):
            return Need(need.slip, need.wrong[nth:], need.sums[at:])
    return need


def _untested_kinds(wrong: Iterable[DoneSum], since: Sequence[DoneSum]) -> set[tuple[Skill, bool]]:
    """The kinds of sum that she kept missing, and has not since got right often enough."""
    kinds = Counter((it.skill, it.carries) for it in wrong if not _is_made_good(it, since))
    return {kind for kind, times in kinds.items() if times >= _FEWEST_OF_A_SLIP}


def _outcome(
    estimate: WeaknessEstimate, need: Need, sums: Sequence[DoneSum]
) -> Need | Learned | None:
    """What has become of a need that the model thinks is over.

    It is learned, or some of it is still needed, or it has gone without proof that she has learned.
    """
    weakness, skills = estimate.weakness, need.skills
    as_hard = [
        done
        for done in sums
        if done.within >= estimate.within
        and done.skill in skills
        and weakness.concerns(kind_of(done.skill, done.count, done.result))
    ]
    shows = list(map(weakness.shows_in, as_hard))
    points = list(accumulate((-_A_SLIP_COSTS if it else 1 for it in reversed(shows)), initial=0))
    turned = len(as_hard) - points.index(max(points))
    before, since = as_hard[:turned], as_hard[turned:]
    later = set(map(id, since))
    then = _need(weakness, (done for done in need.sums if id(done) not in later))
    if len(then.wrong) < _FEWEST_OF_A_SLIP:
        return None
    if Score.of(since).right < RIGHT_TO_CLEAR:
        return _latest_spell(need)
    if kept := _untested_kinds(then.wrong, since):
        return _need(weakness, (done for done in need.sums if (done.skill, done.carries) in kept))
    harder = (it for it in as_hard if it.within > estimate.within and weakness.shows_in(it))
    if not all(_is_made_good(done, since) for done in harder):
        return None
    is_secure = bool(before) and Score.of(since).reaches(SECURE_SHARE)
    last = next(at for at, done in enumerate(then.sums) if done is then.wrong[-1])
    return Learned(then._replace(sums=then.sums[: last + 1]), since) if is_secure else None


def _is_made_good(missed: DoneSum, since: Sequence[DoneSum]) -> bool:
    """True if enough of the later sums are right, and as hard as this one, in the same skill."""
    right = (
        not done.slips
        and done.skill == missed.skill
        and done.within >= missed.within
        and done.carries >= missed.carries
        for done in since
    )
    return sum(right) >= _RIGHT_OF_EACH_KIND
