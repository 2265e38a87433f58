from kit.sums import done, guesses, judged, missed_carries, right_sums, small_sums
from ninetynine.learning.history import Sitting
from ninetynine.learning.then_and_now import Ends, changes_between


def crossing(right, wrong=0, seconds=8):
    misses = [done(47, 8, -10) for _ in range(wrong)]
    return misses + [done(47, 8, seconds=seconds) for _ in range(right)]


def changes_over(sums, without=()):
    ends = Ends()
    for room in range(0, len(sums), 25):
        ends.add(Sitting(room, sums[room : room + 25]))
    assert ends.number == len(sums)
    return ends.changes(set(without))


def tens(how_many, seconds=None):
    return [done(30, 10, seconds=seconds) for _ in range(how_many)]


def test_a_gain_is_more_right_or_as_right_and_quicker():
    gain = judged(crossing(5, wrong=5), crossing(20)).gain_in(2)
    assert (gain.now.skill, gain.is_more_right, gain.is_quicker) == ("cross-ten", True, False)
    gain = judged(crossing(8), crossing(8, seconds=6)).gain_in(2)
    assert (gain.is_more_right, gain.is_quicker) == (False, True)


def test_haste_sameness_luck_and_too_few_sums_are_no_gain():
    assert judged(crossing(8), crossing(6, wrong=3, seconds=3)).gain_in(2) is None
    assert judged(crossing(8), crossing(8, seconds=7)).gain_in(2) is None
    assert judged(crossing(5, wrong=1), crossing(6)).gain_in(2) is None
    assert judged(crossing(4, wrong=1), crossing(8)).gain_in(2) is None


def test_easier_sums_after_a_move_down_are_not_taken_for_getting_better():
    found = judged(crossing(2, wrong=8), small_sums(20, "cross-ten", 20), level="twenty")
    assert found.gain_in(2) is None


def test_she_is_not_told_that_she_got_better_at_what_she_still_needs_help_with():
    halves = [it for pair in zip(crossing(0, 6), crossing(6), strict=True) for it in pair]
    assert judged(crossing(0, wrong=12), halves).gain_in(2) is None


def test_in_a_first_lesson_the_second_half_is_set_beside_the_first():
    gain = judged(crossing(14, wrong=6) + crossing(20)).gain_in(1)
    assert (gain.then.score, gain.now.score) == ((14, 20), (20, 20))


def test_over_a_term_her_first_thirty_of_a_kind_are_set_beside_her_latest():
    sums = crossing(15, wrong=15) + tens(5) + crossing(20, wrong=20) + crossing(30)
    assert [(it.then.score, it.now.score) for it in changes_over(sums)] == [((15, 30), (30, 30))]
    assert [(it.then, it.now.score) for it in changes_over(tens(7))] == [(None, (7, 7))]


def test_what_went_well_is_mostly_right():
    assert judged(crossing(4, wrong=2) + tens(3)).best_in(1).skill == "add-ten"
    assert judged(crossing(1, wrong=2)).best_in(1) is None


def test_easy_sums_earn_no_praise_for_a_skill_whose_harder_ones_she_missed():
    hard = [done(24, 4, 3), done(52, 6, -3)]
    for easy in ([done(0, 2)], small_sums(20, "add-within-ten", 10)):
        found = judged(easy + hard)
        assert found.best_in(1) is None
        assert (found.to_practise.why, found.to_practise.sums.done) == ("wrong", hard)


def test_what_to_practise_is_a_need_or_what_is_missed_or_what_is_slow():
    def practise(sums):
        verdict = judged(sums).to_practise
        return verdict and (verdict.why, verdict.sums.skill)

    assert practise(right_sums(20, "add-ten") + missed_carries(4)) == ("wrong", "cross-ten")
    one_of_three = [done(43, -10, 3), done(57, -10), done(66, -10, -4)]
    assert practise(one_of_three + crossing(9, wrong=1)) == ("wrong", "subtract-ten")
    assert practise(tens(3, seconds=3) + crossing(3)) == ("speed", "cross-ten")
    assert practise(guesses(20))[0] == "guessing"
    assert practise([]) is None


def test_her_misses_come_first_among_the_sums_to_try():
    missed = judged([done(43, 7, 3), done(43, 7), done(26, 4)]).to_practise.sums
    assert [(it.count, it.amount) for it in missed.to_try(5)] == [(43, 7), (26, 4)]


def test_after_a_practice_she_is_shown_no_mistake_from_another_room():
    earlier, today = missed_carries(6), [done(58, 7, -10)]
    assert judged(earlier, tens(5)).to_practise_after(2) is None
    assert judged(earlier, today).to_practise_after(2).sums.done == today


def test_a_gain_in_speed_must_show_in_whole_seconds():
    def is_quicker(then, now):
        earlier, later = ([done(42, 5, seconds=it)] * 10 for it in (then, now))
        return changes_between(earlier, later)[0].is_quicker

    assert (is_quicker(3.4, 2.6), is_quicker(3.4, 2.4)) == (False, True)


def test_however_many_sums_lie_between_only_her_latest_are_taken_for_now():
    first, between, wild = crossing(10, wrong=20), crossing(500, seconds=3), done(47, 8, 30)
    [change] = changes_over(first + between + crossing(27, wrong=3))
    assert (change.then.score, change.now.score) == ((10, 30), (27, 30))
    [change] = changes_over(first + between + crossing(8) + [wild] * 52, without=[wild])
    assert (change.then.score, change.now.score, change.now.seconds) == ((0, 8), (8, 8), 8)
    assert changes_over(first + between + [wild] * 60, without=[wild]) == []
