"""The state that tickets add to a room: which devices have one, and what they have handed in.

A device with no network plays in a room of its own, which is a run. Handing in brings the run's log
here, where it is replayed. A run numbers its people, calls and rounds for itself.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.run_sheet import Step
from ninetynine.rooms.ticket_jobs import Job
from ninetynine.rooms.ticket_steps import StepKey

if TYPE_CHECKING:
    from ninetynine.rooms.events import RunEntry
    from ninetynine.rooms.state.room import Room


class Moment(NamedTuple):
    """A room time, with its time of day."""

    at: int
    wall: int


class StepMark(NamedTuple):
    """A run went to this step at its own time `at`, when `spent` ms of the step had passed."""

    at: int
    step: int
    spent: int


@dataclass(slots=True)
class Run:
    """One device's play on one ticket, as far as it has been handed in."""

    job: Job
    number: int
    """The number of its table or station."""
    seating: int
    """How many times groups had been made when its ticket was."""
    room: "Room"
    began_at: int
    """The time in the host's room from which the run's own time is counted."""
    people: tuple[int, ...] = ()
    """The host's person for each of the run's, or 0 for one who has taken no part."""
    entries: "list[RunEntry]" = field(default_factory=list)
    calls: dict[int, tuple[int, bool]] = field(default_factory=dict)
    """By a call's number in the run: its number here, and whether it counted towards the goal."""
    rounds: dict[int, int] = field(default_factory=dict)
    """The number here of each of the run's rounds."""
    rows: dict[int, RoundRow] = field(default_factory=dict)
    """The row that is stored for each of the run's rounds, by its number in the run."""
    round_in_play: int | None = None
    """The run's round whose row stands only until more is handed in."""
    step_marks: list[StepMark] = field(default_factory=list)
    furthest_step: int = 0


@dataclass(slots=True)
class RoomTickets:
    are_used: bool = False
    """True if no other device can reach the room, so that a lesson's devices run by ticket."""
    is_a_run: bool = False
    """True if this is itself the room that a device runs on its ticket."""
    has_sums: bool = False
    """In a run: True if the class has done sums in earlier lessons."""
    trials: tuple[int, ...] = ()
    """In a run: the people whose earlier sums have earned them a trial of the next level."""
    newcomers: tuple[int, ...] = ()
    """In a run with `has_sums`: the people who have yet to play a card on a device."""
    tables: tuple[int, ...] = ()
    """The tables with real cards that have a ticket. Any table with no deck has one too."""
    stations: int = 0
    runs: dict[int, Run] = field(default_factory=dict)
    """The runs that have been handed in, each by the random number that its device gave it."""
    guests: set[int] = field(default_factory=set)
    """The people who stand for a run's guests, until the host says who those were."""
    issued_steps: tuple[Step, ...] | None = None
    """The steps on a workshop's tickets when the host last saw those."""
    steps_begun: dict[StepKey, Moment] = field(default_factory=dict)
    """When the host began each step of a workshop."""
    step_starts: dict[StepKey, int] = field(default_factory=dict)
    """The room time from which the calls that are handed in for each step are timed."""
