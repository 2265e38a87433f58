"""Checks what a page says has gone well."""

import re

from kit import oracle
from kit.fact_check.child import quoted
from kit.fact_check.teaching import Teaching
from kit.oracle import SECURE, score, share, usual_seconds
from kit.statements import SKILLS


class Praise(Teaching):
    def learned(self, said):
        shown = self._missed(said, self.tried)
        shown = [it for it in shown if it.within == said.within]
        missed = quoted(said.quotes, shown)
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
                    skills = (it.skill for it in quoted(kept.quotes, self.sums))
                    assert skill not in oracle.repeated(skills), "it is kept for later"
            assert said.topic not in {topic for topic, _ in self.agreed.get("needs", ())}, "needed"

    def _may_be_praised(self, skill):
        assert skill not in self.needed, "she needs it"
        assert self.agreed.get("to practise") != ("practise", skill), "she is to practise it"
        assert not self.agreed.get("guessing"), "she is guessing"

    def _praised(self, said):
        """Assert that the praise is allowed, and return all her sums of its example's kind."""
        self._may_be_praised(said.skill)
        [example] = quoted(said.quotes, [it for it in self.counted if it.is_right])
        assert example.skill == said.skill and example.suits(self.level)
        assert example in self._hardest(said.skill) or self.may_have_guessed, "she did harder ones"
        return [it for it in self.sums if it.kind == example.kind]

    def did_well(self, said):
        today = [it for it in self._praised(said) if it in self.counted]
        assert score(today)[0] >= 3
        assert share(today) >= SECURE or self.may_have_guessed

    def prize(self, said):
        """A new prize rests on her latest sums of the skill, some of which she did here."""
        self._may_be_praised(said.skill)
        [example] = quoted(said.quotes, [it for it in self.sums if it.is_right])
        assert any(it.skill == said.skill for it in self.counted), "she did none here"
        hers = [it for it in self.sums if (it.skill, it.within) == (said.skill, example.within)]
        assert oracle.earns_a_prize(hers)

    def prizes(self, said):
        """For each prize, some lesson or practice must have left her secure in its skill."""
        for skill in (SKILLS[it.lower()] for it in said.titles.split(" · ")):
            hers = [it for it in self.sums if it.skill == skill]
            ranges = [[it for it in hers if it.within == within] for within in (10, 20, 99)]
            assert any(
                oracle.earns_a_prize(sums[:end])
                for sums in ranges
                for end in range(1, len(sums) + 1)
                if end == len(sums) or sums[end].lesson != sums[end - 1].lesson
            ), f"no room left her secure in {skill}"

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
        [example] = quoted(said.quotes, self.sums)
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
