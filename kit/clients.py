"""Stand-ins for a browser that send the pages' own requests and messages, but draw nothing.

A `Device` holds one browser's cookies. A `Connection` is one open screen of a room, over a
WebSocket, and `Polling` is the same over plain requests.
"""

import contextlib
import json
import re
import secrets
import ssl
import threading
import time

import httpx
from websockets.exceptions import WebSocketException
from websockets.protocol import State
from websockets.sync.client import connect

from kit.forms import form_in
from kit.waiting import eventually, pause

TRY_AGAIN = ("wait", "busy", "unsaved")
"""The refusals after which a page sends its command again."""
IN_PROCESS_PORT = 99
"""The port in the URLs of an app in this process. Nothing listens there."""


class _Browsing(httpx.Client):
    """An HTTP client that posts as a browser does: from a page that it has fetched."""

    _has_a_page = False

    def fetch_a_page(self):
        """Get the cookie that any first page sets."""
        if not (self._has_a_page or self.cookies):
            self.get("/")

    @property
    def origin(self):
        return f"{self.base_url.scheme}://{self.base_url.netloc.decode()}"

    def build_request(self, method, url, **options):
        if method == "POST":
            self.fetch_a_page()
        request = super().build_request(method, url, **options)
        if method == "POST":
            request.headers.setdefault("origin", self.origin)
        self._has_a_page = True
        return request


class Connection:
    """One open screen. As a page does, it reconnects, and sends a command until it is answered."""

    def __init__(self, device, code, screen, wanted):
        self._open = lambda: device.socket(code, screen, wanted)
        self.view = self.rules = self._socket = None
        self.frames, self.acknowledged, self._answers = [], [], {}
        self.number = self.times_opened = 0
        self.closed = False
        self.changed = threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while not self.closed:
            with contextlib.suppress(OSError, WebSocketException), self._open() as socket:
                self._socket = socket
                self.times_opened += 1
                if not self.closed:
                    self._read(socket)
            with self.changed:
                self.changed.wait_for(lambda: self.closed, 0.2)

    def _read(self, socket):
        for text in socket:
            self._receive(text)

    def _receive(self, text):
        frame = json.loads(text)
        if frame.get("ping"):
            self._socket.send("{}")
        with self.changed:
            self.frames.append(frame)
            self.rules = frame.get("rules", self.rules)
            self.view, self.number = frame.get("view", self.view), frame.get("n", self.number)
            self._answers |= {answer["id"]: answer for answer in frame.get("answers", ())}
            self.changed.notify_all()

    def try_once(self, do, id=None, **fields):
        """The answer, whatever it is; None if the connection was lost first."""
        id, times_opened = id or secrets.token_hex(8), self.times_opened
        self._answers.pop(id, None)
        with contextlib.suppress(OSError, WebSocketException):
            self._socket.send(json.dumps({"id": id, "ask": {"do": do, **fields}}))
        with self.changed:
            self.changed.wait_for(
                lambda: id in self._answers or self.times_opened != times_opened or self.closed, 20
            )
            return self._answers.get(id)

    def ask(self, do, id=None, **fields):
        """Send a command until it is accepted or finally refused, and return the answer."""
        id, deadline = id or secrets.token_hex(8), time.monotonic() + 90
        while not self.closed and time.monotonic() < deadline:
            answer = self.try_once(do, id, **fields)
            if answer and answer.get("refused") not in TRY_AGAIN:
                if "refused" not in answer:
                    self.acknowledged.append((id, do))
                return answer
            if not self.closed:
                pause(0.05)
        return {"refused": "no answer"}

    def do(self, do, **fields):
        """Send a command that must be accepted."""
        answer = self.ask(do, **fields)
        assert "refused" not in answer, answer
        return answer

    def configure(self, **changes):
        self.do("configure", settings=self.view["settings"] | changes, only=list(changes))

    def until(self, check, seconds=30):
        """Wait for a view that passes `check`, and return it."""
        eventually(lambda: self.view and check(self.view), seconds)
        return self.view

    def send_nothing(self):
        """Send the empty message with which a page answers a ping."""
        self._socket.send("{}")

    @property
    def is_open(self):
        return self._socket.state is State.OPEN

    @property
    def handshake(self):
        return self._socket.response.headers

    def close(self):
        with self.changed:
            self.closed = True
            self.changed.notify_all()
        if self._socket is not None:
            self._socket.close()


class Device:
    """One browser, with its own cookies, that sends what the app's pages would send."""

    _connection_type = Connection

    def __init__(self, url, **options):
        is_in_process = httpx.URL(url).port == IN_PROCESS_PORT
        assert "transport" in options or not is_in_process, "Ask the app for a device."
        self.url = url
        self.http = _Browsing(base_url=url, trust_env=False, verify=False, timeout=30, **options)
        self.get, self.connections = self.http.get, []

    @classmethod
    def of_host(cls, server):
        return server.local_device().follow(server.host_link)

    def follow(self, link):
        assert self.get(link).status_code == 303
        return self

    @property
    def key(self):
        """The cookie by which the server knows this device."""
        self.http.fetch_a_page()
        return self.http.cookies["ninety_nine"]

    def post(self, path, **fields):
        return self.http.post(path, data=fields)

    def open_room(self, preset="casual", **fields):
        """Return the new room's code. If its class has a lesson running, agree to end that."""
        opened = self.post("/host/rooms", preset=preset, **fields)
        if 'name="end-running"' in opened.text:
            opened = self.post("/host/rooms", preset=preset, **fields, **{"end-running": ""})
        return re.search(r"/r/(\d+)/", opened.headers["location"])[1]

    def invitation(self, code):
        """The path in a room's QR code."""
        return re.search(rf"/r/{code}\?k=[\w-]+", self.get(f"/r/{code}/console").text)[0]

    def link(self, code, kind):
        return self.http.post(f"/r/{code}/links", json={"kind": kind}).json()["url"]

    def make_class(self, names, name="2B"):
        made = self.http.post("/host/classes/new", params={"name": name}, content="\n".join(names))
        return int(made.raise_for_status().json().rsplit("/", 1)[1])

    def join(self, code, name, invitation=None):
        """Join by the front page. A second name on this device joins as another player.

        A lesson with a class keeps a new device in its waiting room, unless it has the invitation.
        """
        if invitation:
            self.get(invitation)
        joined = self.post("/", code=code, name=name)
        if 'name="wrong"' in joined.text:
            joined = self.post(f"/r/{code}", **form_in(joined.text, f"/r/{code}"), wrong="")
        assert joined.status_code == 303, joined.text
        self.person = int(joined.headers["location"].rsplit("=", 1)[1])
        return self

    def socket(self, code, screen="player", wanted="", **options):
        address = (
            f"{self.url.replace('http', 'ws', 1)}/r/{code}/socket?screen={screen}&for={wanted}"
        )
        headers = {"Cookie": f"ninety_nine={self.http.cookies.get('ninety_nine')}"}
        headers |= {name: it for name, it in self.http.headers.items() if "forwarded" in name}
        options.setdefault("origin", self.http.origin)
        return self._open_socket(address, additional_headers=headers, **options)

    def _open_socket(self, address, **options):
        if address.startswith("wss"):
            options["ssl"] = ssl._create_unverified_context()
        return connect(address, proxy=None, close_timeout=0.2, **options)

    def connect(self, code, screen="player", wanted=""):
        """Open a screen of a room, and wait for its first view."""
        connection = self._connection_type(self, code, screen, wanted)
        self.connections.append(connection)
        with connection.changed:
            assert connection.changed.wait_for(lambda: connection.view, 30), "No view came."
        return connection

    def close(self):
        for connection in self.connections:
            connection.close()
        self.http.close()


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
