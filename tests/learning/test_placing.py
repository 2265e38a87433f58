from collections import Counter
from itertools import pairwise
from random import Random

from kit.growing_pupils import growing_pupils
from ninetynine.learning import placing
from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import LADDER
from ninetynine.learning.placing import QuickAnswer, next_quick_sum, place, progress
from ninetynine.sums.skills import skill_of_sum


def answers_from(answer, ms=lambda start, amount: 6000, seed=1):
    rng, answers = Random(seed), []
    while asked := next_quick_sum(answers, rng):
        _, start, amount = asked
        done = DoneSum(
            count=start,
            amount=amount,
            result=start + amount,
            call=answer(start, amount),
            skill=skill_of_sum(start, amount),
            slips=(),
            ms=ms(start, amount),
        )
        answers.append(QuickAnswer(done))
        assert answers[-1].level == asked.level
    return answers


def right_up_to(highest):
    return lambda start, amount: start + amount + (max(start, start + amount) > highest)


def test_the_sums_start_easy_and_climb_while_she_is_right():
    answers = answers_from(right_up_to(99))
    assert answers[0].done.result <= 6
    assert tuple(it.level for it in answers[:4]) == LADDER
    assert place(answers).level == LADDER[-1]


def test_no_sum_is_harder_than_one_just_missed_and_the_last_is_one_that_she_can_do():
    for seed in range(20):
        answers = answers_from(right_up_to(10), seed=seed)
        for before, after in pairwise(answers):
            climbed = LADDER.index(after.level) - LADDER.index(before.level)
            assert climbed <= before.is_right_alone
        assert answers[-1].is_right_alone
        assert place(answers).level == "ten"


def test_a_child_who_gets_nothing_right_stays_on_the_easiest_sums_and_still_finishes():
    answers = answers_from(right_up_to(0))
    assert {it.level for it in answers} == {"ten"}
    assert len(answers) < placing.MOST_SUMS


def test_a_slow_child_does_fewer_sums_and_progress_never_goes_back():
    quick, slow = (answers_from(right_up_to(99), lambda *_, ms=ms: ms) for ms in (2000, 30_000))
    assert (len(quick), len(slow)) == (placing.MOST_SUMS, placing.FEWEST_SUMS)
    shares = [progress(slow[:done]) for done in range(len(slow) + 1)]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_too_few_sums_place_nobody():
    assert place(answers_from(right_up_to(99))[: placing.FEWEST_TO_PLACE - 1]) is None


def test_a_sum_done_with_help_is_not_one_that_she_can_do():
    answers = answers_from(right_up_to(99))
    helped = [it._replace(helped=it.level != "ten") for it in answers]
    assert place(helped).level == "ten"
    assert place(helped).scores["twenty"].right == 0


def test_at_most_one_simulated_pupil_in_twenty_is_placed_where_she_is_lost():
    rng, above = Random(1), Counter()
    for seed, child in enumerate(growing_pupils(400, rng)):
        answers = answers_from(
            lambda start, amount, child=child: child.answer(start, amount, start + amount, rng),
            lambda start, amount, child=child: round(1000 * child.time_for(start, amount, rng)),
            seed,
        )
        above[max(-1, min(1, LADDER.index(place(answers).level) - child.stage))] += 1
    assert above[1] <= 0.05 * 400
    assert above[0] >= 0.55 * 400
