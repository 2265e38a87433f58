"""A class's link and a pupil's personal card. Each leads to the lesson that is on, or practice.

Both are secrets that outlast any one room: the link is the whole class's, and a card has one
pupil's code. Practice is a pupil's own game with bots.
"""

from starlette.responses import Response

from ninetynine.rooms.people.join_form import ConfirmName, answer_card
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.classes import class_by_id, class_by_link, pupil_by_code
from ninetynine.web.lessons_on import lesson_on
from ninetynine.web.routes.lesson.practice import UNKNOWN_LINK, outside_a_lesson
from ninetynine.web.routes.play.joining import confirm_page, join_form, redirect_to_seat
from ninetynine.web.routing import Routes
from ninetynine.web.short_codes import check_code, hand_over_key
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()


@routes.get("/c/{link:key}", who="anyone")
@routes.post("/c/{link:key}", who="anyone")
async def class_link(visit: Visit) -> Response:
    visit.need_cookies()
    klass = await visit.db.read(class_by_link, visit.request.path_params["link"])
    if klass is None:
        raise _unknown(visit)
    room = await lesson_on(visit, klass.id)
    if room is None:
        return await outside_a_lesson(visit, klass, card=None)
    # The key lets the device see the class's names without waiting for the teacher.
    await hand_over_key(visit, room)
    pupil = number_in(visit.form(), "pupil") or number_in(visit.query, "pupil")
    return visit.redirect(f"/r/{room.code}" + (f"?pupil={pupil}" if pupil else ""))


@routes.get("/p/{personal:key}", who="anyone")
@routes.post("/p/{personal:key}", who="anyone")
async def personal_card(visit: Visit) -> Response:
    visit.need_cookies()
    pupil = await pupil_with_code(visit, visit.request.path_params["personal"])
    klass = await visit.db.read(class_by_id, pupil.class_id) if pupil else None
    if pupil is None or klass is None:
        raise _unknown(visit)
    room = await lesson_on(visit, pupil.class_id)
    if room is None:
        return await outside_a_lesson(visit, klass, pupil)
    # A chat app that previews the link must not take her seat, so the page asks for a tap.
    if visit.may_be_a_preview:
        visit.choose_language()
        return visit.page("play/join/card.html")
    visit.access.room, form = room, join_form(visit.form())
    outcome = await visit.live.run(lambda it: answer_card(it, visit.device, pupil, form))
    if isinstance(outcome, ConfirmName):
        return confirm_page(visit, outcome, action=f"/p/{pupil.code}")
    return redirect_to_seat(visit, outcome.person)


async def pupil_with_code(visit: Visit, code: str) -> Pupil | None:
    """The pupil whose card has this code. Raises PageError if the device seems to be guessing."""
    pupil = await visit.db.read(pupil_by_code, code)
    await check_code(visit, code, is_right=pupil is not None, class_id=pupil and pupil.class_id)
    return pupil


def _unknown(visit: Visit) -> PageError:
    visit.choose_language()
    return PageError(404, UNKNOWN_LINK)
