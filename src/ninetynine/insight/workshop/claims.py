"""Helps a workshop's slides claim no more than their numbers support.

It puts a share into words, tests whether two shares really differ, and defines what a slide has
found. The argument `_` translates a phrase.
"""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from ninetynine.words.phrases import Translate, phrase

FEWEST_CASES = 5
"""The fewest cases from which a share is worth stating."""
FEWEST_CALLS = 10

_FEWEST_TO_ROUND = 20
_FEWEST_FOR_A_PERCENTAGE = 100
_SIMPLE = {
    Fraction(1, 10): phrase("one in ten"),
    Fraction(1, 5): phrase("one in five"),
    Fraction(1, 4): phrase("one in four"),
    Fraction(1, 3): phrase("one in three"),
    Fraction(1, 2): phrase("one in two"),
    Fraction(2, 3): phrase("two in three"),
    Fraction(3, 4): phrase("three in four"),
    Fraction(4, 5): phrase("four in five"),
    Fraction(9, 10): phrase("nine in ten"),
}


class Share(NamedTuple):
    """A number of cases, `part`, out of `whole`."""

    part: int
    whole: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0

    def in_words(self, _: Translate) -> str:
        """The share in words. It is a simple fraction only if that is close and cases are many."""
        if self.part == 0:
            return _("none of the {whole}").format(whole=self.whole)
        if self.part == self.whole > 2:
            return _("all {whole}").format(whole=self.whole)
        exact = Fraction(self.part, self.whole)
        near = min(_SIMPLE, key=lambda simple: abs(simple - exact))
        slack = min(Fraction(3, 100), near / 10, (1 - near) / 10)
        if self.whole >= _FEWEST_TO_ROUND and abs(near - exact) <= slack:
            words = _(_SIMPLE[near])
            return words if near == exact else _("about {share}").format(share=words)
        if self.whole >= _FEWEST_FOR_A_PERCENTAGE and 0 < self.percent < 100:
            return _("{percent}% of").format(percent=self.percent)
        return _("{part} of {whole}").format(part=self.part, whole=self.whole)

    def clearly_above(self, other: "Share") -> bool:
        """True if this share is higher by more than chance gives one time in twenty.

        The test is a z-test with Yates's correction.
        """
        if not self.whole or not other.whole:
            return False
        pooled = (self.part + other.part) / (self.whole + other.whole)
        weight = 1 / self.whole + 1 / other.whole
        gap = self.part / self.whole - other.part / other.whole - weight / 2
        return gap > 1.96 * sqrt(pooled * (1 - pooled) * weight)


class Guess(Struct, frozen=True):
    """A question that participants may guess at before they see a figure, and its true answer."""

    question: str
    truth: int
    unit: str = "%"


class Finding(NamedTuple):
    """What a slide has found, stated as its title."""

    title: str
    guess: Guess | None = None

    @classmethod
    def of_share(cls, title: str, share: Share, question: str, _: Translate) -> "Finding":
        """A finding whose `title` has a `{share}` to fill in, and whose guess is the percentage."""
        worded = title.format(share=share.in_words(_))
        return cls(worded[0].upper() + worded[1:], Guess(question, share.percent))


class NothingToSay(NamedTuple):
    """The result for a slide that is left out."""

    why: str
    """The reason, which the host's console shows."""


def too_few(what: str, found: int, needed: int = FEWEST_CASES) -> NothingToSay:
    return NothingToSay(f"Too few {what}: {found}, and it takes {needed}.")
