from kit.sums import done, judged, missed_carries, right_sums
from ninetynine.insight.lesson.learners import learners


def learner(*lessons, level=None):
    """A pupil in a report on the last of these lessons."""
    return learners({1: "Zoë"}, {}, {1: judged(*lessons, level=level)}, [len(lessons)])[0]


def test_learners_are_in_the_order_of_their_names_and_the_erased_are_left_out():
    verdicts = dict.fromkeys((1, 2, 3), judged())
    found = learners({1: "Zoë", 2: "Émile", 3: ""}, {}, verdicts, [])
    assert [it.name for it in found] == ["Émile", "Zoë"]


def test_a_stray_wrong_sum_is_one_of_the_reports_own_that_no_need_or_typing_explains():
    stray, doubled = done(31, 4, 3), done(31, 4, 320)
    found = learner(
        [done(52, 6, 5), *right_sums(6, "add-within-ten")], [stray, doubled, *missed_carries(4)]
    )
    assert (found.stray_wrong, found.mistyped) == ([stray], [doubled])
