"""Every route of the web app. Each module here has a list called `routes`."""

from collections.abc import Iterator
from importlib import import_module

from ninetynine.web.config import Config
from ninetynine.web.routing import Route

_MODULES = (
    "play.screens", "shared.home", "shared.time_zone", "play.this_device", "play.joining",
    "play.front_page", "lesson.class_links", "shared.links", "admin.device_test", "lesson.classes",
    "lesson.own_things", "lesson.practice", "lesson.imports", "play.house_rules", "lesson.reports",
    "lesson.corrections", "lesson.merging", "shared.room_data", "play.room_rules",
    "workshop.run_sheet", "workshop.debrief", "workshop.answers", "workshop.handout",
    "workshop.reminders", "shared.printing", "admin.hosts", "lesson.class_page", "lesson.levels",
    "lesson.sharing", "shared.invitation", "lesson.exports", "admin.stopping", "admin.backups",
    "admin.devices", "lesson.replacing", "admin.keeping", "admin.expiry", "tickets.issuing",
    "tickets.taking_in", "lesson.tomorrow", "lesson.comments", "lesson.class_lists",
    "lesson.new_year",
    "workshop.timekeeping", "workshop.summary",
)  # fmt: skip
"""The modules that the first pages need come first, since the app may import them one by one."""


def all_routes(config: Config | None = None) -> Iterator[Route]:
    """Yield every route, importing each module only when its routes are reached.

    The routes of a shared installation's options come only if `config` turns those on.
    """
    if config and config.sign_in:
        yield from import_module("ninetynine.web.sign_in.routes").routes
    if config and config.nightly_backups:
        yield from import_module("ninetynine.web.nightly.routes").routes
    for name in _MODULES:
        yield from import_module(f"{__name__}.{name}").routes
