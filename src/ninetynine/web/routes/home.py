"""The host's home page, and opening, listing and erasing rooms."""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.game.rules import Rules
from ninetynine.live.logs import log
from ninetynine.live.opening import open_room
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.directory import Label
from ninetynine.rooms.people.joining import enrol, fill_with_simulated_players, take_seat
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import PRESETS
from ninetynine.store import rooms
from ninetynine.store.classes import classes_of, pupils_of
from ninetynine.store.erasing import erase_room
from ninetynine.store.hosts import list_hosts
from ninetynine.store.log import read_directory
from ninetynine.store.rule_choices import rule_choices
from ninetynine.web.room_list import ListedRoom
from ninetynine.web.routes.classes import need_own_class
from ninetynine.web.routes.device_test import is_for_tests
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()

_RECENT = 6


def _listed_rooms(c: Connection, host: int, most: int | None) -> list[ListedRoom]:
    found = [room for room in rooms.rooms_of_host(c, host, most) if not is_for_tests(room)]
    people = rooms.people_counts(c, [room.id for room in found])
    names: dict[int | None, str] = {klass.id: klass.name for klass in classes_of(c, host)}
    return [
        ListedRoom(room=room, class_name=names.get(room.class_id), people=people.get(room.id))
        for room in found
    ]


@routes.get("/host", who="host")
async def home(visit: Visit) -> Response:
    listed = await visit.db.read(_listed_rooms, visit.host, _RECENT)
    name = dict(await visit.db.read(list_hosts)).get(visit.host)
    return visit.page("host/home.html", host_name=name, rooms=listed)


@routes.get("/host/rooms", who="host")
async def all_rooms(visit: Visit) -> Response:
    return visit.page("host/rooms.html", rooms=await visit.db.read(_listed_rooms, visit.host, None))


async def _chosen_rules(visit: Visit) -> Rules:
    rules = (await visit.db.read(rule_choices, visit.host)).get(visit.form().get("rules", ""))
    if rules is None:
        raise PageError(400, "There are no rules of that name.")
    return rules


@routes.post("/host/play", who="host")
async def play_now(visit: Visit) -> Response:
    rules = await _chosen_rules(visit) if "rules" in visit.form() else None

    def deal(transaction: Transaction) -> int:
        if rules is not None:
            transaction.decide(cmd.SetRules(rules))
        person = take_seat(transaction, visit.device, cmd.TakeSeat("Player"))
        for _ in range(3):
            transaction.decide(cmd.AddBot())
        transaction.decide(cmd.Seat())
        return person

    record = await open_room(visit.db, visit.site.rooms, visit.host, "casual")
    person = await visit.site.rooms.get(record.id).run(deal)
    return visit.redirect(f"/r/{record.code}/play?as={person}")


@routes.post("/host/rooms", who="host")
async def start_room(visit: Visit) -> Response:
    form = visit.form()
    preset = next((preset for preset in PRESETS if preset == form.get("preset")), None)
    if preset is None:
        raise PageError(400, "Choose a game with friends, a lesson or a workshop.")
    if class_id := number_in(form, "class_id"):
        await need_own_class(visit, class_id)
    record = await open_room(visit.db, visit.site.rooms, visit.host, preset, "rehearse" in form)
    live = visit.site.rooms.get(record.id)
    if record.rehearsal:
        await live.run(fill_with_simulated_players)
    elif class_id:
        pupils = await visit.db.read(pupils_of, class_id)
        await live.run(lambda transaction: enrol(transaction, class_id, pupils))
    return visit.redirect(f"/r/{record.code}/console")


@routes.post("/r/{code:key}/rules", who="host")
async def play_other_rules(visit: Visit) -> Response:
    rules = await _chosen_rules(visit)

    def change(transaction: Transaction) -> None:
        transaction.decide(cmd.SetRules(rules))
        if transaction.room.stage == "playing":
            transaction.decide(cmd.Redeal())

    await visit.live.run(change)
    return visit.redirect(f"/r/{visit.room.code}/play")


@routes.get("/r/{code:key}/data", who="host")
async def room_data(visit: Visit) -> Response:
    directory = await visit.db.read(read_directory, visit.room.id)
    named = {person: label for person, label in directory.labels.items() if label.name}
    classes = await visit.db.read(classes_of, visit.host)
    return visit.page("host/room_data.html", people=named, classes=classes)


@routes.post("/r/{code:key}/erase", who="host")
async def erase(visit: Visit) -> Response:
    await visit.db.write(erase_room, visit.room.id)
    await visit.site.after_erasing()
    log.info("room %d erased", visit.room.id)
    return visit.redirect("/host/rooms")


@routes.post("/r/{code:key}/erase-person", who="host")
async def erase_person(visit: Visit) -> Response:
    person = number_in(visit.form(), "person") or 0

    def unname(transaction: Transaction) -> None:
        transaction.label_of(person)
        if transaction.room.stage != "ended":
            transaction.decide(cmd.Remove(person))
        transaction.label(person, Label(""))
        transaction.decide(cmd.Relabel())

    await visit.live.run(unname)
    await visit.site.after_erasing()
    log.info("person %d of room %d erased", person, visit.room.id)
    return visit.redirect(f"/r/{visit.room.code}/data")
