"""Groups equal answers to a question in a workshop's debrief, and splits them into slides.

Participants type answers on their phones, and the host approves those that go on the projector.
"""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

_UNSEEN = re.compile("['‘’‚`´ʼ′\u200c\ufe0e\ufe0f\u0640\u064b-\u0652]")
"""What keyboards put into a word in different ways, or leave out: apostrophes, an emoji's style,
and Arabic's stretching and short vowels.
"""
_PUNCTUATION = re.compile(r"[.,;:\-‐–—](?!\d)|[!?¡¿\"“”„«»()。、،؛؟]")
"""A mark before a digit is part of a number, as in 1.5 and -10."""
_PAGE_LETTERS = 640
_LETTERS_ROUND_AN_ANSWER = 18
_SCALES = (1, 1.25, 1.55, 1.9)
"""The font size for each `Gathered.size`, as in `printouts/styles/figures/slides.css`."""
_LONGEST_TO_ENLARGE = 40


class Answer(Struct, frozen=True):
    """One anonymous answer. It is `shown` once the host has approved it for the projector."""

    id: str
    question: int
    text: str
    shown: bool


class Gathered(Struct, frozen=True):
    """All the answers to one question that say the same, but for capitals and punctuation."""

    key: str
    text: str
    times: int
    shown: bool
    """True if the host has approved any of these answers, since an equal one needs no second look.
    """
    votes: int
    size: int
    """How large to show the answer, from 0 to 3. Commoner answers are larger."""

    @property
    def width(self) -> int:
        """The length of the text in letters, where a Chinese character or an emoji takes two."""
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in self.text)


def key_of(text: str) -> str:
    """A hash that is the same for answers that differ only in capitals and punctuation."""
    folded = unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).casefold()
    words = _PUNCTUATION.sub(" ", folded).strip() or text
    return hashlib.sha256(" ".join(words.split()).encode()).hexdigest()[:16]


def gather(answers: Iterable[Answer], question: int, votes: Mapping[str, int]) -> list[Gathered]:
    """Group the answers to one question, the commonest first. `votes` are by an answer's id."""
    groups: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.question == question:
            groups[key_of(answer.text)].append(answer)
    most = max(map(len, groups.values()), default=1)
    gathered = (_gathered(key, same, most, votes) for key, same in groups.items())
    return sorted(gathered, key=lambda it: (-it.times, it.key))


def _gathered(key: str, same: list[Answer], most: int, votes: Mapping[str, int]) -> Gathered:
    passed = [answer for answer in same if answer.shown]
    spellings = Counter(answer.text for answer in passed or same)
    text = min(spellings, key=lambda it: (-spellings[it], len(it), it))
    size = -(-3 * (len(same) - 1) // max(3, most - 1))
    return Gathered(
        key=key,
        text=text,
        times=len(same),
        shown=bool(passed),
        votes=sum(votes.get(answer.id, 0) for answer in same),
        size=size if len(text) <= _LONGEST_TO_ENLARGE else min(size, 1),
    )


def to_show(gathered: Iterable[Gathered], *, by_votes: bool = True) -> list[Gathered]:
    """The approved answers. Turn `by_votes` off while people vote, so that answers do not move."""
    shown = [answer for answer in gathered if answer.shown]
    return sorted(shown, key=lambda answer: -answer.votes) if by_votes else shown


def in_pages(answers: Sequence[Gathered]) -> list[list[Gathered]]:
    """Split answers into pages that can be read from the back of a room. There is always a page."""
    pages: list[list[Gathered]] = [[]]
    used = 0.0
    for answer in answers:
        room = (answer.width + _LETTERS_ROUND_AN_ANSWER) * _SCALES[answer.size] ** 2
        if pages[-1] and used + room > _PAGE_LETTERS:
            pages.append([])
            used = 0
        pages[-1].append(answer)
        used += room
    return pages
