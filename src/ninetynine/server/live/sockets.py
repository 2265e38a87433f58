"""A line over a WebSocket. It speaks ASGI directly, because every move comes this way."""

import asyncio
import contextlib

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from ninetynine.server import guards
from ninetynine.server.access import look_up
from ninetynine.server.live.line import Line, screen_for
from ninetynine.server.live.screen import Screen
from ninetynine.server.site import Site
from ninetynine.store.errors import StoreError
from ninetynine.store.keys import hashed
from ninetynine.store.rooms import RoomRecord

_FLOOD_PAUSE_SECONDS = 0.1


async def serve_socket(site: Site, code: str, scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    admitted = await _admit(site, code, HTTPConnection(scope))
    if admitted is None:
        await send({"type": "websocket.close"})
        return
    record, screen = admitted
    try:
        await send({"type": "websocket.accept"})
    except OSError:
        return
    live = site.rooms.get(record.id)
    line = Line(site.db, record, live, screen)
    live.attach(screen)
    sending = asyncio.create_task(_send_frames(screen, send))
    try:
        while (message := await receive())["type"] == "websocket.receive" and not screen.closed:
            if not await line.hear(message.get("text") or message.get("bytes") or ""):
                await asyncio.sleep(_FLOOD_PAUSE_SECONDS)
    finally:
        sending.cancel()
        live.audience.remove(screen)


async def _admit(site: Site, code: str, asking: HTTPConnection) -> tuple[RoomRecord, Screen] | None:
    if not guards.is_same_origin(asking, site.config):
        return None
    device = hashed(guards.device_key(asking) or "")
    try:
        access = await site.db.read(look_up, device, {"code": code})
    except StoreError:
        return None
    if access.room is None:
        await site.wrong_codes.slow_down(asking.client.host if asking.client else "")
        return None
    screen = screen_for(access, device, asking.query_params)
    return None if screen is None else (access.room, screen)


async def _send_frames(screen: Screen, send: Send) -> None:
    with contextlib.suppress(OSError, RuntimeError):
        while (frame := await screen.next_frame()) is not None:
            await send({"type": "websocket.send", "text": frame.decode()})
        await send({"type": "websocket.close"})
