"""The app in the tests' own process, where a request can come from any address at any time."""

import asyncio
import json
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
from anyio.from_thread import start_blocking_portal

from kit.clients import Device
from kit.server import SEED
from ninetynine.live.clock import wall_ms
from ninetynine.store.database.database import open_database
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.hosts.keys import issue_key
from ninetynine.web.app import make_app
from ninetynine.web.config import Config
from ninetynine.web.services import Machine, Services

LAPTOP = "http://127.0.0.1:9999"
ON_THE_WIFI = "http://192.0.2.1:9999"
"""This and the other addresses are only written into requests. Nothing is sent to them."""


class _Transport(httpx.BaseTransport):
    def __init__(self, portal, app, address):
        self._call, self._asgi = portal.call, httpx.ASGITransport(app, client=(address, 50_000))

    def handle_request(self, request):
        async def ask():
            whole = httpx.Request(
                request.method, request.url, headers=request.headers, content=request.read()
            )
            answer = await self._asgi.handle_async_request(whole)
            body = b"".join([piece async for piece in answer.stream])
            return httpx.Response(answer.status_code, headers=answer.headers, content=body)

        return self._call(ask)


class App(ExitStack):
    def __init__(self, folder, **options):
        super().__init__()
        self._portal = self.enter_context(start_blocking_portal())
        database = open_database(folder, alone=True)
        self.callback(database.close)
        machine = Machine(own_addresses=list, parse_workbook=None)
        self.services = self._portal.call(
            Services, Config(folder, seed=SEED, **options), database, machine
        )
        self._app = make_app(self.services)
        self._portal.call(self.services.start)
        self.callback(self._portal.call, self.services.stop)

    def device(self, url=ON_THE_WIFI, address="192.0.2.7"):
        device = Device(url, transport=_Transport(self._portal, self._app, address))
        self.callback(device.close)
        return device

    def laptop(self):
        return self.device(LAPTOP, "127.0.0.1")

    def owners_link(self):
        return "/link/" + self._portal.call(
            self.services.db.write, issue_key, "start", OWNER, wall_ms()
        )


def run_apart(coroutine):
    """Playwright leaves an event loop running in the tests' own thread."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


def path_of(url):
    return re.sub(r"^https?://[^/]+", "", url)


def later(monkeypatch, seconds):
    """Let that much time pass at once."""
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + seconds * 10**9)


class Polling:
    """A screen on a network that blocks WebSockets. Each request is a new connection."""

    def __init__(self, device, code, screen="player", wanted=""):
        self._post = device.http.post
        self._path = f"/r/{code}/poll?screen={screen}&for={wanted}&line="

    def look(self):
        return self._post(self._path + secrets.token_hex(8))

    @property
    def view(self):
        return self.look().raise_for_status().json()["view"]

    def send(self, command):
        """Every response up to the one with the answer."""
        path, heard = self._path + secrets.token_hex(8), []
        message = json.dumps({"id": secrets.token_hex(8), "ask": command})
        while not heard or (heard[-1].is_success and "answers" not in heard[-1].json()):
            assert len(heard) < 20
            heard.append(self._post(path, content="" if heard else message))
        return heard

    def ask(self, do, **fields):
        [answer] = self.send({"do": do, **fields})[-1].raise_for_status().json()["answers"]
        return answer

    def do(self, do, **fields):
        answer = self.ask(do, **fields)
        assert "refused" not in answer, answer
