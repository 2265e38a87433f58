import pytest

from ninetynine.sums.steps import steps_of


@pytest.mark.parametrize(
    ("count", "amount", "answers"),
    [
        (47, 8, [3, 5, 55]),
        (95, -8, [5, 3, 87]),
        (42, 5, [47]),
        (47, 3, [50]),
        (47, 10, [57]),
        (47, -10, [37]),
    ],
)
def test_a_sum_is_done_to_the_next_ten_and_then_the_rest(count, amount, answers):
    assert [step.answer for step in steps_of(count, amount)] == answers


def test_the_last_step_of_any_sum_lands_on_its_answer():
    for count in range(-20, 120):
        for amount in (*range(-25, 0), *range(1, 26)):
            last = steps_of(count, amount)[-1]
            assert (last.asks, last.answer) == ("landing", count + amount)
