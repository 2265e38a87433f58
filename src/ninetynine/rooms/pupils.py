"""A class and its pupils, as a lesson sees them. They are stored, and outlast any one room."""

from typing import NamedTuple

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import Level
from ninetynine.rooms.goal import Term
from ninetynine.rooms.settings import Settings


class Supports(Struct, frozen=True, omit_defaults=True):
    """The ways in which a lesson is adapted for one child. A new one needs a default, since they
    are stored.
    """

    automatic_draws: bool = False
    own_sums: bool = True
    language: str | None = None
    """The child's own language, or None for the room's."""
    spoken: bool = False
    """True if her device reads each prompt aloud."""
    untimed: bool = False
    """True if her draws and checks have no time limit, and she is never nudged."""


NO_SUPPORTS = Supports()


class Pupil(NamedTuple):
    id: int
    class_id: int
    name: str
    school_id: str | None
    code: str
    """The digits on the pupil's personal card, with which she can join."""
    creature: str | None = None
    level: Level | None = None
    """The pupil's own level, or None if she has the class's."""
    supports: Supports = Supports()
    left: int | None = None
    """When the pupil left the class or moved to another, or None while she is on its list."""


class LessonSetup(NamedTuple):
    """The settings and rules of a lesson, with which the class's next lesson starts."""

    settings: Settings
    rules: Rules | None
    """None if nobody chose any rules, which leaves the class's as they are."""


class ClassList(NamedTuple):
    """All that a lesson needs to know about its class."""

    id: int
    pupils: tuple[Pupil, ...]
    apart: tuple[tuple[int, int], ...] = ()
    """The ids of the pairs of pupils who are kept at different tables."""
    setup: LessonSetup | None = None
    term: Term = Term()
    leavers: tuple[Pupil, ...] = ()
    """The pupils who have left the class, or moved to another."""
