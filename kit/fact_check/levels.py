"""Checks what a page says of levels, and that the sums which are set suit them."""

import re

from kit import oracle
from kit.fact_check.child import WAYS_OF_WORKING, ChildCheck, quoted, wrong
from kit.oracle import HIGHEST, LEVELS, SECURE, Sum
from kit.statements import quote_in


class Levels(ChildCheck):
    @property
    def _moves_up(self):
        return [it for it in self._moves if LEVELS.index(it.to) > LEVELS.index(it.was)]

    def _of_level(self, level, sums=None):
        sums = self.sums if sums is None else sums
        return [it for it in sums if it.level == level and it.skill != "card-rule"]

    def working_on(self, said):
        assert said.level == self.level
        for count, amount in re.findall(r"(\d+) ([+−] \d+)", said.meaning or ""):
            assert (
                Sum(int(count), int(amount.replace("−", "-").replace(" ", ""))).level == self.level
            )

    def level_changes(self, said):
        moves = [it for it in self.page.said if it.kind in ("move up", "move down", "moved")]
        ways = [it.kind.removeprefix("move ") for it in moves if it.kind != "moved"]
        assert bool(ways) == (said.is_done == "Level changes")
        ways = ways or [it.way for it in moves]
        assert (int(said.up or 0), int(said.down or 0)) == (ways.count("up"), ways.count("down"))

    def level_then(self, said):
        assert said.to == self.level and LEVELS.index(said.level) < LEVELS.index(said.to)
        assert any(it.was == said.level for it in self._moves_up)

    def _proposal(self, said, step):
        assert (said.level, said.to) == (self.level, LEVELS[LEVELS.index(self.level) + step])
        self._figure(said.right, said.total, self._of_level(self.level), seconds=said.seconds)
        practice = [it for it in self.page.judged if it.is_practice]
        assert (said.alone or 0) <= len(self.term.sums_of(self.child, practice))

    def move_up(self, said):
        self._proposal(said, 1)
        assert said.total >= 12 and said.right >= SECURE * said.total
        assert not any(map(self.agreed.get, WAYS_OF_WORKING)), "she is not fluent"
        assert not self.needed - {"card-rule"}, "she has a need"
        if said.tried:
            self._figure(said.tried_right, said.tried, self._of_level(said.to))
        else:
            since = max((it.rooms for it in self._moves), default=0)
            tried = [it for it in self._of_level(said.to) if it.lesson > since]
            assert not tried or self.may_have_guessed, "she has tried it"

    def move_down(self, said):
        self._proposal(said, -1)
        assert said.right < 0.6 * said.total
        quoted(said.quotes, wrong(self._of_level(self.level)))

    def moved(self, said):
        assert said.to == self.level, "she is at another level"
        assert any(
            it.to == said.to and (it in self._moves_up) == (said.way == "up") for it in self._moves
        )

    def certificate(self, said):
        moves = [it for it in self._moves_up if it.was == said.level]
        assert moves and LEVELS.index(said.level) < LEVELS.index(self.level)
        own = self._of_level(said.level)
        runs = ([it for it in own if it.lesson <= n] for n in range(moves[-1].rooms + 1))
        self._figure(said.right, said.total, *runs)
        assert said.total >= 12 and said.right >= SECURE * said.total
        assert not self.agreed.get("guessing")
        if not self.may_have_guessed:
            assert not oracle.blatant_needs(own), "she has a need at that level"
        needs = (it for it in self.agreed.get("needs", ()) if it[0] != "another-rule")
        assert all(within > min(20, HIGHEST[said.level]) for _, within in needs), "she has a need"

    def withheld(self, _):
        assert self._moves_up

    def nobody_moved_up(self, _):
        for name in set(self.term.names) - {"Ada"}:
            moves = [it for it in self.term.moves if it.child == name]
            if len(moves) == 1 and LEVELS.index(moves[0].to) > LEVELS.index(moves[0].was):
                played = [it for it in self.term.rooms if it.number <= moves[0].rooms]
                calls = (call for room in played if not room.corrections for call in room.calls)
                assert not any(it.under == name and it.kind == "play" for it in calls), name


class WhatIsSet(ChildCheck):
    def _exercise(self, said):
        quote = quote_in(said.question)
        if not quote.card:
            return Sum(quote.count, quote.amount)
        played = oracle.card_played(quote.card, quote.count, self.level)
        assert played, "her level has no such card"
        return played

    def exercise(self, said):
        assert self._exercise(said).suits(self.level)
        assert said.answer in (None, self._exercise(said).answer)

    def answer_key(self, said):
        answers = [self._exercise(it).answer for it in self.said if it.kind == "exercise"]
        assert list(map(int, said.answers.split()[1::2])) == answers
