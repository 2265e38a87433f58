"""What is handed to the store once commands have been decided."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from ninetynine.rooms.credit import MovedCalls
from ninetynine.rooms.evidence import CallRow, RoundRow
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.directory import Assignment, Label


class Append(Struct):
    """All that one batch of commands adds to a room."""

    room: int
    entries: Sequence[Entry]
    calls: Sequence[CallRow] = ()
    rounds: Sequence[RoundRow] = ()
    labels: dict[int, Label] = {}
    assignments: dict[str, tuple[Assignment, ...]] = {}
    moved: Sequence[MovedCalls] = ()
    class_id: int | UnsetType | None = UNSET
    ended: bool = False
