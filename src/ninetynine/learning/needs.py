"""Deciding what a teacher is told about a child: what she needs now, and what she has learned.

The model estimates the chance of every weakness that a child might have. A need is a weakness that
is likely enough, and has shown often enough, to be named.
"""

from collections import Counter
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.done import DoneSum
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

SkillNeed = tuple[Skill, Slip | None]
"""A need in one skill (a kind of sum), with its slip (a kind of mistake) if it has a pattern."""

NAMED_FROM = 0.55
"""The least chance that she has a weakness, or has had it, at which it is named."""
_ONCE_SURE = 0.97
"""A need that was never as likely as this may have been bad luck, so its end is not learning."""
_LEARNED_ODDS = 2
"""How much likelier it must be that she has learned than not, for a report to say so."""
_FEWEST_OF_A_SLIP = 2
_FEWEST_OF_NO_PATTERN = 3


class Need(NamedTuple):
    """A weakness that a child's answers clearly show, or showed until she learned."""

    skills: tuple[Skill, ...]
    """The skills in which the need has shown, commonest first. With no slip there is just one."""
    slip: Slip | None
    wrong: list[DoneSum]
    """The answers that show the need, oldest first."""
    chances: int
    """The number of sums on which the need could have shown."""
    since: int
    """The number of those sums that came after it last showed."""
    learned: bool


def needs_of(model: ChildModel) -> list[Need]:
    """A child's present and past needs, with the one that best explains her answers first.

    A wrong answer that one need explains counts for no other.
    """
    suspected = [
        estimate for estimate in model.estimates.values() if _has_enough_evidence(estimate)
    ]
    needs: list[Need] = []
    explained: set[int] = set()
    for estimate in sorted(suspected, key=lambda estimate: -estimate.weight):
        rest = _without(estimate, explained) if explained else estimate
        if _has_enough_evidence(rest):
            needs.append(_need(rest))
            explained.update(map(id, needs[-1].wrong))
    return [need for need in needs if not need.learned or _is_surely_over(need, needs)]


def _has_enough_evidence(estimate: WeaknessEstimate) -> bool:
    fewest = _FEWEST_OF_A_SLIP if estimate.weakness.slip else _FEWEST_OF_NO_PATTERN
    if estimate.shown < fewest:
        return False
    if _has_learned(estimate):
        return estimate.peak >= _ONCE_SURE
    return estimate.chance + estimate.learned >= NAMED_FROM


def _has_learned(estimate: WeaknessEstimate) -> bool:
    return estimate.learned > _LEARNED_ODDS * estimate.chance


def _is_surely_over(need: Need, needs: list[Need]) -> bool:
    """Whether no present need shares a skill with this past one.

    She must not be said to have learned something that she is also said to need.
    """
    current = (skill for other in needs if not other.learned for skill in other.skills)
    return set(need.skills).isdisjoint(current)


def _without(estimate: WeaknessEstimate, explained: set[int]) -> WeaknessEstimate:
    """The estimate worked out again without the sums whose `id()` is in `explained`."""
    rest = WeaknessEstimate(estimate.weakness)
    for done, careless in zip(estimate.seen, estimate.careless, strict=True):
        if id(done) not in explained:
            rest.update(done, careless)
    return rest


def _need(estimate: WeaknessEstimate) -> Need:
    weakness, sums = estimate.weakness, estimate.seen
    places = [at for at, done in enumerate(sums) if weakness.shows_in(done)]
    times = Counter(sums[at].skill for at in places).most_common()
    # Once in a skill may be a stray slip, unless that is all there is.
    skills = [skill for skill, shown in times if shown > 1] or [skill for skill, _ in times]
    return Need(
        skills=tuple(skills),
        slip=weakness.slip,
        wrong=[sums[at] for at in places],
        chances=len(sums),
        since=len(sums) - 1 - places[-1],
        learned=_has_learned(estimate),
    )
