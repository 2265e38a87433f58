"""The steps of a workshop and the questions of its debrief."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.rules import Rules

StepKind = Literal["briefing", "practice", "play", "debrief"]


class Step(Struct, frozen=True, kw_only=True):
    kind: StepKind
    """A practice is one round at each table, and is left out of the debrief."""
    title: str
    minutes: float = 0.0
    """The time limit of a `play` step, or 0 for none. For other steps it is only a guide."""
    rules: Rules | None = None
    """None keeps the rules in force."""
    silent: bool = False
    """The step begins by itself, and only the reminder card shows it."""
    tables: tuple[int, ...] = ()
    """The tables that get these rules; empty for all."""

    @property
    def played(self) -> bool:
        return self.kind in ("practice", "play")


class Question(Struct, frozen=True):
    text: str
    answered: bool = True
    """People answer it on their phones after their table has talked."""


class RunSheet(Struct, frozen=True):
    title: str
    steps: tuple[Step, ...]
    questions: tuple[Question, ...] = ()

    @property
    def rules(self) -> dict[str, Rules]:
        """The sheet's own copies, by name."""
        return {step.rules.name: step.rules for step in self.steps if step.rules}

    def with_rules(self, latest: Mapping[str, Rules]) -> "RunSheet":
        """With these in place of any copies of the same name."""
        steps = (
            replace(step, rules=latest.get(step.rules.name, step.rules)) if step.rules else step
            for step in self.steps
        )
        return replace(self, steps=tuple(steps))
