"""Runs the real command with stand-ins for what Linux, or a test's patience, does not have.

Each function here changes the server's process before it starts. A test names those that it wants:
`Server(folder, command=command_with(few_files))`.
"""

import asyncio
import ctypes
import os
import platform
import select
import signal
import socket
import sys
import threading
import time
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest import mock


def command_with(*stand_ins):
    return (sys.executable, "-P", __file__, ",".join(it.__name__ for it in stand_ins))


def fast_ticks():
    """A client's 20 seconds to send pass in 2, and its 300 to read in 3."""
    from ninetynine.server import request_limits

    request_limits._TICK_SECONDS = 0.1
    request_limits._READING_SECONDS = 30
    request_limits._LINGER_SECONDS = 0.5


def small_send_buffers():
    """Loopback's would swallow a whole download at once."""

    def listen(self, backlog, listen=socket.socket.listen):
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8_192)
        listen(self, backlog)

    socket.socket.listen = listen


def short_use():
    """A room's hour without an event passes in 2 seconds."""
    from ninetynine.live import room

    room._IN_USE_MS = 2_000


def slow_close():
    """Closing the database takes until the test makes the file `go-on`."""
    from ninetynine.store.database.database import Database

    close = Database.close

    def close_when_told(database):
        Path("closing").touch()
        while not Path("go-on").exists():
            time.sleep(0.02)
        close(database)

    Database.close = close_when_told


def failing_task():
    """On SIGUSR1, a task that nobody waits for fails with a name in its message."""

    async def fail():
        raise ValueError("Ada Lovelace")

    def start(*_):
        loop = asyncio.get_running_loop()
        loop.call_soon_threadsafe(loop.create_task, fail())

    signal.signal(signal.SIGUSR1, start)


def few_files():
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))


def no_uvloop():
    """On SIGUSR1, the file `nodelay` gets TCP_NODELAY of each connection."""
    sys.modules["uvloop"] = None

    def report(*_):
        found = []
        for number in range(3, 100):
            with suppress(OSError), socket.fromfd(number, socket.AF_INET, socket.SOCK_STREAM) as it:
                it.getpeername()
                found.append(it.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
        Path("nodelay.new").write_text(repr(found))
        Path("nodelay.new").rename("nodelay")

    signal.signal(signal.SIGUSR1, report)


def loopback_for_everywhere():
    """A wildcard address means the loopback address of its family, on a laptop with a hotspot."""
    import ifaddr

    def bind(self, address, bind=socket.socket.bind):
        host, port = address
        bind(self, ({"0.0.0.0": "127.0.0.1", "::": "::1"}[host], port))

    def adapter(name, ip):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])

    socket.socket.bind = bind
    ifaddr.get_adapters = lambda: [
        adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "10.20.4.17"),
    ]


def macos_power():
    """wakepy takes this for a Mac, and so runs whatever `caffeinate` is on the PATH."""
    with mock.patch.object(platform, "system", return_value="Darwin"):
        import wakepy  # noqa: F401


class _Proactor:
    """Windows' completion port, as far as CPython's own proactor loop uses it."""

    def __init__(self):
        self._pending = []

    def set_loop(self, loop):
        self._loop = loop

    def _when_ready(self, it, finish, writing=False):
        future = self._loop.create_future()
        self._pending.append((it, writing, finish, future))
        return future

    def recv(self, it, size):
        return self._when_ready(it, lambda: it.recv(size))

    def recv_into(self, it, buffer):
        return self._when_ready(it, lambda: it.recv_into(buffer))

    def send(self, it, data):
        return self._when_ready(it, lambda: it.sendall(data), writing=True)

    def accept(self, listener):
        def finish():
            connection = socket.socket(listener.family, proto=0, fileno=listener._accept()[0])
            try:
                return connection, connection.getpeername()
            except OSError:
                Path("reset-during-accept").touch()
                error = OSError(22, "The specified network name is no longer available")
                error.winerror = 64
                raise error from None

        async def watch():
            await future

        future = self._when_ready(listener, finish)
        self._loop.create_task(watch())  # As in CPython, nobody collects this task's error.
        return future

    def select(self, timeout):
        pending = [it for it in self._pending if not it[3].done() and it[0].fileno() >= 0]
        readers = [it for it, writing, *_ in pending if not writing]
        writers = [it for it, writing, *_ in pending if writing]
        ready = select.select(readers, writers, [], timeout)
        self._pending = pending
        for it, writing, finish, future in pending:
            if it in ready[writing]:
                try:
                    future.set_result(finish())
                except OSError as error:
                    future.set_exception(error)
        return []

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


def windows_loop():
    class Loop(BaseProactorEventLoop):
        def __init__(self):
            super().__init__(_Proactor())
            self.call_soon(self._loop_self_reading)

    no_uvloop()
    asyncio.SelectorEventLoop = Loop


def windows_endings():
    """On SIGUSR1 comes all that ENDING names. As on Windows, a return ends the process."""
    from ninetynine.server import stopping

    handlers, message_comes = [], threading.Event()
    kind, *numbers = os.environ["ENDING"].split()
    procedures = {}

    def deliver(number):
        if kind == "console":
            any(handler(int(number)) for handler in handlers)
            os._exit(99)
        message_comes.set()

    def register_class(pointer):
        procedures[pointer._obj.name] = pointer._obj.procedure

    def create_window(_, name, *__):
        procedures["window"] = procedures[name]

    def get_message(*_):
        message_comes.wait()
        procedures["window"](1, int(numbers[0]), 1, 0)
        os._exit(99)

    libraries = {
        "kernel32": SimpleNamespace(SetConsoleCtrlHandler=lambda it, _: handlers.append(it)),
        "user32": SimpleNamespace(
            DefWindowProcW=lambda *_: 0,
            RegisterClassW=register_class,
            CreateWindowExW=create_window,
            GetMessageW=get_message,
        ),
    }
    ctypes.WinDLL, ctypes.WINFUNCTYPE = libraries.get, ctypes.CFUNCTYPE
    signal.SIGBREAK = signal.SIGUSR2
    stopping.sys = SimpleNamespace(platform="win32")
    with mock.patch.object(sys, "platform", "win32"):
        import ninetynine.server.windows  # noqa: F401

    def end(*_):
        for number in numbers:
            threading.Thread(target=deliver, args=(number,), daemon=True).start()

    signal.signal(signal.SIGUSR1, end)


if __name__ == "__main__":
    for name in sys.argv.pop(1).split(","):
        globals()[name]()
    from ninetynine.cli.app import main

    main()
