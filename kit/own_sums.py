"""Sets up a lesson in which own sums have begun, and answers them as one child.

An own sum is one that a child does by herself while she waits for her turn.
"""

import json

from kit.rooms import dealt
from ninetynine.rooms import commands as cmd


def under_way(preset="lesson", turns=3, **options):
    """Everyone has had that many turns, and a fresh round has been dealt."""
    hall = dealt(preset, **{"draws": "automatic", "stand_in_after": 0} | options)
    for table in hall.room.tables.values():
        while any(hall.room.people[member].lesson.own.turns < turns for member in table.members):
            hall.do(hall.next_call(table=table) if table.in_play else cmd.Redeal(table.number))
    return hall.do(cmd.Redeal())


def waiting(hall):
    """The child at table 1 who has longest to wait."""
    playing = hall.table.playing
    return Child(hall, playing[playing.index(hall.table.awaited) - 1])


class Child:
    def __init__(self, hall, person):
        self.hall, self.person = hall, person

    @property
    def view(self):
        return json.loads(self.hall.sent_to(self.hall.screen_of(self.person))[0])

    @property
    def sum(self):
        return self.view.get("own_sum")

    @property
    def right(self):
        return self.sum["count"] + self.sum["card"]["amounts"][0]

    def answer(self, call):
        command = cmd.AnswerOwnSum(self.person, self.sum["number"], call, ms=4000)
        self.hall.do(command)
        return command

    def until_asked(self, is_wanted):
        """She gets every sum right until a count and an amount are those wanted."""
        while not is_wanted(self.sum["count"], self.sum["card"]["amounts"][0]):
            self.answer(self.right)

    @property
    def calls(self):
        """Her calls away from the table's turns."""
        hers = (it for it in self.hall.calls if it.person == self.person and it.kind != "play")
        return [(it.kind, it.call == it.result, it.helped) for it in hers]


def crosses_a_ten(count, amount):
    return 0 < amount < 10 < count % 10 + amount
