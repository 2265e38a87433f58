"""A teacher's site with a lesson by tickets, and a tablet's site, in the test's own process."""

import json
import re
from contextlib import closing
from html import unescape
from itertools import count

import msgspec

from kit.simulated_class import make_class
from kit.tab import PREFIX, Browser
from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.rooms import commands as cmd
from ninetynine.store.classes.classes import class_list
from ninetynine.store.database.database import open_database
from ninetynine.tickets.ticket import Ticket

MONDAY = 1_799_053_200_000
"""Nine in the morning, in milliseconds since 1970."""
SUMS_BY_NAME = "SELECT name, count(*) FROM calls JOIN people USING (room, person) GROUP BY name"
_ids = count()


class StillClock:
    """A clock whose date moves only when a test moves `now`."""

    def __init__(self, now=MONDAY):
        self.now = now
        self.readings = Clock(lambda: self.now, SYSTEM_CLOCK.monotonic, SYSTEM_CLOCK.uptime_ms)


def links_in(page, kind):
    return list(dict.fromkeys(map(unescape, re.findall(rf'"([^"]*#{kind}=[\w-]+)"', page))))


def ticket_in(link):
    return Ticket.from_text(link.partition("#ticket=")[2])


class _Site(Browser):
    def __init__(self, folder, run, clock=None):
        folder.mkdir(exist_ok=True)
        self.clock = clock or StillClock()
        super().__init__(folder, run, clock=self.clock.readings)

    def poll(self, room, screen, command=None):
        """Send a command as a page does. Returns the view, and the reply if there was a command."""
        line, body = next(_ids), b""
        if command is not None:
            body = msgspec.json.encode({"id": str(next(_ids)), "ask": command})
        frame = {}
        while "view" not in frame or (command is not None and "answers" not in frame):
            answer = self.ask("POST", f"{room}/poll?screen={screen}&line={line}", body)
            assert answer.status == 200, answer
            frame, body = frame | json.loads(answer.body), b""
        return frame["view"], frame.get("answers", [None])[0]


class Teacher(_Site):
    """Her class has `size` pupils."""

    def __init__(self, folder, run, size=8, clock=None):
        folder.mkdir(exist_ok=True)
        with closing(open_database(folder)) as database:
            make_class(database, size, MONDAY)
        super().__init__(folder, run, clock)
        self.room = None

    def start(self, decks=2, devices=2, class_id=1, deals=True, **settings):
        form = {"preset": "lesson", "class_id": class_id, "end-running": ""}
        self.room = self.submit("/host/rooms", **form).removesuffix("/console")
        self.configure(decks=decks, device_count=devices, **settings)
        return self.do(cmd.SeatPlayers()) if deals else self

    def configure(self, **changes):
        settings = self.console["settings"] | changes
        return self.do({"do": "configure", "settings": settings, "only": list(changes)})

    def do(self, command):
        _, reply = self.poll(self.room, "console", command)
        assert "refused" not in reply, reply
        return self

    @property
    def console(self):
        return self.poll(self.room, "console")[0]

    def links(self):
        return links_in(self.text(f"{self.room}/tickets"), "ticket")

    def tickets(self):
        return [ticket_in(it) for it in self.links()]

    def take(self, *data, at=None):
        """Paste results into the lesson's page, or the one `at` a path. Returns what it says."""
        message = "\n".join(it if "=" in it else f"results={it}" for it in data)
        answer = self.ask("POST", at or f"{self.room}/results", message.encode())
        if answer.status != 200:
            return [answer.body.decode()]
        return [it["text"] for it in json.loads(answer.body)["lines"]]

    def restore(self, backup):
        self.ask("POST", "/host/backup/piece?number=0", backup)
        fields = re.findall(r'name="(\w+)" value="([^"]*)"', self.text("/host/backup/check"))
        self.submit("/host/backup/restore", **dict(fields))
        self.clock.now += 1000

    def read(self, query, *arguments):
        return self._run(self._tab._services.db.read, query, *arguments)

    def write(self, query, *arguments):
        return self._run(self._tab._services.db.write, query, *arguments)

    def add_class(self, name, size=8):
        self._run(make_class, self._tab._services.db, size, MONDAY, name)

    def store(self, lesson):
        """Store a simulated lesson beside her own."""
        return self._run(lesson.store, self._tab._services.db)

    def rows(self, sql):
        return self.read(lambda c: [tuple(it) for it in c.exec_driver_sql(sql)])

    @property
    def klass(self):
        return self.read(class_list, 1)


class TabletSite(_Site):
    """The site on a device that is given tickets."""

    def scan(self, text):
        answer = self.ask("POST", "/tickets", text.encode())
        assert answer.status == 200, answer
        self.room = answer.body.decode().removeprefix(PREFIX).removesuffix("/play")
        return self

    @property
    def view(self):
        return self.poll(self.room, "player")[0]

    def do(self, command):
        self.clock.now += 2000
        _, reply = self.poll(self.room, "player", command)
        assert "refused" not in reply, reply
        return self

    def deal(self, order=(1, 2, 3, 4)):
        number = self.view["table"]["number"]
        return self.do(cmd.SitInOrder(number, order)).do(cmd.TurnUp(number, "5"))

    def add_twos(self, times):
        """Each child in turn plays a 2, and calls rightly."""
        for _ in range(times):
            view = self.view
            table = view["table"]
            self.do(cmd.Call(view["person"], turn=table["turn"], call=table["count"] + 2, card="2"))
        return self

    def answer(self, off_by=0):
        """Answer the own sum that is shown."""
        view = self.view
        own = view["own_sum"]
        call = own["count"] + own["card"]["amounts"][0] + off_by
        return self.do(cmd.AnswerOwnSum(view["person"], own["number"], call))

    def wait(self, seconds):
        """Let time pass in steps, since a room takes a longer gap for an outage."""
        for _ in range(seconds // 2):
            self.clock.now += 2000
            # The room refuses this, but only once it has looked at the clock.
            self.poll(self.room, "player", cmd.CantPlay(0, 0))
        return self

    def leads_to(self, path):
        return dict(self.ask("GET", path).headers)["location"].removeprefix(PREFIX)

    def hand_in(self):
        """Show the results. Returns the path of their page, and their link."""
        path = self.leads_to("/tickets/hand-in")
        return path, links_in(self.text(path), "results")[0]

    def tidy(self):
        self._run(self._tab.tidy)

    def stored_bytes(self):
        return b"".join(it.read_bytes() for it in self.folder.iterdir())
