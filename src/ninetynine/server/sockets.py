"""The WebSocket that joins a page to its room. Uvicorn hands it over after reading the request.

Every move comes this way, so messages go straight between the socket and the room. Through ASGI
each would cost a queue and a switch of tasks, and each socket two tasks.
"""

import asyncio
import re
from typing import Any, cast

from starlette.requests import HTTPConnection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ninetynine.live.access import look_up
from ninetynine.live.connection import PageConnection, screen_for
from ninetynine.server.frames import first_text, text_header
from ninetynine.server.request_limits import MOST_HEAD_BYTES
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts.keys import hashed
from ninetynine.web import guards
from ninetynine.web.plain_http import is_private
from ninetynine.web.services import Services

_ADDRESS = re.compile(r"/r/([A-Za-z0-9_-]{6,24})/socket")
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
_FLOOD_PAUSE_SECONDS = 0.2
_CLOSING_SECONDS = 2
_MOST_UNSENT_BYTES = 16 * 1024
_MOST_UNREAD_BYTES = 4 * 1024 * 1024

# The library reads the request again, and by itself would refuse cookies of over 8 KiB.
http11.MAX_LINE_LENGTH = MOST_HEAD_BYTES


class Socket(asyncio.Protocol):
    """One page's WebSocket. The `websockets` library shakes hands, and reads unusual frames."""

    __slots__ = (
        "_admitting",
        "_blocked",
        "_connection",
        "_library_reads",
        "_message",
        "_services",
        "_transport",
        "_wire",
    )

    def __init__(self, services: Services, **_from_uvicorn: Any) -> None:
        self._services = services
        self._wire = ServerProtocol(max_size=guards.MOST_MESSAGE_BYTES)
        self._connection: PageConnection | None = None
        self._admitting: asyncio.Task[None] | None = None
        self._message = b""
        self._library_reads = False
        """True once the library has been given any frame. It may hold part of one from then on."""
        self._blocked = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_MOST_UNSENT_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._connection is not None:
            self._connection.leave()
            self._connection = None

    def data_received(self, data: bytes) -> None:
        while self._connection is not None and not self._library_reads:
            split = first_text(data, guards.MOST_MESSAGE_BYTES)
            if split is None:
                self._library_reads = True
                break
            message, data = split
            if not self._connection.receive(message):
                self._pause_reading()
                # Splitting copies the rest each time, which is quadratic in a flood of tiny texts.
                self._library_reads = True
            if not data:
                return
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if isinstance(event, Request):
                self._admitting = asyncio.create_task(self._admit(event))
            elif (
                isinstance(event, Frame) and event.opcode in _DATA and self._connection is not None
            ):
                self._message += event.data
                if event.fin:
                    message, self._message = self._message, b""
                    if not self._connection.receive(message):
                        self._pause_reading()
        self._write()
        # Views wait for a slow reader, but the answers to its pings would pile up.
        if self._blocked and self._transport.get_write_buffer_size() > _MOST_UNREAD_BYTES:
            self._transport.abort()

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        self._send_frame()

    async def _admit(self, request: Request) -> None:
        """Accept or refuse the handshake.

        An unknown room and a forbidden one get the same refusal, so codes cannot be guessed here.
        """
        connection = await self._open_connection(request)
        response = self._wire.accept(request) if connection else self._wire.reject(403, "")
        if self._wire.state is State.CONNECTING and not self._transport.is_closing():
            self._wire.send_response(response)
            if connection is not None and response.status_code == 101:
                self._connection, connection.screen.on_ready = connection, self._send_frame
                connection.attach()
            self._write()
        self._admitting = None

    async def _open_connection(self, request: Request) -> PageConnection | None:
        services, (path, _, query) = self._services, request.path.partition("?")
        headers = [
            (name.lower().encode(), _raw(value)) for name, value in request.headers.raw_items()
        ]
        scope: Any = {
            "type": "websocket",
            "scheme": "ws",
            "headers": headers,
            "query_string": _raw(query),
            "client": get_remote_addr(self._transport),
            "server": get_local_addr(self._transport),
        }
        if proxies := list(services.config.trusted_proxies):
            await ProxyHeadersMiddleware(_no_app, proxies)(scope, _no_app, _no_app)
        asking = HTTPConnection(scope)
        found = _ADDRESS.fullmatch(services.config.without_prefix(path))
        if found is None or not guards.is_same_origin(asking, services.config):
            return None
        if services.rooms.is_restoring:
            # The page then tries polling, whose answer can say why it must wait.
            return None
        device = hashed(guards.device_key(asking) or "")
        await services.clock_watch.check_for_jump()
        try:
            now = services.clock.wall_ms()
            access = await services.db.read(look_up, device, {"code": found[1]}, now)
        except StoreError:
            return None
        private = is_private(asking, services.config)
        screen = screen_for(
            services.rooms.grants, access, device, asking.query_params, is_private=private
        )
        if access.room is None or screen is None:
            return None
        return PageConnection(services.db, access.room, services.rooms.get(access.room.id), screen)

    def _send_frame(self) -> None:
        if self._connection is None or self._transport.is_closing():
            return
        screen = self._connection.screen
        if screen.closed:
            self._wire.fail(CloseCode.POLICY_VIOLATION if screen.refused else CloseCode.GOING_AWAY)
            self._write()
        elif not self._blocked and (frame := screen.take()) is not None:
            self._transport.write(text_header(len(frame)) + frame)

    def _write(self) -> None:
        for data in self._wire.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                # Closing waits for the reader, who may never read again.
                self._transport.close()
                asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._transport.abort)

    def _pause_reading(self) -> None:
        """Stop reading for a moment from a page that sends too fast."""

        def resume() -> None:
            if not self._transport.is_closing():
                self._transport.resume_reading()

        if self._transport.is_reading():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(_FLOOD_PAUSE_SECONDS, resume)


async def _no_app(*_: Any) -> Any:
    """Stand in for an ASGI app, since the middleware is used only to rewrite the scope."""


def _raw(text: str) -> bytes:
    return text.encode("latin-1", "replace")
