"""Drives a workshop with real cards and a phone on each table, by commands, with no server."""

import json

from kit.rooms import Hall
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.merger import taught_sets
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.report_rows import standing


class TablePhones(Hall):
    """A workshop at this step, whose tables have these many people. A table of 0 has no phone."""

    def __init__(self, theme="speaking-up", sizes=(4,), step=2, sheet=None):
        super().__init__("workshop", "workshop", 0, sheet or ready_run_sheet(theme))
        self.set_way("middle").do(cmd.Seat(tables=len(sizes), deal=False))
        self.do(cmd.SetTableDevices(tuple(at for at, size in enumerate(sizes, 1) if size)))
        for number, size in enumerate(sizes, 1):
            if size:
                self.do(cmd.SetChairs(number, size))
        self.do(cmd.Seat()).do(cmd.GoToStep(step))

    def set_way(self, name):
        settings = type(self.room.settings)(devices=name)
        return self.do(cmd.Configure(settings, only=("devices",)))

    def turn_up(self, card="5", at=1):
        table = self.do(cmd.TurnUp(at, card)).room.tables[at]
        if table.opening:
            self.do(self.next_call(table=table))
        return self

    def put_down(self, card, call=None, at=1, **how):
        """Play a card, and call it by its player's own rules unless `call` is given."""
        table = self.room.tables[at]
        person, round = table.awaited, table.round
        if call is None:
            call = table.rules_of(person, round).count_after(round.count, card, how.get("choice"))
        self.wall += 2000
        return self.do(cmd.Call(person, turn=table.turn, call=call, card=card, ms=900, **how))

    def challenge(self, person, count, hands=(), at=1):
        """`hands` are the votes, as pairs of a person and a count."""
        turn = self.room.tables[at].open_call.turn
        self.do(cmd.Challenge(person, turn, count))
        for voter, vote in hands:
            self.do(cmd.Vote(voter, turn, vote))
        return self

    def go_out(self, at=1):
        """End the round with a player who is stuck, and let the time for a challenge pass."""
        table = self.room.tables[at]
        while table.phase == "choosing":
            self.do(cmd.CantPlay(table.awaited, table.turn))
        if table.in_play:
            self.wall += 9000
            self.do(cmd.Due(at))
        return self

    def undo(self, at=1):
        return self.do(cmd.TakeBack(at, self.room.tables[at].turn))

    def found(self):
        """The debrief's figures, from the rows that still stand."""
        room = self.room
        sets = taught_sets(room.play.rules.played, room.tables)
        return debrief(self.standing_calls, standing(self.rounds), sets, longest_rounds(room))

    def phone(self, at=1):
        """The view and the reminder card of a table's phone, as JSON gives them."""
        return [json.loads(it) for it in self.sent_to(Screen("player", "phone", table=at))]

    @property
    def standing_calls(self):
        struck = {number for it in self.moved if it.person is None for number in it.calls}
        return [it for it in self.calls if it.number not in struck]
