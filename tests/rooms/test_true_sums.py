"""No screen is given a sum whose equals sign is false, and a wrong call is told why."""

import json

import pytest

from kit.rigged import rigged_hall
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.rooms import commands as cmd


def seen_by(hall, seat):
    return json.loads(hall.sent_to(hall.screen_of(hall.table.playing[seat]))[0])


def call(hall, card, count):
    hall.do(cmd.Call(hall.table.awaited, turn=hall.table.turn, card=card, call=count, ms=900))


@pytest.mark.parametrize("name", SHIPPED)
def test_an_equals_sign_is_allowed_at_just_those_counts_where_every_amount_is_true(name):
    rules = shipped_rules(name)
    lowest = reminder(rules).equals_from
    assert (lowest is None) == rules.bounce
    for count in range(0 if lowest is None else rules.limit + 1):
        are_true = all(
            rules.count_after(count, card, amount) == count + amount
            for card, effect in rules.effects.items()
            for amount in effect.add
        )
        assert are_true == (count >= lowest)


@pytest.mark.parametrize(
    ("rules", "count", "card", "said", "hint"),
    [
        ("new-99", 98, "6C", 104, "mind-the-limit"),
        ("new-99", 98, "6C", 93, "count-the-jumps"),
        ("twenty", 4, "10C", 6, "mind-the-floor"),
    ],
)
def test_a_second_try_points_at_the_bounce_or_the_floor(rules, count, card, said, hint):
    hall = rigged_hall(rules, [card, "2H"], count, "lesson")
    call(hall, card, said)
    assert seen_by(hall, 0)["second_try"]["hint"] == hint


def test_the_steps_of_a_bounce_are_a_true_subtraction_and_say_that_it_bounced():
    hall = rigged_hall("new-99", ["6C", "2H"], 98, "lesson")
    call(hall, "6C", 104)
    hall.do(cmd.Retry(hall.table.awaited, turn=hall.table.turn, call=104, ms=900))
    own = seen_by(hall, 0)["own_sum"]
    assert (own["card"]["amounts"], own["equals"], own["step"]["bounced"]) == ([-6], True, True)


def test_a_check_that_goes_on_as_an_own_sum_does_not_say_that_the_card_bounced():
    hall = rigged_hall("new-99", ["6C", "2H", "3H"], 98, "lesson", everyone_checks=True)
    hall.room.people[hall.table.playing[2]].lesson.own.turns = 3
    call(hall, "6C", 92)
    hall.wait(9)
    own = seen_by(hall, 2)["own_sum"]
    assert (own["count"], own["card"]["amounts"], own.get("equals")) == (98, [6], None)
