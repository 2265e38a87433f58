"""A WebSocket to an app in this process: the server's own `Socket`, with no network between."""

import asyncio
import queue
from contextlib import AbstractContextManager, suppress

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.uri import parse_uri


class MemorySocket(AbstractContextManager):
    """The client's end. It has what the kit uses of `websockets.sync.client.ClientConnection`."""

    def __init__(self, loop, protocol, address, *, client_ip, additional_headers, origin):
        """`protocol` is the server's end. Raises InvalidStatus if that refuses the connection."""
        self._loop, self._messages = loop, queue.SimpleQueue()
        self._deliver = self._messages.put
        self._wire = ClientProtocol(parse_uri(address), origin=origin, max_size=None)
        addresses = {"peername": (client_ip, 50_000), "sockname": (self._wire.uri.host, 0)}
        self._transport = _Transport(loop, protocol, self._receive, addresses)
        request = self._wire.connect()
        request.headers.update(additional_headers)
        self._do(self._wire.send_request, request)
        self.response = self._messages.get(timeout=30)
        if self.response is None:
            raise ConnectionResetError
        if self._wire.handshake_exc:
            raise self._wire.handshake_exc

    @property
    def state(self):
        return self._wire.state

    def send(self, message):
        self._do(self._wire.send_text, message.encode() if isinstance(message, str) else message)

    def send_bytes(self, data):
        """Have these very bytes arrive as one piece."""
        self._loop.call_soon_threadsafe(self._transport.arrive, data)

    def recv(self, timeout=None):
        """Return the next message. Raises ConnectionClosed."""
        if (message := self._messages.get(timeout=timeout)) is None:
            self._messages.put(None)
            raise self._wire.close_exc
        return message

    def relay(self, receive):
        """Call `receive` with each message, and return when the socket has closed.

        It is called on the app's own thread, so that no time is skipped before a page has heard.
        """

        def begin():
            self._deliver = receive
            while not waiting.empty():
                message = waiting.get()
                ended.put(None) if message is None else receive(message)
            self._messages = ended

        waiting, ended = self._messages, queue.SimpleQueue()
        self._loop.call_soon_threadsafe(begin)
        ended.get()

    def close(self):
        with suppress(RuntimeError):  # The app's loop has ended, and closed every socket.
            self._loop.call_soon_threadsafe(self._transport.close)

    def __exit__(self, *_):
        self.close()

    def _do(self, action, *arguments):
        def do():
            if not self._transport.is_closing():
                action(*arguments)
                self._transport.arrive(b"".join(self._wire.data_to_send()))

        if self._wire.state is not State.CLOSED:
            self._loop.call_soon_threadsafe(do)

    def _receive(self, data):
        """`data` is None when the connection has closed."""
        self._wire.receive_eof() if data is None else self._wire.receive_data(data)
        for event in self._wire.events_received():
            if isinstance(event, Response):
                self._deliver(event)
            elif event.opcode is Opcode.TEXT:
                self._deliver(bytes(event.data).decode())
        if data is None:
            self._messages.put(None)


class _Transport(asyncio.Transport):
    """The server's side of the connection. It is used only on the app's thread."""

    def __init__(self, loop, protocol, to_client, addresses):
        super().__init__(addresses)
        self._loop, self._protocol, self._to_client = loop, protocol, to_client
        self._unread, self._is_reading, self._is_closing = b"", True, False
        loop.call_soon_threadsafe(protocol.connection_made, self)

    def arrive(self, data):
        self._unread += data
        if self._is_reading and self._unread:
            data, self._unread = self._unread, b""
            self._protocol.data_received(data)

    def write(self, data):
        self._to_client(data)

    def is_reading(self):
        return self._is_reading

    def pause_reading(self):
        self._is_reading = False

    def resume_reading(self):
        self._is_reading = True
        self.arrive(b"")

    def is_closing(self):
        return self._is_closing

    def close(self):
        if not self._is_closing:
            self._is_closing = True
            self._to_client(None)
            self._loop.call_soon(self._protocol.connection_lost, None)

    abort = close

    def set_write_buffer_limits(self, high=None, low=None):
        """Nothing is buffered, since this client always reads."""
