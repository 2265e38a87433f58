"""What a person has done and has to do outside the round."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import Diagnosis, diagnose
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.levels import Level
from ninetynine.learning.needs import SkillNeed

TURNS_FIRST = 3
"""She learns the game before she is given sums of her own."""


class OwnSum(Struct, frozen=True, omit_defaults=True, gc=False):
    """A card on a count, and how far she has got with it. Stored in the log."""

    count: int
    card: Card
    choice: int | None = None
    stage: Literal["first", "second", "steps"] = "first"
    source: Literal["chosen", "check", "table"] = "chosen"
    """A `check` missed its time. After a mistake at the `table`, the answer has been shown."""
    step: int = 0
    misses: int = 0
    """At this step."""
    wrong: int | None = None
    """Her last answer, at the second try or at this step."""
    level: Level | None = None
    """Whose rules it goes by, if not the table's."""

    def rules_at(self, tables_rules: Rules) -> Rules:
        return tables_rules if self.level is None else shipped_rules(self.level)


@dataclass(slots=True)
class OwnWork:
    """Belongs to the seat, and so to whoever is at its device."""

    turns: int = 0
    to_do: dict[int, OwnSum] = field(default_factory=dict)
    """By a number that no other of hers has had. The last is on top."""
    rules: Rules | None = None
    """Her table's, when the sums to do were set."""
    numbered: int = 0
    since: int = 0
    """When the last was set."""
    chosen: Score = field(default_factory=Score)
    """How the sums chosen for her have come out."""
    solved: int = 0
    needed_before: tuple[SkillNeed, ...] = ()
    """From earlier lessons. It steers the choice of sums, and names nobody."""

    def on_top(self) -> tuple[int, OwnSum] | None:
        """Before her third turn, only a mistake to put right."""
        for number, own in reversed(self.to_do.items()):
            if self.turns >= TURNS_FIRST or own.source == "table":
                return number, own
        return None


class Evidence:
    """A person's first, unaided calls, and what they show. It is worked out when asked for."""

    __slots__ = ("_diagnosis", "_model", "_sums_modelled", "sums")

    def __init__(self, sums: dict[int, DoneSum] | None = None) -> None:
        self.sums = sums or {}
        """By the call's number, in order. Add only at the end."""
        self._model: ChildModel | None = None
        self._diagnosis: Diagnosis | None = None
        self._sums_modelled = 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Evidence) and self.sums == other.sums

    @property
    def model(self) -> ChildModel:
        if self._model is None:
            self._model = ChildModel()
        fresh = list(islice(reversed(self.sums.values()), len(self.sums) - self._sums_modelled))
        for done in reversed(fresh):
            self._model.add(done)
            self._diagnosis = None
        self._sums_modelled = len(self.sums)
        return self._model

    @property
    def diagnosis(self) -> Diagnosis:
        model = self.model
        if self._diagnosis is None:
            self._diagnosis = diagnose(model)
        return self._diagnosis
