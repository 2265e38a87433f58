"""Practice, a pupil's game with bots outside a lesson: opening it, and the teacher's pages.

She comes by her personal card, which proves who she is, or by the class's link, where she taps her
name. The class knows a device that has been in one of its lessons. "The site" is the app running
inside one browser, with no server.
"""

from functools import partial

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.practice import end_practice, open_practice, unfinished_practice
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.classes.class_access import is_known_device
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.practised_by import reassign_practice
from ninetynine.store.classes.progress import practice_in
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.rooms import rooms
from ninetynine.web.lessons_on import lesson_on
from ninetynine.web.paging import read_page
from ninetynine.web.routes.lesson.classes import back_to_class, update_open_lessons
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, json_response, number_in
from ninetynine.words.phrases import phrase

routes = Routes()
UNKNOWN_LINK = phrase("That link or card does not work here. Ask your teacher.")


async def outside_a_lesson(visit: Visit, klass: ClassRecord, card: Pupil | None) -> Response:
    """Answer a personal card or the class's link while no lesson is on.

    `card` is the pupil whose card was shown, who sees no other name, or None for the link.
    """
    settings = (await visit.db.read(class_settings.lesson_setup, klass.id)).settings
    visit.choose_language(settings.chosen_language)
    visit.reads_aloud = settings.read_aloud or bool(card and card.supports.spoken)
    one_device = visit.services.config.one_device
    if not klass.may_practise and one_device:
        return visit.page("lesson/practice_off.html", klass=klass)
    if not klass.may_practise:
        return waiting_page(visit.page("play/join/not_yet.html"))
    if card is None and not await may_use_link(visit, klass):
        return waiting_page(visit.page("play/join/card_needed.html"))
    pupils = await visit.db.read(classes.pupils_of, klass.id)
    is_asked = visit.request.method == "POST" and "practise" in visit.form()
    tapped = number_in(visit.form() if is_asked else visit.query, "pupil")
    pupil = card or next((it for it in pupils if it.id == tapped), None)
    # The site has no cards, and only its host's own device.
    by_card = card is not None or one_device
    if pupil is not None and is_asked:
        chance = visit.services.rooms.new_chance()
        room = await visit.db.write(_open, chance, klass, pupil, visit.device, visit.now(), by_card)
        return visit.redirect(f"/r/{room.code}/play")
    if card is not None and card.supports.language and "lang" not in visit.query:
        visit.own_language = None
        visit.choose_language(card.supports.language)
    unfinished = None
    if pupil is not None and "go-on" in visit.query:
        unfinished = await visit.db.read(
            partial(unfinished_practice, by_card=by_card), klass, pupil, visit.device, visit.now()
        )
    page = visit.page(
        "lesson/practice.html",
        is_going_on=unfinished is not None,
        pupils=[] if card else pupils,
        pupil=pupil,
        name_of=(await visit.db.read(classes.screen_names, [pupil] if pupil else pupils)).get,
        by_card=card is not None,
        action=f"/p/{card.code}" if card else f"/c/{klass.link}",
    )
    return waiting_page(page)


def _open(
    c: Connection,
    chance: Chance,
    klass: ClassRecord,
    pupil: Pupil,
    device: str,
    now: int,
    by_card: bool,
) -> rooms.RoomRecord:
    """Open practice, unless it has just been turned off, or her card, link or class has changed."""
    stored, her = classes.class_by_id(c, klass.id), classes.present_entry(c, pupil.id)
    if not (
        stored
        and her
        and stored.may_practise
        and (stored.link, her.class_id, her.code) == (klass.link, klass.id, pupil.code)
    ):
        raise PageError(404, UNKNOWN_LINK)
    return open_practice(c, chance, klass, pupil, device, now, by_card=by_card)


async def may_use_link(visit: Visit, klass: ClassRecord) -> bool:
    """True if the class knows this device, or it is a host's: the test between lessons."""

    def look(c: Connection) -> bool:
        return is_known_device(c, klass.id, visit.device) or visit.access.host in hosts_of_class(
            c, klass.id
        )

    return await visit.db.read(look)


def waiting_page(page: Response, seconds: int = 3) -> Response:
    """Mark a page as one that waits. Its script asks for it again until this header is gone."""
    page.headers["retry-after"] = str(seconds)
    return page


@routes.get("/r/{code:key}/lesson-on", who="player")
async def is_a_lesson_on(visit: Visit) -> Response:
    """Answer whether the class has a lesson now, so that a child who is practising can be told."""
    return json_response(await lesson_on(visit, visit.room.class_id or 0) is not None)


@routes.post("/host/classes/{class_id:id}/alone", who="host")
async def allow(visit: Visit) -> Response:
    allowed = visit.form().get("allowed") == "yes"
    await visit.db.write(class_settings.allow_practice, visit.klass.id, allowed=allowed)
    if not allowed:
        await end_practice(visit.db, visit.services.rooms, visit.klass.id)
    return back_to_class(visit, "#alone")


@routes.get("/host/classes/{class_id:id}/alone", who="host")
async def who_practised(visit: Visit) -> Response:
    class_id = visit.klass.id

    def page(c: Connection) -> Response:
        listed = read_page(visit, partial(rooms.practice_with_sums, c, class_id))
        return visit.page(
            "lesson/alone.html",
            page=listed,
            practice=practice_in(c, listed.rows),
            names=classes.whole_names(c, classes.pupils_of(c, class_id, with_leavers=True)),
            merged=merged_pupils(c, class_id),
        )

    return await visit.db.report(page)


@routes.get("/r/{code:key}/practised-by", who="host")
async def one_practice(visit: Visit) -> Response:
    """The page on which a practice is given to another pupil, or erased."""
    class_id = visit.room.class_id or 0

    def page(c: Connection) -> Response:
        found = practice_in(c, [visit.room])
        if not found:
            raise PageError(404, "That is no practice, or no sum was done in it.")
        _, pupil, score = found[0]
        return visit.page(
            "lesson/practised_by.html",
            pupil=merged_pupils(c, class_id).get(pupil, pupil),
            score=score,
            names=classes.whole_names(c, classes.pupils_of(c, class_id, with_leavers=True)),
            back=who_practised_path(visit),
        )

    return await visit.db.read(page)


def who_practised_path(visit: Visit) -> str:
    """The address of the list that has this practice, at the page that the teacher came from."""
    page = number_in(visit.query, "page") or 1
    return f"/host/classes/{visit.room.class_id}/alone" + (f"?page={page}" if page > 1 else "")


@routes.post("/r/{code:key}/practised-by", who="host")
async def put_right(visit: Visit) -> Response:
    """Give a practice to another pupil, after a child tapped the wrong name."""
    room, wanted = visit.room, number_in(visit.form(), "pupil")

    def give(c: Connection) -> None:
        pupil = classes.pupil_by_id(c, wanted or 0)
        if pupil is None or pupil.class_id != room.class_id or not room.is_practice:
            raise PageError(400, "Choose a pupil of this class.")
        reassign_practice(c, room.id, pupil)

    await visit.db.write(give)
    await update_open_lessons(visit, room.class_id or 0)
    return visit.redirect(who_practised_path(visit))
