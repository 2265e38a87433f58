"""The English words that tell a teacher about each skill and each topic, and how to teach it.

A skill is a kind of sum. A topic is what a group of children need to be taught. Every example is in
the range of numbers in which those children need it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ninetynine.learning.focus import Focus
from ninetynine.learning.needs import Need
from ninetynine.learning.topics import Topic, topic_of
from ninetynine.sums.skills import RANGES, Skill, Within


def _by_range(*texts: str) -> Mapping[Within, str]:
    """One text for each range, the easiest first. A range that has none takes the first."""
    return dict(zip(RANGES, (texts[:1] * len(RANGES) + texts)[-len(RANGES) :], strict=True))


class SkillNotes(NamedTuple):
    title: str
    examples: Mapping[Within, str]


SKILL_NOTES: dict[Skill, SkillNotes] = {
    "add-within-ten": SkillNotes("Adding within a ten", _by_range("2 + 5", "12 + 5", "42 + 5")),
    "make-ten": SkillNotes("Making a ten", _by_range("7 + 3", "17 + 3", "47 + 3")),
    "cross-ten": SkillNotes("Crossing a ten", _by_range("8 + 6", "47 + 8")),
    "add-ten": SkillNotes("Adding ten", _by_range("7 + 10", "47 + 10")),
    "subtract-ten": SkillNotes("Taking away ten", _by_range("17 − 10", "47 − 10")),
    "subtract-digit": SkillNotes("Taking away ones", _by_range("9 − 3", "15 − 8", "95 − 8")),
    "card-rule": SkillNotes("Special cards", _by_range("a 9 on 7", "a 9 on 47")),
}
RANGE_WORDS: dict[Within, str] = {10: "within 10", 20: "within 20", 99: "past 20"}


class TopicNotes(NamedTuple):
    title: str
    cause: str
    teach: str


_NO_PATTERN = "No one slip explains these, so ask them to work one aloud."
_BRIDGE = _by_range(
    "Fill a ten frame, and see which pairs make it full: 7 and 3 make 10.",
    "Bridge through ten on a number line: from 8, 2 makes 10, and 4 more makes 14.",
    "Bridge through ten on a number line: from 47, 3 makes 50, and 5 more makes 55.",
)
_BRIDGE_BACK = _by_range(
    "Take counters off a ten frame, and see what is left: 9 less 3 leaves 6.",
    "Go back to the ten first: from 15, 5 back makes 10, and 3 more makes 7.",
    "Go back to the ten first: from 95, 5 back makes 90, and 3 more makes 87.",
)
_JUMPS = _by_range(
    "Count the jumps on a number line, not the numbers: the first jump from 4 lands on 5.",
    "Count the jumps on a number line, not the numbers: the first jump from 47 lands on 48.",
)
_LONGER_FOR_MORE = "The larger the number added, the longer they take."
_BY_HEART = (
    "Practise the pairs that make ten until they are known by heart, then jump to the next ten in "
    "one go."
)

_TOPICS: dict[Topic, tuple[str, str, Mapping[Within, str]]] = {
    "missed-carry": (
        "Missing the carry",
        "The ones are right, but the ten was not carried.",
        _BRIDGE,
    ),
    "missed-borrow": (
        "Missing the borrow",
        "The ones are right, but no ten was taken.",
        _BRIDGE_BACK,
    ),
    "off-by-one": (
        "One out",
        "Probably counting on in ones, and starting or stopping in the wrong place.",
        _JUMPS,
    ),
    "two-out": ("Two out", "Probably losing count, or recalling a neighbouring fact.", _JUMPS),
    "wrong-operation": (
        "Going the wrong way",
        "Added instead of taking away, or the other way round.",
        _by_range("Before each sum, have them say whether the count goes up or down."),
    ),
    "swapped-digits": (
        "Swapping the digits",
        "The digits are the right ones, in the wrong order.",
        _by_range(
            "Build 10 from a ten and no ones, and write the ten first.",
            "Build 14 from a ten and four ones, and write the ten first.",
            "Build 35 and 53 from tens and ones, and write the tens first.",
        ),
    ),
    "card-rule": (
        "What the cards do",
        "The trouble is a card's rule, and not the sum.",
        _by_range("Sort a suit by what each card does, and keep a reminder card in sight."),
    ),
    "counting": (
        "Right, but still counting",
        _LONGER_FOR_MORE,
        _by_range(_BY_HEART),
    ),
    "miscounting": ("Still counting", _LONGER_FOR_MORE, _by_range(_BY_HEART)),
    "fingers": (
        "Seen counting on fingers",
        "This was noted while listening in at their table.",
        _by_range(_BY_HEART),
    ),
    "slow-turns": (
        "Right, but slow with real cards",
        "Their whole turns are long, which includes choosing, playing and tapping a card.",
        _by_range(
            "Watch a turn, to see whether the time goes on the sum or on the cards. If it is the "
            "sum, give short, daily practice."
        ),
    ),
    "slow": (
        "Right, but slow",
        "They take a long time over a sum.",
        _by_range(
            "Watch them do one, to see whether the time goes on the sum or on the screen. Then "
            "give short, daily practice of the same sums."
        ),
    ),
    "mistyped": (
        "Digits missing or doubled",
        "It may be the keypad, or they may be leaving out the tens.",
        _by_range("Have them say an answer aloud and then type it, and see whether the two agree."),
    ),
    "guessing": (
        "Seems to be guessing",
        "Most answers are wrong, and many are far out, so they show no one thing to teach.",
        _by_range(
            "Sit with them for an easy sum, done aloud, and check that they know what to do."
        ),
    ),
    "add-within-ten": (
        SKILL_NOTES["add-within-ten"].title,
        _NO_PATTERN,
        _by_range(
            "Put both numbers on a ten frame, and see the whole: 2 and 5 make 7.",
            "Cover the ten and add the ones: 2 + 5 is 7, so 12 + 5 is 17.",
            "Cover the tens and add the ones: 2 + 5 is 7, so 42 + 5 is 47.",
        ),
    ),
    "make-ten": (
        SKILL_NOTES["make-ten"].title,
        _NO_PATTERN,
        _by_range(
            _BRIDGE[10],
            "Practise the pairs that make ten on a ten frame, then use them: 7 + 3, 17 + 3.",
            "Practise the pairs that make ten on a ten frame, then use them: 7 + 3, 47 + 3.",
        ),
    ),
    "cross-ten": (SKILL_NOTES["cross-ten"].title, _NO_PATTERN, _BRIDGE),
    "add-ten": (
        SKILL_NOTES["add-ten"].title,
        _NO_PATTERN,
        _by_range(
            "Fill an empty ten frame, and read the number: 0 and 10 make 10.",
            "Put a full ten frame beside the ones, and read the number: 7 and 10 make 17.",
            "Jump ten on a number line in one go, and notice that only the tens digit changes.",
        ),
    ),
    "subtract-ten": (
        SKILL_NOTES["subtract-ten"].title,
        _NO_PATTERN,
        _by_range(
            "Empty a full ten frame, and see what is left: 10 less 10 leaves 0.",
            "Take the full ten frame away, and see what is left: 17 less 10 leaves 7.",
            "Jump back ten on a number line in one go, and see that only the tens digit changes.",
        ),
    ),
    "subtract-digit": (SKILL_NOTES["subtract-digit"].title, _NO_PATTERN, _BRIDGE_BACK),
}


def topic_notes(topic: Topic, within: Within | None = None) -> TopicNotes:
    """The words for a topic. Its title names the range, unless that is the usual one, past 20."""
    title, cause, teach = _TOPICS[topic]
    if within in (None, 99):
        return TopicNotes(title, cause, teach[99])
    return TopicNotes(f"{title} {RANGE_WORDS[within]}", cause, teach[within])


def focus_notes(focus: Focus, *, with_range: bool = True) -> TopicNotes:
    """The words for a teaching group. They never say that those who count on are right."""
    topic = "miscounting" if focus.topic == "counting" else focus.topic
    notes = topic_notes(topic, focus.within)
    return notes if with_range else notes._replace(title=topic_notes(topic).title)


def need_notes(need: Need) -> TopicNotes:
    return topic_notes(topic_of(need), need.within)
