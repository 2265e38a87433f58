"""A stored class whose pupils have done exactly the sums that a test gives them."""

import re
from contextlib import closing
from html import unescape
from random import Random

from kit.editing import move_pupils
from kit.simulated_class import Lesson, make_class
from ninetynine.live.clock import wall_ms
from ninetynine.rooms.report_rows import CallRow
from ninetynine.store.database.database import open_database

_UNUSED = {
    "at": 0, "table": 1, "round": 1, "warm_up": False, "kind": "own", "card": "2C",
    "helped": False, "turn_ms": None, "old_result": None, "could_win": False, "won": False,
    "move": 0, "step": 0, "rules": "classroom", "old_rules": None, "changed": False,
}  # fmt: skip
_OF_A_SUM = ("count", "amount", "result", "call", "skill", "slips", "ms")


def _source_of(done):
    if done.fingers is not None:
        return {"kind": "play", "source": "heard", "round": 0, "fingers": done.fingers}
    if done.whole_turn_ms:
        return {"kind": "play", "source": "table-device", "turn_ms": done.whole_turn_ms}
    return {}


class PlantedClass:
    """Pupils are known by their place in the class. The sums are stored as rows, with no log."""

    def __init__(self, server, host, size=5):
        self.server, self.host = server, host
        with closing(open_database(server.data)) as database:
            self.klass, self.pupils = make_class(database, size, wall_ms(), name=f"2B {id(self)}")
        self.path = f"/host/classes/{self.klass.id}"
        self.names = [pupil.name for pupil in self.pupils]

    def lesson(self, *sums, in_minutes=-1):
        """Store a lesson in which the first pupil did the first list of sums, and so on."""
        lesson = Lesson(self.pupils, Random(1), wall_ms() + in_minutes * 60_000).play(minutes=0)
        for person, hers in zip(lesson.devices, sums, strict=False):
            for done in hers:
                facts = {name: getattr(done, name) for name in _OF_A_SUM} | _UNUSED
                facts |= _source_of(done)
                number = len(lesson.changes.calls) + 1
                lesson.changes.calls.append(
                    CallRow(number=number, person=person, seat=person, **facts)
                )
        with closing(open_database(self.server.data)) as database:
            return f"/r/{lesson.store(database).code}"

    def move(self, level, *places):
        moves = " ".join(f"{self.pupils[place].id}:{level}" for place in places)
        assert move_pupils(self.host, self.klass.id, moves).status_code == 303

    def read(self, path):
        """A page's words, with no markup."""
        response = self.host.get(path)
        assert response.status_code == 200
        return " ".join(unescape(re.sub("<.*?>", " ", response.text, flags=re.S)).split())

    def page_of(self, place, page=""):
        return self.read(f"/host/pupils/{self.pupils[place].id}{page}")
