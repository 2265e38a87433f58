"""Choosing the hint for a child who has called the wrong count.

A hint is only a name here, and the page has its words. A hint has no number in it, so it cannot
give the answer away.
"""

from collections.abc import Collection
from typing import Literal

from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip
from ninetynine.sums.twists import Twist

Hint = Literal[
    "check-the-tens",
    "up-or-down",
    "tens-first",
    "count-the-jumps",
    "read-the-card",
    "by-way-of-ten",
    "only-the-tens",
    "ones-first",
    "mind-the-limit",
    "mind-the-floor",
]

# Where several slips fit, the one that is least often a coincidence comes first.
_FOR_SLIP: dict[Slip, Hint] = {
    "missed-carry": "check-the-tens",
    "wrong-operation": "up-or-down",
    "swapped-digits": "tens-first",
    "off-by-one": "count-the-jumps",
    "card-rule": "read-the-card",
    "two-out": "count-the-jumps",
}
_FOR_SKILL: dict[Skill, Hint] = {
    "add-within-ten": "ones-first",
    "make-ten": "ones-first",
    "cross-ten": "by-way-of-ten",
    "add-ten": "only-the-tens",
    "subtract-ten": "only-the-tens",
    "subtract-digit": "ones-first",
    "card-rule": "read-the-card",
}
_FOR_TWIST: dict[Twist | None, Hint] = {"bounce": "mind-the-limit", "floor": "mind-the-floor"}


def hint_for(skill: Skill, slips: Collection[Slip], twist: Twist | None = None) -> Hint:
    """The hint that best fits a wrong call.

    A twist (the card bounced off the limit or met the floor) decides first, then the slip (the kind
    of mistake), and failing those the skill (the kind of sum).
    """
    if twist in _FOR_TWIST:
        return _FOR_TWIST[twist]
    fitting = (hint for slip, hint in _FOR_SLIP.items() if slip in slips and skill != "card-rule")
    return next(fitting, _FOR_SKILL[skill])
