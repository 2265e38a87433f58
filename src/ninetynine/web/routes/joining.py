"""How players get in: by a room's code, a class link or a personal card."""

import unicodedata
from typing import NamedTuple

from starlette.responses import Response

from ninetynine.live.clock import wall_ms
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import joining
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store import rooms
from ninetynine.store.classes import class_by_link, pupil_by_code
from ninetynine.web.routing import NO_SUCH_ROOM, Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.phrases import phrase

routes = Routes()

_STILL_ON_MS = 3 * 3_600_000
"""A room that was never ended counts as going on for this long after its last use."""


@routes.get("/", who="anyone")
async def front_door(visit: Visit) -> Response:
    return await _front_page(visit, {})


async def _front_page(visit: Visit, typed: dict[str, str], fault: str = "") -> Response:
    visit.speak()
    since = wall_ms() - _STILL_ON_MS
    going_on = await visit.db.read(rooms.open_rooms_of_device, visit.device, since)
    status = 404 if fault else 200
    return visit.page("join/front.html", status, typed=typed, fault=fault, going_on=going_on)


@routes.post("/", who="anyone")
async def enter_code(visit: Visit) -> Response:
    form = visit.form()
    # Any script's digits will do, with any spaces or dashes between them.
    code = "".join(str(unicodedata.decimal(c)) for c in form.get("code", "") if c.isdecimal())
    pupil = await visit.db.read(pupil_by_code, code)
    if pupil is not None:
        return visit.redirect(f"/p/{code}")
    visit.access.room = await visit.db.read(rooms.room_by_code, code)
    if visit.access.room is None:
        await visit.site.wrong_codes.slow_down(visit.address)
        return await _front_page(visit, form, NO_SUCH_ROOM)
    if not form.get("name", "").strip():
        return visit.redirect(f"/r/{code}")
    return await join(visit)


class _Door(NamedTuple):
    language: str
    names: dict[int, str]
    shared: bool
    own: dict[int, str]
    locked: bool


@routes.get("/r/{code:key}", who="anyone")
async def door(visit: Visit) -> Response:
    returning = visit.access.is_player and not {"another", "person"} & visit.query.keys()
    if returning and not visit.access.allows("co-host"):
        return visit.redirect(f"/r/{visit.room.code}/play")
    return await _door_page(visit)


async def _door_page(visit: Visit, name: str = "", fault: str = "") -> Response:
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
        return _Door(settings.language, names, shared, own, transaction.room.locked)

    found = await visit.live.run(look)
    visit.speak(found.language)
    if visit.room.ended:
        raise PageError(410, phrase("This room has ended."))
    person = number_in(visit.query, "person")
    if person in found.names:
        return visit.page("join/confirm.html", person=person, name=found.names[person or 0])
    return visit.page("join/door.html", 409 if fault else 200, door=found, name=name, fault=fault)


@routes.post("/r/{code:key}", who="anyone")
async def join(visit: Visit) -> Response:
    form, device = visit.form(), visit.device
    name, tapped = form.get("name", ""), number_in(form, "person")

    def enter(transaction: Transaction) -> str | None:
        if "table" in form:
            joining.join_as_table(transaction, device)
            return "play"
        if person := tapped or joining.listed_as(transaction, name):
            return f"play?as={joining.tap_name(transaction, device, person)}"
        if joining.names_to_tap(transaction) and "unlisted" not in form:
            return None
        return f"play?as={joining.join_by_name(transaction, device, name)}"

    try:
        place = await visit.live.run(enter)
    except RefusalError as refusal:
        return await _door_page(visit, name, refusal.reason)
    if place is None:
        return await _door_page(visit, name)
    return visit.redirect(f"/r/{visit.room.code}/{place}")


@routes.get("/c/{link:key}", who="anyone")
async def class_link(visit: Visit) -> Response:
    klass = await visit.db.read(class_by_link, visit.request.path_params["link"])
    if klass is None:
        raise await _unknown(visit)
    room = await visit.db.read(rooms.open_room_of_class, klass.id, wall_ms() - _STILL_ON_MS)
    return visit.redirect(f"/r/{room.code}") if room else _not_yet(visit)


@routes.get("/p/{personal:key}", who="anyone")
async def personal_card(visit: Visit) -> Response:
    pupil = await visit.db.read(pupil_by_code, visit.request.path_params["personal"])
    if pupil is None:
        raise await _unknown(visit)
    room = await visit.db.read(rooms.open_room_of_class, pupil.class_id, wall_ms() - _STILL_ON_MS)
    if room is None:
        return _not_yet(visit)
    live = visit.site.rooms.get(room.id)
    person = await live.run(lambda transaction: joining.show_card(transaction, visit.device, pupil))
    return visit.redirect(f"/r/{room.code}/play?as={person}")


async def _unknown(visit: Visit) -> PageError:
    await visit.site.wrong_codes.slow_down(visit.address)
    visit.speak()
    return PageError(404, phrase("That link or card does not work here. Ask your teacher."))


def _not_yet(visit: Visit) -> Response:
    visit.speak()
    return visit.page("join/not_yet.html")
