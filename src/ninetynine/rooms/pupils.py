"""A class and its members, who outlast any one room."""

from typing import NamedTuple

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import Level
from ninetynine.rooms.goal import Term
from ninetynine.rooms.settings import Settings


class Supports(Struct, frozen=True, omit_defaults=True):
    """How a lesson differs for one child. Stored, so a new one needs a default."""

    automatic_draws: bool = False
    own_sums: bool = True
    language: str | None = None
    """None for the room's."""
    spoken: bool = False
    """Her device reads each prompt aloud."""
    untimed: bool = False
    """Her draws and checks are waited for, and she is never nudged."""


class Pupil(NamedTuple):
    id: int
    class_id: int
    name: str
    school_id: str | None
    code: str
    """On the personal card."""
    creature: str | None = None
    level: Level | None = None
    """None while it is the class's."""
    supports: Supports = Supports()


class LessonSetup(NamedTuple):
    """How a lesson was played, and so how the class's next one starts."""

    settings: Settings
    rules: Rules | None
    """None where nobody chose any, which leaves the class's as they are."""


class ClassList(NamedTuple):
    """What a lesson needs of its class."""

    id: int
    pupils: tuple[Pupil, ...]
    apart: tuple[tuple[int, int], ...] = ()
    """Pairs of pupils."""
    setup: LessonSetup | None = None
    term: Term = Term()
