from collections import Counter
from random import Random

import pytest

from kit.sums import CLASSROOM_AMOUNTS, done, missed_carries, right_sums
from ninetynine.learning.child import ChildModel
from ninetynine.learning.choosing import next_sum
from ninetynine.learning.done import Score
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


def skills_asked_next(sums, **how):
    model = ChildModel(sums)
    picks = (next_sum(model, POOLS, Random(n), so_far=Score(20, 20), **how) for n in range(200))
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


def test_a_need_from_earlier_lessons_is_looked_into_first():
    recalled = skills_asked_next([], needed_before=[("subtract-ten", "wrong-operation")])
    assert recalled["subtract-ten"] > 2 * skills_asked_next([])["subtract-ten"]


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
