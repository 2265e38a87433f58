"""A child who is alone at the lowest level of her table."""

import json

import pytest

from kit.own_sums import Child
from kit.rooms import Hall, refusal
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.senders import is_for_screen

ADA = 1


def with_one_at_ten(people=8, **settings):
    hall = Hall("lesson", people=people, draws="automatic", **settings)
    return hall.do(cmd.Mark(ADA, level="ten"))


def told(hall, **how):
    return json.loads(hall.sent_to(Screen("console", "laptop", **how))[0])["lone_children"]


def her_table(hall):
    return hall.room.table_of(hall.room.people[ADA])


@pytest.mark.parametrize("people", [2, 5, 7, 28])
def test_the_lobby_says_before_the_groups_are_made_what_they_will_then_show(people):
    hall = with_one_at_ten(people)
    [before] = told(hall)
    assert told(hall.do(cmd.Seat(deal=False))) == [before]
    assert before == {
        "person": ADA,
        "level": "ten",
        "others": len(her_table(hall).members) - 1,
        "their_level": "classroom",
        "plan": "down",
    }


def test_nothing_is_said_of_two_at_one_level_or_where_tables_do_not_play_by_level():
    for grouping in ("level", "random"):
        assert told(with_one_at_ten(grouping=grouping).do(cmd.Mark(2, level="ten"))) == []
    assert told(with_one_at_ten(by_level=False)) == []
    assert refusal(with_one_at_ten(by_level=False), cmd.PlanForLoneChild(ADA, "up")) == "invalid"


def test_plain_http_warns_with_no_name_or_level_and_takes_no_choice():
    assert told(with_one_at_ten(), is_private=False) == []
    phone = Screen("console", "phone", is_private=False)
    hall = with_one_at_ten()
    assert json.loads(hall.sent_to(phone)[0])["hides_a_lone_child"]
    hall.do(cmd.PlanForLoneChild(ADA, "up"))
    assert not json.loads(hall.sent_to(phone)[0])["hides_a_lone_child"]
    assert not is_for_screen(cmd.PlanForLoneChild(ADA, "up"), phone)


def test_she_can_play_the_tables_level_with_own_sums_at_hers():
    hall = with_one_at_ten(4).do(cmd.PlanForLoneChild(ADA, "up")).do(cmd.Seat())
    assert hall.table.round.rules.name == "classroom"
    while Child(hall, ADA).sum is None:
        hall.do(hall.next_call() if hall.table.in_play else cmd.Redeal())
    assert max(Child(hall, ADA).sum["count"], Child(hall, ADA).right) <= 10


@pytest.mark.parametrize("groups_first", [False, True])
def test_she_can_have_a_table_with_a_bot_through_a_latecomer_and_a_regrouping(groups_first):
    hall = with_one_at_ten(6)
    if groups_first:
        hall.do(cmd.Seat(deal=False))
    for _ in range(2):
        hall.do(cmd.PlanForLoneChild(ADA, "apart"))
    for method in ("keep", "level"):
        hall.do(cmd.Seat(method))
        hall.join()
        hers, people = her_table(hall), load(hall.entries).people
        assert [people[it].role for it in hers.members] == ["player", "bot"]
        for table in hall.room.tables.values():
            assert hall.room.rules_for(table).name == ("ten" if table is hers else "classroom")


def test_undoing_her_own_table_seats_her_with_others_and_sends_the_bot_away():
    hall = with_one_at_ten(4).do(cmd.PlanForLoneChild(ADA, "apart")).do(cmd.Seat())
    hall.do(cmd.PlanForLoneChild(ADA, "down"))
    assert [sorted(it.members) for it in hall.room.tables.values()] == [[1, 2, 3, 4]]


def test_a_plan_ends_when_her_level_changes():
    hall = with_one_at_ten().do(cmd.PlanForLoneChild(ADA, "apart"))
    assert told(hall.do(cmd.Mark(ADA, spoken=True)))[0]["plan"] == "apart"
    assert told(hall.do(cmd.Mark(ADA, level="twenty")))[0]["plan"] == "down"


def test_before_a_random_draw_the_lobby_says_only_what_every_draw_makes_true():
    hall = with_one_at_ten(7, grouping="random")
    assert [(it["others"], it["their_level"]) for it in told(hall)] == [(None, "classroom")]
    hall.do(cmd.Mark(2, level="take-away"))
    assert [(it["others"], it["their_level"]) for it in told(hall)] == [(None, None)]


def test_once_she_plays_up_the_next_lowest_child_is_the_one_who_brings_the_table_down():
    hall = with_one_at_ten(4, grouping="random").do(cmd.Mark(2, level="twenty"))
    hall.do(cmd.Seat(deal=False)).do(cmd.PlanForLoneChild(ADA, "up"))
    rows = [(it["person"], it["plan"], it["their_level"]) for it in told(hall)]
    assert rows == [(ADA, "up", "twenty"), (2, "down", "classroom")]
