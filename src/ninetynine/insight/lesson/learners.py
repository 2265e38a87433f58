"""Joins each pupil's results to a diagnosis of what she needs help with, for a teacher's reports.

A call is a child's answer to a sum, and a slip is a kind of mistake, such as a missed carry. The
diagnosis comes from the model of a child in `learning`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import ENOUGH, Diagnosis, diagnose
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.groups import NeedGroup, need_groups
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip


@dataclass(slots=True)
class Results:
    """One pupil's calls, added up. Scores and times are of first attempts made unaided."""

    scores: dict[Skill, Score] = field(default_factory=dict)
    helped: Score = field(default_factory=Score)
    helped_with: Counter[Skill] = field(default_factory=Counter)
    second_tries: Score = field(default_factory=Score)
    misfits: int = 0
    """How often she tried a card that would have passed the limit."""
    not_stuck: int = 0
    """How often she said "I can't play" although a card fitted."""
    timed: int = 0
    total_ms: int = 0
    highest: int = 0
    """The highest count that she has had to add to."""
    ranges: set[tuple[Skill, bool]] = field(default_factory=set)
    """Each skill that she met, with whether its numbers went past twenty.

    A skill may be in twice.
    """
    latest: list[DoneSum] = field(default_factory=list)
    """As many of her unaided first attempts as the model looks at, the oldest first."""
    wrong_with_help: list[DoneSum] = field(default_factory=list)
    """The sums that she got wrong despite help, in the same lessons as `latest`."""


class Learner(NamedTuple):
    """A pupil, with her results and their diagnosis."""

    id: int
    name: str
    results: Results
    model: ChildModel
    diagnosis: Diagnosis

    @property
    def score(self) -> Score:
        return reduce(Score.plus, self.results.scores.values(), Score())

    @property
    def attempts(self) -> int:
        """The number of her first attempts, with help or without."""
        return self.score.total + self.results.helped.total

    @property
    def mean_ms(self) -> int | None:
        return self.results.total_ms // self.results.timed if self.results.timed else None

    @property
    def leans_on_help(self) -> list[Skill]:
        """The skills in which she mostly asks for help, so that the model sees little."""
        leaned_on = []
        for skill, helped in self.results.helped_with.items():
            score = self.results.scores.get(skill, Score())
            # The steps after a mistake are help that she did not ask for.
            if helped - score.wrong >= max(ENOUGH, score.total):
                leaned_on.append(skill)
        return sorted(leaned_on)

    @property
    def wrong(self) -> list[DoneSum]:
        return [done for done in self.results.latest if done.slips]

    @property
    def stray_wrong(self) -> list[DoneSum]:
        """Wrong sums that no need explains, now or earlier."""
        needs = (*self.diagnosis.needs, *self.diagnosis.learned)
        explained = {id(done) for need in needs for done in need.wrong}
        return [done for done in self.wrong if id(done) not in explained]


def learners(names: Mapping[int, str], results: Mapping[int, Results]) -> list[Learner]:
    """Diagnose everyone who has a name.

    The order is that of their names, never of their results.
    """
    found = [_learner(id, name, results.get(id) or Results()) for id, name in names.items() if name]
    return sorted(found, key=lambda learner: without_accents(name_key(learner.name)))


def _learner(id: int, name: str, results: Results) -> Learner:
    model = ChildModel(results.latest)
    return Learner(id=id, name=name, results=results, model=model, diagnosis=diagnose(model))


def groups_of(everyone: Iterable[Learner]) -> list[NeedGroup]:
    """The groups of pupils who need help with the same topic."""
    return need_groups({learner.id: learner.diagnosis for learner in everyone})


class CommonSlip(NamedTuple):
    slip: Slip
    times: int
    example: DoneSum


def commonest_slip(everyone: Iterable[Results]) -> CommonSlip | None:
    """The class's commonest mistake, to talk through before anyone shows a need."""
    wrong = [done for results in everyone for done in results.latest if done.slips]
    times = Counter(slip for done in wrong for slip in done.slips)
    if not times:
        return None
    slip = min(times, key=lambda slip: (slip == "other", -times[slip]))
    examples = (done for done in wrong if slip in done.slips)
    # The clearest example has no other explanation, and is a true sum.
    clearest = min(examples, key=lambda done: (len(done.slips), done.amount is None))
    return CommonSlip(slip, times[slip], clearest)
