"""The plain, translated words in which a child and her parents read of skills and levels.

A skill is a kind of sum, and a level is the easier or harder version of the game that she plays.
`teaching.py` has the teacher's words.
"""

from typing import NamedTuple

from ninetynine.learning.levels import Level
from ninetynine.sums.skills import Skill
from ninetynine.words.phrases import phrase


class SkillWords(NamedTuple):
    title: str
    tip: str
    """Advice for whoever practises with her at home."""


SKILL_WORDS: dict[Skill, SkillWords] = {
    "add-within-ten": SkillWords(
        phrase("Adding a small number"),
        phrase("Start from the larger number and count on. Then try it without counting."),
    ),
    "make-ten": SkillWords(
        phrase("Making a ten"), phrase("Say a number, and ask how many more make the next ten.")
    ),
    "cross-ten": SkillWords(
        phrase("Adding past a ten"), phrase("Go to the next ten first, then add the rest.")
    ),
    "add-ten": SkillWords(
        phrase("Adding ten"), phrase("Say a number, and ask for ten more. Only the tens change.")
    ),
    "subtract-ten": SkillWords(
        phrase("Taking away ten"),
        phrase("Say a number, and ask for ten less. Only the tens change."),
    ),
    "subtract-digit": SkillWords(
        phrase("Taking away a small number"),
        phrase("Take real things away, such as buttons. Then try it without them."),
    ),
    "card-rule": SkillWords(
        phrase("Knowing what the cards do"),
        phrase("Sort some cards together by what each one does."),
    ),
}

LEVEL_WORDS: dict[Level, str] = {
    "ten": phrase("Sums up to 10"),
    "twenty": phrase("Sums up to 20"),
    "classroom": phrase("Sums up to 99"),
    "take-away": phrase("Adding and taking away up to 99"),
}
"""What a child can do at each level, in words that do not rank her against others."""

LEVEL_MEANINGS: dict[Level, str] = {
    "ten": phrase(
        "Your child is adding and taking away small numbers, such as 4 + 3, and learning the pairs "
        "that make ten."
    ),
    "twenty": phrase(
        "Your child is adding and taking away in their head up to 20, such as 8 + 6, by going to "
        "ten first."
    ),
    "classroom": phrase(
        "Your child is adding to two-digit numbers in their head, such as 47 + 8, and finding ten "
        "more and ten less."
    ),
    "take-away": phrase(
        "Your child is taking away from two-digit numbers in their head, such as 52 − 7, as well "
        "as adding to them."
    ),
}
"""What a child is working on at each level, for her parents."""
