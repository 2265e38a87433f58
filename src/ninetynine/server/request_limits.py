"""Limits the size of an HTTP request and the time that it takes, which uvicorn does not.

Time is counted in ticks of a second, and only while the server is waiting for the client. So a long
poll, a slow report or a laptop that has slept costs no client its connection.
"""

import asyncio
import contextlib
from collections.abc import Collection
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_HEAD_BYTES = 64 * 1024
"""The limit on a request's line and headers. A school's other sites can set large cookies."""
SENDING_SECONDS = 20
"""The time allowed for a request's line and headers, and the longest pause within its body."""

_MOST_HEADERS = 128
_MOST_QUEUED_REQUESTS = 16
_MOST_BODY_BYTES = 16 * 1024 * 1024
"""The limit on any body. Routes have lower ones, but a browser reads their refusal only once it has
sent the rest."""
_LEAST_BYTES_A_SECOND = 500
_READING_SECONDS = 300
"""The time allowed for a client that reads nothing. Buffers hide a slow reader's progress."""
_LINGER_SECONDS = 2
_TICK_SECONDS = 1.0

_TOO_LARGE = "This request's address or headers are too large. Try clearing this site's cookies."
_TOO_SLOW = "This request stopped arriving. Check the connection, and try again."


class LimitedHttp(HttpToolsProtocol):
    """Uvicorn's HTTP protocol, changed to hang up on a client that exceeds a limit."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._head_bytes = 0
        """The bytes received since the headers or a piece of the body ended. Trailers count too."""
        self._body_bytes: int | None = None
        """The bytes of the body so far, or None unless a body is on its way."""
        self._seconds_to_send: float = SENDING_SECONDS
        self._seconds_to_read = _READING_SECONDS
        self._unsent = 0
        self._finished = False
        """True once nothing more is parsed: we have hung up, or a WebSocket has the connection."""

    def data_received(self, data: bytes) -> None:
        if self._finished:
            self.flow.pause_reading()
        # The parser gathers a header without telling us, so it is fed no more than may come.
        while data and not self._finished and not self.transport.is_closing():
            room = MOST_HEAD_BYTES - self._head_bytes
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self._head_bytes >= MOST_HEAD_BYTES:
                self._hang_up(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _TOO_LARGE)

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) < _MOST_HEADERS:
            super().on_header(name, value)
        else:
            self._hang_up(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _TOO_LARGE)

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _MOST_QUEUED_REQUESTS:
            self._hang_up()
        if not self._finished:
            super().on_headers_complete()
            self._head_bytes = self._body_bytes = 0
            self._seconds_to_send = SENDING_SECONDS

    def on_body(self, body: bytes) -> None:
        if self._finished or self._body_bytes is None:
            return
        self._head_bytes = 0
        self._body_bytes += len(body)
        earned = len(body) / _LEAST_BYTES_A_SECOND
        self._seconds_to_send = min(self._seconds_to_send + earned, SENDING_SECONDS)
        super().on_body(body)
        if self._body_bytes > _MOST_BODY_BYTES:
            self._hang_up()

    def on_message_complete(self) -> None:
        if not self._finished:
            self._head_bytes, self._body_bytes = 0, None
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._seconds_to_send = SENDING_SECONDS
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        if not self._finished:
            self._finished = True
            super().handle_websocket_upgrade()

    def send_400_response(self, msg: str) -> None:
        self._hang_up(HTTPStatus.BAD_REQUEST, msg)

    def resume_writing(self) -> None:
        self._seconds_to_read = _READING_SECONDS
        super().resume_writing()

    def tick(self) -> None:
        """Count one second against the client, if it has stopped reading or has yet to send."""
        unsent = self.transport.get_write_buffer_size()
        is_stuck = unsent > 0 and unsent == self._unsent
        self._unsent = unsent
        self._seconds_to_read = self._seconds_to_read - 1 if is_stuck else _READING_SECONDS
        if self._seconds_to_read < 0:
            self.transport.abort()
        elif not unsent and self._waits_for_the_client():
            self._seconds_to_send -= 1
            if self._seconds_to_send < 0:
                has_begun = self._head_bytes or self._body_bytes is not None
                self._hang_up(HTTPStatus.REQUEST_TIMEOUT if has_begun else None, _TOO_SLOW)

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _waits_for_the_client(self) -> bool:
        if not self._is_answering():
            return True
        held_back = self.flow.read_paused or self.cycle.waiting_for_100_continue
        return self._body_bytes is not None and not held_back

    def _hang_up(self, status: HTTPStatus | None = None, reason: str = "") -> None:
        """Stop reading and close the connection, with this error if one can still be sent."""
        if self._finished or self.transport.is_closing():
            return
        self._finished = True
        if self._body_bytes is None and self._is_answering():
            # The requests that came whole still get their answers.
            self.cycle.keep_alive = False
            return
        may_answer = self._body_bytes is None or not (self.cycle.response_started or self.pipeline)
        if status is not None and may_answer:
            self.transport.write(_refusal(status, reason))
        if self._is_answering():
            self.cycle.disconnected = True
            self.transport.close()
        else:
            # Closing with bytes unread resets the connection, and the answer can be lost with it.
            self.loop.call_later(_LINGER_SECONDS, self.transport.close)
            with contextlib.suppress(OSError):
                self.transport.write_eof()


def _refusal(status: HTTPStatus, reason: str) -> bytes:
    return (
        f"HTTP/1.1 {status.value} {status.phrase}\r\n"
        "content-type: text/plain; charset=utf-8\r\n"
        f"content-length: {len(reason.encode())}\r\n"
        f"connection: close\r\n\r\n{reason}"
    ).encode()


async def tick_for_ever(connections: Collection[object]) -> None:
    """Call `tick` on every HTTP connection once a second."""
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        for connection in list(connections):
            if isinstance(connection, LimitedHttp):
                connection.tick()
