"""Makes records of sums as a child might have done them, for tests of the model of a child."""

from random import Random

from msgspec.structs import replace

from ninetynine.learning.done import DoneSum
from ninetynine.learning.history import Sitting
from ninetynine.learning.verdicts import judge
from ninetynine.sums.skills import skill_of_sum
from ninetynine.sums.slips import slips_of_sum

CLASSROOM_AMOUNTS = frozenset({1, 2, 3, 4, 5, 6, 7, 8, 10, -10})


def done(count, amount, off_by=0, seconds=None):
    right = count + amount
    return DoneSum(
        count=count,
        amount=amount,
        result=right,
        call=right + off_by,
        skill=skill_of_sum(count, amount),
        slips=slips_of_sum(count=count, amount=amount, right=right, call=right + off_by),
        ms=None if seconds is None else round(seconds * 1000),
    )


def right_sums(how_many, skill=None, seconds=lambda amount: None, seed=1):
    rng, sums = Random(seed), []
    while len(sums) < how_many:
        count, amount = rng.randrange(31, 89), rng.choice(sorted(CLASSROOM_AMOUNTS))
        if skill in (None, skill_of_sum(count, amount)):
            sums.append(done(count, amount, seconds=seconds(amount)))
    return sums


def small_sums(how_many, skill, within, off_by=0, seed=1):
    """Sums of one skill whose numbers reach into the range `within`, which is 10 or 20."""
    every = (done(count, it) for count in range(1, 21) for it in range(-10, 11) if it)
    fitting = [it for it in every if (it.skill, it.within) == (skill, within) and it.result >= 0]
    return [done(it.count, it.amount, off_by) for it in Random(seed).choices(fitting, k=how_many)]


def guesses(how_many, seed=1):
    """Sums of every kind, each answered with any number up to 99."""
    rng = Random(seed)
    sums = right_sums(how_many, seed=seed)
    return [done(it.count, it.amount, rng.randrange(100) - it.result) for it in sums]


def missed_carries(how_many):
    return [done(it.count, it.amount, -10) for it in right_sums(how_many, "cross-ten", seed=2)]


def on_her_fingers(amount):
    return 3 + 2 * abs(amount)


def whole_turns(*seconds):
    """Right calls at a table device, whose turns took these times."""
    sums = right_sums(len(seconds), "add-within-ten")
    return [replace(it, whole_turn_ms=1000 * s) for it, s in zip(sums, seconds, strict=True)]


def noted(marks):
    """Right calls that a teacher heard: with fingers for each `F`, and without for each `-`."""
    sums = right_sums(len(marks), "cross-ten")
    return [replace(it, fingers=mark == "F") for it, mark in zip(sums, marks, strict=True)]


def judged(*lessons, level=None, pace=None):
    """The verdicts on a child who did these lists of sums, in rooms 1, 2 and so on."""
    return judge([Sitting(room, sums) for room, sums in enumerate(lessons, 1)], level, pace)


def named(needs):
    return [(skill, need.slip, need.within) for need in needs for skill in need.skills]
