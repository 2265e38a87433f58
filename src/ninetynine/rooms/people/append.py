"""What a `Transaction` hands to the store, once its commands have been decided.

Besides entries for the log and rows for reports, it holds what is kept outside the log: labels,
which are people's names, and assignments, which say whom each device plays for.
"""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType, field

from ninetynine.rooms.commands import Mark
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.choices import ChoiceCorrected
from ninetynine.rooms.people.directory import Admission, Assignment, Label
from ninetynine.rooms.pupils import LessonSetup
from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.rooms.state.identity import MovedCalls


class Remembered(Struct):
    """What the room's class is to keep for its next lesson."""

    setup: LessonSetup | None = None
    marks: list[tuple[int, Mark]] = []
    """Changes of supports or level, each with the id of its pupil."""
    creatures: dict[int, str] = {}
    """Newly picked creatures, by the id of the pupil."""
    corrected: list[ChoiceCorrected] = []
    """Creatures and languages that change because they were chosen under a wrong name."""
    goal_reached: bool = False
    devices: set[tuple[str, int]] = set()
    """The devices that the class now knows, each with its pupil's id, or 0 if it has none."""
    strangers: set[str] = set()
    """The devices that the class is to forget."""


class Append(Struct):
    """All that one batch of commands adds to a room. It is stored in one commit."""

    room: int
    entries: Sequence[Entry]
    calls: Sequence[CallRow] = ()
    rounds: Sequence[RoundRow] = ()
    labels: dict[int, Label] = {}
    assignments: dict[str, tuple[Assignment, ...]] = {}
    admissions: dict[str, Admission | None] = {}
    """Changes to the waiting room, by device. None takes a device out of it."""
    moved: Sequence[MovedCalls] = ()
    undone_rounds: Sequence[int] = ()
    """The numbers of stored rounds that are in play again, since their last move was taken back."""
    class_id: int | UnsetType | None = UNSET
    """The room's new class, None if it now has none, or UNSET if that has not changed."""
    came: int | None = None
    """How many children have come to the lesson, or None if that has not changed."""
    ended: bool = False
    resumes_play: bool = False
    """True if play begins, or goes on after a gap, so that the room's date may need correcting."""
    remembered: Remembered = field(default_factory=Remembered)
