"""All that the model says of one child."""

from typing import Literal, NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.counting import COUNTED_SKILLS, Counting, counted_before, counting_in
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.needs import Need, SkillNeed, needs_of
from ninetynine.sums.skills import Skill

Verdict = Literal["none", "not-enough", "secure", "nearly", "counting", "needs-help"]

ENOUGH = 6
SECURE_SHARE = 0.85
_LATEST_OF_A_SKILL = 20
_LATEST_FOR_A_LEVEL = 100
_LEVEL_FOR_A_NEED = 0.05


class Diagnosis(NamedTuple):
    sums: list[DoneSum]
    needs: list[Need]
    """The best founded first."""
    learned: list[Need]
    counting: Counting | None
    stopped_counting: Counting | None
    """Her times as they were."""

    def verdict(self, skill: Skill) -> Verdict:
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
        """A slip that runs across skills comes once for each."""
        pairs = ((skill, need.slip) for need in self.needs for skill in need.skills)
        return tuple(dict.fromkeys(pairs))

    @property
    def level(self) -> float:
        """For seating: her latest share right, drawn towards the usual if there are few sums."""
        score = Score.of(self.sums[-_LATEST_FOR_A_LEVEL:])
        needs = len(self.needs) + bool(self.counting)
        return (score.right + 8.5) / (score.total + 10) - _LEVEL_FOR_A_NEED * needs


def diagnose(model: ChildModel) -> Diagnosis:
    needs, counting = needs_of(model), counting_in(model.timed)
    return Diagnosis(
        sums=model.sums[:],
        needs=[need for need in needs if not need.learned],
        learned=[need for need in needs if need.learned],
        counting=counting,
        stopped_counting=None if counting else counted_before(model.timed),
    )
