"""The evidence on one child in a live room: her sums here, and those from earlier rooms."""

from collections.abc import Sequence
from itertools import islice

from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import diagnose
from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import Level
from ninetynine.learning.pace import Pace, paces_of
from ninetynine.learning.verdicts import Verdicts


class Evidence:
    """A person's unaided first calls. What follows from them is worked out when it is asked for."""

    __slots__ = ("_judged", "_model", "_sums_modelled", "earlier", "sums")

    def __init__(
        self, sums: dict[int, DoneSum] | None = None, earlier: Sequence[DoneSum] | None = None
    ) -> None:
        self.sums = sums or {}
        """Her sums in this room in order, by the number of the call. Add to the end only."""
        self.earlier = earlier
        """Her sums from earlier rooms, or None if she is in no class. See `live/recall.py`."""
        self._model: ChildModel | None = None
        self._judged: tuple[Verdicts, list[Pace]] | None = None
        self._sums_modelled = 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Evidence) and self.sums == other.sums

    def recall(self, earlier: Sequence[DoneSum] | None) -> None:
        if earlier != self.earlier:
            self.earlier, self._model, self._judged = earlier, None, None

    @property
    def model(self) -> ChildModel:
        if self._model is None:
            self._model, self._sums_modelled = ChildModel(self.earlier or ()), 0
        fresh = list(islice(reversed(self.sums.values()), len(self.sums) - self._sums_modelled))
        for done in reversed(fresh):
            self._model.add(done)
            self._judged = None
        self._sums_modelled = len(self.sums)
        return self._model

    def judged(self, level: Level | None) -> tuple[Verdicts, list[Pace]]:
        """The verdicts on her before she is set beside her class, and her paces in this room."""
        model = self.model
        if self._judged is None or self._judged[0].level != level:
            self._judged = Verdicts(diagnose(model), level), paces_of(list(self.sums.values()))
        return self._judged
