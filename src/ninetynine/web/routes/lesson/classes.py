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
from ninetynine.store.classes.carried import entries_of
from ninetynine.store.classes.home_class import remember_home_class
from ninetynine.store.classes.seats import RoomSeat
from ninetynine.store.classes.sharing import hosts_of_class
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
_ANOTHER_TEACHERS = (
    "{name} is now in another teacher’s class, so nothing was erased. If that teacher erases this "
    "pupil, she is erased here too."
)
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
    """Raise PageError unless the host has this class, and it is in use."""
    hers = await visit.db.read(classes.classes_of, visit.host, with_put_away=True)
    klass = next((it for it in hers if it.id == class_id), None)
    if klass is None:
        raise PageError(404, "There is no such class.")
    need_in_use(klass)


def need_in_use(klass: classes.ClassRecord, pupil: Pupil | None = None) -> None:
    """Raise PageError if the class is put away, or the pupil is no longer on its list."""
    if klass.put_away is not None:
        why = Message("{name} is put away. Take it out again on its page first.", name=klass.name)
        raise PageError(409, why)
    if pupil is not None and pupil.left is not None:
        raise PageError(409, Message("{name} is no longer in this class.", name=pupil.name))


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


def need_not_overfull(c: Connection, class_id: int) -> None:
    """Raise PageError, which undoes the write, if it has put too many pupils in a class."""
    if len(classes.pupils_of(c, class_id)) > MOST_PEOPLE:
        raise PageError(400, Message("A class holds at most {most} pupils.", most=MOST_PEOPLE))


def locked_pupil(c: Connection, pupil: Pupil) -> Pupil:
    locked_class(c, pupil.class_id)
    found = classes.pupil_by_id(c, pupil.id)
    if found is None:
        raise PageError(404, _ERASED)
    return found


def back_to_class(visit: Visit, anchor: str = "") -> Response:
    return visit.redirect(f"/host/classes/{visit.klass.id}{anchor}")


def back_to_pupil(visit: Visit, pupil: int) -> Response:
    """Go to a pupil's row on the class's page, at the page of a long list that has it."""
    return back_to_class(visit, f"?pupil={pupil}#pupil-{pupil}")


@routes.get("/host/classes", who="host")
async def listing(visit: Visit) -> Response:
    found = await visit.db.read(classes.classes_of, visit.host, with_put_away=True)
    return visit.page("lesson/classes.html", classes=found)


@routes.get("/host/classes/{class_id:id}/cards", who="host")
async def personal_cards(visit: Visit) -> Response:
    """The cards with which pupils join. They have QR codes only if the address is fixed."""
    visit.need_other_devices()
    need_in_use(visit.klass)
    fixed_url = visit.services.config.public_url
    pupils = await visit.db.read(classes.pupils_of, visit.klass.id)
    names, only = await visit.db.read(classes.whole_names, pupils), number_in(visit.query, "pupil")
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
    def add(c: Connection) -> int:
        need_in_use(locked_class(c, visit.klass.id))
        pupil = classes.add_pupil(c, visit.klass.id, _person(visit.form()))
        need_not_overfull(c, visit.klass.id)
        return pupil

    pupil = await visit.db.write(add)
    await update_open_lessons(visit, visit.klass.id)
    return back_to_pupil(visit, pupil)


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
    return back_to_pupil(visit, visit.pupil.id)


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
    def erase(c: Connection) -> tuple[set[int], list[RoomSeat]]:
        pupil = locked_pupil(c, visit.pupil)
        now = classes.present_entry(c, pupil.id)
        if now is not None and visit.host not in hosts_of_class(c, now.class_id):
            raise PageError(409, Message(_ANOTHER_TEACHERS, name=pupil.name))
        entries = (classes.pupil_as_entered(c, it) for it in entries_of(c, pupil.id))
        return {it.class_id for it in entries if it}, erasing.erase_child(c, pupil.id)

    her_classes, seats = await visit.db.write(erase)
    try:
        for class_id in her_classes:
            await _leave_tables(visit, class_id, seats)
    finally:
        await visit.services.after_erasing(erasing.OF_A_PUPIL)
    log.info("pupil %d erased", visit.pupil.id)
    return back_to_class(visit, "#pupils")


async def _leave_tables(visit: Visit, class_id: int, seats: list[RoomSeat]) -> None:
    """Take an erased pupil out of the rooms that are still open."""
    lessons = await visit.db.read(rooms_naming_class, class_id)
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
