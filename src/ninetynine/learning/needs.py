"""From suspicions to what a teacher is told: what a child needs now, and what she has learned."""

from collections import Counter
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.done import DoneSum
from ninetynine.learning.suspicion import Suspicion
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

SkillNeed = tuple[Skill, Slip | None]

NAMED_FROM = 0.55
"""The chance that she has a weakness, or has had it."""
_ONCE_SURE = 0.97
"""A need that was never as likely as this may have been chance, so its end is not learning."""
_LEARNED_ODDS = 2
"""It must be this much likelier that she has learned than that she has not."""
_FEWEST_OF_A_SLIP = 2
_FEWEST_OF_NO_PATTERN = 3


class Need(NamedTuple):
    skills: tuple[Skill, ...]
    """Where it has shown, the most often first. With no slip there is just one."""
    slip: Slip | None
    wrong: list[DoneSum]
    """The answers that show it, oldest first."""
    chances: int
    """The sums on which it could have shown."""
    since: int
    """Those of them that came after it last did."""
    learned: bool


def needs_of(model: ChildModel) -> list[Need]:
    """The best explanation first. A wrong answer that one need explains counts for no other."""
    suspected = [it for it in model.suspicions.values() if _is_founded(it)]
    found: list[Need] = []
    explained: set[int] = set()
    for suspicion in sorted(suspected, key=lambda it: -it.weight):
        rest = _without(suspicion, explained) if explained else suspicion
        if _is_founded(rest):
            found.append(_need(rest))
            explained.update(map(id, found[-1].wrong))
    return [need for need in found if not need.learned or _is_surely_over(need, found)]


def _is_founded(suspicion: Suspicion) -> bool:
    fewest = _FEWEST_OF_A_SLIP if suspicion.weakness.slip else _FEWEST_OF_NO_PATTERN
    if suspicion.shown < fewest:
        return False
    if _has_learned(suspicion):
        return suspicion.peak >= _ONCE_SURE
    return suspicion.chance + suspicion.learned >= NAMED_FROM


def _has_learned(suspicion: Suspicion) -> bool:
    return suspicion.learned > _LEARNED_ODDS * suspicion.chance


def _is_surely_over(need: Need, found: list[Need]) -> bool:
    """She is not said to have learned something that she is also said to need."""
    current = (skill for other in found if not other.learned for skill in other.skills)
    return set(need.skills).isdisjoint(current)


def _without(suspicion: Suspicion, explained: set[int]) -> Suspicion:
    rest = Suspicion(suspicion.weakness)
    for done, careless in zip(suspicion.seen, suspicion.careless, strict=True):
        if id(done) not in explained:
            rest.weigh(done, careless)
    return rest


def _need(suspicion: Suspicion) -> Need:
    weakness, sums = suspicion.weakness, suspicion.seen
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
        learned=_has_learned(suspicion),
    )
