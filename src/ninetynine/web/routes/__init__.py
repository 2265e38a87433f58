"""Every page and form, by audience."""

from collections.abc import Iterator
from importlib import import_module

from ninetynine.web.routing import Route

_MODULES = (
    "screens", "home", "time_zone", "this_device", "joining", "links", "device_test", "classes",
    "own_things", "practice", "imports", "house_rules", "reports", "corrections", "merging",
    "room_data", "room_rules", "run_sheet", "debrief", "answers", "handout", "reminders",
    "printing", "hosts", "class_page", "levels", "sharing", "invitation", "exports", "stopping",
    "backups", "devices", "replacing", "keeping", "expiry",
)  # fmt: skip
"""Those of the first pages come first."""


def all_routes() -> Iterator[Route]:
    """A module is imported only when its turn comes."""
    for name in _MODULES:
        yield from import_module(f"{__name__}.{name}").routes
