"""Tables of four simulated players who put load on a server, for `benchmarks/load.py`.

They play over real sockets, as cheaply as Python can. `Ours` plays on Ninety-Nine, and `Theirs` on
the boardgame.io server that it is compared with.
"""

import asyncio
import http.client
import itertools
import random
import re
import struct
import time
from urllib.parse import urlencode

import msgspec

AMOUNTS = {"A": 1, "9": 0, "10": -10, "J": 10, "Q": 10, "K": 10} | {str(n): n for n in range(2, 9)}

decode, encode = msgspec.json.decode, msgspec.json.encode
ids = itertools.count()


class Socket(asyncio.Protocol):
    """Just enough of a WebSocket client that the load does not become the limit."""

    def __init__(self, path, cookie, on_frame):
        self.request = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Sec-WebSocket-Version: 13\r\nCookie: {cookie}\r\n\r\n"
        )
        self.on_frame, self.buffer, self.upgraded = on_frame, b"", False

    @classmethod
    async def open(cls, port, *arguments):
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(lambda: cls(*arguments), "127.0.0.1", port))[1]

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self.request.encode())

    def data_received(self, data):
        data = self.buffer + data
        if not self.upgraded and b"\r\n\r\n" in data:
            self.upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self.upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            if data[0] == 0x81:
                self.on_frame(self, data[start:end])
            data = data[end:]
        self.buffer = data

    def send(self, text):
        size = len(text)
        head = (
            struct.pack("BB", 0x81, 0x80 | size)
            if size < 126
            else struct.pack(">BBH", 0x81, 0xFE, size)
        )
        self.transport.write(head + b"\0\0\0\0" + text)


def first_that_fits(count, cards):
    counts = ((card, max(0, count + AMOUNTS[card[:-1]])) for card in cards)
    return next(((card, after) for card, after in counts if after <= 99), None)


def _next_play(view):
    table, ask = view["table"], {"do": "cant-play"}
    if fit := first_that_fits(table["count"], (it["card"] for it in view["hand"])):
        ask = {"do": "call", "card": fit[0], "call": fit[1], "ms": 900}
    return ask | {"turn": table["turn"], "seen_ms": 60_000}


def _right_answer(own):
    call = own["count"] + own["card"]["amounts"][0]
    return {"do": "answer-own-sum", "number": own["number"], "call": call}


class Table:
    """Makes its next move once all four seats have seen the last, and its turn has come."""

    def __init__(self):
        self.seats, self.marks = {}, {}
        self.meter = self.asked = None
        self.settled = False

    def saw(self, socket, mark, state):
        self.seats[socket] = state
        self.marks[socket] = mark
        if len(self.marks) < 4 or len(set(self.marks.values())) > 1:
            return
        if self.asked is None or mark != self.asked[0]:
            self.settled = True
            asked, self.asked = self.asked, None
            if asked is not None and self.meter is not None:
                self.meter.answered(self, asked[1], asked[2])

    def move(self):
        if self.settled and self.meter is not None:
            self.settled = False
            started, mark = time.perf_counter(), next(iter(self.marks.values()))
            self.asked = mark, started, self.send_move()


class OurTable(Table):
    def send_move(self):
        """True for a turn, and False for a deal."""
        for socket, view in self.seats.items():
            if "task" in view:
                ask = _next_play(view) | {"person": view["person"]}
                socket.send(encode({"id": str(next(ids)), "ask": ask}))
                return True
        ask = {"do": "deal-next", "person": view["person"], "round": view["table"]["round"]}
        socket.send(encode({"id": str(next(ids)), "ask": ask}))
        return False


class OwnSumsTable(OurTable):
    """Takes turns until own sums have begun. From then on a move is one own sum, seat by seat."""

    def __init__(self):
        super().__init__()
        self.done, self.answering = 0, None

    def saw(self, socket, mark, state):
        if self.answering is None:
            super().saw(socket, mark, state)
            return
        before, self.seats[socket] = self.seats[socket], state
        if socket is self.answering and state["own_sum"] != before["own_sum"]:
            started = self.asked[1]
            self.answering, self.asked, self.settled = None, None, True
            if self.meter is not None:
                self.meter.answered(self, started, True)

    def send_move(self):
        waiting = [socket for socket, view in self.seats.items() if "own_sum" in view]
        if len(waiting) < 3:
            super().send_move()
            return False
        self.done += 1
        self.answering = waiting[self.done % len(waiting)]
        view = self.seats[self.answering]
        ask = _right_answer(view["own_sum"]) | {"person": view["person"], "ms": 900 + self.done % 7}
        self.answering.send(encode({"id": str(next(ids)), "ask": ask}))
        return True


class LessonTable:
    """Children who take their time: each acts on her own screen, some seconds after it asks."""

    TURN_SECONDS, DRAW_SECONDS, OWN_SUM_SECONDS = 5, 1, 8

    def __init__(self):
        self.views, self.in_hand, self.commands = {}, {}, 0
        self.settled = True

    def saw(self, socket, _, view):
        self.views[socket] = view
        task, seconds = self._task(view)
        if task and task != self.in_hand.get(socket):
            seconds *= random.uniform(0.5, 1.5)
            asyncio.get_running_loop().call_later(seconds, self._do, socket, task)
            if task[0] == "draw-card":
                self._send(socket, {"do": "confirm-offer", "turn": task[1]})
        self.in_hand[socket] = task

    def _task(self, view):
        if "draw" in view:
            return ("draw-card", view["draw"]["turn"]), self.DRAW_SECONDS
        if "task" in view:
            return ("call", view["table"]["turn"]), self.TURN_SECONDS
        if "may_deal" in view:
            return ("deal-next", view["table"]["round"]), self.TURN_SECONDS
        if "own_sum" in view:
            return ("answer-own-sum", view["own_sum"]["number"]), self.OWN_SUM_SECONDS
        return None, 0

    def _do(self, socket, task):
        view, (do, number) = self.views[socket], task
        if task != self.in_hand[socket] or socket.transport.is_closing():
            return
        if do == "call":
            ask = _next_play(view)
        elif do == "answer-own-sum":
            ask = _right_answer(view["own_sum"]) | {"ms": 4_000}
        else:
            ask = {"do": do, "turn" if do == "draw-card" else "round": number}
        self._send(socket, ask)

    def _send(self, socket, ask):
        self.commands += 1
        ask["person"] = self.views[socket]["person"]
        socket.send(encode({"id": str(next(ids)), "ask": ask}))


class Ours:
    def __init__(self, server, preset="casual", own_sums=False, new_table=OurTable):
        self.preset, self.new_table = preset, new_table
        self.settings = {"deal_after": 0, "draws": "automatic", "own_sums": own_sums}
        if new_table is LessonTable:
            self.settings["draws"] = "remembered"
        self.port, self.sockets, self.tables, self.refusals = server.port, [], {}, 0
        self.url = server.url
        self.http = http.client.HTTPConnection("127.0.0.1", self.port)
        self.host = self._request("GET", server.host_link.removeprefix(server.url))[0]

    def _request(self, method, path, cookie="", **form):
        self.http.request(method, path, urlencode(form), {"Cookie": cookie, "Origin": self.url})
        response = self.http.getresponse()
        response.read()
        return response.getheader("set-cookie", "").partition(";")[0], response.getheader(
            "location"
        )

    async def open_room(self, people, staffed):
        console_path = self._request("POST", "/host/rooms", self.host, preset=self.preset)[1]
        code = re.search(r"\d{6}", console_path)[0]
        path, seated = f"/r/{code}/socket?screen=", asyncio.Event()
        cookies = [self._request("GET", "/")[0] for _ in range(people)]
        for number, cookie in enumerate(cookies):
            self._request("POST", "/", cookie, code=code, name=f"P{number}")

        def on_console(socket, text):
            view = decode(text).get("view")
            if view and view["settings"]["deal_after"]:
                settings = view["settings"] | self.settings
                ask = {"do": "configure", "settings": settings, "only": list(self.settings)}
                socket.send(encode({"id": "a", "ask": ask}))
            elif view and not view["tables"]:
                socket.send(encode({"id": "b", "ask": {"do": "seat-players"}}))
            elif view:
                socket.on_frame = self._only_answer_pings
                seated.set()

        console = await Socket.open(self.port, path + "console", self.host, on_console)
        await seated.wait()
        if staffed:
            projector = Socket.open(
                self.port, path + "projector", self.host, self._only_answer_pings
            )
            self.sockets += [console, await projector]
        else:
            console.transport.close()
        for cookie in cookies:
            opening = Socket.open(
                self.port, path + "player", cookie, lambda *it: self._hear(code, *it)
            )
            self.sockets.append(await opening)

    @staticmethod
    def _only_answer_pings(socket, text):
        if text.endswith(b'"ping":true}'):
            socket.send(b"{}")

    def _hear(self, code, socket, text):
        frame = decode(text)
        if "ping" in frame:
            socket.send(b"{}")
        if "answers" in frame:
            self.refusals += "refused" in frame["answers"][0]
        if "view" in frame:
            table = frame["view"]["table"]
            if (key := (code, table["number"])) not in self.tables:
                self.tables[key] = self.new_table()
            self.tables[key].saw(socket, table["turn"], frame["view"])

    async def fill(self, tables, a_room=7, staffed=False):
        for first in range(0, tables, a_room):
            await self.open_room(4 * min(a_room, tables - first), staffed)


class TheirTable(Table):
    def send_move(self):
        for socket, (match, seat, state) in self.seats.items():
            if state["ctx"]["currentPlayer"] == seat:
                fit = first_that_fits(state["G"]["count"], state["G"]["hand"])
                move = {"type": "play" if fit else "stuck", "args": fit or [], "playerID": seat}
                action = {"type": "MAKE_MOVE", "payload": move}
                socket.send(b"42/nn," + encode(["update", action, state["_stateID"], match, seat]))
        return True


class Theirs:
    """Speaks socket.io to boardgame.io."""

    def __init__(self, port):
        self.port, self.sockets, self.tables, self.refusals = port, [], {}, 0

    async def fill(self, tables):
        for match in map(str, range(tables)):
            table = self.tables[match] = TheirTable()
            for seat in "0123":
                synced = asyncio.Event()
                hear = self._listener(table, match, seat, synced)
                path = "/socket.io/?EIO=4&transport=websocket"
                self.sockets.append(await Socket.open(self.port, path, "", hear))
                await synced.wait()

    @staticmethod
    def _listener(table, match, seat, synced):
        def hear(socket, text):
            if text.startswith(b'42/nn,["update"'):
                state = decode(text[6:])[2]
                table.saw(socket, state["_stateID"], (match, seat, state))
            elif text.startswith(b'42/nn,["sync"'):
                state = decode(text[6:])[2]["state"]
                table.saw(socket, state["_stateID"], (match, seat, state))
                synced.set()
            elif text == b"2":
                socket.send(b"3")
            elif text.startswith(b"0"):
                socket.send(b"40/nn,")
            elif text.startswith(b"40"):
                socket.send(b"42/nn," + encode(["sync", match, seat, None, 4]))

        return hear
