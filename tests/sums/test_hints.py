import pytest

from kit.sums import done
from ninetynine.sums.hints import hint_for


@pytest.mark.parametrize(
    ("count", "amount", "call", "hint"),
    [
        (47, 8, 45, "check-the-tens"),
        (47, 8, 54, "count-the-jumps"),
        (47, -10, 57, "up-or-down"),
        (31, 4, 53, "tens-first"),
        (47, 8, 70, "by-way-of-ten"),
        (47, 10, 80, "only-the-tens"),
    ],
)
def test_the_hint_fits_the_slip_or_else_the_sum(count, amount, call, hint):
    wrong = done(count, amount, call - count - amount)
    assert hint_for(wrong.skill, wrong.slips) == hint


def test_a_card_that_makes_no_sum_is_never_given_a_hint_about_sums():
    assert hint_for("card-rule", ["off-by-one"]) == "read-the-card"
