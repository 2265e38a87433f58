from random import Random

import pytest

from kit.sums import done, guesses, judged, missed_carries, named, right_sums


@pytest.mark.parametrize("seed", range(5))
def test_guessing_replaces_the_needs_that_those_answers_would_suggest(seed):
    found = judged(guesses(40, seed))
    assert (len(found.guessing), found.needs, found.learned) == (40, [], [])
    assert {it.name for it in found.standings.values()} == {"guessing"}


def test_guesses_that_mostly_land_near_are_still_guesses():
    rng = Random(1)
    sums = [done(it.count, it.amount, rng.randint(-4, 4)) for it in right_sums(50)]
    assert (bool(judged(sums).guessing), judged(sums).needs) == (True, [])


def test_a_child_who_is_always_wrong_in_one_way_is_not_guessing():
    found = judged([done(it.count, it.amount, -1) for it in right_sums(40)])
    assert (found.guessing, [need.slip for need in found.needs]) == ([], ["off-by-one"])


def test_wild_answers_in_one_skill_alone_are_a_need():
    found = judged([done(it.count, it.amount, 7) for it in right_sums(20, "cross-ten")])
    assert (found.guessing, named(found.needs)) == ([], [("cross-ten", None, 99)])


def test_a_few_wild_answers_are_not_a_spell_of_guessing():
    assert judged(right_sums(30) + guesses(5)).guessing == []


def test_a_spell_that_is_over_leaves_no_need_and_is_not_learning():
    found = judged(guesses(30), right_sums(60))
    assert (found.guessing, found.needs, found.learned, found.gain_in(2)) == ([], [], [], None)
    assert len(found.earlier_guesses) == 30


def test_a_need_from_before_she_began_to_guess_is_kept():
    found = judged(missed_carries(5) + right_sums(20, "add-ten"), guesses(30))
    assert (len(found.guessing), [it.wrong for it in found.needs]) == (30, [missed_carries(5)])
