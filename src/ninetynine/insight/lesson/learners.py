"""Joins each pupil's totals to the verdicts on her, for a teacher's reports.

A call is a child's answer to a sum, and a slip is a kind of mistake, such as a missed carry. The
verdicts come from `learning/verdicts.py`.
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from statistics import mode

from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.groups import NeedGroup, need_groups
from ninetynine.learning.history import Sitting, sums_of
from ninetynine.learning.verdicts import Verdicts
from ninetynine.rooms.report_rows import Source
from ninetynine.rosters.names import name_key, without_accents
from ninetynine.sums.skills import Skill


@dataclass(slots=True)
class Results:
    """One pupil's calls, added up. Scores and times are of first attempts made unaided."""

    scores: dict[Skill, Score] = field(default_factory=dict)
    sources: dict[Source, int] = field(default_factory=dict)
    """How many of the sums in `scores` came from each source."""
    alone: Score = field(default_factory=Score)
    """The part of `scores` that she did in practice, outside lessons."""
    helped: Score = field(default_factory=Score)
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


@dataclass(frozen=True)
class Learner:
    """A pupil, with her results in the rooms that a report covers, and the verdicts on her."""

    id: int
    name: str
    results: Results
    verdicts: Verdicts
    sittings: list[Sitting]
    """Her remembered sums in those rooms. The verdicts may also rest on earlier ones."""

    @cached_property
    def score(self) -> Score:
        return reduce(Score.plus, self.results.scores.values(), Score())

    @property
    def attempts(self) -> int:
        """The number of her first attempts, with help or without."""
        return self.score.total + self.results.helped.total

    @property
    def mean_ms(self) -> int | None:
        return self.results.total_ms // self.results.timed if self.results.timed else None

    @cached_property
    def stray_wrong(self) -> list[DoneSum]:
        """Her mistakes of arithmetic that no verdict explains."""
        return [
            it for it in self.verdicts.unexplained(sums_of(self.sittings)) if not it.is_mistyped
        ]

    @property
    def mistyped(self) -> list[DoneSum]:
        return [it for it in self.verdicts.unexplained(sums_of(self.sittings)) if it.is_mistyped]

    @property
    def has_changed_range(self) -> bool:
        """True if the commonest range of her sums differs from one room to another."""
        done = (sitting.unaided for sitting in self.sittings if sitting.unaided)
        return len({mode(it.within for it in sums) for sums in done}) > 1

    @property
    def wrong_with_help(self) -> list[DoneSum]:
        return [done for sitting in self.sittings for done in sitting.helped if done.slips]


def learners(
    names: Mapping[int, str],
    results: Mapping[int, Results],
    verdicts: Mapping[int, Verdicts],
    rooms: Container[int],
) -> list[Learner]:
    """Everyone who has a name, in the order of their names and never of their results."""
    found = [
        Learner(id, name, results.get(id) or Results(), verdicts[id], sittings)
        for id, name in names.items()
        if name and id in verdicts
        for sittings in [[it for it in verdicts[id].sittings if it.room in rooms]]
    ]
    return sorted(found, key=lambda learner: without_accents(name_key(learner.name)))


def groups_of(everyone: Iterable[Learner], also: Container[int] = ()) -> list[NeedGroup]:
    """The groups of pupils who need help with one topic.

    They are made of those who did any sum unaided, and of those whose ids are in `also`.
    """
    return need_groups({it.id: it.verdicts for it in everyone if it.score.total or it.id in also})


def sums_by_source(everyone: Iterable[Learner]) -> dict[Source, int]:
    """Where these pupils' unaided sums came from, the commonest source first."""
    return dict(
        sum((Counter(it.results.sources) for it in everyone), Counter[Source]()).most_common()
    )
