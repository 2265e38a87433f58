"""Who needs what, from each pupil's calls."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ninetynine.insight.lesson.diagnosis import Score, Verdict, overall, verdict
from ninetynine.insight.lesson.teaching import SKILL_NOTES, SLIP_NOTES
from ninetynine.rooms.evidence import CallRow
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.sums.skills import SKILLS, Skill
from ninetynine.sums.slips import Slip


@dataclass(slots=True)
class Results:
    """One pupil's calls, added up. Scores, slips and times are of first calls made unaided."""

    scores: dict[Skill, Score] = field(default_factory=dict)
    slips: dict[Skill, Counter[Slip]] = field(default_factory=dict)
    helped: Score = field(default_factory=Score)
    second_tries: Score = field(default_factory=Score)
    misfits: int = 0
    not_stuck: int = 0
    timed: int = 0
    total_ms: int = 0
    highest: int = 0
    wrong: list[CallRow] = field(default_factory=list)
    """The latest few for each skill, oldest first."""
    wrong_with_help: list[CallRow] = field(default_factory=list)


class Need(NamedTuple):
    skill: Skill
    score: Score
    wrong: list[CallRow]
    cause: str
    teach: str


class Learner(NamedTuple):
    id: int
    name: str
    results: Results
    verdicts: dict[Skill, Verdict]
    needs: list[Need]
    """The worst first."""

    @property
    def score(self) -> Score:
        return overall(self.results.scores)

    @property
    def attempts(self) -> int:
        """First calls, with help or without."""
        return self.score.total + self.results.helped.total

    @property
    def mean_ms(self) -> int | None:
        return self.results.total_ms // self.results.timed if self.results.timed else None

    @property
    def other_wrong(self) -> list[CallRow]:
        """Wrong sums that prove nothing yet."""
        unaided = (it for it in self.results.wrong if self.verdicts[it.skill] != "needs-help")
        return [*self.results.wrong_with_help, *unaided]


def learners(names: Mapping[int, str], results: Mapping[int, Results]) -> list[Learner]:
    """In the order of their names, never of their results."""
    found = [_learner(id, name, results.get(id) or Results()) for id, name in names.items() if name]
    return sorted(found, key=lambda learner: without_accents(name_key(learner.name)))


def _learner(id: int, name: str, results: Results) -> Learner:
    verdicts = {skill: verdict(results.scores.get(skill, Score())) for skill in SKILLS}
    needs = [_need(skill, results) for skill in SKILLS if verdicts[skill] == "needs-help"]
    needs.sort(key=lambda need: need.score.right / need.score.total)
    return Learner(id=id, name=name, results=results, verdicts=verdicts, needs=needs)


def _need(skill: Skill, results: Results) -> Need:
    score = results.scores[skill]
    [(slip, times)] = results.slips[skill].most_common(1)
    notes = SLIP_NOTES[slip if 2 * times >= score.wrong else "other"]
    wrong = [call for call in results.wrong if call.skill == skill]
    return Need(
        skill=skill,
        score=score,
        wrong=wrong,
        cause=notes.cause,
        teach=notes.teach or SKILL_NOTES[skill].teach,
    )


class CommonSlip(NamedTuple):
    slip: Slip
    times: int
    example: CallRow


def commonest_slip(everyone: Iterable[Results]) -> CommonSlip | None:
    times: Counter[Slip] = Counter()
    wrong: list[CallRow] = []
    for results in everyone:
        wrong += results.wrong
        for slips in results.slips.values():
            times.update(slips)
    for slip in sorted(times, key=lambda slip: (slip == "other", -times[slip])):
        if examples := [call for call in wrong if slip in call.slips]:
            # The clearest has no other explanation, and is a true sum.
            clearest = min(examples, key=lambda call: (len(call.slips), call.amount is None))
            return CommonSlip(slip, times[slip], clearest)
    return None
