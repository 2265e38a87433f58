"""Playing on the host's own device: at a table, as a station, or for children's practice.

Practice is one child's game with bots. Progress is kept only for the pupils of a saved class, so a
child who adds herself becomes a pupil of a class that is made for the purpose.
"""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.joining import give_device_to_table
from ninetynine.rooms.people.stations import join_as_station
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rosters.names import name_key
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import class_settings, classes
from ninetynine.store.classes.classes import ClassRecord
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

_AT_HOME = "At home"
"""The name of the class that keeps the progress of children who add themselves."""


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
        names = Directory.of_pupils(pupils)
        if pupils:
            found.append((klass, [it._replace(name=names.short_name(it.id)) for it in pupils]))
    return found


@routes.get("/host/practise", who="host")
async def who_practises(visit: Visit) -> Response:
    visit.choose_language()
    return visit.page(
        "lesson/at_home.html",
        classes=await visit.db.read(_practising, visit.host),
        is_backup_due=await is_backup_due(visit),
    )


@routes.post("/host/practise", who="host")
async def add_a_child(visit: Visit) -> Response:
    name = valid_name(visit.form().get("name", ""), "player")
    # Where the app runs inside a browser, that browser may clear its data. So before a class is
    # saved, it must promise not to, or the user must choose backups and then make her first.
    if must_secure_storage(visit):
        return ask_to_secure_storage(visit)
    klass, pupil = await visit.db.write(_at_home, visit.host, name, visit.now())
    return visit.redirect(via_first_backup_if_owed(visit, f"/c/{klass.link}?pupil={pupil}"))


def _at_home(c: Connection, host: int, name: str, now: int) -> tuple[ClassRecord, int]:
    """Find or add this child in the class `_AT_HOME`. The next page asks if she is that child."""
    known = (it for it in classes.classes_of(c, host) if it.name == _AT_HOME)
    klass = next(known, None) or classes.create_class(c, host, _AT_HOME, now)
    class_settings.allow_practice(c, klass.id, allowed=True)
    pupils = classes.pupils_of(c, klass.id)
    same = next((it for it in pupils if name_key(it.name) == name_key(name)), None)
    if same is None and len(pupils) >= MOST_PEOPLE:
        raise PageError(400, Message("A class holds at most {most} pupils.", most=MOST_PEOPLE))
    return klass, same.id if same else classes.add_pupil(
        c, klass.id, ListedPerson(name, school_id=None)
    )
