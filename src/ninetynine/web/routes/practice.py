"""Practice on her own: opening it from a card or the class link, and what the teacher sees."""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.practice import needs_of, open_practice
from ninetynine.rooms.people.directory import Directory, Label
from ninetynine.rooms.pupils import Pupil
from ninetynine.store import classes, memory, rooms
from ninetynine.store.classes import ClassRecord
from ninetynine.store.merges import merged_pupils
from ninetynine.store.progress import practice_in
from ninetynine.web.lessons_on import lesson_on
from ninetynine.web.routes.classes import back_to_class
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response, number_in

routes = Routes()
_MOST_LISTED = 300


async def outside_a_lesson(visit: Visit, klass: ClassRecord, card: Pupil | None) -> Response:
    """For a personal card, or else for the class link. A card is shown no other name."""
    visit.speak((await visit.db.read(memory.way_of_playing, klass.id)).settings.chosen_language)
    if not klass.may_practise:
        return waiting_page(visit.page("join/not_yet.html"))
    pupils = [card] if card else await visit.db.read(classes.pupils_of, klass.id)
    is_asked = visit.request.method == "POST" and "practise" in visit.form()
    tapped = number_in(visit.form() if is_asked else visit.query, "pupil")
    pupil = card or next((it for it in pupils if it.id == tapped), None)
    if pupil is not None and is_asked:
        chance = visit.site.rooms.new_chance()
        needs = await visit.site.summaries.read(needs_of, pupil)
        room = await visit.db.write(
            open_practice, chance, klass, pupil, visit.device, by_card=card is not None, needs=needs
        )
        return visit.redirect(f"/r/{room.code}/play")
    if pupil is not None and pupil.supports.language and "lang" not in visit.query:
        visit.own_language = None
        visit.speak(pupil.supports.language)
    names = Directory({it.id: Label(it.name, it.id) for it in pupils}).short_name
    page = visit.page(
        "join/practice.html",
        pupils=pupils,
        pupil=pupil,
        name_of=names,
        by_card=card is not None,
        action=f"/p/{card.code}" if card else f"/c/{klass.link}",
    )
    return waiting_page(page)


def waiting_page(page: Response) -> Response:
    """Its script asks again until this header is gone."""
    page.headers["retry-after"] = "3"
    return page


@routes.get("/r/{code:key}/lesson-on", who="player")
async def is_a_lesson_on(visit: Visit) -> Response:
    """So that a child who is practising when her lesson starts is told."""
    return json_response(await lesson_on(visit, visit.room.class_id or 0) is not None)


@routes.post("/host/classes/{class_id:id}/alone", who="host")
async def allow(visit: Visit) -> Response:
    allowed = visit.form().get("allowed") == "yes"
    await visit.db.write(memory.allow_practice, visit.klass.id, allowed=allowed)
    return back_to_class(visit, "#alone")


@routes.get("/host/classes/{class_id:id}/alone", who="host")
async def who_practised(visit: Visit) -> Response:
    class_id = visit.klass.id

    def page(c: Connection) -> Response:
        found = [it for it in rooms.rooms_of_class(c, class_id) if it.is_practice]
        return visit.page(
            "host/alone.html",
            practice=practice_in(c, found[:_MOST_LISTED]),
            names=classes.whole_names(classes.pupils_of(c, class_id)),
            merged=merged_pupils(c, class_id),
        )

    return await visit.db.report(page)


@routes.post("/r/{code:key}/practised-by", who="host")
async def put_right(visit: Visit) -> Response:
    """A child tapped another's name."""
    room, wanted = visit.room, number_in(visit.form(), "pupil")

    def give(c: Connection) -> None:
        pupils = classes.pupils_of(c, room.class_id or 0) if room.is_practice else []
        pupil = next((it for it in pupils if it.id == wanted), None)
        if pupil is None:
            raise PageError(400, "Choose a pupil of this class.")
        classes.give_practice(c, room.id, pupil)

    await visit.db.write(give)
    await visit.site.rooms.relabel([room])
    return visit.redirect(f"/host/classes/{room.class_id}/alone")
