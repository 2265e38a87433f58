"""The console as it may cross a network unencrypted: first names, and what happens in the room."""

from msgspec.structs import replace

from ninetynine.rooms.views.console import ConsoleView, PersonRow

_OF_THIS_ROOM = (
    "id", "role", "status", "table", "calls", "right", "offline", "stand_in", "slipping",
    "experienced", "remote", "short", "unlisted",
)  # fmt: skip
"""A field that is added to a person's row stays out until it is listed here."""


def for_plain_http(view: ConsoleView) -> ConsoleView:
    """Where tables play by level, the title of a table's rules would give its pupils' level."""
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
