"""Makes records of sums as a child might have done them, for tests of the model of a child."""

from random import Random

from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import diagnose
from ninetynine.learning.done import DoneSum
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
        count, amount = rng.randrange(11, 89), rng.choice(sorted(CLASSROOM_AMOUNTS))
        if skill in (None, skill_of_sum(count, amount)):
            sums.append(done(count, amount, seconds=seconds(amount)))
    return sums


def missed_carries(how_many):
    return [done(it.count, it.amount, -10) for it in right_sums(how_many, "cross-ten", seed=2)]


def on_her_fingers(amount):
    return 3 + 2 * abs(amount)


def diagnosed(sums):
    return diagnose(ChildModel(sums))
