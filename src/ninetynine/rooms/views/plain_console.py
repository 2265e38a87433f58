"""Trims the console's view for plain HTTP, which anyone on the same network can read.

It keeps first names and what is happening in the room, and drops surnames, levels and supports.

The console is the host's page for a room. Supports are how a lesson is adapted for one child.
"""

from msgspec.structs import replace

from ninetynine.rooms.views.console import ConsoleView, PersonRow, TableRow
from ninetynine.rooms.views.quick_sums import QuickSumsPanel, QuickSumsRow

_SAFE_FIELDS = (
    "id", "role", "status", "table", "calls", "right", "offline", "stand_in", "slipping",
    "experienced", "remote", "short", "unlisted", "quick_sums",
)  # fmt: skip
"""The fields of a `PersonRow` that may be sent. A new field stays out until it is listed here."""


def for_plain_http(view: ConsoleView) -> ConsoleView:
    """Trim the view. Tables' rules go too if they are a level's, as they would show a pupil's."""
    by_level = view.class_level is not None
    return replace(
        view,
        people=[_by_first_name(row) for row in view.people],
        tables=[_without_its_level(it) for it in view.tables] if by_level else view.tables,
        class_apart=[],
        class_level=None,
        lone_children=[],
        hides_a_lone_child=any(it.plan == "down" for it in view.lone_children),
        quick_sums=view.quick_sums and _without_levels(view.quick_sums),
    )


def _without_its_level(table: TableRow) -> TableRow:
    """A table's limit is sent only while the teacher listens in, when its sums show it anyway."""
    listening = table.listening
    if listening is not None and listening.count is None:
        listening = replace(listening, limit=None)
    return replace(table, rules="", listening=listening)


def _without_levels(panel: QuickSumsPanel) -> QuickSumsPanel:
    return replace(panel, rows=[QuickSumsRow(it.person, it.sums, it.has_been) for it in panel.rows])


def _by_first_name(row: PersonRow) -> PersonRow:
    name = row.name if row.role == "bot" else row.short
    return PersonRow(name=name, **{field: getattr(row, field) for field in _SAFE_FIELDS})
