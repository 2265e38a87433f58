"""How players get in: by a room's code, a class link or a personal card."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.live.access import look_up
from ninetynine.live.clock import wall_ms
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import joining
from ninetynine.rooms.people.directory import DoorState
from ninetynine.rooms.people.transaction import Transaction, checked_name
from ninetynine.rooms.people.waiting_room import knock
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.names import with_initial
from ninetynine.store.classes.classes import class_by_id, class_by_link, pupil_by_code
from ninetynine.store.database.codes import PERSONAL_DIGITS, ROOM_DIGITS
from ninetynine.store.hosts.keys import rooms_run_by
from ninetynine.store.rooms import rooms
from ninetynine.web.lessons_on import lesson_on
from ninetynine.web.routes.lesson.practice import UNKNOWN_LINK, outside_a_lesson, waiting_page
from ninetynine.web.routing import Routes
from ninetynine.web.short_codes import (
    NO_SUCH_ROOM,
    check_code,
    check_room_code,
    hand_over_key,
    is_trusted,
)
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.phrases import phrase

routes = Routes()


@routes.get("/", who="anyone")
async def front_door(visit: Visit) -> Response:
    if visit.services.config.one_device:
        return visit.redirect("/host")
    return await _front_page(visit, {})


async def _front_page(
    visit: Visit, typed: dict[str, str], error: PageError | None = None
) -> Response:
    visit.speak()
    since = wall_ms() - rooms.STILL_ON_MS
    going_on = await visit.db.read(rooms.open_rooms_of_device, visit.device, since)
    status, fault = (error.status, error.reason) if error else (200, "")
    running = await visit.db.read(rooms_run_by, visit.device, wall_ms())
    return visit.page(
        "play/join/front.html", status, typed=typed, fault=fault, going_on=going_on, running=running
    )


@routes.post("/", who="anyone")
async def enter_code(visit: Visit) -> Response:
    visit.need_cookies()
    form = visit.form()
    # Any script's digits will do, with any spaces or dashes between them.
    code = "".join(str(unicodedata.decimal(c)) for c in form.get("code", "") if c.isdecimal())
    try:
        if len(code) == PERSONAL_DIGITS and await _pupil_with(visit, code):
            return visit.redirect(f"/p/{code}")
        if len(code) != ROOM_DIGITS:
            raise PageError(404, NO_SUCH_ROOM)
        visit.access = await visit.db.read(look_up, visit.device, {"code": code})
        await check_room_code(visit, code)
    except PageError as error:
        return await _front_page(visit, form, error)
    if not form.get("name", "").strip():
        await visit.live.run(await _knocker(visit))
        return visit.redirect(f"/r/{code}")
    return await join(visit)


async def _pupil_with(visit: Visit, code: str) -> Pupil | None:
    pupil = await visit.db.read(pupil_by_code, code)
    await check_code(visit, code, is_right=pupil is not None, class_id=pupil and pupil.class_id)
    return pupil


class _Door(NamedTuple):
    state: DoorState
    language: str | None
    names: dict[int, str]
    shared: bool
    own: dict[int, str]
    locked: bool
    asleep: bool
    seats_of_pupils: dict[int, int]
    creatures: dict[int, str | None]


@routes.get("/r/{code:key}", who="anyone")
async def door(visit: Visit) -> Response:
    returning = visit.access.is_player and not {"another", "person", "pupil"} & visit.query.keys()
    if returning and not visit.access.allows("co-host"):
        return visit.redirect(f"/r/{visit.room.code}/play")
    return await _door_page(visit)


def _tapped(fields: Mapping[str, str], seats_of_pupils: Mapping[int, int]) -> int | None:
    """By pupil where given, since a name may have gone to another seat while the page was open."""
    pupil = number_in(fields, "pupil")
    return (pupil and seats_of_pupils.get(pupil)) or number_in(fields, "person")


async def _knocker(visit: Visit) -> Callable[[Transaction], DoorState]:
    """Work that says whether the device may see names. Run it along with whatever shows them."""
    trusted = await is_trusted(visit)

    def ask(transaction: Transaction) -> DoorState:
        if visit.may_be_a_preview and not trusted:
            return "waiting" if joining.names_to_tap(transaction) else "let-in"
        typed_again = visit.request.method == "POST"
        return knock(transaction, visit.device, is_trusted=trusted, again=typed_again)

    return ask


async def _door_page(visit: Visit, name: str = "", fault: str = "") -> Response:
    ask = await _knocker(visit)

    def look(transaction: Transaction) -> _Door:
        settings, held = (
            transaction.room.settings,
            transaction.directory.assignments_of(visit.device),
        )
        own = {
            it.person: transaction.directory.short_name(it.person)
            for it in held
            if it.person and not it.pending
        }
        names, shared = joining.names_to_tap(transaction), settings.devices == "table"
        return _Door(
            state=ask(transaction),
            language=settings.chosen_language,
            names=names,
            shared=shared,
            own=own,
            locked=transaction.room.locked,
            asleep=transaction.asleep,
            seats_of_pupils=transaction.directory.seats_of_pupils,
            creatures={it: transaction.directory.creature_of(it) for it in (*names, *own)},
        )

    found = await visit.live.run(look)
    visit.speak(found.language)
    if visit.room.ended:
        raise PageError(410, phrase("This room has ended."))
    if (found.asleep or found.state != "let-in") and visit.is_a_pages_form:
        return visit.redirect(f"/r/{visit.room.code}")
    if found.asleep:
        return waiting_page(visit.page("play/join/asleep.html", 409 if fault else 200))
    if found.state != "let-in":
        page = visit.page("play/join/at_the_door.html", is_waiting=found.state == "waiting")
        return waiting_page(page, seconds=1) if found.state == "waiting" else page
    person = _tapped(visit.query, found.seats_of_pupils)
    if person in found.names:
        asking = await visit.live.run(lambda transaction: _about_pupil(transaction, visit, person))
        return _ask(visit, asking)
    pupils = {person: pupil for pupil, person in found.seats_of_pupils.items()}
    return visit.page(
        "play/join/door.html",
        409 if fault else 200,
        door=found,
        pupils=pupils,
        name=name,
        fault=fault,
    )


class _Asking(NamedTuple):
    """Whether a child is who they seem to be, with the form that a yes sends."""

    language: str | None
    name: str
    fields: dict[str, str | int]
    earlier: dict[int, str]
    """The names that this device has already."""
    typed: str = ""
    """What was typed by someone who said that they are not on the list."""
    action: str | None = None
    """Where the form goes, if not to the room."""
    creature: str | None = None


def _ask(visit: Visit, asking: _Asking) -> Response:
    visit.speak(asking.language)
    return visit.page("play/join/confirm.html", asking=asking)


def _about_pupil(transaction: Transaction, visit: Visit, person: int, typed: str = "") -> _Asking:
    directory = transaction.directory
    name, earlier = (
        directory.short_name(person),
        joining.names_in_question(transaction, visit.device),
    )
    return _Asking(
        language=transaction.room.settings.chosen_language,
        name=with_initial(directory.labels[person].name, name) if typed else name,
        fields={"person": person, "pupil": directory.pupil_of(person) or ""},
        earlier={} if person in earlier else earlier,
        typed=typed,
        creature=directory.creature_of(person),
    )


def _enter(transaction: Transaction, visit: Visit) -> str | _Asking | None:
    """Where to go on to, or what to ask first. None shows the list of names."""
    form, device, directory = visit.form(), visit.device, transaction.directory
    if "table" in form:
        joining.join_as_table(transaction, device)
        return "play"
    name, wrong = form.get("name", ""), number_in(form, "wrong")
    # Without a class, a second name at the front door is how a family shares a device.
    may_be_a_slip = "code" not in form or directory.class_id is not None
    asks = visit.is_a_pages_form and may_be_a_slip and "wrong" not in form
    earlier = joining.names_in_question(transaction, device) if asks else {}
    tapped = _tapped(form, directory.seats_of_pupils)
    listed = None if "different" in form else joining.listed_as(transaction, name)
    if listed and not tapped and "unlisted" in form:
        return _about_pupil(transaction, visit, listed, typed=name)
    if person := tapped or listed:
        if earlier and person not in earlier and person in joining.names_to_tap(transaction):
            return _about_pupil(transaction, visit, person)
        return f"play?as={joining.tap_name(transaction, device, person, wrong)}"
    if joining.names_to_tap(transaction) and "unlisted" not in form:
        return None
    if earlier and joining.seat_called(transaction, device, name) is None:
        joining.check_open(transaction, device)
        fields: dict[str, str | int] = {"name": name, "unlisted": "", "different": ""}
        language = transaction.room.settings.chosen_language
        return _Asking(language, checked_name(name), fields, earlier)
    return f"play?as={joining.join_by_name(transaction, device, name, wrong)}"


@routes.post("/r/{code:key}", who="anyone")
async def join(visit: Visit) -> Response:
    visit.need_cookies()
    name = visit.form().get("name", "")
    ask = await _knocker(visit)
    try:
        outcome = await visit.live.run(
            lambda it: _enter(it, visit) if ask(it) == "let-in" else None
        )
    except RefusalError as refusal:
        return await _door_page(visit, name, refusal.reason)
    if outcome is None:
        return await _door_page(visit, name)
    if isinstance(outcome, _Asking):
        return _ask(visit, outcome)
    return _to_her_seat(visit, outcome)


def _to_her_seat(visit: Visit, path: str) -> Response:
    """A device that has a place needs no key."""
    visit.long_key = None
    return visit.redirect(f"/r/{visit.room.code}/{path}")


@routes.get("/c/{link:key}", who="anyone")
@routes.post("/c/{link:key}", who="anyone")
async def class_link(visit: Visit) -> Response:
    visit.need_cookies()
    klass = await visit.db.read(class_by_link, visit.request.path_params["link"])
    if klass is None:
        raise _unknown(visit)
    room = await lesson_on(visit, klass.id)
    if room is None:
        return await outside_a_lesson(visit, klass, None)
    await hand_over_key(visit, room)
    pupil = number_in(visit.form(), "pupil") or number_in(visit.query, "pupil")
    return visit.redirect(f"/r/{room.code}" + (f"?pupil={pupil}" if pupil else ""))


@routes.get("/p/{personal:key}", who="anyone")
@routes.post("/p/{personal:key}", who="anyone")
async def personal_card(visit: Visit) -> Response:
    visit.need_cookies()
    pupil = await _pupil_with(visit, visit.request.path_params["personal"])
    klass = await visit.db.read(class_by_id, pupil.class_id) if pupil else None
    if pupil is None or klass is None:
        raise _unknown(visit)
    room = await lesson_on(visit, pupil.class_id)
    if room is None:
        return await outside_a_lesson(visit, klass, pupil)
    if visit.may_be_a_preview:
        visit.speak()
        return visit.page("play/join/card.html")
    visit.access.room, form = room, visit.form()

    def enter(transaction: Transaction) -> int | _Asking:
        earlier = joining.names_in_question(transaction, visit.device)
        person = transaction.directory.seats_of_pupils.get(pupil.id)
        if person and earlier and person not in earlier and "wrong" not in form:
            return _about_pupil(transaction, visit, person)._replace(action=f"/p/{pupil.code}")
        return joining.show_card(transaction, visit.device, pupil, number_in(form, "wrong"))

    outcome = await visit.live.run(enter)
    if isinstance(outcome, _Asking):
        return _ask(visit, outcome)
    return _to_her_seat(visit, f"play?as={outcome}")


def _unknown(visit: Visit) -> PageError:
    visit.speak()
    return PageError(404, UNKNOWN_LINK)
