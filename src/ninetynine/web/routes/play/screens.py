"""The pages that follow a room live: a player's, the projector and the host's console.

It also has the long polling that serves them where WebSockets are blocked.

A host may also `watch` a table, or `assist` a player by moving for her. `asked_for` is the person
or table that the address names, since one device may play for several people. A run sheet is a
workshop's plan, and practice is one pupil's game with bots.
"""

from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace
from starlette.responses import Response

from ninetynine.insight.workshop.run_sheets import THEMES
from ninetynine.learning.levels import LEVEL_TITLES
from ninetynine.live.access import look_up
from ninetynine.live.connection import PageConnection, screen_for
from ninetynine.live.polling import next_frame
from ninetynine.rooms.people import class_sync
from ninetynine.rooms.people.joining import drop_hosts_places
from ninetynine.rooms.people.screens import Screen, ScreenKind, has_own_screen, host_seat, person_of
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.settings import LESSON_PRESETS, Settings
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.ways import WayName, way_named
from ninetynine.store.classes.classes import classes_of
from ninetynine.store.hosts.keys import Permission
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.web.page_data import ClassChoice, ConsolePage, RoomPage, ThemeChoice
from ninetynine.web.routes.play.room_rules import rules_on_offer
from ninetynine.web.routes.shared.invitation import invitation_to
from ninetynine.web.routing import Routes, why_not_a_host
from ninetynine.web.visit import PageError, Visit, number_in

routes = Routes()


@routes.get("/r/{code:key}/play", who="anyone")
async def play(visit: Visit) -> Response:
    # The device had its seat only because it ran the room, and has since lost that right.
    if visit.access.has_a_place and not visit.access.is_player:
        await visit.live.run(lambda transaction: drop_hosts_places(transaction, visit.device))
        visit.access = await visit.db.read(
            look_up, visit.device, visit.request.path_params, visit.now()
        )
    if not visit.access.is_player:
        # A page that has lost a host's right names it in `was`.
        if "was" in visit.query:
            raise PageError(403, why_not_a_host(visit))
        return visit.redirect(f"/r/{visit.room.code}")
    asked_for = number_in(visit.query, "as")
    if "lang" in visit.query and await visit.live.run(partial(_keep_language, visit, asked_for)):
        # It is hers now, and not the device's, which another child may have tomorrow.
        visit.own_language = None
        return visit.redirect(f"/r/{visit.room.code}/play?as={asked_for or ''}")
    return await _table_page(visit, "player", asked_for)


def _child_at(visit: Visit, asked_for: int | None, transaction: Transaction) -> Person | None:
    """The player who has this device to herself, if there is one."""
    screen = Screen.of_player(visit.device, asked_for, transaction.directory)
    room = transaction.room
    return person_of(room, screen) if has_own_screen(room, screen) else None


def _keep_language(visit: Visit, asked_for: int | None, transaction: Transaction) -> bool:
    """Store the language that a child picked as her own. False if it is the device's instead."""
    child = _child_at(visit, asked_for, transaction)
    if child is None or transaction.room.play.stage == "ended" or visit.own_language is None:
        return False
    if transaction.directory.pupil_of(child.id) is None and child.lesson.supports.language is None:
        return False
    class_sync.pick_language(transaction, child.id, visit.own_language)
    return True


@routes.get("/r/{code:key}/watch/{table:id}", who="co-host")
async def watch(visit: Visit) -> Response:
    return await _table_page(visit, "watch", visit.request.path_params["table"])


@routes.get("/r/{code:key}/assist/{person:id}", who="co-host")
async def assist(visit: Visit) -> Response:
    return await _table_page(visit, "assist", visit.request.path_params["person"])


class _RoomFacts(NamedTuple):
    """What a page needs to know about its room before it connects."""

    settings: Settings
    host_seat: int | None
    has_run_sheet: bool
    has_bots: bool
    rules: str
    childs_language: str | None


async def _room_facts(visit: Visit, asked_for: int | None = None) -> _RoomFacts:
    def look(transaction: Transaction) -> _RoomFacts:
        room, child = transaction.room, _child_at(visit, asked_for, transaction)
        return _RoomFacts(
            settings=room.settings,
            host_seat=host_seat(room, transaction.directory, visit.device),
            has_run_sheet=room.workshop.run_sheet is not None,
            has_bots=any(it.role == "bot" and it.status == "here" for it in room.people.values()),
            rules=room.play.chosen_rules.name,
            childs_language=child.lesson.supports.language if child else None,
        )

    return await visit.live.run(look)


async def _table_page(visit: Visit, screen: ScreenKind, asked_for: int | None) -> Response:
    """The page that shows one table, to a player or to a host who is watching or assisting."""
    room = await _room_facts(visit, asked_for)
    follows_child = screen == "player" and "lang" not in visit.query
    hers = room.childs_language if follows_child else None
    if hers is not None:
        visit.own_language = None
    visit.choose_language(hers or room.settings.chosen_language)
    seat, teaching = room.host_seat, room.settings.teaching
    own_seat = screen == "player" and seat is not None and asked_for in (None, seat)
    choosing = own_seat and not (teaching or room.has_run_sheet) and visit.access.allows("host")
    way = way_named(room.settings.devices)
    is_shared = way.shared_device if room.settings.is_lesson else way.table_device
    one_device = visit.services.config.one_device
    on_a_ticket = visit.services.config.runs_a_ticket
    is_for_the_host = own_seat or screen != "player" or (one_device and not visit.room.is_practice)
    return visit.page(
        "play/play.html",
        data=replace(
            _room_page(visit, screen, asked_for),
            follows_child=follows_child,
            is_practice=visit.room.is_practice,
            plays_alone=room.settings.alone and (own_seat or visit.room.is_practice),
            is_workshop=room.has_run_sheet,
            shares_devices=is_shared,
            on_a_ticket=on_a_ticket,
            shows_code=own_seat and not (visit.room.is_practice or one_device),
        ),
        hosting=visit.access.allows("co-host") and is_for_the_host,
        may_leave=own_seat and teaching,
        rule_choices=await visit.db.read(rule_choices, visit.room.host) if choosing else {},
        chosen_rules=room.rules,
        bot_strength=room.settings.bot_strength if choosing and room.has_bots else None,
        has_slides=room.has_run_sheet,
        is_shared=is_shared,
        on_a_ticket=on_a_ticket,
    )


def _permission(visit: Visit) -> Permission | None:
    """The right by which this device helps to run the room. The projector's is the least."""
    grant = visit.access.grant_for("projector")
    return grant.permission if grant else None


def _room_page(visit: Visit, screen: ScreenKind, asked_for: int | None = None) -> RoomPage:
    return RoomPage(
        prefix=visit.prefix,
        static=visit.static,
        code=visit.room.code,
        screen=screen,
        asked_for=asked_for,
        permission=_permission(visit) if screen != "player" or visit.access.plays_as_host else None,
        follows_room=visit.own_language is None,
        devices_language=visit.devices_language,
    )


@routes.get("/r/{code:key}/projector", who="projector")
async def projector(visit: Visit) -> Response:
    if visit.access.allows("co-host"):
        await visit.live.wake()
    room = await _room_facts(visit)
    visit.use_rooms_language(room.settings.chosen_language)
    data = replace(_room_page(visit, "projector"), is_workshop=room.has_run_sheet)
    return visit.page(
        "shared/projector.html",
        data=data,
        invitation=await invitation_to(visit),
        has_picture=room.settings.teaching,
    )


@routes.get("/r/{code:key}/console", who="co-host")
async def console(visit: Visit) -> Response:
    await visit.live.wake()
    is_host = visit.access.allows("host")
    classes = await visit.db.read(classes_of, visit.host) if is_host else []
    room = await _room_facts(visit)
    data = ConsolePage(
        prefix=visit.prefix,
        code=visit.room.code,
        screen="console",
        permission=_permission(visit),
        is_workshop=room.has_run_sheet,
        seat=room.host_seat,
        is_host=is_host,
        may_choose_class=visit.access.allows("own-host"),
        is_private=visit.is_private,
        has_reports=visit.is_private and not visit.access.is_a_phone,
        ways={name: way_named(name) for name in get_args(WayName)},
        presets=LESSON_PRESETS,
        levels={str(level): title for level, title in LEVEL_TITLES.items()},
        classes=[ClassChoice(id=klass.id, name=klass.name) for klass in classes],
        rules=await rules_on_offer(visit),
        themes=[ThemeChoice(theme, *about) for theme, about in THEMES.items()],
    )
    return visit.page("shared/console.html", data=data, invitation=await invitation_to(visit))


@routes.post("/r/{code:key}/poll", who="anyone")
async def poll(visit: Visit) -> Response:
    """Take at most one message, and return the next frame, or an empty one after a while."""
    screen = screen_for(
        visit.services.rooms.grants,
        visit.access,
        visit.device,
        visit.query,
        is_private=visit.is_private,
    )
    if screen is None:
        raise PageError(403, "This device has no such place in the room.")
    # `line` is the page's id for its series of polls, which stands in for one connection.
    live, poll_id = visit.live, visit.query.get("line", "")[:40]
    if (known := live.audience.polling.get((visit.device, poll_id))) is None:
        screen.poll_id = poll_id
        live.attach(screen)
    elif (known.kind, known.is_private) == (screen.kind, screen.is_private):
        screen = known
    else:
        raise PageError(400, "That connection belongs to another screen.")
    screen.received_at = live.clock.monotonic()
    if visit.body:
        PageConnection(visit.db, visit.room, live, screen).receive(visit.body)
    return Response(await next_frame(screen), media_type="application/json")
