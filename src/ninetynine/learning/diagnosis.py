"""A diagnosis: everything that the model says about one child, for reports and for seating.

It lists her needs (the weaknesses that her answers clearly show), those that she has overcome, and
whether she still counts on in ones.
"""

from typing import Literal, NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.counting import COUNTED_SKILLS, Counting, counted_before, counting_in
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.needs import Need, SkillNeed, needs_of
from ninetynine.sums.skills import Skill

Verdict = Literal["none", "not-enough", "secure", "nearly", "counting", "needs-help"]

ENOUGH = 6
"""The fewest sums of a skill from which anything is concluded."""
SECURE_SHARE = 0.85
"""The share of right answers from which a skill is secure."""
_LATEST_OF_A_SKILL = 20
_LATEST_FOR_ATTAINMENT = 100
_ATTAINMENT_LOST_PER_NEED = 0.05


class Diagnosis(NamedTuple):
    sums: list[DoneSum]
    needs: list[Need]
    """Her present needs, the one with the best evidence first."""
    learned: list[Need]
    """The needs that she had, and no longer has."""
    counting: Counting | None
    """Her answer times, if they show that she counts on in ones."""
    stopped_counting: Counting | None
    """Her earlier answer times, if she counted on then and has since stopped."""

    def verdict(self, skill: Skill) -> Verdict:
        """How she is doing in one skill, which is a kind of sum."""
        if any(skill in need.skills for need in self.needs):
            return "needs-help"
        sums = [done for done in self.sums if done.skill == skill]
        if not sums:
            return "none"
        if self.counting and skill in COUNTED_SKILLS:
            return "counting"
        score = Score.of(sums[-_LATEST_OF_A_SKILL:])
        if score.total < ENOUGH:
            return "not-enough"
        return "secure" if score.right >= SECURE_SHARE * score.total else "nearly"

    @property
    def skill_needs(self) -> tuple[SkillNeed, ...]:
        """Her needs as pairs of skill and slip.

        A slip that runs across skills comes once for each.
        """
        pairs = ((skill, need.slip) for need in self.needs for skill in need.skills)
        return tuple(dict.fromkeys(pairs))

    @property
    def attainment(self) -> float:
        """A score for seating children of like ability together.

        It is her latest share of right answers, drawn towards the usual share if she has done few
        sums, and lowered for each need.
        """
        score = Score.of(self.sums[-_LATEST_FOR_ATTAINMENT:])
        needs = len(self.needs) + bool(self.counting)
        return (score.right + 8.5) / (score.total + 10) - _ATTAINMENT_LOST_PER_NEED * needs


def diagnose(model: ChildModel) -> Diagnosis:
    needs, counting = needs_of(model), counting_in(model.timed)
    return Diagnosis(
        sums=model.sums[:],
        needs=[need for need in needs if not need.learned],
        learned=[need for need in needs if need.learned],
        counting=counting,
        stopped_counting=None if counting else counted_before(model.timed),
    )
