"""The live pages, and the plain requests that serve them where sockets are blocked."""

import time
from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.live.connection import PageConnection, screen_for
from ninetynine.live.polling import next_frame
from ninetynine.printouts.qr import qr_svg
from ninetynine.rooms.people.screens import ScreenKind, host_seat
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import Settings
from ninetynine.store.classes import classes_of
from ninetynine.store.rule_choices import rule_choices
from ninetynine.web.page_data import ClassChoice, ConsolePage, RoomPage, ThemeChoice
from ninetynine.web.routes.room_rules import rules_on_offer
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.catalogues import for_scripts

routes = Routes()


@routes.get("/r/{code:key}/play", who="anyone")
async def play(visit: Visit) -> Response:
    if not visit.access.is_player:
        return visit.redirect(f"/r/{visit.room.code}")
    return await _table_page(visit, "player", number_in(visit.query, "as"))


@routes.get("/r/{code:key}/watch/{table:id}", who="co-host")
async def watch(visit: Visit) -> Response:
    return await _table_page(visit, "watch", visit.request.path_params["table"])


@routes.get("/r/{code:key}/assist/{person:id}", who="co-host")
async def assist(visit: Visit) -> Response:
    return await _table_page(visit, "assist", visit.request.path_params["person"])


class _Glance(NamedTuple):
    """What a page needs of its room before it connects."""

    settings: Settings
    host_seat: int | None
    has_run_sheet: bool
    rules: str


async def _glance(visit: Visit) -> _Glance:
    def look(transaction: Transaction) -> _Glance:
        room = transaction.room
        return _Glance(
            settings=room.settings,
            host_seat=host_seat(room, transaction.directory, visit.device),
            has_run_sheet=room.run_sheet is not None,
            rules=room.chosen_rules.name,
        )

    return await visit.live.run(look)


async def _table_page(visit: Visit, screen: ScreenKind, asked_for: int | None) -> Response:
    room = await _glance(visit)
    visit.speak(room.settings.language)
    seat, teaching = room.host_seat, room.settings.teaching
    own_seat = screen == "player" and seat is not None and asked_for in (None, seat)
    choosing = own_seat and not (teaching or room.has_run_sheet) and visit.access.allows("host")
    return visit.page(
        "play.html",
        data=_room_page(visit, screen, asked_for),
        hosting=visit.access.allows("co-host") and (own_seat or screen != "player"),
        may_leave=own_seat and teaching,
        rule_choices=await visit.db.read(rule_choices, visit.room.host) if choosing else {},
        chosen_rules=room.rules,
        has_slides=room.has_run_sheet,
    )


def _room_page(visit: Visit, screen: ScreenKind, asked_for: int | None = None) -> RoomPage:
    return RoomPage(
        prefix=visit.prefix,
        words=for_scripts(visit.language),
        code=visit.room.code,
        screen=screen,
        asked_for=asked_for,
        follows_room=visit.own_language is None,
    )


class _Invitation(NamedTuple):
    url: str
    address: str
    """As short as it can be typed."""
    qr: Markup


def _invitation(visit: Visit) -> _Invitation:
    url = visit.public_url(f"/r/{visit.room.code}")
    address = visit.public_url("").removeprefix("http://").removeprefix("https://")
    return _Invitation(url=url, address=address, qr=qr_svg(url))


@routes.get("/r/{code:key}/projector", who="projector")
async def projector(visit: Visit) -> Response:
    visit.own_language = None
    visit.speak((await _glance(visit)).settings.language)
    data = _room_page(visit, "projector")
    return visit.page("projector.html", data=data, invitation=_invitation(visit))


@routes.get("/r/{code:key}/console", who="co-host")
async def console(visit: Visit) -> Response:
    is_host = visit.access.allows("host")
    classes = await visit.db.read(classes_of, visit.room.host) if is_host else []
    data = ConsolePage(
        prefix=visit.prefix,
        code=visit.room.code,
        screen="console",
        seat=(await _glance(visit)).host_seat,
        is_host=is_host,
        classes=[ClassChoice(id=klass.id, name=klass.name) for klass in classes],
        rules=await rules_on_offer(visit),
        themes=[
            ThemeChoice(theme, *about, sum(step.minutes for step in ready_run_sheet(theme).steps))
            for theme, about in THEMES.items()
        ],
    )
    return visit.page("host/console.html", data=data, invitation=_invitation(visit))


@routes.post("/r/{code:key}/poll", who="anyone")
async def poll(visit: Visit) -> Response:
    """Carries at most one message, and returns the next frame or, after a while, an empty one."""
    screen = screen_for(visit.access, visit.device, visit.query)
    if screen is None:
        raise PageError(403, "This device has no such place in the room.")
    live, poll_id = visit.live, visit.query.get("line", "")[:40]
    if (known := live.audience.polling.get((visit.device, poll_id))) is None:
        screen.poll_id = poll_id
        live.attach(screen)
    elif known.kind == screen.kind:
        screen = known
    else:
        raise PageError(400, "That connection belongs to another screen.")
    screen.heard = time.monotonic()
    if visit.body:
        PageConnection(visit.db, visit.room, live, screen).hear(visit.body)
    return Response(await next_frame(screen), media_type="application/json")
