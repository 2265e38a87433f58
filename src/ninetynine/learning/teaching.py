"""The English words that tell a teacher about each skill and each topic, and how to teach it.

A skill is a kind of sum. A topic is what a group of children need to be taught.
"""

from typing import NamedTuple

from ninetynine.learning.groups import Topic
from ninetynine.sums.skills import Skill


class SkillNotes(NamedTuple):
    title: str
    example: str


SKILL_NOTES: dict[Skill, SkillNotes] = {
    "add-within-ten": SkillNotes("Adding within a ten", "42 + 5"),
    "make-ten": SkillNotes("Making a ten", "47 + 3"),
    "cross-ten": SkillNotes("Crossing a ten", "47 + 8"),
    "add-ten": SkillNotes("Adding ten", "47 + 10"),
    "subtract-ten": SkillNotes("Taking away ten", "47 − 10"),
    "subtract-digit": SkillNotes("Taking away ones", "95 − 8"),
    "card-rule": SkillNotes("Special cards", "a 9 on 47"),
}


class TopicNotes(NamedTuple):
    title: str
    cause: str
    teach: str


_NO_PATTERN = "No one slip explains these, so ask them to work one aloud."
_BRIDGE = "Bridge through ten on a number line: from 47, 3 makes 50, and 5 more makes 55."
_BRIDGE_BACK = "Go back to the ten first: from 95, 5 back makes 90, and 3 more makes 87."

TOPIC_NOTES: dict[Topic, TopicNotes] = {
    "missed-carry": TopicNotes(
        "Missing the carry", "The ones are right, but the ten was not carried.", _BRIDGE
    ),
    "missed-borrow": TopicNotes(
        "Missing the borrow", "The ones are right, but no ten was taken.", _BRIDGE_BACK
    ),
    "off-by-one": TopicNotes(
        "One out",
        "Probably counting on in ones, and starting or stopping in the wrong place.",
        "Count the jumps on a number line, not the numbers: the first jump from 47 lands on 48.",
    ),
    "wrong-operation": TopicNotes(
        "Going the wrong way",
        "Added instead of taking away, or the other way round.",
        "Before each sum, have them say whether the count goes up or down.",
    ),
    "swapped-digits": TopicNotes(
        "Swapping the digits",
        "The digits are the right ones, in the wrong order.",
        "Build 35 and 53 from tens and ones, and write the tens first.",
    ),
    "card-rule": TopicNotes(
        "What the cards do",
        "The trouble is a card's rule, and not the sum.",
        "Sort a suit by what each card does, and keep a reminder card in sight.",
    ),
    "counting": TopicNotes(
        "Right, but still counting",
        "The larger the number added, the longer they take.",
        "Practise the pairs that make ten until they are known by heart, then jump to the next ten "
        "in one go.",
    ),
    "add-within-ten": TopicNotes(
        SKILL_NOTES["add-within-ten"].title,
        _NO_PATTERN,
        "Cover the tens and add the ones: 2 + 5 is 7, so 42 + 5 is 47.",
    ),
    "make-ten": TopicNotes(
        SKILL_NOTES["make-ten"].title,
        _NO_PATTERN,
        "Practise the pairs that make ten on a ten frame, then use them: 7 + 3, 17 + 3, 47 + 3.",
    ),
    "cross-ten": TopicNotes(SKILL_NOTES["cross-ten"].title, _NO_PATTERN, _BRIDGE),
    "add-ten": TopicNotes(
        SKILL_NOTES["add-ten"].title,
        _NO_PATTERN,
        "Move one row down a hundred chart, and notice that only the tens digit changes.",
    ),
    "subtract-ten": TopicNotes(
        SKILL_NOTES["subtract-ten"].title,
        _NO_PATTERN,
        "Move one row up a hundred chart, and notice that only the tens digit changes.",
    ),
    "subtract-digit": TopicNotes(SKILL_NOTES["subtract-digit"].title, _NO_PATTERN, _BRIDGE_BACK),
}
