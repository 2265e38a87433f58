"""The host's home page, and the routes that open, list and end her rooms.

A room opens from a preset: a casual game, a lesson or a workshop. A rehearsal is a room filled with
simulated players, and the console is the host's page for a room.
"""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.bots.strategies import Strength
from ninetynine.live.opening import open_room
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.joining import fill_with_simulated_players, take_seat
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.rehearsal import FEWEST_REHEARSED, NAMES
from ninetynine.rooms.settings import HOSTED_PRESETS, PRESETS, Preset
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rooms.ways import WayName
from ninetynine.store.classes.classes import class_list, classes_of
from ninetynine.store.hosts.accounts import list_applicants
from ninetynine.store.hosts.hosts import list_hosts
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.store.rooms import rooms
from ninetynine.web.paging import read_page
from ninetynine.web.room_list import ListedRoom
from ninetynine.web.routes.admin.keeping import is_backup_due
from ninetynine.web.routes.lesson.classes import need_own_class, valid_name
from ninetynine.web.routes.play.room_rules import chosen_rules
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()

_RECENT = 6
_MOST_RUNNING = 2
UNNAMED = "Player"
_ON_ONE_DEVICE: dict[Preset, WayName] = {"casual": "table", "lesson": "none", "workshop": "none"}
"""How each kind of room is played where no other device can join: by passing the host's device
round the `table`, or with real cards and `none`. Elsewhere each player has her `own`.
"""


def _latest_rooms(c: Connection, host: int, most: int) -> list[ListedRoom]:
    return _listed(c, host, rooms.rooms_of_host(c, host, most))


def _running_rooms(c: Connection, host: int, now: int) -> list[ListedRoom]:
    """Her open lessons and workshops with people in them, lest she start another by mistake."""
    found = rooms.open_rooms_of_host(c, host, now - IDLE_LIMIT_MS)
    real = [room for room in found if room.preset != "casual" and not room.rehearsal]
    in_use = rooms.people_counts(c, [room.id for room in real])
    return _listed(c, host, [room for room in real if room.id in in_use][:_MOST_RUNNING])


def _listed(c: Connection, host: int, found: Sequence[rooms.RoomRecord]) -> list[ListedRoom]:
    # A lesson lists its whole class, whoever came.
    people = {room.id: room.came for room in found}
    people |= rooms.people_counts(c, [room.id for room in found if not room.is_lesson])
    hers = classes_of(c, host, with_put_away=True)
    names: dict[int | None, str] = {klass.id: klass.name for klass in hers}
    return [
        ListedRoom(room=room, class_name=names.get(room.class_id), people=people[room.id])
        for room in found
    ]


@routes.get("/host", who="host")
async def home(visit: Visit) -> Response:
    listed = await visit.db.read(_latest_rooms, visit.host, _RECENT)
    running = await visit.db.read(_running_rooms, visit.host, visit.now())
    name = dict(await visit.db.read(list_hosts)).get(visit.host)
    is_owner = visit.access.allows("owner")
    lets_in = is_owner and visit.services.config.sign_in is not None
    return visit.page(
        "shared/home.html",
        # Old data that was due to be erased, but waits because the clock has jumped.
        held_expiry=await visit.services.expiry.held() if is_owner else None,
        applicants=len(await visit.db.read(list_applicants)) if lets_in else 0,
        host_name=name,
        own_name=await _own_name(visit),
        rooms=listed,
        running=running,
        is_backup_due=await is_backup_due(visit),
    )


@routes.get("/host/rooms", who="host")
async def all_rooms(visit: Visit) -> Response:
    def page(c: Connection) -> Response:
        listed = read_page(visit, lambda skip, most: rooms.rooms_of_host(c, visit.host, most, skip))
        return visit.page(
            "shared/rooms.html", page=listed, rooms=_listed(c, visit.host, listed.rows)
        )

    return await visit.db.report(page)


@routes.post("/host/play", who="host")
async def play_now(visit: Visit) -> Response:
    form = visit.form()
    rules_name = (await chosen_rules(visit)).name if "rules" in form else None
    return await deal_with_bots(visit, name=form.get("name"), rules_name=rules_name)


async def deal_with_bots(
    visit: Visit,
    *,
    name: str | None,
    rules_name: str | None,
    strength: Strength = PRESETS["casual"].bot_strength,
) -> Response:
    """Open a game for the host and three bots. With no `name`, she has this device's last one."""
    rules = (await visit.db.read(rule_choices, visit.host)).get(rules_name or "")
    given = await _own_name(visit) if name is None else name
    name = valid_name(given, "player") if given.strip() else UNNAMED

    def deal(transaction: Transaction) -> int:
        settings = replace(transaction.room.settings, alone=True, bot_strength=strength)
        transaction.decide(cmd.Configure(settings))
        if rules is not None:
            transaction.decide(cmd.SetRules(rules))
        person = take_seat(transaction, visit.device, cmd.TakeSeat(name))
        for _ in range(3):
            transaction.decide(cmd.AddBot())
        transaction.decide(cmd.Seat())
        return person

    record = await open_room(visit.db, visit.services.rooms, visit.host, "casual")
    person = await visit.services.rooms.get(record.id).run(deal)
    return visit.redirect(f"/r/{record.code}/play?as={person}")


async def _own_name(visit: Visit) -> str:
    """The name that the host last played under on this device, unless it was a placeholder."""
    name = await visit.db.read(rooms.own_name, visit.host, visit.device)
    return "" if name in (None, UNNAMED, "Host") else name or ""


@routes.post("/host/rooms", who="host")
async def start_room(visit: Visit) -> Response:
    form = visit.form()
    preset = next((preset for preset in HOSTED_PRESETS if preset == form.get("preset")), None)
    if preset is None:
        raise PageError(400, "Choose a game with friends, a lesson or a workshop.")
    class_id = number_in(form, "class_id")
    if class_id is None and "whole-class" in form:
        class_id = await _only_class(visit)
    if class_id:
        await need_own_class(visit, class_id)
        since = visit.now() - IDLE_LIMIT_MS
        if "whole-class" in form and (
            found := await visit.db.read(rooms.room_for_class_round, class_id, since)
        ):
            return await _play_with_the_whole_class(visit, found)
        running = await visit.db.read(rooms.running_rooms_of_class, class_id, since)
        if "end-running" in form:
            for lesson in running:
                await visit.services.rooms.get(lesson.id).run(end_if_open)
        elif running:
            listed = await visit.db.read(_listed, visit.host, running)
            return visit.page("shared/still_running.html", lesson=listed[0])
    rehearsing = "rehearse" in form
    people = (number_in(form, "people") or 0) if "people" in form else len(NAMES)
    if rehearsing and not FEWEST_REHEARSED <= people <= MOST_PEOPLE:
        raise PageError(400, "A rehearsal takes a whole number of people from 8 to 500.")
    lacks_devices = visit.services.config.one_device and not rehearsing
    devices = _ON_ONE_DEVICE[preset] if lacks_devices else "own"
    by_tickets = lacks_devices and PRESETS[preset].is_lesson
    record = await open_room(
        visit.db, visit.services.rooms, visit.host, preset, rehearsing, devices, by_tickets
    )
    if "whole-class" in form:
        await visit.db.write(rooms.mark_only_projected, record.id, True)
    live = visit.services.rooms.get(record.id)
    if record.rehearsal:
        await live.run(lambda transaction: fill_with_simulated_players(transaction, people))
    elif class_id:
        klass = await visit.db.read(class_list, class_id)
        await live.run(lambda transaction: enrol(transaction, klass))
    if "whole-class" in form:
        return await _play_with_the_whole_class(visit, record)
    return visit.redirect(f"/r/{record.code}/console")


async def _only_class(visit: Visit) -> int | None:
    classes = await visit.db.read(classes_of, visit.host)
    return classes[0].id if len(classes) == 1 else None


async def _play_with_the_whole_class(visit: Visit, record: rooms.RoomRecord) -> Response:
    """Deal a whole-class round, unless one is under way, and go straight to the projector."""

    def deal(transaction: Transaction) -> None:
        current = transaction.room.play.class_round
        if current is None or current.beat.name == "over":
            transaction.decide(cmd.DealClassRound())

    live = visit.services.rooms.get(record.id)
    # Waking gives the room its pupils' earlier sums, by which the round leans.
    await live.wake()
    await live.run(deal)
    then = "home" if await visit.db.read(rooms.is_only_projected, record.id) else "console"
    return visit.redirect(f"/r/{record.code}/projector?then={then}")


def end_if_open(transaction: Transaction) -> None:
    if transaction.room.play.stage != "ended":
        transaction.decide(cmd.End())


@routes.post("/r/{code:key}/end", who="host")
async def end_room(visit: Visit) -> Response:
    """End a room. A new lesson's console asks for this if its class is still in an older one."""
    await visit.live.run(end_if_open)
    return visit.redirect(f"/r/{visit.room.code}/console")
