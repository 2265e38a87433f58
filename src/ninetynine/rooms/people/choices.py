"""The record of the creatures and languages that children chose under one name in one room.

The record is part of the name's label, outside the log, so that it is erased with the name. It lets
`following.py` give a choice to the child who really made it, and give the name back what it had.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

Chosen = Literal["creature", "language"]
CHOSEN: tuple[Chosen, ...] = ("creature", "language")


class ChoiceMove(Struct, frozen=True):
    """How a choice stood before a correction moved it, which an undo needs."""

    correction: int
    held_since: int
    lapsed: bool


class Choice(Struct, frozen=True, omit_defaults=True):
    """A creature or a language that a child chose for herself."""

    what: Chosen
    value: str
    seq: int
    """The length of the log when she chose it."""
    after_call: int
    """The last number that the room had given out by then."""
    held_since: int = 0
    """The seat's `taken_at`, which is unchanged for as long as the same child has the seat."""
    fills_a_gap: bool = False
    """True for a creature that she had to pick because the name had none."""
    lapsed: bool = False
    """True if the name no longer has this choice, as when the teacher has made another."""
    device: str | None = None
    """The device that lost the name, if the choice is to go with the next name that it takes."""
    moves: tuple[ChoiceMove, ...] = ()


class ChoiceRecord(Struct, frozen=True, omit_defaults=True):
    made: tuple[Choice, ...] = ()
    """The choices that count for this name, oldest first."""
    before: dict[Chosen, str | None] = {}
    """What the name has without them: the class's value, or the teacher's."""
    before_corrections: dict[int, dict[Chosen, str | None]] = {}
    """`before` as it was at each correction that took choices from this name, for an undo."""

    def value(self, what: Chosen) -> str | None:
        """The latest choice. A creature picked to fill a gap never replaces one that she had."""
        before = self.before.get(what)
        standing = (it for it in reversed(self.made) if it.what == what and not it.lapsed)
        return next((it.value for it in standing if not (it.fills_a_gap and before)), before)

    def given(self, what: Chosen, present: str | None) -> "ChoiceRecord":
        """The record once the name is known to have `present`, which a teacher may have set."""
        if present == self.value(what):
            return self
        made = tuple(replace(it, lapsed=True) if it.what == what else it for it in self.made)
        return replace(self, made=made, before=self.before | {what: present})

    def may_return(self, what: Chosen) -> list[str]:
        """The values that are out of use, but that putting a wrong name right would bring back."""
        waiting = (it.value for it in self.made if it.what == what and it.lapsed and it.device)
        return [it for it in (self.before.get(what), *waiting) if it and it != self.value(what)]

    def adding(self, choices: Iterable[Choice]) -> "ChoiceRecord":
        return replace(self, made=tuple(sorted((*self.made, *choices), key=lambda it: it.seq)))

    def without(self, choices: Iterable[Choice]) -> "ChoiceRecord":
        gone = list(choices)
        return replace(self, made=tuple(it for it in self.made if it not in gone))


class ChoiceCorrected(NamedTuple):
    """A change that the class is to make to a pupil, unless she has had another since `was`."""

    pupil: int
    what: Chosen
    was: str | None
    now: str | None
