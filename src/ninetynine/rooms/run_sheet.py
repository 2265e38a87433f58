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


class Lesson(Struct, frozen=True):
    """One of the "Lessons Learned" on a workshop's handout."""

    title: str
    text: str
    question: str


class Wording(Struct, frozen=True):
    """The text of a handout's first page."""

    lead: str
    lessons: tuple[Lesson, ...]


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

    @property
    def rules(self) -> dict[str, Rules]:
        """The run sheet's own copies of the rules that its steps use, by name."""
        return {rules.name: rules for step in self.steps for rules in step.all_rules}

    def with_rules(self, latest: Mapping[str, Rules]) -> "RunSheet":
        """A copy of the run sheet with these rules in place of any of the same name."""
        steps = (step.with_each_rules(lambda it: latest.get(it.name, it)) for step in self.steps)
        return replace(self, steps=tuple(steps))
