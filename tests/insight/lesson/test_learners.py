from kit.sums import done, missed_carries, right_sums
from ninetynine.insight.lesson.learners import Results, commonest_slip, learners


def test_learners_are_in_the_order_of_their_names_and_the_erased_are_left_out():
    found = learners({1: "Zoë", 2: "Émile", 3: ""}, {1: Results(latest=missed_carries(4))})
    assert [(it.name, it.diagnosis.skill_needs) for it in found] == [
        ("Émile", ()),
        ("Zoë", (("cross-ten", "missed-carry"),)),
    ]


def test_a_stray_wrong_sum_is_one_that_no_need_explains():
    stray = done(31, 4, 3)
    [learner] = learners({1: "Zoë"}, {1: Results(latest=[stray, *missed_carries(4)])})
    assert learner.stray_wrong == [stray]


def test_the_commonest_slip_is_one_with_a_name_and_comes_with_an_example():
    one_out = [done(31, 4, 1), done(52, 6, -1)]
    results = Results(latest=[done(31, 4, 3)] * 9 + one_out)
    assert commonest_slip([results]) == ("off-by-one", 2, one_out[0])
    assert commonest_slip([Results(latest=right_sums(5))]) is None
