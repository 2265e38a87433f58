from collections import Counter
from random import Random

import pytest

from kit.sums import CLASSROOM_AMOUNTS, done, missed_carries, right_sums, small_sums
from ninetynine.learning.child import ChildModel
from ninetynine.learning.choosing import next_sum, trial_sum
from ninetynine.learning.done import Score
from ninetynine.learning.levels import level_of_sum
from ninetynine.learning.sum_pools import sum_pools
from ninetynine.sums.skills import skill_of_sum

POOLS = sum_pools(CLASSROOM_AMOUNTS, 99)


def chosen_for(off_by, how_many=60, seed=1):
    """The sums of a child who is out by `off_by(skill, rng)`."""
    model, rng = ChildModel(), Random(seed)
    for _ in range(how_many):
        count, amount = next_sum(model, POOLS, rng, so_far=Score.of(model.sums))
        model.add(done(count, amount, off_by(skill_of_sum(count, amount), rng)))
    return model.sums


def skills_asked_next(sums):
    model = ChildModel(sums)
    picks = (next_sum(model, POOLS, Random(n), so_far=Score(20, 20)) for n in range(200))
    return Counter(skill_of_sum(*pick) for pick in picks)


@pytest.mark.parametrize("limit", [5, 20, 99, 500])
def test_every_sum_keeps_within_the_limit_and_uses_the_amounts_of_the_rules(limit):
    pools, model = sum_pools(CLASSROOM_AMOUNTS, limit), ChildModel()
    for seed in range(200):
        count, amount = next_sum(model, pools, Random(seed), so_far=Score())
        assert amount in CLASSROOM_AMOUNTS
        assert 0 < count <= limit
        assert 0 <= count + amount <= limit


def test_what_is_uncertain_is_asked_before_what_she_has_shown():
    shown = [it for it in right_sums(120) if it.skill != "subtract-ten"]
    assert skills_asked_next(shown).most_common(1)[0][0] == "subtract-ten"


def test_once_all_is_known_what_is_weak_is_practised():
    known = right_sums(150) + missed_carries(6) + right_sums(8, "make-ten")
    assert skills_asked_next(known)["cross-ten"] > 100


def test_easy_sums_that_she_got_right_do_not_settle_the_harder_ones():
    shown = [it for it in right_sums(120) if it.skill != "cross-ten"]
    asked = skills_asked_next(shown + small_sums(40, "cross-ten", 20))
    assert asked.most_common(1)[0][0] == "cross-ten"


def test_a_child_who_misses_everything_past_twenty_is_given_easier_sums():
    model = ChildModel(done(it.count, it.amount, -1) for it in right_sums(40))
    picks = [next_sum(model, POOLS, Random(seed), so_far=Score(2, 12)) for seed in range(30)]
    assert max(done(*pick).within for pick in picks) <= 20


def test_a_trial_asks_only_the_sums_that_the_level_brings():
    picks = (trial_sum(ChildModel(), POOLS, "classroom", Random(seed)) for seed in range(100))
    assert {level_of_sum(done(*pick)) for pick in picks} == {"classroom"}


@pytest.mark.parametrize("seed", range(10))
def test_a_child_who_can_never_cross_a_ten_still_gets_three_in_four_right_and_some_practice(seed):
    sums = chosen_for(lambda skill, rng: -10 * (skill == "cross-ten"), seed=seed)
    assert 45 <= Score.of(sums).right <= 54


@pytest.mark.parametrize("since", [0, 1, 2])
def test_a_missed_kind_of_sum_returns_after_two_others(since):
    asked = skills_asked_next([*right_sums(20), done(47, 8, 3), *right_sums(since, "add-ten")])
    assert asked["cross-ten"] == (200 if since == 2 else 0)


def test_a_child_who_is_always_right_meets_every_skill():
    assert len({it.skill for it in chosen_for(lambda skill, rng: 0, 30)}) == 5
