"""Drives a lesson with real cards by commands, in a `kit.rooms.Hall`."""

import json

from kit.rooms import Hall
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.state.changes import Changes


class RealTable(Hall):
    """A lesson whose table 1 has a table device. Its children sit in the order of their numbers."""

    def __init__(self, rules="classroom", people=4, *, turned_up="5", seated=True, **settings):
        equipment = {"decks": -(-people // 4), "device_count": 1} | settings
        super().__init__("lesson", rules, people, devices="middle", **equipment)
        self.do(cmd.Seat()).do(cmd.SetTableDevices((1,)))
        if seated:
            self.do(cmd.SitInOrder(1, tuple(sorted(self.table.members))))
            if turned_up != "":
                self.do(cmd.TurnUp(1, turned_up))

    def put_down(self, card, call=None, **how):
        """Whoever has the turn plays this card, and calls rightly unless `call` is given."""
        table, round = self.table, self.table.round
        right = round.rules.count_after(round.count, card, how.get("choice"))
        call = right if call is None else call
        how = {"ms": 1500} | how
        return self.do(cmd.Call(table.awaited, turn=table.turn, call=call, card=card, **how))

    def try_again(self, call):
        return self.do(cmd.Retry(self.table.awaited, turn=self.table.turn, call=call, ms=1500))

    def go_out(self):
        return self.do(cmd.CantPlay(self.table.awaited, self.table.turn))

    def end_round(self):
        while self.table.in_play:
            self.go_out()
        return self

    def undo(self):
        return self.do(cmd.TakeBack(1, self.table.turn))

    @property
    def shown(self):
        """The table device's view, as JSON gives it."""
        return json.loads(self.sent_to(Screen("player", "tablet", table=1))[0])

    def answer(self, off_by=0):
        """Answer the own sum that the device shows. Returns whose it was."""
        view = self.shown
        own = view["own_sum"]
        call = own["count"] + own["card"]["amounts"][0] + off_by
        self.do(cmd.AnswerOwnSum(view["person"], own["number"], call, ms=4000))
        return view["person"]

    @property
    def standing_calls(self):
        struck = {number for it in self.moved if it.person is None for number in it.calls}
        return [it for it in self.calls if it.number not in struck]

    def restarted(self):
        """The room and its rounds' rows, as a server would load them from the log."""
        changes = Changes()
        return load(self.entries, changes), changes.rounds
