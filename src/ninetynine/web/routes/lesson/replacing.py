"""Replaces a pupil's personal card or a class's link, so that a lost one stops working.

Both are secrets that lead a child to her class's lesson, or to practice with bots. Whoever used the
old one may be a stranger, so that practice is ended too.
"""

from collections.abc import Callable

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.live.logs import log
from ninetynine.live.practice import end_practice
from ninetynine.rooms.people import joining, waiting_room
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.classes.class_access import replace_card, replace_class_link
from ninetynine.store.rooms.rooms import open_rooms_of_class
from ninetynine.web.routes.lesson.classes import (
    back_to_class,
    locked_class,
    locked_pupil,
    need_in_use,
)
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit

routes = Routes()


@routes.post("/host/pupils/{pupil_id:id}/card", who="host")
async def new_card(visit: Visit) -> Response:
    """Replace a pupil's card, and show the new one ready to print."""
    visit.need_other_devices()
    pupil = visit.pupil

    def replace(c: Connection) -> None:
        need_in_use(locked_class(c, pupil.class_id), locked_pupil(c, pupil))
        replace_card(c, pupil.id)

    await visit.db.write(replace)
    await end_practice(visit.db, visit.services.rooms, pupil.class_id, pupil=pupil.id)
    await _in_its_lessons(visit, lambda it: joining.withdraw_card(it, pupil.id))
    log.info("pupil %d has a new card", pupil.id)
    return visit.redirect(f"/host/classes/{pupil.class_id}/cards?pupil={pupil.id}")


@routes.post("/host/classes/{class_id:id}/link", who="host")
async def new_link(visit: Visit) -> Response:
    """Replace a class's link. Children who are playing in a lesson keep their seats."""
    visit.need_other_devices()
    class_id = visit.klass.id
    await visit.db.write(replace_class_link, class_id)
    await end_practice(visit.db, visit.services.rooms, class_id, only_by_link=True)
    # The teacher's answers to waiting devices are forgotten, so that those must ask again.
    await _in_its_lessons(visit, waiting_room.forget)
    log.info("class %d has a new link", class_id)
    return back_to_class(visit, "#link")


async def _in_its_lessons(visit: Visit, work: Callable[[Transaction], None]) -> None:
    for lesson in await visit.db.read(open_rooms_of_class, visit.klass.id, visit.now() - DAY_MS):
        await visit.services.rooms.get(lesson.id).run(work)
