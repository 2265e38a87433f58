"""Routes that list, edit and erase a host's classes and their pupils, and print pupils' cards.

A class is a saved list of pupils, and a pupil's card has the code with which she joins. Another
host may edit the same class, so a form is merged with what is stored (`forms/edits.py`). Each open
room has its own copy of the names, which `update_open_lessons` renews.
"""

import asyncio
from functools import partial
from typing import Literal

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.live.logs import log
from ninetynine.live.practice import update_practice
from ninetynine.printouts.qr import qr_svg
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.rooms.people import naming
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rosters.limits import LONGEST_SCHOOL_ID
from ninetynine.rosters.names import BadNameError, clean_name, tidy
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.classes.home_class import remember_home_class
from ninetynine.store.database.codes import long_key
from ninetynine.store.erasing import erasing
from ninetynine.store.rooms.rooms import open_rooms_of_class, rooms_naming_class
from ninetynine.web.forms import class_forms
from ninetynine.web.forms.edits import Fields, asking_about_clashes, merge
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()

_ERASED = "That class or pupil has been erased."
_NEEDS_A_NAME = {
    "class": "A class needs a name of 1 to 40 characters.",
    "pupil": "A pupil needs a name of 1 to 40 characters.",
    "player": "A player needs a name of 1 to 40 characters.",
}


def valid_name(name: str, of: Literal["class", "pupil", "player"]) -> str:
    """Tidy a typed name. Raises PageError if it is empty or too long."""
    try:
        return clean_name(name)
    except BadNameError:
        raise PageError(400, _NEEDS_A_NAME[of]) from None


async def need_own_class(visit: Visit, class_id: int) -> None:
    """Raise PageError unless the host has this class. One in the address is checked already."""
    if class_id not in [it.id for it in await visit.db.read(classes.classes_of, visit.host)]:
        raise PageError(404, "There is no such class.")


async def update_open_lessons(visit: Visit, class_id: int) -> None:
    """Bring changes in a class to its rooms: new names to all, and the rest to the open ones."""
    await visit.services.rooms.relabel(await visit.db.read(rooms_naming_class, class_id))
    klass = await visit.db.read(classes.class_list, class_id)

    def follow(transaction: Transaction) -> None:
        if transaction.room.play.stage != "ended" and transaction.directory.class_id == class_id:
            enrol(transaction, klass)

    for lesson in await visit.db.read(open_rooms_of_class, class_id, visit.now() - DAY_MS):
        await visit.services.rooms.get(lesson.id).run(follow)
    await update_practice(visit.db, visit.services.rooms, class_id)


def locked_class(c: Connection, class_id: int) -> classes.ClassRecord:
    """Read and lock the class, so that no other form changes it or its pupils in this write."""
    klass = classes.lock_class(c, class_id)
    if klass is None:
        raise PageError(404, _ERASED)
    return klass


def locked_pupil(c: Connection, pupil: Pupil) -> Pupil:
    locked_class(c, pupil.class_id)
    found = classes.pupil_by_id(c, pupil.id)
    if found is None:
        raise PageError(404, _ERASED)
    return found


def back_to_class(visit: Visit, anchor: str = "") -> Response:
    return visit.redirect(f"/host/classes/{visit.klass.id}{anchor}")


@routes.get("/host/classes", who="host")
async def listing(visit: Visit) -> Response:
    found = await visit.db.read(classes.classes_of, visit.host)
    return visit.page("lesson/classes.html", classes=found)


@routes.get("/host/classes/{class_id:id}/cards", who="host")
async def personal_cards(visit: Visit) -> Response:
    """The cards with which pupils join. They have QR codes only if the address is fixed."""
    visit.need_other_devices()
    fixed_url = visit.services.config.public_url
    pupils = await visit.db.read(classes.pupils_of, visit.klass.id)
    names, only = classes.whole_names(pupils), number_in(visit.query, "pupil")
    pupils = [it for it in pupils if only in (None, it.id)]
    links = await visit.db.read(
        lambda c: {it.id: f"{fixed_url}/p/{it.code}?k={long_key(c, it.code)}" for it in pupils}
    )

    def draw() -> Printout:
        cards = [
            (names[it.id], it.code, fixed_url and qr_svg(links[it.id]), it.creature)
            for it in pupils
        ]
        return printout(
            "lesson/personal_cards.html", "Personal cards", cards=cards, class_name=visit.klass.name
        )

    page = await asyncio.to_thread(draw)
    return visit.paper(page, f"/host/classes/{visit.klass.id}")


@routes.post("/host/classes/{class_id:id}/rename", who="host")
@asking_about_clashes
async def rename(visit: Visit) -> Response:
    def keep(c: Connection) -> None:
        klass = locked_class(c, visit.klass.id)
        form = merge(visit.form(), {"name": klass.name}, class_forms.CLASS_NAME)
        remember_home_class(c, klass.host)
        classes.rename_class(c, klass.id, valid_name(form.get("name", ""), "class"))

    await visit.db.write(keep)
    return back_to_class(visit)


def _person(form: Fields) -> ListedPerson:
    school_id = tidy(form.get("school_id", ""))
    if len(school_id) > LONGEST_SCHOOL_ID:
        raise PageError(
            400, Message("A school id has at most {most} characters.", most=LONGEST_SCHOOL_ID)
        )
    return ListedPerson(valid_name(form.get("name", ""), "pupil"), school_id or None)


@routes.post("/host/classes/{class_id:id}/pupils", who="host")
async def add_pupil(visit: Visit) -> Response:
    if len(await visit.db.read(classes.pupils_of, visit.klass.id)) >= MOST_PEOPLE:
        raise PageError(400, Message("A class holds at most {most} pupils.", most=MOST_PEOPLE))
    await visit.db.write(classes.add_pupil, visit.klass.id, _person(visit.form()))
    await update_open_lessons(visit, visit.klass.id)
    return back_to_class(visit, "#pupils")


@routes.post("/host/pupils/{pupil_id:id}", who="host")
@asking_about_clashes
async def edit_pupil(visit: Visit) -> Response:
    def keep(c: Connection) -> None:
        pupil = locked_pupil(c, visit.pupil)
        form = merge(
            visit.form(), class_forms.person_fields(pupil), class_forms.person_parts(pupil)
        )
        classes.update_pupil(c, pupil.id, _person(form))

    await visit.db.write(keep)
    await update_open_lessons(visit, visit.klass.id)
    return back_to_class(visit, "#pupils")


@routes.post("/host/classes/{class_id:id}/apart", who="host")
async def keep_apart(visit: Visit) -> Response:
    form = visit.form()
    pair = number_in(form, "one") or 0, number_in(form, "other") or 0
    pupils = await visit.db.read(classes.pupils_of, visit.klass.id)
    if len(set(pair) & {pupil.id for pupil in pupils}) != 2:
        raise PageError(400, "Choose two different pupils of this class.")
    await visit.db.write(classes.set_apart, pair, "undo" not in form)
    await update_open_lessons(visit, visit.klass.id)
    return back_to_class(visit, "#apart")


@routes.post("/host/pupils/{pupil_id:id}/erase", who="host")
async def erase_pupil(visit: Visit) -> Response:
    seats = await visit.db.write(erasing.erase_pupil, visit.pupil.id)
    try:
        await _leave_tables(visit, seats)
    finally:
        await visit.services.after_erasing(erasing.OF_A_PUPIL)
    log.info("pupil %d erased", visit.pupil.id)
    return back_to_class(visit, "#pupils")


async def _leave_tables(visit: Visit, seats: list[erasing.RoomSeat]) -> None:
    """Take an erased pupil out of the rooms that are still open."""
    lessons = await visit.db.read(rooms_naming_class, visit.klass.id)
    await visit.services.rooms.relabel(lessons)
    still_open = {lesson.id for lesson in lessons if not lesson.ended}
    for room, person in seats:
        if room in still_open:
            await visit.services.rooms.get(room).run(partial(naming.erase, person=person))


@routes.post("/host/classes/{class_id:id}/erase", who="own-host")
async def erase_class(visit: Visit) -> Response:
    await visit.db.write(erasing.erase_class, visit.klass.id)
    await visit.services.after_erasing(erasing.OF_A_CLASS)
    log.info("class %d erased", visit.klass.id)
    return visit.redirect("/host/classes")
