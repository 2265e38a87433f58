"""The state that a lesson adds to a room and to each child: levels, the goal and own sums."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ninetynine.game.rules import Rules
from ninetynine.learning.focus import Focus
from ninetynine.learning.levels import Level
from ninetynine.learning.pace import ClassPace
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import NO_SUPPORTS, LessonSetup, Supports
from ninetynine.rooms.state.evidence import Evidence
from ninetynine.rooms.state.own_sums import OwnWork
from ninetynine.rooms.state.quick_sums import QuickWork

LonePlan = Literal["down", "up", "apart"]
"""How a child plays who is alone at the lowest level of her table: the table comes `down` to her
level, she plays `up` at the others', or she has a table `apart`, with a bot or the teacher.
"""


class FollowUp(NamedTuple):
    """What a lesson is to do for a child whom the teacher has taught since an earlier one."""

    taught: tuple[Focus, ...] = ()
    seated_with: int | None = None
    """A number that she shares with those who are to be at her table."""


@dataclass(slots=True)
class RoomLesson:
    """What a room has taken from its class, and its progress towards the class's goal."""

    class_apart: set[tuple[int, int]] = field(default_factory=set)
    """The pairs of people whom the class keeps at different tables in every lesson."""
    rules_were_chosen: bool = False
    """True if the host chose the rules in this room, and they did not come from the class."""
    setup_before_class: LessonSetup | None = None
    """The room's settings and rules from before a class brought its own."""
    class_level: Level | None = None
    """The level whose rules the room has chosen, or None if they are no level's."""
    ladder: dict[Level, Rules] = field(default_factory=dict)
    """The rules of each level. It is empty unless tables play by level and some child has a
    level of her own."""
    earlier_pace: ClassPace = field(default_factory=dict, compare=False)
    """The class's pace in its earlier lessons, which is not in the log. See `live/recall.py`."""

    offers_quick_sums: bool = False
    levels_found_at: int = 0
    """The length of the log when quick sums last changed a child's level."""

    term: Term = field(default_factory=Term)
    goal: int = 0
    """How many right sums the room is to reach together, or 0 for no goal."""
    goal_reached: bool = False
    """True once the goal has been reached, even if it is raised later, so that it counts once."""
    right_sums: int = 0

    plays: set[int] = field(default_factory=set)
    """The numbers of the calls with which a card was played on a device."""


@dataclass(slots=True)
class PersonLesson:
    """One child's level and supports, what her calls show, and the sums that she does alone."""

    supports: Supports = NO_SUPPORTS
    level: Level | None = None
    """The child's own level, or None if she has the class's."""
    lone_plan: LonePlan = "down"
    """The teacher's plan for her in this room, which lasts until her level changes."""
    evidence: Evidence = field(default_factory=Evidence)
    """This stays empty unless the room teaches or gives own sums."""
    follow_up: FollowUp = field(default=FollowUp(), compare=False)
    """This is not in the log, except on a ticket. See `live/recall.py`."""
    has_played_before: bool = field(default=False, compare=False)
    """True if she played a card on a device in an earlier room. This is not in the log either."""
    own: OwnWork = field(default_factory=OwnWork)
    quick: QuickWork = field(default_factory=QuickWork)
