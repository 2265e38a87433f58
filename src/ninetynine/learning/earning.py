"""The evidence on which a child earns a skill, for which her creature gains a prize.

`verdicts.add_earnings` decides. This file finds, cheaply, the moments that are worth judging.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import LADDER, LEVEL_RANGES, Level
from ninetynine.learning.then_and_now import Sums
from ninetynine.sums.skills import SKILLS, Skill, Within

_LATEST = 30
_RIGHT_TO_EARN, _A_MISS_COSTS = 12, 5
"""So 12 of 12 are enough, or 27 of 30. It is more than it takes to be secure for now, since every
room is another chance of luck.
"""
_SHARE_OF_HER_RANGE = 1 / 3
"""She is judged in the hardest range that had this share of a room's sums."""


class Earned(NamedTuple):
    """The verdict that a child was secure in a skill when she left a room. It stays true."""

    room: int
    sums: Sums
    """Her latest sums of the skill at that time."""


class Earnings(Struct):
    """The skills that a child has earned by some point, and what decides those to come."""

    earned: list[Earned] = field(default_factory=list)
    sums: list[DoneSum] = field(default_factory=list)
    """Her sums so far, from which those that are forgotten are dropped now and then."""
    rights: dict[Skill, dict[Within, list[bool]]] = field(default_factory=dict)
    """Whether each of her latest sums of each kind was right."""


class Occasion(NamedTuple):
    """The end of a room in which a child may have earned some skills."""

    level: Level
    """The level whose sums she did there."""
    skills: list[Skill]


def _earns(rights: Sequence[bool]) -> bool:
    return rights.count(True) - _A_MISS_COSTS * rights.count(False) >= _RIGHT_TO_EARN


def enough_to_earn(sums: Sequence[DoneSum]) -> Sums | None:
    """The latest of her sums of one kind, if they are good enough."""
    latest = Sums(list(sums[-_LATEST:]))
    return latest if _earns([not done.slips for done in latest.done]) else None


def note_room(so_far: Earnings, unaided: Sequence[DoneSum]) -> Occasion | None:
    """Add a room's sums to her `rights`, and find the new skills in which they are good enough."""
    kinds: dict[tuple[Skill, Within], list[bool]] = defaultdict(list)
    for done in unaided:
        if done.skill != "card-rule":
            kinds[done.skill, done.within].append(not done.slips)
    ranges: Counter[Within] = Counter()
    good = set()
    for (skill, within), rights in kinds.items():
        ranges[within] += len(rights)
        of_skill = so_far.rights.setdefault(skill, {})
        latest = of_skill[within] = (of_skill.get(within, []) + rights)[-_LATEST:]
        if _earns(latest):
            good.add((skill, within))
    if not good:
        return None
    hers = max(it for it in ranges if ranges[it] >= _SHARE_OF_HER_RANGE * ranges.total())
    level = [it for it in LADDER if LEVEL_RANGES[it] == hers][-1]
    new = {skill for skill, within in good if within <= hers}
    new -= {it.sums.skill for it in so_far.earned}
    skills = [it for it in SKILLS if it in new and _is_good_at_hardest(so_far.rights[it], hers)]
    return Occasion(level, skills) if skills else None


def _is_good_at_hardest(rights: Mapping[Within, list[bool]], hers: Within) -> bool:
    """Whether a skill's sums are good enough in the range by which she will be judged in it."""
    return _earns(rights[max(it for it in rights if it <= hers)])
