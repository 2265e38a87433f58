from random import Random

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.child import ChildModel
from ninetynine.learning.diagnosis import diagnose
from ninetynine.learning.done import DoneSum
from ninetynine.learning.probing import is_in_doubt, telling_sum
from ninetynine.learning.sum_pools import sum_pools
from ninetynine.sums.skills import skill_of_sum
from ninetynine.sums.slips import slips_of_sum

POOLS = sum_pools(frozenset(shipped_rules("classroom").cards_adding), 99)


def after(sums, answer):
    model, rng = ChildModel(), Random(1)
    for _ in range(sums):
        count, amount = telling_sum(model, POOLS, rng)
        call, right = answer(count, amount), count + amount
        slips = slips_of_sum(count=count, amount=amount, right=right, call=call)
        skill = skill_of_sum(count, amount)
        model.add(
            DoneSum(count=count, amount=amount, result=right, call=call, skill=skill, slips=slips)
        )
    return model


def drops_the_carry(count, amount):
    return count + amount - 10 * (skill_of_sum(count, amount) == "cross-ten")


def test_a_few_right_answers_cover_the_skills_that_children_most_often_miss():
    model = after(8, lambda count, amount: count + amount)
    assert {it.skill for it in model.sums} >= {"cross-ten", "add-ten", "subtract-ten"}
    assert not is_in_doubt(model)


def test_a_miss_is_followed_up_at_once_and_left_alone_when_it_is_a_need():
    assert is_in_doubt(after(1, drops_the_carry))
    assert [it.slip for it in diagnose(after(2, drops_the_carry)).needs] == ["missed-carry"]
    later = after(10, drops_the_carry).sums[3:]
    assert sum(not it.slips for it in later) >= 5


def test_a_few_sums_that_are_nearly_all_wrong_name_no_need_since_they_may_be_guesses():
    def wild(count, amount):
        return (7 * count + 3 * amount) % 100

    few, enough = diagnose(after(7, wild)), diagnose(after(9, wild))
    assert (few.needs, few.guessing) == ([], [])
    assert (enough.needs, len(enough.guessing)) == ([], 9)
