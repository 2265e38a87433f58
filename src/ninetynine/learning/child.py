"""The model of one child: her sums, and a suspicion of each weakness."""

from collections.abc import Iterable
from math import exp

from ninetynine.learning.counting import may_be_counted
from ninetynine.learning.done import DoneSum
from ninetynine.learning.suspicion import Suspicion
from ninetynine.learning.weaknesses import WEAKNESSES, Weakness, kind_of, weaknesses_for

REMEMBERED = 400
"""Sums before the latest so many, which are about five lessons' worth, are left out."""

USUALLY_CARELESS = 0.06
_USUAL_COUNTS_FOR = 30
"""Sums. Until she has done as many, she is taken to slip about as often as others do."""
_MOST_CARELESS = 0.12
"""More wrong answers than this are not put down to carelessness."""
_WORTH_COMPARING = 0.3


class ChildModel:
    __slots__ = ("_wrong", "sums", "suspicions", "timed")

    def __init__(self, sums: Iterable[DoneSum] = ()) -> None:
        self.sums: list[DoneSum] = []
        self.timed: list[DoneSum] = []
        """Those of her sums whose times can show counting."""
        self.suspicions = {weakness: Suspicion(weakness) for weakness in WEAKNESSES}
        self._wrong = 0
        for done in list(sums)[-REMEMBERED:]:
            self.add(done)

    def add(self, done: DoneSum) -> None:
        for weakness in weaknesses_for(kind_of(done.skill, done.count, done.result)):
            suspicion = self.suspicions[weakness]
            # Carelessness only comes into a wrong answer, and most are right.
            careless = self._careless_apart_from(suspicion) if done.slips else USUALLY_CARELESS
            suspicion.weigh(done, careless)
        self.sums.append(done)
        if may_be_counted(done):
            self.timed.append(done)
        self._wrong += bool(done.slips)

    def chances(self) -> dict[Weakness, float]:
        """Of each weakness, marked down where a rival explains the same slip better."""
        chances = {weakness: it.chance for weakness, it in self.suspicions.items()}
        likely = [it for it in self.suspicions.values() if it.chance > _WORTH_COMPARING]
        for suspicion in likely:
            best = max(it.weight for it in likely if it.weakness.overlaps(suspicion.weakness))
            chances[suspicion.weakness] *= exp(suspicion.weight - best)
        return chances

    def _careless_apart_from(self, suspicion: Suspicion) -> float:
        """How often she slips, going by the answers that this weakness would not explain."""
        wrong = self._wrong - suspicion.shown + USUALLY_CARELESS * _USUAL_COUNTS_FOR
        return min(_MOST_CARELESS, wrong / (len(self.sums) - suspicion.shown + _USUAL_COUNTS_FOR))
