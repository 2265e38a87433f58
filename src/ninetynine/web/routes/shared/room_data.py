"""A room's data page: saving its people as a class, and erasing the room or one person in it.

A person is a numbered seat in this room, and a pupil is a member of a saved class, whose results
add up across rooms. Names are in the room's `Directory`, outside its log, so erasing a person only
takes her name away. A rehearsal is a room of simulated players.
"""

import asyncio
from collections.abc import Iterable

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.live.logs import log
from ninetynine.rooms.people import naming
from ninetynine.rooms.people.correcting import merge_seats
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.store.classes import classes
from ninetynine.store.classes.backfill import backfill_lesson
from ninetynine.store.classes.class_access import add_known_devices
from ninetynine.store.erasing.erasing import OF_A_PERSON, OF_A_ROOM, erase_room
from ninetynine.store.erasing.erasures import note_person
from ninetynine.store.hosts.keys import given_out
from ninetynine.store.rooms.log import read_directory, read_room
from ninetynine.store.rooms.rooms import class_of
from ninetynine.web.log_facts import log_facts, newcomers_in
from ninetynine.web.routes.admin.keeping import (
    ask_to_secure_storage,
    must_secure_storage,
    via_first_backup_if_owed,
)
from ninetynine.web.routes.lesson.classes import need_own_class, update_open_lessons, valid_name
from ninetynine.web.routes.lesson.practice import who_practised_path
from ninetynine.web.routing import Routes
from ninetynine.web.subjects import exports_of
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()


def _named(people: Iterable[int], directory: Directory) -> dict[int, str]:
    return {person: directory.labels[person].name for person in people}


@routes.get("/r/{code:key}/data", who="host")
async def room_data(visit: Visit) -> Response:
    room = visit.room
    facts, directory = await log_facts(visit, room)
    teachers = {it for it, label in directory.labels.items() if label.host and room.is_lesson}
    newcomers = _named(facts.newcomers if facts else (), directory)
    own = await visit.db.read(classes.classes_of, visit.host)
    wanted = room.class_id or number_in(visit.query, "class_id")
    klass = next((it for it in own if it.id == wanted), None)
    pupils = await visit.db.read(classes.pupils_of, klass.id) if klass else []
    return await asyncio.to_thread(
        visit.page,
        "shared/room_data.html",
        people={
            person: name
            for person, name in directory.whole_names.items()
            if name and person not in teachers
        },
        newcomers=newcomers,
        exports=await visit.db.report(exports_of, visit),
        classes=own,
        klass=klass,
        pupils=await visit.db.read(classes.whole_names, pupils),
        likely=await visit.db.report(classes.likely_pupils, room.id, klass.id, newcomers)
        if klass
        else {},
        unanswered=facts and facts.unanswered,
        links=await visit.db.read(given_out, room.id),
    )


@routes.post("/r/{code:key}/save-class", who="host")
async def save_room(visit: Visit) -> Response:
    """Save the room's players in a class. `who-N` holds person N's pupil id, `new` or `out`."""
    room, form = visit.room, visit.form()
    if room.rehearsal:
        raise PageError(400, "A rehearsal never mixes with real results, so it cannot be saved.")
    # Where the app runs inside a browser, which may clear its data, she first chooses how to keep
    # it.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    class_id = room.class_id or number_in(form, "class_id")
    if class_id is None:
        name, listed = valid_name(form.get("name", ""), "class"), set()
    else:
        await need_own_class(visit, class_id)
        listed = {pupil.id for pupil in await visit.db.read(classes.pupils_of, class_id)}
    chosen: dict[int, int | None] = {}

    def settle(transaction: Transaction) -> dict[int, str]:
        """Merge anyone said to be a pupil who is seated here, and return the rest to save."""
        seats, to_save = dict(transaction.directory.seats_of_pupils), {}
        newcomers = newcomers_in(transaction.room, transaction.directory)
        for person, typed in _named(newcomers, transaction.directory).items():
            pupil = number_in(form, f"who-{person}")
            if pupil in listed and pupil in seats:
                merge_seats(transaction, person, seats[pupil], present=visit.live.presence.present)
            elif form.get(f"who-{person}") != "out":
                to_save[person], chosen[person] = typed, pupil if pupil in listed else None
                seats |= {pupil: person} if pupil in listed else {}
        return to_save

    people = await visit.live.run(settle)
    was_asked = any(field.startswith("who-") for field in form)

    # Beforehand, since every table would wait while the writer went through the log.
    played, _ = await visit.db.report(read_room, room.id)

    def save(c: Connection) -> int:
        was_unlinked = class_of(c, room.id) is None
        saved_as = class_id or classes.create_class(c, visit.host, name, visit.now()).id
        classes.save_room_as_class(c, room.id, saved_as, people, chosen if was_asked else None)
        backfill_lesson(c, room.id, played, saved=people, is_new_to_class=was_unlinked)
        directory = read_directory(c, room.id)
        add_known_devices(c, saved_as, directory.introductions(directory.assignments))
        if len(classes.pupils_of(c, saved_as)) > MOST_PEOPLE:
            raise PageError(
                400,
                Message("That would make more than {most} pupils in one class.", most=MOST_PEOPLE),
            )
        return saved_as

    saved_as = await visit.db.write(save)
    await update_open_lessons(visit, saved_as)
    return visit.redirect(via_first_backup_if_owed(visit, f"/host/classes/{saved_as}"))


@routes.post("/r/{code:key}/erase", who="host")
async def erase(visit: Visit) -> Response:
    await visit.db.write(erase_room, visit.room.id)
    await visit.services.after_erasing(OF_A_ROOM)
    log.info("room %d erased", visit.room.id)
    if visit.room.is_practice:
        return visit.redirect(who_practised_path(visit))
    return visit.redirect("/host/rooms")


@routes.post("/r/{code:key}/erase-person", who="host")
async def erase_person(visit: Visit) -> Response:
    person = number_in(visit.form(), "person") or 0

    def unname(transaction: Transaction) -> None:
        # This raises RefusalError if there is no such person.
        transaction.label_of(person)
        naming.erase(transaction, person)

    await visit.db.write(note_person, visit.room.id, person)
    await visit.live.run(unname)
    await visit.services.after_erasing(OF_A_PERSON)
    log.info("person %d of room %d erased", person, visit.room.id)
    return visit.redirect(f"/r/{visit.room.code}/data")
