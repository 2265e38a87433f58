"""A run of sums that is taken in one step gives the chances that one step for each would."""

from random import Random

from pytest import approx

from kit.sums import done
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.weaknesses import WEAKNESSES


def figures(sums, *, step_by_step):
    estimate = WeaknessEstimate(WEAKNESSES[0], 99)
    for it in sums:
        if estimate.weakness.shows_in(it):
            estimate.add_showing(it, careless=0.05)
        else:
            estimate.seen.append(it)
        if step_by_step:
            estimate.catch_up()
    estimate.catch_up()
    return estimate.chance, estimate.learned, estimate.weight, estimate.peak, estimate.rate


def test_a_clear_run_of_any_length_is_taken_in_exactly():
    rng = Random(1)
    for run in (0, 1, 5, 63, 64, 65, 400):
        mixed = [done(47, 8, -10 * (rng.random() < 0.5)) for _ in range(20)]
        sums = [*mixed, *[done(47, 8)] * run, done(47, 8, -10), *[done(47, 8)] * (run % 7)]
        at_once = figures(sums, step_by_step=False)
        assert at_once == approx(figures(sums, step_by_step=True), rel=1e-9)
        assert at_once[3] > 0.9
