"""Checks each statement that a page makes against the oracle, and against the other pages.

A method is named for the kind of statement that it checks. It asserts what must be so for the
statement to be true, and `_leaves_out_nothing_blatant` asserts what a page must not be silent on.
"""

import re
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, median

from kit import oracle
from kit.oracle import HIGHEST, LEVELS, SECURE, Sum, rounds_to, score, share, usual_seconds
from kit.statements import SKILLS, quote_in

_MARKS = {
    "✓": "secure",
    "▲": "needs_help",
    "?": "guessing",
    "◔": "counting",
    "◷": "slow",
    "…": "few",
}
_WAYS_OF_WORKING = ("guessing", "slow", "counting")


@dataclass
class Page:
    kind: str
    address: str
    said: list
    judged: list
    """The rooms on which its verdicts rest."""
    counted: list
    """The rooms that its totals count."""
    children: list
    """The children on whom it gives every verdict, so that its silence says something too."""
    group: list = field(default_factory=list)
    """The children for whom a slide is shown."""
    proposes: bool = False

    @property
    def scope(self):
        return tuple(room.number for room in self.judged)


def faults_in(term, pages):
    """A description of each false statement on these pages, and of each disagreement."""
    faults, verdicts = [], defaultdict(dict)
    for page in pages:
        for child in page.children:
            for name, value in _verdicts_on(term, page, child).items():
                first, where = verdicts[page.scope, child].setdefault(name, (value, page.address))
                if first != value:
                    faults.append(f"{child}, {name}: {where} has {first}, {page.address} {value}")
    for page in pages:
        by_child = defaultdict(list, {child: [] for child in page.children})
        for said in page.said:
            by_child[said.child].append(said)
        for child, hers in by_child.items():
            agreed = {name: it for name, (it, _) in verdicts[page.scope, child].items()}
            faults += _Check(term, page, child, hers, agreed).faults()
    return faults


def _verdicts_on(term, page, child):
    """The verdicts that a page gives on a child, in a form that other pages can be held to."""
    hers = [it for it in page.said if it.child == child]

    def of(*kinds):
        return [it for it in hers if it.kind in kinds]

    found = {}
    if page.kind == "console":
        groups = {(it.topic, it.within) for it in hers}
        found = {it: (it, 99) in groups for it in ("guessing", "slow")}
        found["in the counting group"] = ("counting", 99) in groups
        found["needs"] = {it for it in groups if it[0] not in _WAYS_OF_WORKING}
    elif page.kind in ("report", "pupil", "diagnose"):
        found = {it: bool(of(it)) for it in ("guessing", "slow", "stopped counting")}
        found["needs"] = {(it.topic, it.within) for it in of("need")}
        found["figures"] = {
            (it.kind, it.topic, it.within, it.wrong, it.of) for it in of("need")
        } | {(it.topic, it.wrong, it.of, it.right, it.total) for it in of("learned")}
        found["in the counting group" if page.kind == "report" else "counting"] = bool(
            of("counting")
        )
        if page.kind != "diagnose":
            found["later needs"] = bool(of("later need", "has later need"))
            found["asks for help"] = bool(of("asks for help"))
            cells = (it for it in hers if it.kind.startswith("cell") and it.total)
            found |= {f"mark in {it.skill}": it.kind for it in cells if it.skill in SKILLS.values()}
    elif page.kind == "export":
        row = hers[0].row
        found = {it: row[it] == "1" for it in ("guessing", "slow")}
        found |= {"counting": row["still counting"] == "1"}
        found["needed skills"] = set(row["needs help with"].split())
    elif page.kind == "json":
        row = hers[0].row
        found = {it: row[it] for it in _WAYS_OF_WORKING}
        found["needed skills"] = {it["skill"] for it in row["needs"]}
    elif page.kind in ("parents", "ending"):
        if page.kind == "parents":
            found["guessing"] = bool(of("take time"))
        for it in of("practise", "get quicker", "take time"):
            found["to practise"] = (it.kind, it.skill if it.kind != "take time" else None)
    if "needs" in found or "needed skills" in found:
        found["has a need"] = bool(found.get("needs") or found.get("needed skills"))
    if page.proposes:
        found["move"] = [(it.kind, it.to, it.right, it.total) for it in of("move up", "move down")]
    if page.kind in ("diagnose", "json"):
        # A table of calls has no levels, no latest lesson for the pace, and coarser times.
        sums = term.sums_of(child, page.judged)
        is_alike = all(it.suits(term.level_of(child)) for it in sums) and len(sums) <= 400
        kept = ("guessing", "needs", "needed skills", "figures", "has a need") if is_alike else ()
        found = {name: it for name, it in found.items() if name in kept}
    return found


def _is(quote, done):
    question = quote.card == done.card if quote.card else quote.amount == done.amount
    return (
        question
        and quote.count == done.count
        and quote.call in (None, done.call)
        and quote.answer in (None, done.answer)
        and (quote.seconds is None or rounds_to(done.seconds, quote.seconds))
    )


def _quoted(quotes, sums):
    """The latest of `sums` that the quotes show, each a different one, or fail."""
    left, found = sums[::-1], []
    for quote in reversed(quotes or ()):
        done = next((it for it in left if _is(quote, it)), None)
        assert done, f"{quote} is not among the sums that it should be"
        left.remove(done)
        found.append(done)
    return found[::-1]


def _wrong(sums):
    return [it for it in sums if not it.is_right]


class _Check:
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
        fits = (score(it)[0] >= right and len(_wrong(it)) >= total - right for it in runs)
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
            since = max((it.rooms for it in self._moves), default=0)
            own = [it for it in self.sums if it.lesson > since and it.level == self.level]
            own = [it for it in own if it.skill != "card-rule" and not it.is_mistyped]
            if len(own) >= 15 and share(own) < 0.25 and self.level != "ten" and "move" in agreed:
                assert [it[0] for it in agreed["move"]] == ["move down"], "she is lost"

    # Totals.

    def total(self, said):
        assert (said.right, said.total) == score(self.counted)
        assert said.level in (None, self.level)
        assert said.alone in (None, len(self._alone))

    def class_total(self, said):
        unaided, helped = self._everyones(), self._everyones(helped=True)
        assert (said.right, said.total) == score([it for hers in unaided.values() for it in hers])
        assert said.number == sum(bool(unaided[it] or helped[it]) for it in unaided)

    def sums_done(self, said):
        assert said.number == len(self.counted)

    def ending_total(self, said):
        assert len(self.counted) <= said.number <= len(self.counted) + len(self.helped)

    def no_sums(self, _):
        assert not self.counted + self.helped

    def no_sums_at_all(self, _):
        assert not any(self._everyones().values())

    def with_help(self, said):
        assert (said.right, said.total) == score(self.helped)
        _quoted(said.quotes, _wrong(self.helped))

    def second_tries(self, said):
        assert (said.right, said.total) == score(self._calls("retry"))

    def misfits(self, said):
        assert said.number == len(self._calls("misfit"))

    def not_stuck(self, said):
        assert said.number == len(self._calls("cant-play"))

    def stray(self, said):
        _quoted(said.quotes, _wrong(self.counted))

    def mistyped(self, said):
        _quoted(said.quotes, [it for it in self.counted if it.is_mistyped])

    def export_row(self, said):
        row = said.row
        totals = {"": self.counted, "helped ": self.helped, "alone ": self._alone}
        for skill in SKILLS.values():
            totals[f"{skill} "] = [it for it in self.counted if it.skill == skill]
        for column, sums in totals.items():
            assert (int(row[f"{column}right"]), int(row[f"{column}sums"])) == score(sums), column
        if times := [it.seconds for it in self.counted if it.seconds is not None]:
            assert abs(float(row["mean seconds"]) - fmean(times)) < 0.06
        assert row["level"] == self.level
        for skill in row["needs help with"].split():
            assert any(it.skill == skill for it in _wrong(self.in_reach)), skill
        for slip in row["slips"].split():
            topic = "another-rule" if slip == "card-rule" else slip
            assert sum(it.shows(topic) for it in self.in_reach) > 1, slip

    def json(self, said):
        for need in said.row["needs"] + said.row["learned"]:
            kind = (need["skill"], need["within"])
            assert any((it.skill, it.within) == kind for it in _wrong(self.sums))
        needed, learned = ({it["skill"] for it in said.row[name]} for name in ("needs", "learned"))
        assert not needed & learned

    # Marks in a table of skills.

    def _cell(self, said):
        """Assert the cell's score, and return her latest sums of its skill at her hardest."""
        others = {"helped": self.helped, "done alone": self._alone}
        hers = [it for it in self.counted if it.skill == said.skill]
        assert (said.right, said.total) == score(others.get(said.skill, hers))
        return self._hardest(said.skill)[-20:]

    def cell(self, said):
        latest = self._cell(said)
        if said.total and latest and not self.may_have_guessed:
            assert share(latest) < SECURE, "it should have a mark"

    def _cell_of_right_sums(self, said):
        self._cell(said)
        within = said.within or HIGHEST[self.level]
        hers = [it for it in self.in_reach if (it.skill, it.within) == (said.skill, within)]
        assert said.skill not in self.needed and not self.agreed.get("guessing")
        assert score(hers)[0] >= 6
        if not self.may_have_guessed:
            assert hers == self._hardest(said.skill), "she has done harder ones"
            assert share(hers[-20:]) >= SECURE

    def cell_secure(self, said):
        self._cell_of_right_sums(said)
        assert said.skill == "card-rule" or not self.agreed.get("slow")

    def cell_slow(self, said):
        self._cell_of_right_sums(said)
        assert self.agreed["slow"]

    def cell_counting(self, said):
        self._cell_of_right_sums(said)
        assert self.agreed.get("counting", True)

    def cell_needs_help(self, said):
        self._cell(said)
        assert said.skill in self.agreed.get("needed skills", [said.skill])
        assert any(it.skill == said.skill for it in _wrong(self.in_reach))

    def cell_guessing(self, said):
        self._cell(said)
        assert self.agreed["guessing"]

    def cell_few(self, said):
        assert len(self._cell(said)) < 6 or self.may_have_guessed

    def behind_a_mark(self, said):
        if not self.may_have_guessed:
            latest = self._hardest(said.skill)[-20:]
            assert (said.right, said.total, said.within) == (*score(latest), latest[0].within)

    def changed_range(self, _):
        assert len({it.within for it in self.counted}) > 1

    # What to teach.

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
        _quoted(said.quotes, shown)
        return shown

    def _still_missed(self, said, sums):
        """Also assert that y leaves out no right answer to such a sum since a quoted miss."""
        missed = _quoted(said.quotes, self._missed(said, sums))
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
        assert sum(not it.suits(self.level) for it in _wrong(self.tried)) > 1

    def no_needs(self, _):
        assert not any(it.kind in ("need", *_WAYS_OF_WORKING) for it in self.page.said)

    def advice(self, said):
        """No number in what a group is to be taught is beyond the level of any child in it."""
        for it in self.page.said:
            if (it.kind, it.topic, it.within) == ("need", said.topic, said.within):
                self._teaches_within(said.teach, self.term.level_of(it.child))

    def _teaches_within(self, teach, level):
        assert max(map(int, re.findall(r"\d+", teach)), default=0) <= HIGHEST[level]

    def in_group(self, said):
        self._teaches_within(said.teach, self.level)
        if said.topic not in _WAYS_OF_WORKING:
            assert sum(it.shows(said.topic) for it in self.in_reach) > 1

    def guessing(self, said):
        latest = self.sums[-said.of :]
        assert (len(_wrong(latest)), len(latest)) == (said.wrong, said.of)
        assert oracle.looks_like_guessing(latest)
        _quoted(said.quotes, _wrong(latest))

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
        _quoted(said.quotes, timed)

    def _times(self, said, sums):
        """Assert that two times differ, and that her times with such numbers lie around each."""
        timed = [it for it in sums if it.seconds and it.amount and abs(it.amount) < 10]
        for shown, is_large in ((said.small, False), (said.large, True)):
            times = [it.seconds for it in timed if (abs(it.amount) > 4) == is_large]
            assert sum(it <= shown + 0.6 for it in times) >= 2
            assert sum(it >= shown - 0.6 for it in times) >= 2
        assert said.large >= 6 and said.large > said.small, "her time does not grow"
        _quoted(said.quotes, timed)

    def counting(self, said):
        self._times(said, self.tried)

    def stopped_counting(self, said):
        assert not any(map(self.agreed.get, _WAYS_OF_WORKING)) or self.level is None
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
        assert _wrong(hers), "she has missed none"
        assert said.skill in self.needed or not self.needed, "she needs something else"
        assert self.agreed.get(f"mark in {said.skill}") != "cell ✓", "she is secure in it"
        _quoted(said.quotes, _wrong(hers))

    def get_quicker(self, said):
        assert not self.needed
        assert share(self._hardest(said.skill)[-20:]) >= SECURE or self.may_have_guessed
        _quoted(said.quotes, [it for it in self.counted if it.suits(self.level)])

    def try_these(self, said):
        _, skill = self.agreed["to practise"]
        _quoted(said.quotes, [it for it in self.in_reach if it.skill == skill])

    # What has gone well.

    def learned(self, said):
        shown = self._missed(said, self.tried)
        shown = [it for it in shown if it.within == said.within]
        missed = _quoted(said.quotes, shown)
        later = self.tried[self.tried.index(shown[said.wrong - 1]) + 1 :]
        skills = {it.skill for it in shown}
        as_hard = [it for it in later if it.within >= said.within and it.skill in skills]
        assert 8 <= said.right <= score(as_hard)[0], f"she got {score(as_hard)} as hard right"
        assert said.right >= SECURE * said.total and said.total <= len(as_hard)
        for kind in oracle.repeated(it.kind for it in missed):
            example = next(it for it in missed if it.kind == kind)
            assert oracle.was_made_good(example, later), f"{kind} was not made good"
        if self.level is not None:
            assert not self.agreed.get("guessing")
            for skill in oracle.repeated(it.skill for it in missed):
                self._may_be_praised(skill)
                for kept in (it for it in self.said if it.kind == "later need"):
                    skills = (it.skill for it in _quoted(kept.quotes, self.sums))
                    assert skill not in oracle.repeated(skills), "it is kept for later"
            assert said.topic not in {topic for topic, _ in self.agreed.get("needs", ())}, "needed"

    def _may_be_praised(self, skill):
        assert skill not in self.needed, "she needs it"
        assert self.agreed.get("to practise") != ("practise", skill), "she is to practise it"
        assert not self.agreed.get("guessing"), "she is guessing"

    def _praised(self, said):
        """Assert that the praise is allowed, and return all her sums of its example's kind."""
        self._may_be_praised(said.skill)
        [example] = _quoted(said.quotes, [it for it in self.counted if it.is_right])
        assert example.skill == said.skill and example.suits(self.level)
        assert example in self._hardest(said.skill) or self.may_have_guessed, "she did harder ones"
        return [it for it in self.sums if it.kind == example.kind]

    def did_well(self, said):
        today = [it for it in self._praised(said) if it in self.counted]
        assert score(today)[0] >= 3
        assert share(today) >= SECURE or self.may_have_guessed

    def _then_and_today(self, said):
        """The ways to divide her sums of a kind: before today and today, or today's two parts."""
        sums = self._praised(said)
        today = [it for it in sums if it in self.counted]
        pairs = [(sums[: sums.index(today[0])][-30:], today)]
        pairs += [(today[:at], today[at:]) for at in range(len(today))]
        return [it for it in pairs if min(map(len, it)) >= 6]

    def got_better(self, said):
        gains = [share(now) - share(then) for then, now in self._then_and_today(said)]
        assert gains and (max(gains) > 0.149 or self.may_have_guessed)

    def got_quicker(self, said):
        times = [list(map(usual_seconds, it)) for it in self._then_and_today(said)]
        assert any(now <= 0.8 * then for then, now in filter(all, times)) or self.may_have_guessed

    def then_and_now(self, said):
        [example] = _quoted(said.quotes, self.sums)
        assert example.skill == said.skill
        sums, figures = [it for it in self.sums if it.kind == example.kind], []
        for text in (said.then, said.now):
            if numbers := list(map(int, re.findall(r"\d+", text))):
                right, total, seconds = [*numbers, None][:3]
                self._figure(right, total, sums, first=text is said.then, seconds=seconds)
                figures.append((right / total, seconds or 0))
        if said.gained:
            self._may_be_praised(said.skill)
            (share_then, time_then), (share_now, time_now) = figures
            assert share_now > share_then or time_now < time_then, "no gain shows"

    def too_early(self, _):
        kinds = [it.kind for it in self.sums if it.skill != "card-rule"]
        assert max(map(kinds.count, kinds), default=0) < 12 or self.may_have_guessed

    # Levels.

    @property
    def _moves(self):
        return [it for it in self.term.moves if self.term.listed_as(it.child) == self.child]

    @property
    def _moves_up(self):
        return [it for it in self._moves if LEVELS.index(it.to) > LEVELS.index(it.was)]

    def _of_level(self, level, sums=None):
        sums = self.sums if sums is None else sums
        return [it for it in sums if it.level == level and it.skill != "card-rule"]

    def working_on(self, said):
        assert said.level == self.level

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
        assert not any(map(self.agreed.get, _WAYS_OF_WORKING)), "she is not fluent"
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
        _quoted(said.quotes, _wrong(self._of_level(self.level)))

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

    # What is set.

    def _exercise(self, said):
        quote = quote_in(said.question)
        if not quote.card:
            return Sum(quote.count, quote.amount)
        played = oracle.card_played(quote.card, quote.count, self.level)
        assert played, "her level has no such card"
        return played

    def exercise(self, said):
        assert self._exercise(said).suits(self.level)

    def answer_key(self, said):
        answers = [self._exercise(it).answer for it in self.said if it.kind == "exercise"]
        assert list(map(int, said.answers.split()[1::2])) == answers

    def example(self, said):
        """The projector's sum is one that a child did, and suits everyone it is shown for."""
        count, _, card = said.question.partition(" ")
        quote = quote_in(said.question if " " in card else f"{card} on {count}")
        quote = quote._replace(
            call=said.answer if said.call is None else said.call, answer=said.answer
        )
        term, group = self.term, self.page.group
        rooms = self.page.judged if group else self.page.counted
        sums = [
            it
            for name in group or term.names
            for it in term.sums_of(name, rooms)
            if all(it.suits(term.level_of(child)) for child in group or [name])
        ]
        _quoted([quote], sums)

    def no_example(self, _):
        assert any(map(_wrong, (*self._everyones().values(), *self._everyones(True).values())))

    def no_slips(self, _):
        assert any(self._everyones().values())
        assert not any(map(_wrong, self._everyones().values()))
