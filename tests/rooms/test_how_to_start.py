import pytest

from kit.rooms import Hall
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.views.how_to_start import how_to_start


def assert_examples_are_true(start, rules):
    count = 0
    for play in filter(None, (start.turned_up, start.first_play)):
        assert rules.count_after(count, play.card) == count + play.amount == play.count
        count = play.count
    assert 0 < count <= rules.limit


@pytest.mark.parametrize("name", SHIPPED)
def test_the_pictures_of_how_to_start_follow_the_rules(name):
    start, rules = how_to_start(Hall("lesson", name, devices="none").room), shipped_rules(name)
    assert (start.hand_size, bool(start.turned_up)) == (rules.hand_size, rules.turn_up)
    assert start.left_out == (["7", "8", "9", "10"] if name == "ten" else [])
    assert_examples_are_true(start, rules)


def test_where_tables_differ_in_level_the_examples_are_true_at_each():
    room = Hall("lesson", devices="none").do(cmd.Mark(1, level="ten")).room
    assert len(room.lesson.ladder) == 4
    for rules in room.lesson.ladder.values():
        assert_examples_are_true(how_to_start(room), rules)


def test_nobody_is_told_to_deal_where_the_app_does():
    assert how_to_start(Hall("lesson").room) is None
