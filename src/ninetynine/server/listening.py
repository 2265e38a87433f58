"""Opens the server's listening sockets, and accepts connections from them."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Callable, Iterator

from ninetynine.live.logs import log
from ninetynine.words.messages import Message, MessageError

_BACKLOG = 2048
_RETRY_SECONDS = 0.1
_WINDOWS_RESETS = (59, 64)
"""Windows' ERROR_UNEXP_NET_ERR and ERROR_NETNAME_DELETED, which Python raises as plain OSError."""


class StartError(MessageError):
    """The server cannot start. The message is one clear sentence."""


class PortError(StartError):
    """The port is taken or forbidden, so another port may work."""


def allow_many_sockets() -> None:
    """Raise the limit on open files, which starts at 256 on macOS and at 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, hard):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


@contextlib.contextmanager
def listen(host: str, port: int) -> Iterator[list[socket.socket]]:
    """Open the listening sockets for an address, all on one port. Raises StartError."""
    # One socket for both families would give IPv4 clients as ::ffff:a.b.c.d, and neither a
    # trusted proxy nor someone guessing codes would be known by its address.
    addresses = ["0.0.0.0", "::"] if host == "::" else [host]
    with contextlib.ExitStack() as stack:
        listeners = []
        for address in addresses:
            listeners.append(stack.enter_context(_listen_on(address, port)))
            port = listeners[0].getsockname()[1]
        yield listeners


def _listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
    if number in (errno.EADDRINUSE, 10048):
        raise PortError(
            Message("Port {port} is already in use: choose another with --port.", port=port)
        )
    if number in (errno.EACCES, 10013):
        raise PortError(
            Message(
                "You are not allowed to use port {port}: choose another with --port.", port=port
            )
        )
    raise StartError(Message("{host} is not an address of this machine: check --host.", host=host))


def is_a_lost_connection(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and (
        isinstance(error, ConnectionError)
        or error.errno == errno.ENOTCONN
        or getattr(error, "winerror", None) in _WINDOWS_RESETS
    )


async def accept_for_ever(
    listener: socket.socket, new_protocol: Callable[[], asyncio.Protocol]
) -> None:
    """Accept connections, and give each a new protocol.

    This replaces asyncio's own server, which on Windows closes the listener when one accept fails.
    """
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    starting: set[asyncio.Task[None]] = set()
    failing = False
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError as error:
            if not is_a_lost_connection(error):
                if not failing:
                    log.warning("cannot take new connections just now: %s", error.strerror)
                failing = True
                await asyncio.sleep(_RETRY_SECONDS)
        else:
            failing = False
            task = asyncio.create_task(_start(connection, new_protocol))
            starting.add(task)
            task.add_done_callback(starting.discard)


async def _start(connection: socket.socket, new_protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        # asyncio sets this only where `proto` is TCP, and the sockets that Windows accepts have 0.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        await asyncio.get_running_loop().connect_accepted_socket(new_protocol, connection)
    except OSError:
        connection.close()
