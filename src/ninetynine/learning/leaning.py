"""Leaning a whole-class round towards a need: which sums practise it, and one to begin with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from random import Random

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.learning.done import DoneSum
from ninetynine.learning.focus import Focus
from ninetynine.learning.groups import NeedGroup
from ninetynine.learning.topics import topic_of
from ninetynine.learning.verdicts import Verdicts
from ninetynine.learning.weaknesses import kind_of
from ninetynine.sums.skills import Skill, amount_of, skill_of

_HIGHEST_COUNT = 200
_QUICKER_IN_JUMPS: tuple[Skill, ...] = ("make-ten", "cross-ten", "add-ten")
"""The sums for a way of working, such as counting on in ones, which has no skill of its own."""


class Lean(Struct, frozen=True):
    """The sums that a round is to favour. Rooms store it in their logs."""

    key: str
    """The `NeedGroup.key` of the group that has the need."""
    focus: Focus

    def suits(self, rules: Rules, count: int, card: str, choice: int | None = None) -> bool:
        """True if the card fits on the count, and makes a sum on which the need could show."""
        result = rules.count_after(count, card, choice)
        kind = kind_of(skill_of(rules, count, card, choice), count, result)
        # The count passes through every range, so the focus's own range is not insisted on.
        return result <= rules.limit and self.focus.concerns(
            kind._replace(within=self.focus.within)
        )

    def is_possible_under(self, rules: Rules) -> bool:
        return next(self._sums(rules), None) is not None

    def first_sum(
        self, rules: Rules, example: DoneSum | None, rng: Random
    ) -> tuple[int, str, int | None]:
        """The count, card and choice of the example, or of a like sum if no card here makes it."""
        sums = list(self._sums(rules))
        same = [
            (count, card, choice)
            for count, card, choice in sums
            if example
            and (count, rules.count_after(count, card, choice)) == (example.count, example.result)
            and amount_of(rules, count, card, choice) == (example.amount or 0)
        ]
        return rng.choice(same or sums)

    def _sums(self, rules: Rules) -> Iterator[tuple[int, str, int | None]]:
        for count in range(1, min(rules.limit, _HIGHEST_COUNT) + 1):
            for card in rules.card_names:
                for choice in rules.choices(card):
                    if self.suits(rules, count, card, choice):
                        yield count, card, choice


def lean_of(group: NeedGroup, everyone: Mapping[int, Verdicts]) -> Lean | None:
    """The lean for a group, or None if no kind of sum helps it, as with guessing."""
    if group.within is None:
        skills = _QUICKER_IN_JUMPS if group.example else ()
    else:
        needs = (need for child in group.children for need in everyone[child].needs)
        shown = (need.skills for need in needs if topic_of(need) == group.topic)
        skills = tuple(dict.fromkeys(skill for its in shown for skill in its))
    has_sums = bool(skills) and group.topic != "mistyped"
    return Lean(group.key, Focus(group.topic, group.within or 99, skills)) if has_sums else None


def most_missed(sums: Iterable[DoneSum]) -> Iterator[Lean]:
    """A lean for each skill in which any of these sums was missed, the most missed first."""
    missed = Counter(done.skill for done in sums if done.slips and not done.is_mistyped)
    return (Lean(f"most-missed:{it}", Focus(it, 99, (it,))) for it, _ in missed.most_common())
