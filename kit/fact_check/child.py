"""What all the checks of one child's statements share: her sums, and how quotes are matched."""

import traceback
from functools import cached_property

from kit import oracle
from kit.oracle import rounds_to, score, share, usual_seconds

_MARKS = {
    "✓": "secure",
    "▲": "needs_help",
    "?": "guessing",
    "◔": "counting",
    "◷": "slow",
    "…": "few",
}
WAYS_OF_WORKING = ("guessing", "slow", "counting")
NOT_NEEDS = (*WAYS_OF_WORKING, "fingers", "slow-turns", "mistyped")


def _is(quote, done):
    question = quote.card == done.card if quote.card else quote.amount == done.amount
    return (
        question
        and quote.count == done.count
        and quote.call in (None, done.call)
        and quote.answer in (None, done.answer)
        and (quote.seconds is None or rounds_to(done.seconds, quote.seconds))
    )


def quoted(quotes, sums):
    """The latest of `sums` that the quotes show, each a different one, or fail."""
    left, found = sums[::-1], []
    for quote in reversed(quotes or ()):
        done = next((it for it in left if _is(quote, it)), None)
        assert done, f"{quote} is not among the sums that it should be"
        left.remove(done)
        found.append(done)
    return found[::-1]


def wrong(sums):
    return [it for it in sums if not it.is_right]


class ChildCheck:
    """The checks of what one page says of one child, or of the class if `child` is None."""

    def __init__(self, term, page, child, said, agreed):
        self.term, self.page, self.child, self.said, self.agreed = term, page, child, said, agreed
        self.level = None if page.kind in ("diagnose", "json") else term.level_of(child)
        self.sums, self.counted = (term.sums_of(child, it) for it in (page.judged, page.counted))
        self.helped = term.sums_of(child, page.counted, helped=True)
        guesses = next((it.of for it in said if it.kind == "guessing"), 0)
        self.tried = self.sums[: len(self.sums) - guesses]
        self.in_reach = [it for it in self.tried if it.suits(self.level)]
        self.needed = agreed.get("needed skills", set())

    def faults(self):
        checks = [(self._method_for(it.kind), it) for it in self.said]
        if self.child in self.page.children:
            checks.append((self._leaves_out_nothing_blatant, None))
        for check, said in checks:
            try:
                check(said)
            except AssertionError as fault:
                where = f"{self.page.kind} {self.page.address}, {self.child} at {self.level}"
                why = str(fault) or traceback.extract_tb(fault.__traceback__)[-1].line
                yield f"{where}: “{said.line if said else 'silence'}”: {why}"

    def _method_for(self, kind):
        words = (_MARKS.get(word, word) for word in kind.split())
        return getattr(self, "_".join(words))

    @cached_property
    def may_have_guessed(self):
        return oracle.may_have_guessed(self.sums)

    def _figure(self, right, total, *runs, first=False, seconds=None):
        """Assert a score and a time of the latest sums of one of these runs, or of the first.

        Guesses are left out of a figure, so for a child who may have guessed it need only fit.
        """
        for run in runs:
            some = run[:total] if first else run[-total:]
            is_timed_so = seconds is None or rounds_to(usual_seconds(some), seconds)
            if score(some) == (right, total) and is_timed_so:
                return
        fits = (score(it)[0] >= right and len(wrong(it)) >= total - right for it in runs)
        assert self.may_have_guessed and any(fits), f"{right} of {total} is not her score"

    def _hardest(self, skill):
        return oracle.of_skill_at_its_hardest(self.in_reach, skill)

    def _calls(self, kind):
        calls = self.term.calls_of(self.child, self.page.counted)
        return [it.sum for it in calls if it.kind == kind]

    @property
    def _alone(self):
        return self.term.sums_of(self.child, [it for it in self.page.counted if it.is_practice])

    def _everyones(self, helped=False):
        return {it: self.term.sums_of(it, self.page.counted, helped) for it in self.term.names}

    def _leaves_out_nothing_blatant(self, _):
        agreed = self.agreed
        if self.page.kind != "export":
            return
        if oracle.is_blatantly_guessing(self.sums):
            assert agreed["guessing"], "she is guessing"
        if not self.may_have_guessed:
            assert oracle.blatant_needs(self.in_reach) <= self.needed, "she has a blatant need"
            if oracle.is_blatantly_slow(self.in_reach):
                assert agreed["slow"] or agreed["counting"], "she is slow"
            if oracle.is_blatantly_on_fingers(self.sums):
                assert agreed["counting"], "she was seen counting"
            since = max((it.rooms for it in self._moves), default=0)
            own = [it for it in self.sums if it.lesson > since and it.level == self.level]
            own = [it for it in own if it.skill != "card-rule" and not it.is_mistyped]
            if len(own) >= 15 and share(own) < 0.25 and self.level != "ten" and "move" in agreed:
                assert [it[0] for it in agreed["move"]] == ["move down"], "she is lost"

    @property
    def _moves(self):
        return [it for it in self.term.moves if self.term.listed_as(it.child) == self.child]
