"""A run sheet, which is a workshop's plan: its steps, its debrief's questions and its handout.

Run sheets are stored, in rooms' logs and for their hosts, so a new field needs a default.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.rules import Rules

StepKind = Literal["briefing", "practice", "play", "plan", "move", "debrief"]
"""What the room does in a step. In a `plan` tables talk, and in a `move` people change tables."""
Theme = Literal["change", "speaking-up", "together", "merger"]


class Step(Struct, frozen=True, dict=True, kw_only=True):
    kind: StepKind
    title: str
    minutes: float = 0.0
    """The time limit of a step that is `timed`, or 0 for none. For other steps it is only a guide.
    """
    rules: Rules | None = None
    """The rules from this step on. None keeps those that are in force."""
    silent: bool = False
    """True if the step begins unannounced, so that only the reminder card shows the change."""
    tables: tuple[int, ...] = ()
    """The numbers of the tables that get `rules`. If it is empty, all do."""
    others: tuple[Rules, ...] = ()
    """More rule sets. If there are any, tables are secretly taught `rules` and these in turn, and
    have no referee.
    """
    table_decides: bool = False
    """True if the app is not the referee, so that players challenge calls and vote."""
    together: bool = False
    """True if each table is a team that tries for a long round, and nobody wins or loses."""
    quiet: bool = False
    """True if players may not talk."""
    fixed: bool = False
    """True if the facilitator set the minutes herself, so that fitting leaves them alone."""
    written_minutes: float | None = None
    """The minutes before the sheet was fitted to a workshop's time, or None if it has not been."""
    left_out: bool = False
    """True if there is no time for the step. The host can still go to it."""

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
        """The rule sets that the step teaches, less any that an edit has made unfit to mix with the
        first.
        """
        if self.rules is None:
            return ()
        others = tuple(filter(self.rules.differs_only_in_counts, self.others))
        return (self.rules, *others) if others else ()

    @property
    def as_written(self) -> "Step":
        if self.written_minutes is None:
            return self
        return replace(self, minutes=self.written_minutes, written_minutes=None, left_out=False)

    def with_each_rules(self, other: Callable[[Rules], Rules]) -> "Step":
        rules = self.rules and other(self.rules)
        return replace(self, rules=rules, others=tuple(map(other, self.others)))

    @property
    def played(self) -> bool:
        return self.kind in ("practice", "play")


class Question(Struct, frozen=True):
    text: str
    answered: bool = True
    """True if people answer on their phones, after their table has talked."""


def question_slide(number: int) -> str:
    """The id of the slide that shows the question with this index."""
    return f"question-{number}"


class Lesson(Struct, frozen=True):
    """One of the "Lessons Learned" on a workshop's handout."""

    title: str
    text: str
    question: str


class Wording(Struct, frozen=True):
    """The text of a handout's first page."""

    lead: str
    lessons: tuple[Lesson, ...]


class TimedSlide(Struct, frozen=True):
    id: str
    name: str
    minutes: int
    """0 if there is no time for the slide."""


class Timing(Struct, frozen=True):
    """The minutes to which a room's run sheet was fitted, and what they leave for each slide."""

    minutes: int
    slides: tuple[TimedSlide, ...]


class RunSheet(Struct, frozen=True):
    title: str
    steps: tuple[Step, ...]
    questions: tuple[Question, ...] = ()
    theme: Theme = "change"
    """The ready-made run sheet that this one began as."""
    handout_title: str = ""
    """If this is empty, the handout has the run sheet's title."""
    wording: Wording | None = None
    """None gives the handout the theme's wording."""
    timing: Timing | None = None
    """None in a sheet that has not been fitted, as no saved one has."""

    @property
    def as_written(self) -> "RunSheet":
        """The sheet as it was before it was fitted."""
        return replace(self, steps=tuple(step.as_written for step in self.steps), timing=None)

    @property
    def debrief_step(self) -> int | None:
        """The index of the step that holds the slides. With none, they come after the last."""
        debriefs = (at for at, step in enumerate(self.steps) if step.kind == "debrief")
        return max(debriefs, default=None)

    def planned_minutes(self, since: int = 0) -> float:
        """What the steps and slides add up to, from the step with the index `since`."""
        slides = self.timing.slides if self.timing and self.debrief_step is None else ()
        steps = (step for step in self.steps[since:] if not step.left_out)
        return round(sum(it.minutes for it in steps) + sum(it.minutes for it in slides), 3)

    @property
    def rules(self) -> dict[str, Rules]:
        """The run sheet's own copies of the rules that its steps use, by name."""
        return {rules.name: rules for step in self.steps for rules in step.all_rules}

    def with_rules(self, latest: Mapping[str, Rules]) -> "RunSheet":
        """A copy of the run sheet with these rules in place of any of the same name."""
        steps = (step.with_each_rules(lambda it: latest.get(it.name, it)) for step in self.steps)
        return replace(self, steps=tuple(steps))
