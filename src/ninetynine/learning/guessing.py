"""Detecting the spells in which a child seems to be guessing, so that they are not taken for needs.

A child who is trying, even at sums that are too hard, mostly misses by a little or by a known slip.
A child who guesses is seldom right, and is often far out. The Viterbi algorithm finds the likeliest
path through three states: coping, struggling and guessing.
"""

from collections.abc import Sequence
from math import log

from ninetynine.learning.done import DoneSum, Score

# The log-probability of each kind of answer while she is coping, struggling and guessing.
_RIGHT = (log(0.92), log(0.42), log(0.17))
_NEAR = (log(0.06), log(0.52), log(0.48))
_WILD = (log(0.02), log(0.06), log(0.35))
# The log-odds against a change between coping and struggling, and into or out of guessing.
_TO_STRUGGLE = 4.0
_TO_GUESS = 8.0
_GUESSES_AT_FIRST = 5.0
"""The log-odds against guessing from her very first sum."""

_FEWEST = 8
_MOST_RIGHT = 0.4

_Turns = tuple[int, ...]
"""The numbers of the sums at which a path starts and stops guessing, by turns."""


class GuessWatch:
    """The likeliest path that ends in each of the three states, updated with each answer."""

    __slots__ = ("_coping", "_guessing", "_seen", "_struggling")

    def __init__(self) -> None:
        self._coping: tuple[float, _Turns] = (0.0, ())
        self._struggling: tuple[float, _Turns] = (-_TO_STRUGGLE / 2, ())
        self._guessing: tuple[float, _Turns] = (-_GUESSES_AT_FIRST, (0,))
        self._seen = 0

    def add(self, done: DoneSum) -> None:
        is_wild = done.slips == ("other",) and abs(done.call - done.result) != 10
        if_coping, if_struggling, if_guessing = (
            _WILD if is_wild else _NEAR if done.slips else _RIGHT
        )
        coping, struggling, guessing = self._coping, self._struggling, self._guessing
        trying = coping if coping[0] >= struggling[0] else struggling
        changed = (trying[0] - _TO_STRUGGLE, trying[1])
        if guessing[0] - _TO_GUESS > changed[0]:
            changed = (guessing[0] - _TO_GUESS, (*guessing[1], self._seen))
        if trying[0] - _TO_GUESS > guessing[0]:
            guessing = (trying[0] - _TO_GUESS, (*trying[1], self._seen))
        coping, struggling = max(coping, changed), max(struggling, changed)
        self._coping = (coping[0] + if_coping, coping[1])
        self._struggling = (struggling[0] + if_struggling, struggling[1])
        self._guessing = (guessing[0] + if_guessing, guessing[1])
        self._seen += 1

    def spells(self, sums: Sequence[DoneSum]) -> list[slice]:
        """The spells of guessing among `sums`, which are all that the watch has been given."""
        _, turns = max(self._coping, self._struggling, self._guessing)
        found = map(slice, turns[::2], (*turns[1::2], self._seen))
        return [spell for spell in found if _is_convincing(sums[spell])]


def _is_convincing(spell: Sequence[DoneSum]) -> bool:
    """True if a spell is long and mostly wrong. Wild answers in one skill alone are a need."""
    return len(spell) >= _FEWEST and _is_mostly_wrong(spell) and _misses_several_skills(spell)


def needs_more_sums(sums: Sequence[DoneSum]) -> bool:
    """True if a child's only sums are as wrong as guesses are, but too few to be called guesses."""
    return len(sums) < _FEWEST and _is_mostly_wrong(sums)


def is_too_early_to_tell(sums: Sequence[DoneSum]) -> bool:
    """True if no need can be named yet, since her few sums would be guesses were there more."""
    return needs_more_sums(sums) and _misses_several_skills(sums)


def _is_mostly_wrong(sums: Sequence[DoneSum]) -> bool:
    return not Score.of(sums).reaches(_MOST_RIGHT)


def _misses_several_skills(sums: Sequence[DoneSum]) -> bool:
    return len({done.skill for done in sums if done.slips}) > 1
