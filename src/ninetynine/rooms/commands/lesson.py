"""Commands of a lesson: its class, and each child's level and supports.

`sent_by` says who may send each. A console is the host's page for the room.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from ninetynine.learning.levels import Level
from ninetynine.rooms.commands.base import BaseCommand, Number
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import ClassList, Pupil, Supports
from ninetynine.rooms.state.lesson import LonePlan


class ChooseClass(BaseCommand, frozen=True):
    """Give the room a saved class, or none. The server looks it up, and sends `Enrol`."""

    sent_by = "hosts-console"
    class_id: Number | None


class Enrol(BaseCommand, frozen=True):
    """Make this the room's class, with a person for each pupil."""

    sent_by = "server"
    klass: ClassList | None


class RecallTerm(BaseCommand, frozen=True):
    """Tell the room how its class's earlier lessons went."""

    sent_by = "server"
    term: Term


class SetClassPairs(BaseCommand, frozen=True):
    """Tell the room which pairs of people its class keeps at different tables."""

    sent_by = "server"
    pairs: tuple[tuple[int, int], ...]


class Mark(BaseCommand, frozen=True):
    """Change a person's seating marks, supports or level. A field that is None stays as it is."""

    sent_by = "console"
    person: Number
    experienced: bool | None = None
    remote: bool | None = None
    automatic_draws: bool | None = None
    own_sums: bool | None = None
    spoken: bool | None = None
    untimed: bool | None = None
    language: Annotated[str, Meta(pattern=r"^([a-z]{2,3})?\Z")] | None = None
    """An empty string gives the person the room's language."""
    level: Literal[Level, ""] | None = None
    """An empty string gives the person the class's level."""

    @classmethod
    def filling_in(cls, pupil: Pupil, supports: Supports, level: Level | None) -> "Mark":
        """The command that gives a pupil these supports and this level, wherever she has none of
        her own.
        """
        usual, hers = asdict(Supports()), asdict(pupil.supports)
        lacking = {name: it for name, it in asdict(supports).items() if hers[name] == usual[name]}
        return cls(0, level=None if pupil.level else level, **lacking)

    @property
    def sets_supports(self) -> bool:
        """True if the command changes a level or a support, which a class keeps for its pupil."""
        return any(getattr(self, it) is not None for it in (*Supports.__struct_fields__, "level"))

    def applied_to(self, supports: Supports) -> Supports:
        given = {name: getattr(self, name) for name in Supports.__struct_fields__}
        changed = replace(supports, **{name: it for name, it in given.items() if it is not None})
        return replace(changed, language=changed.language or None)


class Support(BaseCommand, frozen=True):
    """Give a person the supports and the level that the class has stored for her."""

    sent_by = "server"
    person: int
    supports: Supports
    level: Level | None


class PlanForLoneChild(BaseCommand, frozen=True):
    """Choose how a child plays who is alone at the lowest level of her table."""

    sent_by = "console"
    person: Number
    plan: LonePlan
