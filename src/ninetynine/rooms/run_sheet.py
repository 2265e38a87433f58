"""The steps of a workshop and the questions of its debrief."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.rules import Rules

StepKind = Literal["briefing", "practice", "play", "plan", "move", "debrief"]
Theme = Literal["change", "speaking-up", "together", "merger"]


class Step(Struct, frozen=True, dict=True, kw_only=True):
    kind: StepKind
    title: str
    minutes: float = 0.0
    """The time limit of a step that is `timed`, or 0 for none. For others it is only a guide."""
    rules: Rules | None = None
    """None keeps the rules in force."""
    silent: bool = False
    """The step begins by itself, and only the reminder card shows it."""
    tables: tuple[int, ...] = ()
    """The tables that get these rules; empty for all."""
    others: tuple[Rules, ...] = ()
    """Tables are taught `rules` and these in turn, in secret. Such tables always decide."""
    table_decides: bool = False
    together: bool = False
    """The table has one goal, a long round, and nobody wins or loses."""
    quiet: bool = False
    """Talking is ruled out."""

    @property
    def is_warm_up(self) -> bool:
        """True for a "Practice round": one round at each table, which the debrief leaves out."""
        return self.kind == "practice"

    @property
    def timed(self) -> bool:
        return self.kind in ("play", "plan")

    @property
    def all_rules(self) -> tuple[Rules, ...]:
        return (self.rules, *self.others) if self.rules else ()

    @cached_property
    def secret_sets(self) -> tuple[Rules, ...]:
        """Those that it teaches, less any house rules that no longer go with the first."""
        if self.rules is None:
            return ()
        others = tuple(filter(self.rules.differs_only_in_counts, self.others))
        return (self.rules, *others) if others else ()

    def with_each_rules(self, other: Callable[[Rules], Rules]) -> "Step":
        rules = self.rules and other(self.rules)
        return replace(self, rules=rules, others=tuple(map(other, self.others)))

    @property
    def played(self) -> bool:
        return self.kind in ("practice", "play")


class Question(Struct, frozen=True):
    text: str
    answered: bool = True
    """People answer it on their phones after their table has talked."""


class Lesson(Struct, frozen=True):
    title: str
    text: str
    question: str


class Wording(Struct, frozen=True):
    """Of a handout's first page."""

    lead: str
    lessons: tuple[Lesson, ...]


class RunSheet(Struct, frozen=True):
    title: str
    steps: tuple[Step, ...]
    questions: tuple[Question, ...] = ()
    theme: Theme = "change"
    """The ready run sheet that it began as."""
    handout_title: str = ""
    """Empty for the sheet's own."""
    wording: Wording | None = None
    """None for the theme's."""

    @property
    def rules(self) -> dict[str, Rules]:
        """The sheet's own copies, by name."""
        return {rules.name: rules for step in self.steps for rules in step.all_rules}

    def with_rules(self, latest: Mapping[str, Rules]) -> "RunSheet":
        """With these in place of any copies of the same name."""
        steps = (step.with_each_rules(lambda it: latest.get(it.name, it)) for step in self.steps)
        return replace(self, steps=tuple(steps))
