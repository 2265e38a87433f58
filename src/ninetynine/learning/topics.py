"""Topics: the things that a teacher is told to teach, by which children are put into groups."""

from typing import Literal

from ninetynine.learning.needs import Need
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

WayOfWorking = Literal["counting", "miscounting", "fingers", "slow", "slow-turns", "guessing"]
"""Counting on in ones, by her times or as seen; being slow, at sums or whole turns; or guessing."""
Topic = Skill | Slip | Literal["missed-borrow"] | WayOfWorking


def topic_of(need: Need) -> Topic:
    """The topic that would be taught for a need.

    A slip is one topic, in whichever skills it shows.
    """
    if need.slip == "missed-carry" and need.skills == ("subtract-digit",):
        return "missed-borrow"
    return need.slip or need.skills[0]
