"""The state that a workshop adds to a room and to each person: the run sheet and the debrief."""

from dataclasses import dataclass, field

from ninetynine.game.rules import Rules
from ninetynine.rooms.rules_in_force import RulesPlayed, TableRules
from ninetynine.rooms.run_sheet import RunSheet, Step, Theme
from ninetynine.rooms.state.stopwatch import Stopwatch
from ninetynine.rooms.teamwork import TableMove


@dataclass(slots=True)
class RoomWorkshop:
    """A room's place in its run sheet, which is the workshop's plan, and the slide that is up."""

    run_sheet: RunSheet | None = None
    """None in a room that is not a workshop."""
    set_aside: dict[Theme, RunSheet] = field(default_factory=dict)
    """The sheets that the room had before the host picked another, with their edits."""
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    step_number: int = 0
    """The index of the current step in the run sheet."""
    earlier_rules: list[tuple[int, TableRules]] = field(default_factory=list)
    """The rules that were played before the current ones, each with the index of its step."""
    rotations: dict[int, tuple[TableMove, ...]] = field(default_factory=dict)
    """Who moved to which table, keyed by `rotation`."""
    team_rounds: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The table and the plays of each round that was played as a team and is over, by its number.
    """
    typed_longest: dict[int, int] = field(default_factory=dict)
    """The plays of each table's longest round, where the host has typed them."""

    slide: str | None = None
    """The id of the slide on the projector. A lesson shows its worked examples this way too."""
    question: int | None = None
    """The index of the run sheet's question that phones can answer now."""
    page: int = 0
    """Which page of answers the slide shows."""
    voting: bool = False
    """True while people vote on the answers that are shown."""
    guesses_first: bool = False
    """True once the room has been asked to guess a figure, so that it is asked before each."""
    showings: int = 0
    """A counter that rises whenever pages should fetch the slide again."""
    revision: int = 0
    """A counter that rises with each event that could change what the debrief finds."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.run_sheet.steps if self.run_sheet else ()

    @property
    def step(self) -> Step | None:
        return self.step_at(self.step_number)

    def step_at(self, number: int) -> Step | None:
        steps = self.steps
        return steps[number] if 0 <= number < len(steps) else None

    @property
    def next_step(self) -> int | None:
        """The index of the next step that there is time for."""
        later = range(self.step_number + 1, len(self.steps))
        return next((number for number in later if not self.steps[number].left_out), None)

    @property
    def step_to_play(self) -> int | None:
        """The index of the nearest step with play: the current one, the next, or else the last."""
        order = [*range(self.step_number, len(self.steps)), *reversed(range(self.step_number))]
        return next((number for number in order if self.steps[number].played), None)

    @property
    def plays_together(self) -> bool:
        """True if, in the current step, each table is a team that tries for a long round."""
        return self.step is not None and self.step.together

    @property
    def rotation(self) -> int:
        """How many steps move people between tables, up to and including the current step."""
        return sum(step.kind == "move" for step in self.steps[: self.step_number + 1])

    @property
    def guessing(self) -> str | None:
        """The id of the slide whose figure the room is being asked to guess."""
        kind, _, slide = (self.slide or "").partition(":")
        return slide if kind == "guess" else None


@dataclass(slots=True)
class PersonWorkshop:
    """The rules that one person knows, so that a debrief can tell old habits from mistakes."""

    rules_played: list[RulesPlayed] = field(default_factory=list)
    """The rules that the person has played by, at whichever table, oldest first."""
    taught: Rules | None = None
    """The secret rules that the person was taught, and keeps wherever she sits."""
    taught_at_table: int | None = None
    """The number of the table at which she was taught them."""
    times_moved: int = 0
    voted_in: dict[str, Rules] = field(default_factory=dict)
    """For each disputed rank, the secret rules whose count won the last vote that she saw."""
