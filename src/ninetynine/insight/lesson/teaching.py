"""What skills and slips are called for a teacher, and what to do about each."""

from typing import NamedTuple

from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip


class SkillNotes(NamedTuple):
    title: str
    example: str
    standards: str
    teach: str


SKILL_NOTES: dict[Skill, SkillNotes] = {
    "add-within-ten": SkillNotes(
        "Adding within a ten", "42 + 5", "1.NBT.4",
        "Cover the tens and add the ones: 2 + 5 is 7, so 42 + 5 is 47.",
    ),
    "make-ten": SkillNotes(
        "Making a ten", "47 + 3", "1.NBT.4",
        "Practise the pairs that make ten on a ten frame, then use them: 7 + 3, 17 + 3, 47 + 3.",
    ),
    "cross-ten": SkillNotes(
        "Crossing a ten", "47 + 8", "1.NBT.4, 2.NBT.5",
        "Bridge through ten on a number line: from 47, 3 makes 50, and 5 more makes 55.",
    ),
    "add-ten": SkillNotes(
        "Adding ten", "47 + 10", "1.NBT.5",
        "Move one row down a hundred chart, and notice that only the tens digit changes.",
    ),
    "subtract-ten": SkillNotes(
        "Taking away ten", "47 − 10", "1.NBT.5",
        "Move one row up a hundred chart, and notice that only the tens digit changes.",
    ),
    "subtract-digit": SkillNotes(
        "Taking away ones", "95 − 8", "2.NBT.5",
        "Go back to the ten first: from 95, 5 back makes 90, and 3 more makes 87.",
    ),
    "card-rule": SkillNotes(
        "Special cards", "a 9 on 47", "",
        "Sort a suit by what each card does, and keep a reminder card in sight.",
    ),
}  # fmt: skip


class SlipNotes(NamedTuple):
    cause: str
    teach: str = ""
    """Empty where the skill's own advice fits best."""


SLIP_NOTES: dict[Slip, SlipNotes] = {
    "missed-carry": SlipNotes("The ones are right, but the ten was not carried."),
    "off-by-one": SlipNotes(
        "One out: probably counting on in ones, and starting or stopping in the wrong place.",
        "Count the jumps on a number line, not the numbers: the first jump from 47 lands on 48.",
    ),
    "wrong-operation": SlipNotes(
        "Added instead of taking away, or the other way round.",
        "Before each sum, have them say whether the count goes up or down.",
    ),
    "swapped-digits": SlipNotes(
        "The digits are the right ones, in the wrong order.",
        "Build 35 and 53 from tens and ones, and write the tens first.",
    ),
    "card-rule": SlipNotes(
        "The sum is right, but for another rule of the card.", SKILL_NOTES["card-rule"].teach
    ),
    "other": SlipNotes("No common slip explains these. Ask them to work one aloud."),
}
