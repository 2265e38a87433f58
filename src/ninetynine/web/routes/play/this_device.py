"""Playing on the host's own device: at a table, as a station, or for children's practice.

Practice is one child's game with bots. Progress is kept only for the pupils of a saved class, so a
child who adds herself becomes a pupil of the home class, which is made for the purpose.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.people.joining import give_device_to_table
from ninetynine.rooms.people.stations import join_as_station
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.store.classes.home_class import child_named, create_home_class, home_class
from ninetynine.store.hosts.saved import lock_host
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import room_by_code
from ninetynine.web.routes.admin.keeping import (
    ask_to_secure_storage,
    is_backup_due,
    must_secure_storage,
    via_first_backup_if_owed,
)
from ninetynine.web.routes.lesson.classes import valid_name
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.messages import Message

routes = Routes()


@routes.post("/r/{code:key}/pass-round", who="co-host")
async def pass_round(visit: Visit) -> Response:
    table = number_in(visit.form(), "table")
    await visit.live.run(lambda transaction: give_device_to_table(transaction, visit.device, table))
    return Response(status_code=204)


@routes.post("/r/{code:key}/lend-as-station", who="co-host")
async def lend_as_station(visit: Visit) -> Response:
    await visit.live.run(lambda it: join_as_station(it, visit.device, by_host=True))
    return Response(status_code=204)


def _practising(c: Connection, host: int) -> list[tuple[ClassRecord, list[Pupil]]]:
    """Each class that may practise, with its pupils by their short names."""
    found = []
    for klass in classes.classes_of(c, host):
        pupils = classes.pupils_of(c, klass.id) if klass.may_practise else []
        names = classes.screen_names(c, pupils)
        if pupils:
            found.append((klass, [it._replace(name=names[it.id]) for it in pupils]))
    return found


@routes.get("/host/practise", who="host")
async def who_practises(visit: Visit) -> Response:
    visit.choose_language()
    practising = await visit.db.read(_practising, visit.host)
    home = await visit.db.read(home_class, visit.host)
    turned_off = home if home and not home.may_practise else None
    if turned_off and not practising:
        return visit.page("lesson/practice_off.html", klass=turned_off)
    return visit.page(
        "lesson/at_home.html",
        classes=practising,
        turned_off=turned_off,
        is_backup_due=await is_backup_due(visit),
    )


@routes.post("/host/practise", who="host")
async def add_a_child(visit: Visit) -> Response:
    name = valid_name(visit.form().get("name", ""), "player")
    # Where the app runs inside a browser, that browser may clear its data. So before a class is
    # saved, it must promise not to, or the user must choose backups and then make her first.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    path = await visit.db.write(_find_or_add, visit.host, name, visit.now())
    return visit.redirect(via_first_backup_if_owed(visit, path))


def _find_or_add(c: Connection, host: int, name: str, now: int) -> str:
    """Find this child, or add her to the home class. Returns the page that asks if it is her.

    Nobody is added while the home class's practice is off, and the page then says that it is.
    """
    lock_host(c, host)
    if known := child_named(c, host, name):
        return _question(known[0], known[1].id)
    klass = home_class(c, host) or create_home_class(c, host, now)
    if not klass.may_practise:
        return "/host/practise"
    if len(classes.pupils_of(c, klass.id)) >= MOST_PEOPLE:
        raise PageError(400, Message("A class holds at most {most} pupils.", most=MOST_PEOPLE))
    return _question(klass, classes.add_pupil(c, klass.id, ListedPerson(name, school_id=None)))


def _question(klass: ClassRecord, pupil: int) -> str:
    """The path of the page that asks "Are you …?" before a pupil's practice."""
    return f"/c/{klass.link}?pupil={pupil}"


@routes.get("/host/go-on/{room:key}", who="host")
async def go_on(visit: Visit) -> Response:
    """Return to a player's page. A practice is one child's, so whoever comes is asked first."""
    room = await visit.db.read(room_by_code, visit.request.path_params["room"])
    # The browser remembers the address of a room that has since been erased.
    if room is None or room.host != visit.host:
        return visit.redirect("/host")
    if not room.is_practice:
        seat = number_in(visit.query, "as")
        return visit.redirect(f"/r/{room.code}/play" + (f"?as={seat}" if seat else ""))

    def where(c: Connection) -> str:
        klass = classes.class_by_id(c, room.class_id or 0)
        pupil = next(iter(read_directory(c, room.id).seats_of_pupils), None)
        if klass is None or klass.put_away is not None or pupil is None:
            return "/host/practise"
        return f"{_question(klass, pupil)}&go-on"

    return visit.redirect(await visit.db.read(where))
