"""Trims the console's view for plain HTTP, which anyone on the same network can read.

It keeps first names and what is happening in the room, and drops surnames, levels and supports.
"""

from msgspec.structs import replace

from ninetynine.rooms.views.console import ConsoleView, PersonRow

_OF_THIS_ROOM = (
    "id", "role", "status", "table", "calls", "right", "offline", "stand_in", "slipping",
    "experienced", "remote", "short", "unlisted",
)  # fmt: skip
"""The fields of a `PersonRow` that may be sent. A new field stays out until it is listed here."""


def for_plain_http(view: ConsoleView) -> ConsoleView:
    """Trim the view. A table's rules go too if they are a level's, since they would give a pupil's
    level.
    """
    by_level = view.class_level is not None
    return replace(
        view,
        people=[_by_first_name(row) for row in view.people],
        tables=[replace(it, rules="") for it in view.tables] if by_level else view.tables,
        class_apart=[],
        class_level=None,
    )


def _by_first_name(row: PersonRow) -> PersonRow:
    name = row.name if row.role == "bot" else row.short
    return PersonRow(name=name, **{field: getattr(row, field) for field in _OF_THIS_ROOM})
