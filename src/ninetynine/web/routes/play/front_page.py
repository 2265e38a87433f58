"""The page at the server's root, where a player types a room's code or her personal card's."""

import unicodedata

from starlette.responses import Response

from ninetynine.live.access import look_up
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.store.database.codes import PERSONAL_DIGITS, ROOM_DIGITS
from ninetynine.store.hosts.keys import rooms_run_by
from ninetynine.store.rooms.rooms import open_rooms_of_device
from ninetynine.web.routes.lesson.class_links import pupil_with_code
from ninetynine.web.routes.play.joining import admission_check, join
from ninetynine.web.routing import Routes
from ninetynine.web.short_codes import NO_SUCH_ROOM, check_room_code
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.get("/", who="anyone")
async def front_page(visit: Visit) -> Response:
    # The app is running inside one browser, so its only user is the host.
    if visit.services.config.one_device:
        return visit.redirect("/host")
    return await _page(visit, {})


async def _page(visit: Visit, typed: dict[str, str], error: PageError | None = None) -> Response:
    """The form, with links back to the rooms that this device plays in or runs."""
    visit.choose_language()
    going_on = await visit.db.read(open_rooms_of_device, visit.device, visit.now() - IDLE_LIMIT_MS)
    status, fault = (error.status, error.message) if error else (200, "")
    running = await visit.db.read(rooms_run_by, visit.device, visit.now())
    return visit.page(
        "play/join/front.html", status, typed=typed, fault=fault, going_on=going_on, running=running
    )


@routes.post("/", who="anyone")
async def enter_code(visit: Visit) -> Response:
    visit.need_cookies()
    form = visit.form()
    # Any script's digits will do, with any spaces or dashes between them.
    code = "".join(str(unicodedata.decimal(c)) for c in form.get("code", "") if c.isdecimal())
    try:
        # A code's length tells a pupil's own card from a room.
        if len(code) == PERSONAL_DIGITS and await pupil_with_code(visit, code):
            return visit.redirect(f"/p/{code}")
        if len(code) != ROOM_DIGITS:
            raise PageError(404, NO_SUCH_ROOM)
        visit.access = await visit.db.read(look_up, visit.device, {"code": code}, visit.now())
        await check_room_code(visit, code)
    except PageError as error:
        return await _page(visit, form, error)
    if not form.get("name", "").strip():
        # With no name she goes on to the join page. A device that must wait is announced to the
        # host.
        await visit.live.run(await admission_check(visit))
        return visit.redirect(f"/r/{code}")
    return await join(visit)
