"""What a ticket's children have been taught, packed into a few bytes to keep its QR code small.

Each focus is one number, beside a number with a bit for each of the ticket's places that has it.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from ninetynine.learning.focus import Focus
from ninetynine.learning.topics import Topic
from ninetynine.sums.skills import Skill, Within

StoredTaught = tuple[tuple[int, int], ...]

# The order of these is part of the format, so a new value goes at the end.
_SKILLS: tuple[Skill, ...] = (
    "add-within-ten", "make-ten", "cross-ten", "add-ten", "subtract-ten", "subtract-digit",
    "card-rule",
)  # fmt: skip
_TOPICS: tuple[Topic, ...] = (
    *_SKILLS, "off-by-one", "two-out", "missed-carry", "missed-borrow", "wrong-operation",
    "swapped-digits", "counting",
)  # fmt: skip
_RANGES: tuple[Within, ...] = (10, 20, 99)
_KINDS = list(product(_TOPICS, _RANGES))


def packed(taught: Iterable[tuple[int, Focus]]) -> StoredTaught:
    """Pack pairs of a place, from 1, and what the child there was taught."""
    places: dict[int, int] = defaultdict(int)
    for place, focus in taught:
        skills = sum(1 << _SKILLS.index(skill) for skill in focus.skills)
        places[_KINDS.index((focus.topic, focus.within)) << 8 | skills] |= 1 << place - 1
    return tuple(places.items())


def unpacked(stored: StoredTaught, places: int) -> tuple[tuple[int, Focus], ...]:
    """The pairs that `packed` was given. A topic that only a newer version knows is left out."""
    return tuple(
        (at + 1, Focus(*_KINDS[code >> 8], skills))
        for code, whose in stored
        for skills in [tuple(it for bit, it in enumerate(_SKILLS) if code >> bit & 1)]
        for at in range(places)
        if whose >> at & 1 and skills and 0 <= code >> 8 < len(_KINDS)
    )
