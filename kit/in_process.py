"""The whole app in the tests' own process, on a clock that skips ahead whenever a test waits.

Requests go straight to the ASGI app, and sockets to the server's `Socket`. So a device can have
any address, and no test waits for a bot, a deadline or a lease.
"""

import asyncio
import logging
import re
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress

import httpx
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from kit.clients import IN_PROCESS_PORT, Connection, Device
from kit.clock import SettableClock, SkippingLoop
from kit.memory_socket import MemorySocket
from kit.server import SEED
from kit.waiting import running_apps
from ninetynine.live import logs
from ninetynine.rosters.workbook_cells import parse_workbook
from ninetynine.server.running import new_host_link
from ninetynine.server.sockets import Socket
from ninetynine.store.database.database import open_database
from ninetynine.web.app import make_app
from ninetynine.web.config import Config
from ninetynine.web.services import Machine, Services

LAPTOP = f"http://127.0.0.1:{IN_PROCESS_PORT}"
ON_THE_WIFI = f"http://192.0.2.1:{IN_PROCESS_PORT}"
"""This and the other addresses are only written into requests. Nothing is sent to them."""


class App(AbstractContextManager):
    """Used as `kit.server.Server` is. `data` is its data folder, and `options` go to `Config`."""

    url = LAPTOP

    def __init__(self, data, **options):
        usual = {"host": "127.0.0.1", "port": IN_PROCESS_PORT, "seed": SEED}
        self.data, self._config = data, Config(data, **usual | options)
        self.clock = SettableClock()
        self.services = self.host_link = None
        self._log, self._devices, self._sockets = _Log(), [], []

    def __enter__(self):
        self._loop = SkippingLoop(self.clock)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        logs.log.setLevel(logging.INFO)
        logging.root.addHandler(self._log)
        return self.start()

    def __exit__(self, *_):
        for device in self._devices:
            device.close()
        self.stop()
        logging.root.removeHandler(self._log)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self):
        """Start the app, or start it again after `stop`. Its clock and its devices carry on."""
        config, machine = self._config, Machine(own_addresses=list, parse_workbook=parse_workbook)
        services = Services(
            config, open_database(self.data, alone=True), machine, self.clock.readings
        )
        self._asgi = make_app(services)
        if config.trusted_proxies:
            self._asgi = ProxyHeadersMiddleware(self._asgi, list(config.trusted_proxies))
        self.call(services.start())
        self.services = services
        self.host_link = self.owners_link()
        running_apps.append(self)
        return self

    def stop(self):
        if self.services is None:
            return
        running_apps.remove(self)
        services, self.services = self.services, None
        while self._sockets:
            self._sockets.pop().close()
        self.call(_stop(services))
        services.db.close()

    def restart(self):
        self.stop()
        self.start()

    @property
    def log(self):
        """All that the app has logged, as a server writes it."""
        return "".join(self._log.lines)

    def call(self, coroutine):
        """Run a coroutine on the app's thread, and return its result."""
        waited_for = self._loop.waited_for(coroutine)
        return asyncio.run_coroutine_threadsafe(waited_for, self._loop).result(120)

    def wait(self, seconds):
        """Let that much time pass at once, with every bot's move and deadline on the way."""
        with suppress(CancelledError):  # Another thread has stopped the app.
            self.call(asyncio.sleep(seconds))

    def device(self, url=ON_THE_WIFI, address="192.0.2.7"):
        """Return a new browser that has this IP address, and knows the app by this URL."""
        self._devices.append(_InProcessDevice(self, url, address))
        return self._devices[-1]

    def local_device(self):
        """Return a new browser on the machine that runs the app."""
        return self.device(LAPTOP, "127.0.0.1")

    def owners_link(self):
        """Return the path of a new link that signs a device in as the owner."""
        return path_of(self.call(new_host_link(self.services)))

    def answer(self, request, address):
        """Return the app's whole response to an httpx request from this IP address."""

        async def ask():
            transport = httpx.ASGITransport(self._asgi, client=(address, 50_000))
            answer = await transport.handle_async_request(whole)
            body = b"".join([piece async for piece in answer.stream])
            return httpx.Response(answer.status_code, headers=answer.headers, content=body)

        if self.services is None:
            raise httpx.ConnectError("The app has stopped.")
        content = request.read()
        whole = httpx.Request(request.method, request.url, headers=request.headers, content=content)
        return self.call(ask())

    def open_socket(self, address, **options):
        if (services := self.services) is None:
            raise ConnectionRefusedError("The app has stopped.")
        socket = MemorySocket(self._loop, Socket(services), address, **options)
        self._sockets.append(socket)
        return socket


async def _stop(services):
    await services.stop()
    # As when a process ends, no other task lives on.
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


class _Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []
        self.setFormatter(logs.OneLineFormatter())

    def emit(self, record):
        self.lines.append(self.format(record) + "\n")


class _InProcessConnection(Connection):
    def _read(self, socket):
        socket.relay(self._receive)


class _InProcessDevice(Device):
    _connection_type = _InProcessConnection

    def __init__(self, app, url, address):
        super().__init__(url, transport=httpx.MockTransport(lambda it: app.answer(it, address)))
        self._app, self._address = app, address

    def _open_socket(self, address, **options):
        return self._app.open_socket(address, client_ip=self._address, **options)


def run_apart(coroutine):
    """Run a coroutine on another thread, since Playwright leaves a loop running in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


def path_of(url):
    """Return a URL without its scheme and host."""
    return re.sub(r"^https?://[^/]+", "", url)
