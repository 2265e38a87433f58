"""Runs a lesson on a server as its teacher and children would, and reads its exports."""

import csv
import io
import re
from collections import Counter
from functools import cached_property

from kit.players import right_move, rules_on
from kit.waiting import eventually


class Lesson:
    """An open lesson with its console. With `names`, it is for a new class of those pupils."""

    def __init__(self, server, host, crowd, names=(), class_id=None, as_it_starts=False):
        self.server, self.host, self.crowd = server, host, crowd
        self.class_id = class_id or (host.make_class(names) if names else None)
        self.code = host.open_room("lesson", class_id=self.class_id or "")
        self.room = f"/r/{self.code}"
        self.console = host.connect(self.code, "console")
        if not as_it_starts:
            self.console.configure(draws="automatic", stand_in_after=0)

    def next(self, host=None):
        """End this lesson, and start the class's next."""
        self.console.do("end")
        return Lesson(self.server, host or self.host, self.crowd, (), self.class_id, True)

    def row(self, name):
        return next(it for it in self.console.view["people"] if it["id"] == self.id_of(name))

    def profile(self):
        """All that the class keeps, with its pupils by name."""
        kept = self.host.get(f"/host/classes/{self.class_id}/profile.json").json()
        return kept | {"pupils": {it["name"]: it for it in kept["pupils"]}}

    def pick(self, connection, creature):
        path = f"{self.room}/creatures?as={connection.view['person']}"
        return connection.device.post(path, creature=creature)

    @cached_property
    def invitation(self):
        return self.host.invitation(self.code)

    def stranger(self):
        """A device that has only the room's digits."""
        device = self.crowd.device(self.server)
        device.get("/")
        return device

    def device(self):
        """Return a device that has scanned the lesson's QR code."""
        device = self.stranger()
        device.get(self.invitation)
        return device

    def enter(self, name, **fields):
        """Join under this name on a new device, and return its connection."""
        device = self.device()
        assert device.post(self.room, name=name, **fields).status_code == 303
        connection = device.connect(self.code)
        connection.device = device
        return connection

    def unlisted(self, name):
        return self.enter(name, unlisted="")

    def card(self, name):
        cards = self.host.get(f"/host/classes/{self.class_id}/cards").text
        return "/p/" + re.search(rf'{name}<.*?class="code">([\d ]+)<', cards, re.S)[1].replace(
            " ", ""
        )

    def id_of(self, name):
        view = self.console.until(lambda view: name in [it["name"] for it in view["people"]])
        return next(it["id"] for it in view["people"] if it["name"] == name)

    def pupil(self, name):
        page = self.host.get(f"/host/classes/{self.class_id}/merge").text
        return int(re.search(rf'<option value="(\d+)">{name}<', page)[1])

    def play(self, *connections, calls=2, ms=1500):
        """One table, dealt afresh, at which each of them takes that many turns."""
        self.console.do("seat-players", method="random")
        dealt = self.console.number
        for _ in range(calls * len(connections)):
            eventually(lambda dealt=dealt: all(it.number >= dealt for it in connections))
            awaited = next(it for it in connections if "task" in it.view or "may_deal" in it.view)
            awaited.do(**right_move(awaited.view, rules_on(awaited.rules)) | {"ms": ms})
            dealt = awaited.number

    def play_until_she_meets(self, skill, child, *others):
        """Deal again and again, until this child has got a sum of that skill right, past 20."""
        while not any(
            (it["name"], it["skill"]) == (child.view["name"], skill) and int(it["count"]) > 20
            for it in exported(self.host, self.room)
        ):
            self.play(child, *others, calls=6)

    def asked(self, about):
        view = self.console.until(lambda view: about in [it["about"] for it in view["asked"]])
        return next(it for it in view["asked"] if it["about"] == about)

    def calls(self, base=None):
        return Counter(row["name"] for row in exported(self.host, base or self.room))

    def calls_everywhere(self):
        """Count each child's calls, on which the lesson's export and the class's must agree."""
        assert self.calls() == self.calls(f"/host/classes/{self.class_id}")
        return self.calls()

    def class_list(self):
        page = self.host.get(f"/host/classes/{self.class_id}").text
        return re.findall(r'aria-label="Edit ([^"]+)"', page)

    def correct(self, **fields):
        response = self.host.post(f"{self.room}/who", **fields)
        assert response.status_code == 303, response.text


def code_in(response):
    """Return the code of the room whose table a response redirects to."""
    return re.fullmatch(r"/r/([\w-]+)/play.*", response.headers["location"])[1]


def make_calls(connection, calls):
    """Play against bots until she has made that many calls."""
    while calls:
        view = connection.until(lambda view: right_move(view, rules_on(connection.rules)))
        move = right_move(view, rules_on(connection.rules))
        calls -= "refused" not in connection.ask(**move) and move["do"] == "call"


def exported(host, base, what="calls"):
    """Return the rows of a room's or a class's CSV export, or none if it would be empty."""
    response = host.get(f"{base}/export/{what}.csv")
    if "this export would be empty" in response.text:
        return []
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
