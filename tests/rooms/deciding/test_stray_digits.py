"""An answer that may have been typed for another sum, or that no count could be."""

import pytest
from msgspec.structs import replace

from kit.own_sums import under_way, waiting
from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.commands.moves import Doubt
from ninetynine.rooms.deciding.decision import RefusalError


class Interrupted:
    """A check has just taken the place of a child's own sum."""

    def __init__(self):
        self.hall = under_way()
        self.hall.do(cmd.Configure(replace(self.hall.room.settings, everyone_checks=True)))
        self.child, self.call = waiting(self.hall), self.hall.next_call()
        self.child.until_asked(lambda count, amount: count + amount > max(20, self.call.call + 5))
        self.own, self.number = self.child.right, self.child.sum["number"]
        self.earlier = len(self.child.calls)
        self.hall.do(self.call)

    def sends(self, call, whole=None):
        doubt = Doubt(self.number, call if whole is None else whole)
        self.hall.do(cmd.Check(self.child.person, turn=self.call.turn, call=call, doubt=doubt))

    @property
    def stored(self):
        return self.child.calls[self.earlier :]


def refusal(do, *arguments):
    with pytest.raises(RefusalError) as caught:
        do(*arguments)
    return caught.value.code


def test_a_number_begun_for_her_own_sum_and_ended_in_a_check_answers_her_own_sum():
    it = Interrupted()
    it.sends(it.own % 10, whole=it.own)
    assert (it.stored, it.child.view["task"]) == ([("own", True, False)], "check")


def test_a_child_who_has_seen_the_check_and_gets_it_right_is_not_held_up():
    it = Interrupted()
    it.sends(it.call.call)
    assert it.stored == [("check", True, False)]


def test_an_answer_that_is_wrong_for_both_sums_is_stored_for_neither():
    it = Interrupted()
    assert (refusal(it.sends, it.own + 1), it.stored) == ("confirm", [])


def test_the_last_digit_of_a_wrong_own_answer_is_not_taken_for_a_right_check():
    it = Interrupted()
    assert (refusal(it.sends, it.call.call, it.own - 1), it.stored) == ("confirm", [])


def test_an_own_sum_takes_only_a_right_answer_that_may_be_for_the_table():
    hall = under_way()
    child = waiting(hall)
    earlier, number, right = child.calls, child.sum["number"], child.right
    wrong = cmd.AnswerOwnSum(child.person, number, right + 1, doubt=Doubt(0, right + 1))
    assert refusal(hall.do, wrong) == "confirm"
    hall.do(replace(wrong, call=right, doubt=Doubt(0, right)))
    assert child.calls == [*earlier, ("own", True, False)]


@pytest.mark.parametrize("number", [9748, 748, -350])
def test_a_number_that_no_count_could_be_is_not_stored_as_a_call_or_an_own_sum(number):
    hall = under_way()
    earlier = len(hall.calls)
    assert refusal(hall.do, replace(hall.next_call(), call=number)) == "mistyped"
    assert refusal(waiting(hall).answer, number) == "mistyped"
    assert len(hall.calls) == earlier


def test_a_call_past_the_limit_is_still_her_arithmetic():
    hall = under_way()
    hall.do(replace(hall.next_call(), call=100))
    assert hall.calls[-1].call == 100


def test_the_dealers_own_answer_is_not_her_opening_call_whether_right_or_wrong():
    hall = under_way(rules=replace(shipped_rules("classroom"), opening_call=True))
    dealer, turn, earlier = hall.room.people[hall.table.awaited], hall.table.turn, len(hall.calls)
    number, own = dealer.lesson.own.on_top()
    right = hall.table.round.rules.count_after(own.count, own.card, own.choice)
    wrong = max(right, hall.table.round.start) + 1
    opening = cmd.CallOpening(dealer.id, turn=turn, call=wrong, doubt=Doubt(number, wrong))
    assert refusal(hall.do, opening) == "confirm"
    hall.do(replace(opening, call=right, doubt=Doubt(number, right)))
    assert ([it.kind for it in hall.calls[earlier:]], hall.table.phase) == (["own"], "opening")


def test_any_count_within_a_high_limit_is_her_arithmetic():
    hall = under_way(rules=replace(shipped_rules("classroom"), limit=500))
    hall.do(replace(hall.next_call(), call=487))
    assert hall.calls[-1].call == 487
