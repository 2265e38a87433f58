"""The live pages, and the plain requests that serve them where sockets are blocked."""

import time
from typing import Any

from starlette.responses import Response

from ninetynine.live.connection import PageConnection, screen_for
from ninetynine.live.polling import next_frame
from ninetynine.printouts.qr import qr_svg
from ninetynine.rooms.people.screens import host_seat
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import Settings
from ninetynine.store.classes import classes_of
from ninetynine.store.rule_choices import rule_choices
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.catalogues import LANGUAGES, catalogue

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


async def _table_page(visit: Visit, screen: str, asked_for: int | None) -> Response:
    def look(transaction: Transaction) -> tuple[Settings, int | None, bool, str]:
        room, seat = (
            transaction.room,
            host_seat(transaction.room, transaction.directory, visit.device),
        )
        return room.settings, seat, room.run_sheet is not None, room.rules.name

    settings, seat, planned, rules = await visit.live.run(look)
    visit.speak(settings.language)
    own_seat = screen == "player" and seat is not None and asked_for in (None, seat)
    hosting = visit.access.allows("co-host") and (own_seat or screen != "player")
    choosing = own_seat and not (settings.teaching or planned) and visit.access.allows("host")
    return visit.page(
        "play.html",
        hosting=hosting,
        may_leave=own_seat and settings.teaching,
        rule_choices=await visit.db.read(rule_choices, visit.room.host) if choosing else {},
        chosen_rules=rules,
        data=_line(visit, screen) | {"for": asked_for},
    )


def _line(visit: Visit, screen: str) -> dict[str, object]:
    return {
        "code": visit.room.code,
        "screen": screen,
        "followsRoom": visit.own_language is None,
        "languages": LANGUAGES,
        "words": catalogue(visit.language),
    }


def _invitation(visit: Visit) -> dict[str, Any]:
    url = visit.public_url(f"/r/{visit.room.code}")
    short = visit.public_url("").removeprefix("http://").removeprefix("https://")
    return {"join_url": url, "join_address": short, "qr": qr_svg(url)}


@routes.get("/r/{code:key}/projector", who="projector")
async def projector(visit: Visit) -> Response:
    visit.own_language = None
    visit.speak(await visit.live.run(lambda transaction: transaction.room.settings.language))
    return visit.page("projector.html", data=_line(visit, "projector"), **_invitation(visit))


@routes.get("/r/{code:key}/console", who="co-host")
async def console(visit: Visit) -> Response:
    seat = await visit.live.run(
        lambda transaction: host_seat(transaction.room, transaction.directory, visit.device)
    )
    is_host = visit.access.allows("host")
    choices = await visit.db.read(rule_choices, visit.room.host)
    classes = await visit.db.read(classes_of, visit.room.host) if is_host else []
    data = _line(visit, "console") | {
        "followsRoom": False,
        "seat": seat,
        "isHost": is_host,
        "classes": [{"id": klass.id, "name": klass.name} for klass in classes],
        "rules": [
            {"name": name, "title": rules.title, "summary": rules.summary}
            for name, rules in choices.items()
        ],
    }
    return visit.page("host/console.html", data=data, **_invitation(visit))


@routes.post("/r/{code:key}/poll", who="anyone")
async def poll(visit: Visit) -> Response:
    """Carries at most one message, and returns the next frame or, after a while, an empty one."""
    screen = screen_for(visit.access, visit.device, visit.query)
    if screen is None:
        raise PageError(403, "This device has no such place in the room.")
    live, name = visit.live, visit.query.get("line", "")[:40]
    if (known := live.audience.polling.get((visit.device, name))) is None:
        screen.poll_id = name
        live.attach(screen)
    elif known.kind == screen.kind:
        screen = known
    else:
        raise PageError(400, "That line belongs to another screen.")
    screen.heard = time.monotonic()
    if visit.body:
        PageConnection(visit.db, visit.room, live, screen).hear(visit.body)
    return Response(await next_frame(screen), media_type="application/json")
