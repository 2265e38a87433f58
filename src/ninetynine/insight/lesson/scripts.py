"""Writes the five-minute script with which a teacher takes a teaching group.

She shows one sum, they do one together, and then each tries one. The sums are those that the group
got wrong, as far as there are enough, and nothing says whose they were.
"""

from itertools import cycle, islice, pairwise, zip_longest
from random import Random
from typing import NamedTuple

from ninetynine.game.reminder import numeral
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.lesson.drawings import (
    Drawing,
    FramesDrawing,
    LineDrawing,
    can_be_drawn,
    drawing_of,
)
from ninetynine.insight.lesson.worksheets import Exercise, sums_for, with_both_signs
from ninetynine.learning.done import DoneSum
from ninetynine.learning.focus import Focus
from ninetynine.learning.levels import Level
from ninetynine.learning.tomorrow import MOST_IN_A_GROUP, TeachingGroup
from ninetynine.learning.topics import Topic

_OPENINGS: dict[Topic, str] = {
    "missed-carry": "When the ones fill a ten, there is one more ten. Watch the tens change.",
    "missed-borrow": "When we go back past a ten, there is one ten fewer. Watch the tens change.",
    "off-by-one": "We count the jumps. The number that we start on is not a jump.",
    "two-out": "We count the jumps, and touch each one so that we keep our place.",
    "wrong-operation": "Before we start, we look at the sign. Does the count go up or down?",
    "swapped-digits": "We write the tens first, and then the ones.",
    "card-rule": "Some cards do not add their own number. First we say what the card does.",
    "counting": "Counting in ones takes a long time. The pairs that make ten are quicker.",
    "add-within-ten": "The ones do not fill a ten here, so only the ones change.",
    "make-ten": "These ones fill a ten exactly.",
    "cross-ten": "We do not have to count. We stop at the next ten on the way.",
    "add-ten": "Ten more is one more ten. The ones stay the same.",
    "subtract-ten": "Ten less is one ten fewer. The ones stay the same.",
    "subtract-digit": "Taking away makes the count smaller.",
}
_OPENINGS_WITHIN_10: dict[Topic, str] = {
    "add-within-ten": "We put both numbers in the frame, and see how many there are in all.",
    "missed-borrow": "We take counters off a full frame, so there are fewer than ten left.",
}


class ScriptedSum(NamedTuple):
    """A sum in a script, with what the teacher asks about it and then says."""

    sum: Exercise
    drawing: Drawing | None
    lines: list[tuple[str, str]]
    """Each question, with its answer."""


class Script(NamedTuple):
    opening: str
    mistake: int | None
    """The wrong answer that one of the group gave to the sum that is shown."""
    shown: ScriptedSum
    together: ScriptedSum
    tries: list[Exercise]


def script_for(group: TeachingGroup, level: Level | None = None) -> Script:
    """The script for a group that now plays at `level`. Equal results give an equal script."""
    focus, needs = group.focus, list(group.children.values())
    rng = Random(f"{focus.key} {sorted(group.children)}")
    # The children are shuffled, so that the order of the sums does not follow that of their names.
    rng.shuffle(needs)
    in_turn = zip_longest(*(focus.among(reversed(need.wrong)) for need in needs))
    wrong = sorted((it for some in in_turn for it in some if it), key=lambda it: len(it.slips))
    missed = {it: done for done in reversed(wrong) for it in _usable(focus, [done])}
    others = sums_for(focus, rng) or _usable(focus, [it for need in needs for it in need.sums])
    pool = list(dict.fromkeys([*_usable(focus, wrong), *others]))
    # House rules can give a need that shows only below 0, where nothing is drawn.
    pool = pool or [Exercise(it.count, it.amount, it.result) for it in wrong]
    if focus.topic == "card-rule" and level:
        pool = _played_at(level, pool) or pool
    if focus.topic == "wrong-operation":
        pool[2:] = with_both_signs(focus, pool[2:], rng)
    shown, together, *tries = islice(cycle(pool), 2 + min(len(needs), MOST_IN_A_GROUP))
    return Script(
        opening=(_OPENINGS | _OPENINGS_WITHIN_10 if focus.within == 10 else _OPENINGS)[focus.topic],
        mistake=missed[shown].call if shown in missed else None,
        shown=_example(focus, shown),
        together=_example(focus, together),
        tries=tries,
    )


def _usable(focus: Focus, sums: list[DoneSum]) -> list[Exercise]:
    """The sums as exercises: with their cards to teach a card's rule, and otherwise bare."""
    if focus.topic == "card-rule":
        return list(dict.fromkeys(Exercise(it.count, None, it.result, it.card) for it in sums))
    bare = (Exercise(it.count, it.amount, it.result) for it in sums)
    return [it for it in bare if can_be_drawn(it.count, it.amount)]


def _played_at(level: Level, sums: list[Exercise]) -> list[Exercise]:
    """The same cards on the same counts under a level's rules, which the children may be new to."""
    rules = shipped_rules(level)
    again = (
        Exercise(it.count, None, rules.count_after(it.count, it.card), it.card)
        for it in sums
        if it.card and rules.has_card(it.card)
    )
    return [it for it in dict.fromkeys(again) if it.result <= rules.limit]


def _example(focus: Focus, sum: Exercise) -> ScriptedSum:
    if sum.amount is None:
        return ScriptedSum(sum, None, _for_a_card(sum))
    if not can_be_drawn(sum.count, sum.amount):
        return ScriptedSum(sum, None, [("Where do we land?", f"On {numeral(sum.result)}.")])
    drawing = drawing_of(focus, sum.count, sum.amount)
    lines = _with_frames(drawing) if isinstance(drawing, FramesDrawing) else _along(drawing)
    return ScriptedSum(sum, drawing, lines)


def _for_a_card(sum: Exercise) -> list[tuple[str, str]]:
    count, result = numeral(sum.count), numeral(sum.result)
    does = f"It takes the count from {count} to {result}."
    return [
        ("What does this card do?", does if count != result else f"The count stays at {count}.")
    ]


def _along(line: LineDrawing) -> list[tuple[str, str]]:
    start, *_, end = line.stops
    way, amount = "up" if end > start else "down", abs(end - start)
    jumps = [abs(to - at) for at, to in pairwise(line.stops)]
    lines = [("Where do we start, and which way?", f"At {start}, going {way}.")]
    if line.in_ones:
        lines.append(("Where does the first jump land?", f"On {line.stops[1]}."))
        lines += [(f"Where does jump {amount} land?", f"On {end}.")] * (amount > 1)
    elif len(jumps) == 2:
        first, rest = jumps
        lines.append((f"How far is it to {line.stops[1]}?", f"{first}."))
        lines.append((f"How much of the {amount} is left?", f"{rest}."))
        lines.append(("Where do we land?", f"On {end}."))
    else:
        lines.append((f"Where does one jump of {amount} land?", f"On {end}."))
        lines += [("What stayed the same?", f"The ones: {end % 10}.")] * (amount == 10)
    return lines


def _with_frames(frames: FramesDrawing) -> list[tuple[str, str]]:
    count = 10 * frames.rods + frames.counters
    result, amount = count + frames.amount, abs(frames.amount)
    change = f"We {'put in' if result > count else 'take off'} {amount}. What is there now?"
    if max(count, result) <= 10:
        now = "A full frame: 10." if result == 10 else f"{result}."
        return [("How many do we start with?", f"{count}."), (change, now)]
    return [
        (f"What is in {count}?", f"{_tens_and_ones(count)}."),
        (change, f"{_tens_and_ones(result)}."),
        ("What is that number?", f"{result}."),
    ]


def _tens_and_ones(number: int) -> str:
    tens, ones = divmod(number, 10)
    return f"{tens} ten{'s' * (tens != 1)} and {ones} one{'s' * (ones != 1)}"
