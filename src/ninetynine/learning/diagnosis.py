"""A diagnosis: what one child's sums show by themselves, before her level or her class is known.

This is the costly half of judging her, so a live room keeps it until her next answer. Pages read
`verdicts.py`, and never this.
"""

from typing import NamedTuple

from ninetynine.learning.child import ChildModel
from ninetynine.learning.counting import Counting, counted_before, counting_in
from ninetynine.learning.done import DoneSum
from ninetynine.learning.fingers import OnFingers, on_fingers_in
from ninetynine.learning.guessing import is_too_early_to_tell
from ninetynine.learning.needs import Learned, Need, needs_of


class Diagnosis(NamedTuple):
    model: ChildModel
    """The model of all her sums but the guesses."""
    guessed: list[DoneSum]
    """The answers that looked like guesses, now or earlier. No other finding rests on them."""
    guessing: list[DoneSum]
    """The present spell of guessing, or nothing if her latest answers are not guesses."""
    needs: list[Need]
    learned: list[Learned]
    counting: Counting | None
    on_fingers: OnFingers | None
    stopped_counting: Counting | None


def diagnose(model: ChildModel) -> Diagnosis:
    sums = model.sums
    spells = model.guesses.spells(sums)
    guessed = [done for spell in spells for done in sums[spell]]
    guessing = sums[spells[-1]] if spells and spells[-1].stop == len(sums) else []
    if guessed:
        left_out = set(map(id, guessed))
        model = ChildModel(done for done in sums if id(done) not in left_out)
    needs, learned = ([], []) if is_too_early_to_tell(sums) else needs_of(model)
    counting, on_fingers = counting_in(model.timed), on_fingers_in(sums)
    return Diagnosis(
        model=model,
        guessed=guessed,
        guessing=guessing,
        needs=needs,
        learned=learned,
        counting=counting,
        on_fingers=on_fingers,
        stopped_counting=None if counting or on_fingers else counted_before(model.timed),
    )
