"""Helps a workshop's slides claim no more than their numbers support.

It puts a share or a comparison into words, and defines what a slide has found. The argument `_`
translates a phrase.
"""

from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from ninetynine.insight.workshop.comparing import Comparison
from ninetynine.words.phrases import Translate

FEWEST_CASES = 5
"""The fewest cases from which a share is worth stating."""
FEWEST_CALLS = 10

_FEWEST_FOR_A_PERCENTAGE = 100


class Share(NamedTuple):
    """A number of cases, `part`, out of `whole`."""

    part: int
    whole: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0

    def how_often(self, _: Translate) -> str:
        """The share in words. It is a percentage only if the cases are many."""
        if self.whole >= _FEWEST_FOR_A_PERCENTAGE and 1 < self.percent < 100:
            return _("{percent}% of the time").format(percent=self.percent)
        if self.part == 1:
            return _("1 time out of {whole}").format(whole=self.whole)
        return _("{part} times out of {whole}").format(part=self.part, whole=self.whole)

    @property
    def at_least(self) -> float:
        """The least that the share is likely to be, from 0 to 1: the lower Wilson bound."""
        if not self.whole:
            return 0
        spread = 2 * sqrt(self.part * (self.whole - self.part) / self.whole + 1)
        return (self.part + 2 - spread) / (self.whole + 4)


class Guess(Struct, frozen=True):
    """A question that participants may guess at before they see a figure, and its true answer."""

    question: str
    truth: int
    unit: str = "%"


class Finding(NamedTuple):
    """What a slide has found, stated as its title."""

    title: str
    guess: Guess | None = None
    clarity: float | None = 0
    """How plainly the play shows it, by which the client's summary picks. A difference that passed
    its test has 1, and a share has the least that it is likely to be. None is for a slide that is
    no finding about the room.
    """

    @classmethod
    def of_share(cls, title: str, share: Share, question: str, _: Translate) -> "Finding":
        """A finding whose `title` has a `{how_often}`, and whose guess is the percentage."""
        worded = title.format(how_often=share.how_often(_))
        return cls(worded, Guess(question, share.percent), share.at_least)

    @classmethod
    def of_comparison(
        cls, outcome: Comparison, title: str, guess: Guess | None, _: Translate
    ) -> "Finding":
        """A finding about two figures. Where play cannot tell them apart, the title says so."""
        if outcome == "too-little-play":
            unsure = _("{figures}. Too little play to tell if they really differ")
            return cls(unsure.format(figures=title), guess, clarity=-1)
        return cls(title, guess, clarity=0.5 if outcome == "alike" else 1)


class NothingToSay(NamedTuple):
    """The result for a slide that is left out."""

    why: str
    """The reason, which the host's console shows."""


def too_few(what: str, found: int, needed: int = FEWEST_CASES) -> NothingToSay:
    return NothingToSay(f"Too few {what}: {found}, and it takes {needed}.")
