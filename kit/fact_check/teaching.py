"""Checks what a page says should be taught: needs, ways of working, and what to practise."""

import re
from statistics import median

from kit import oracle
from kit.fact_check.child import NOT_NEEDS, WAYS_OF_WORKING, ChildCheck, quoted, wrong
from kit.oracle import HIGHEST, SECURE, share
from kit.statements import SKILLS


class Teaching(ChildCheck):
    def _missed(self, said, sums):
        """Assert "missed x of y" of these sums, and return those that show the topic."""
        sums = [it for it in sums if it.within <= said.within]
        shown = [it for it in sums if it.shows(said.topic)]
        assert 2 <= said.wrong <= len(shown), f"she missed {len(shown)} so"
        assert any(it.within == said.within for it in shown), "it is of another range"
        if said.topic in SKILLS.values():
            sums = [it for it in sums if it.skill == said.topic]
        elif said.topic.startswith("missed"):
            sums = [it for it in sums if it.carries]
        assert said.wrong <= said.of <= len(sums), f"she did {len(sums)} such sums"
        quoted(said.quotes, shown)
        return shown

    def _still_missed(self, said, sums):
        """Also assert that y leaves out no right answer to such a sum since a quoted miss."""
        missed = quoted(said.quotes, self._missed(said, sums))
        first = {it.kind: sums.index(it) for it in reversed(missed)}
        right = [it for at, it in enumerate(sums) if it.is_right and at > first.get(it.kind, at)]
        if said.topic != "swapped-digits" and not self.may_have_guessed:
            assert len(right) <= said.of - said.wrong, f"she got {len(right)} of them right"
        if (self.page.kind, said.kind) == ("pupil", "need"):
            assert len(missed) == min(12, said.wrong)

    def need(self, said):
        self._still_missed(said, self.in_reach)

    def later_need(self, said):
        self._still_missed(said, [it for it in self.tried if not it.suits(self.level)])

    def has_later_need(self, _):
        assert sum(not it.suits(self.level) for it in wrong(self.tried)) > 1

    def no_needs(self, _):
        assert not any(
            it.kind in ("need", "slow turns", "mistyping", *NOT_NEEDS) for it in self.page.said
        )

    def advice(self, said):
        """No number in what a group is to be taught is beyond the level of any child in it."""
        for it in self.page.said:
            if (it.kind, it.topic, it.within) == ("need", said.topic, said.within):
                self._teaches_within(said.teach, self.term.level_of(it.child))

    def _teaches_within(self, teach, level):
        assert max(map(int, re.findall(r"\d+", teach)), default=0) <= HIGHEST[level]

    def in_group(self, said):
        self._teaches_within(said.teach, self.level)
        if said.topic not in NOT_NEEDS:
            assert sum(it.shows(said.topic) for it in self.in_reach) > 1

    def teach_next(self, said):
        """She has the group's need, and none in smaller numbers. Counting on comes last."""
        needs = self.agreed["needs"]
        if said.topic == "counting":
            assert self.agreed["counting"] and not needs and said.within <= HIGHEST[self.level]
        else:
            assert (said.topic, said.within) in needs
            assert said.within == min(within for _, within in needs)

    def guessing(self, said):
        latest = self.sums[-said.of :]
        assert (len(wrong(latest)), len(latest)) == (said.wrong, said.of)
        assert oracle.looks_like_guessing(latest)
        quoted(said.quotes, wrong(latest))

    def mistyping(self, said):
        mistyped = [it for it in self.in_reach if it.is_mistyped]
        assert max(6, 0.4 * said.of) <= said.wrong <= len(mistyped)
        assert said.wrong <= sum(it in mistyped for it in self.in_reach[-said.of :]) or (
            self.may_have_guessed
        )
        quoted(said.quotes, mistyped)

    def earlier_guesses(self, said):
        assert self.may_have_guessed and 8 <= said.number <= len(self.tried)

    def slow(self, said):
        timed = [it for it in self.in_reach if it.seconds and it.skill != "card-rule"]
        ranges = [[it for it in timed if it.within == within] for within in (10, 20, 99)]
        if said.total:
            self._figure(said.right, said.total, *ranges, seconds=said.seconds)
            assert said.right >= 0.75 * said.total
        assert said.seconds >= max(8, min(15, 2 * ((said.of_class or 99) - 1)))
        assert sum(it.seconds >= said.seconds - 0.6 for it in timed) >= 3
        if said.of_class:
            assert said.of_class < said.seconds
        quoted(said.quotes, timed)

    def slow_turns(self, said):
        """Her time and her class's are both of whole turns at table devices, and of no screen."""
        turns = oracle.by_whole_turns(self.in_reach)
        ranges = [[it for it in turns if it.within == within] for within in (10, 20, 99)]
        if said.total:
            self._figure(said.right, said.total, *ranges, seconds=said.seconds)
            assert said.right >= max(6, 0.75 * said.total)
        assert said.seconds + 1 >= 1.5 * said.of_class
        everyones = (self.term.sums_of(it, self.page.judged) for it in self.term.names)
        times = [[it.seconds for it in oracle.by_whole_turns(hers)] for hers in everyones]
        assert sum(len(hers) >= 3 for hers in times) >= 6 or self.term.is_merged, "too few"
        assert sum(min(hers) <= said.of_class + 0.6 for hers in times if hers) >= 3
        assert sum(max(hers) >= said.of_class - 0.6 for hers in times if hers) >= 3
        quoted(said.quotes, turns)

    def fingers(self, said):
        noted = [it for it in self.sums if it.source == "heard"][-said.of :]
        seen = [it for it in noted if it.fingers]
        assert (len(seen), len(noted)) == (said.number, said.of) and len(seen) > 1
        quoted(said.quotes, seen)

    def _times(self, said, sums):
        """Assert that two times differ, and that her times with such numbers lie around each."""
        timed = [it for it in sums if it.seconds and it.amount and abs(it.amount) < 10]
        for shown, is_large in ((said.small, False), (said.large, True)):
            times = [it.seconds for it in timed if (abs(it.amount) > 4) == is_large]
            assert sum(it <= shown + 0.6 for it in times) >= 2
            assert sum(it >= shown - 0.6 for it in times) >= 2
        assert said.large >= 6 and said.large > said.small, "her time does not grow"
        quoted(said.quotes, timed)

    def counting(self, said):
        self._times(said, self.tried)

    def stopped_counting(self, said):
        assert not any(map(self.agreed.get, WAYS_OF_WORKING)) or self.level is None
        if said.large:
            self._times(said, self.tried)
            large = [it.seconds for it in self.tried if it.seconds and 4 < abs(it.amount or 0) < 10]
            assert median(large[-30:]) < said.large or self.may_have_guessed

    def asks_for_help(self, said):
        assert 2 <= said.number <= len(self.term.sums_of(self.child, self.page.judged, helped=True))

    def take_time(self, _):
        assert any(oracle.looks_like_guessing(self.sums[-n:]) for n in range(8, len(self.sums) + 1))

    def practise(self, said):
        sums = self.counted if self.page.kind == "ending" else self.sums
        hers = [it for it in sums if it.skill == said.skill and it.suits(self.level)]
        assert wrong(hers), "she has missed none"
        assert said.skill in self.needed or not self.needed, "she needs something else"
        assert self.agreed.get(f"mark in {said.skill}") != "cell ✓", "she is secure in it"
        quoted(said.quotes, wrong(hers))

    def get_quicker(self, said):
        assert not self.needed
        assert share(self._hardest(said.skill)[-20:]) >= SECURE or self.may_have_guessed
        quoted(said.quotes, [it for it in self.counted if it.suits(self.level)])

    def try_these(self, said):
        _, skill = self.agreed["to practise"]
        quoted(said.quotes, [it for it in self.in_reach if it.skill == skill])
