"""Checks a page's totals, and the marks in its table of skills."""

from collections import Counter
from statistics import fmean

from kit.fact_check.child import ChildCheck, quoted, wrong
from kit.oracle import HIGHEST, SECURE, score, share
from kit.statements import SKILLS

_SOURCES = {
    "on screens": "screen",
    "at a table's device": "table-device",
    "at a station": "station",
    "noted while listening in": "heard",
}


class Totals(ChildCheck):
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

    def no_sums(self, said):
        assert not self.counted + self.helped
        assert said.level in (None, self.level)

    def sources(self, said):
        everyones = [it for hers in self._everyones().values() for it in hers]
        told = (it.split(" ", 1) for it in said.sources.split(", "))
        numbers = {_SOURCES[where]: int(number.replace(",", "")) for number, where in told}
        assert numbers == Counter(it.source for it in (self.counted if self.child else everyones))

    def few_sums(self, said):
        assert said.number == len(self.sums) < 20

    def pupils_with_few(self, said):
        unaided, helped = self._everyones(), self._everyones(helped=True)
        active = (it for it in unaided if unaided[it] or helped[it])
        sums = (len(self.term.sums_of(it, self.page.judged)) for it in active)
        assert said.number == sum(0 < it < said.of for it in sums)

    def thin_chart(self, said):
        timed = Counter(it.lesson for it in self.counted if it.seconds is not None)
        by_lesson = [timed[it] or n for it, n in Counter(it.lesson for it in self.counted).items()]
        assert said.number < 6
        assert len(by_lesson) == 1 or said.number == min(by_lesson)

    def no_sums_at_all(self, _):
        assert not any(self._everyones().values())

    def with_help(self, said):
        assert (said.right, said.total) == score(self.helped)
        quoted(said.quotes, wrong(self.helped))

    def second_tries(self, said):
        assert (said.right, said.total) == score(self._calls("retry"))

    def misfits(self, said):
        assert said.number == len(self._calls("misfit"))

    def not_stuck(self, said):
        assert said.number == len(self._calls("cant-play"))

    def stray(self, said):
        quoted(said.quotes, wrong(self.counted))

    def mistyped(self, said):
        quoted(said.quotes, [it for it in self.counted if it.is_mistyped])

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
            assert any(it.skill == skill for it in wrong(self.in_reach)), skill
        for slip in row["slips"].split():
            topic = "another-rule" if slip == "card-rule" else slip
            assert sum(it.shows(topic) for it in self.in_reach) > 1, slip

    def json(self, said):
        for need in said.row["needs"] + said.row["learned"]:
            kind = (need["skill"], need["within"])
            assert any((it.skill, it.within) == kind for it in wrong(self.sums))
        needed, learned = ({it["skill"] for it in said.row[name]} for name in ("needs", "learned"))
        assert not needed & learned


class Marks(ChildCheck):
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
        assert any(it.skill == said.skill for it in wrong(self.in_reach))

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
