import json
from copy import deepcopy

import msgspec
import pytest
from msgspec.structs import replace

from kit.own_sums import Child, crosses_a_ten, under_way, waiting
from kit.rooms import dealt
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.settings import Settings


def configure(hall, **changes):
    hall.do(cmd.Configure(replace(hall.room.settings, **changes)))


def with_a_sum(hall):
    return {person for person in hall.room.people if Child(hall, person).sum}


def seen_on(hall, kind):
    return json.loads(hall.sent_to(Screen(kind, "laptop"))[0])


def test_own_sums_begin_after_her_third_turn():
    hall = dealt("lesson", draws="automatic")
    for _ in range(8):
        hall.play()
        assert with_a_sum(hall) == set()
    assert {hall.play()} == with_a_sum(hall)


def test_everyone_has_a_sum_but_the_child_whose_turn_it_is_and_all_do_between_rounds():
    hall = under_way()
    went_out = False
    while hall.table.in_play:
        assert with_a_sum(hall) == set(hall.table.members) - {hall.table.awaited}
        went_out |= isinstance(hall.next_call(), cmd.CantPlay)
        hall.play()
    assert went_out
    assert with_a_sum(hall) == set(hall.table.members)


def test_her_draw_takes_over_and_then_the_same_sum_is_back():
    hall = under_way()
    configure(hall, draws="remembered")
    child = Child(hall, hall.table.playing[hall.table.round.next_in(hall.table.round.turn)])
    before = child.sum
    for _ in range(2):
        hall.play()
        assert child.sum is None
        hall.do(cmd.DrawCard(hall.table.draw.person, hall.table.draw.turn))
    assert child.sum == before


def test_an_own_sum_leaves_the_table_and_the_other_screens_as_they_were():
    """With a goal, everyone's jar would also fill a little."""
    hall = under_way(goal=0)
    child = waiting(hall)
    others = [hall.screen_of(it) for it in hall.table.members if it != child.person]
    before = [hall.sent_to(screen) for screen in others]
    child.answer(child.right + 1)
    child.answer(child.right)
    assert [hall.sent_to(screen) for screen in others] == before


def test_a_sum_is_untimed_and_holds_nobody_up():
    hall = under_way(deal_after=0)
    child = waiting(hall)
    asked = child.sum
    hall.finish_round()
    hall.wait(600)
    assert child.sum == asked


def test_right_own_sums_count_towards_the_goal():
    hall = under_way()
    child, before = waiting(hall), seen_on(hall, "projector")["right_sums"]
    for off_by in (0, 0, 1):
        child.answer(child.right + off_by)
    assert seen_on(hall, "projector")["right_sums"] == before + 2


@pytest.mark.parametrize("preset", ["casual", "workshop"])
def test_other_rooms_have_no_own_sums(preset):
    assert with_a_sum(under_way(preset)) == set()


def test_settings_stored_before_there_were_own_sums_have_them_off():
    assert not msgspec.json.decode('{"teaching": true}', type=Settings).own_sums


def test_there_is_one_switch_for_the_class_and_one_for_a_child():
    hall = under_way()
    child, everyone = waiting(hall), with_a_sum(hall)
    hall.do(cmd.Mark(child.person, own_sums=False)).do(cmd.Mark(child.person, experienced=True))
    assert with_a_sum(hall) == everyone - {child.person}
    configure(hall, own_sums=False)
    assert with_a_sum(hall) == set()
    configure(hall, own_sums=True)
    hall.do(cmd.Mark(child.person, own_sums=True))
    assert with_a_sum(hall) == everyone


def test_switched_on_in_mid_lesson_they_begin_at_once():
    hall = under_way(own_sums=False)
    configure(hall, own_sums=True)
    assert len(with_a_sum(hall)) == 3


@pytest.mark.parametrize("name", SHIPPED)
def test_sums_follow_the_rules_of_her_table_even_when_they_change(name):
    hall, rules = under_way(), shipped_rules(name)
    hall.do(cmd.SetRules(rules)).do(cmd.Redeal())
    child = waiting(hall)
    for _ in range(40):
        assert 0 <= child.sum["count"] <= rules.limit >= child.right >= 0
        child.answer(child.right)
    assert set(child.calls) == {("own", True, False)}


def test_the_browser_is_told_the_question_and_nothing_else():
    child = waiting(under_way())
    assert child.sum.keys() == {"number", "count", "card", "equals", "may_ask_for_steps"}
    assert child.sum["card"].keys() == {"card", "amounts"}


def test_a_check_that_misses_its_time_becomes_an_own_sum():
    hall = under_way()
    configure(hall, everyone_checks=True)
    child, call = waiting(hall), hall.next_call()
    count, before = hall.table.round.count, child.sum
    hall.do(call)
    assert (child.view["task"], child.sum) == ("check", None)
    hall.wait(9)
    assert (child.sum["count"], child.sum["card"]["card"]) == (count, call.card)
    assert child.sum["covers_count"]
    child.answer(call.call)
    assert child.calls == [("own", True, False)]
    assert child.sum["number"] == before["number"]


def test_a_slow_child_is_asked_no_new_check_until_she_has_done_the_one_that_she_missed():
    hall = under_way()
    configure(hall, everyone_checks=True)
    child, first = waiting(hall), hall.next_call()
    hall.do(first).wait(9)
    missed = child.sum["number"]
    hall.play()
    assert (child.view.get("task"), child.sum["number"]) == (None, missed)
    child.answer(first.call)
    hall.wait(9)
    hall.play()
    assert child.view["task"] == "check"


def test_the_answer_to_her_own_sum_sent_as_a_check_is_no_wrong_check():
    hall = under_way()
    configure(hall, everyone_checks=True)
    child, call = waiting(hall), hall.next_call()
    child.until_asked(lambda count, amount: count + amount != call.call)
    meant, before = child.right, child.calls
    hall.do(call).do(cmd.Check(child.person, turn=call.turn, call=meant, ms=700))
    assert (child.calls, hall.calls[-1].ms) == ([*before, ("own", True, False)], None)
    hall.do(cmd.Check(child.person, turn=call.turn, call=call.call))
    assert child.calls[-1] == ("check", True, False)


def test_a_hint_does_not_point_at_a_card_where_the_sum_is_written_out():
    child = waiting(under_way())
    child.until_asked(lambda count, amount: amount == 10)
    child.answer(child.sum["count"])
    assert child.sum["second_try"]["hint"] == "only-the-tens"


def test_a_mistake_brings_a_hint_then_the_steps_and_she_types_the_answer():
    child = waiting(under_way())
    child.until_asked(crosses_a_ten)
    count, right = child.sum["count"], child.right
    child.answer(right - 10)
    assert child.sum["second_try"] == {"call": right - 10, "hint": "check-the-tens"}
    child.answer(right - 10)
    to_ten = 10 - count % 10
    assert child.sum["step"] == {
        "asks": "to-ten",
        "jumps": [],
        "ten": count + to_ten,
    }
    child.answer(to_ten)
    assert child.sum["step"] == {"asks": "rest", "jumps": [to_ten]}
    child.answer(right % 10)
    assert child.sum["step"] == {"asks": "landing", "jumps": [to_ten], "jump": right % 10}
    child.answer(right)
    assert "step" not in child.sum
    assert child.calls[-3:] == [("own", False, False), ("retry", False, False), ("own", True, True)]


def test_after_two_misses_at_a_step_she_is_told_it_and_must_still_type_it():
    child = waiting(under_way())
    child.until_asked(lambda count, amount: amount == 10)
    right = child.right
    child.hall.do(cmd.AskForSteps(child.person, child.sum["number"]))
    for told in (None, right, right):
        child.answer(right + 3)
        assert child.sum["step"].get("told") == told
    child.answer(right)
    assert "step" not in child.sum


def test_help_is_there_from_the_start_and_is_recorded_as_helped_and_not_modelled():
    hall = under_way()
    child = waiting(hall)
    modelled = dict(hall.room.people[child.person].lesson.evidence.sums)
    hall.do(cmd.AskForSteps(child.person, child.sum["number"]))
    child.answer(child.right)
    assert child.calls == [("own", True, True)]
    assert hall.room.people[child.person].lesson.evidence.sums == modelled


def test_a_mistake_on_her_turn_goes_on_as_an_own_sum_while_the_table_plays_on():
    hall = dealt("lesson", draws="automatic")
    call = hall.next_call(off_by=-1)
    child = Child(hall, call.person)
    hall.do(call)
    assert child.view["second_try"] == {"call": call.call, "hint": "count-the-jumps"}
    hall.do(cmd.Retry(call.person, turn=call.turn, call=call.call))
    assert hall.table.phase == "choosing"
    assert (child.sum["card"]["card"], "step" in child.sum) == (call.card, True)
    assert (child.sum["step"].get("wrong"), child.sum["covers_count"]) == (None, True)
    assert "line" not in child.view["feedback"]
    helping = Screen("assist", "laptop", person=call.person)
    assert "line" in json.loads(hall.sent_to(helping)[0])["feedback"]
    while hall.table.round.count == call.call + 1:
        hall.play()
    assert "covers_count" not in child.sum


def test_a_double_tap_answers_one_sum():
    child = waiting(under_way())
    sent = child.answer(child.right + 1)
    with pytest.raises(RefusalError):
        child.hall.do(sent)
    assert child.calls == [("own", False, False)]


def test_an_answer_that_was_on_its_way_as_her_turn_came_still_counts():
    hall = under_way()
    child = waiting(hall)
    late = cmd.AnswerOwnSum(child.person, child.sum["number"], child.right)
    while hall.table.awaited != child.person:
        hall.play()
    hall.do(late)
    assert (child.calls, child.view["task"]) == ([("own", True, False)], "choose")


def test_nothing_is_answered_in_a_pause_or_after_the_end():
    hall = under_way()
    child = waiting(hall)
    answer = cmd.AnswerOwnSum(child.person, child.sum["number"], child.right)
    for stop in (cmd.Pause(), cmd.End()):
        hall.do(stop)
        with pytest.raises(RefusalError):
            hall.do(answer)
    assert (child.calls, child.sum) == ([], None)


def test_after_a_regrouping_she_goes_on_with_no_three_turns_more():
    hall = under_way(people=8)
    hall.do(cmd.Seat("random"))
    awaited = {table.awaited for table in hall.room.tables.values()}
    assert with_a_sum(hall) == hall.room.people.keys() - awaited


def test_a_latecomer_learns_the_game_first():
    hall = under_way(people=3)
    latecomer = hall.join()
    hall.do(cmd.Redeal())
    assert latecomer in hall.table.playing
    assert with_a_sum(hall) == {1, 2, 3} - {hall.table.awaited}


def test_a_restart_finds_her_at_the_same_step_and_goes_on_to_the_same_sums():
    hall = under_way()
    child = waiting(hall)
    child.until_asked(crosses_a_ten)
    for call in (0, 0, 10 - child.sum["count"] % 10):
        child.answer(call)
    restarted = Child(deepcopy(hall), child.person)
    restarted.hall.room = load(hall.entries)
    assert child.sum["step"]["asks"] == "rest"
    for _ in range(10):
        assert restarted.sum == child.sum
        for either in (child, restarted):
            either.answer(either.right)


def test_a_shared_device_and_an_assisting_host_get_no_own_sums():
    hall = under_way()
    helping = Screen("assist", "laptop", person=waiting(hall).person)
    assert b"own_sum" not in hall.sent_to(helping)[0]
    configure(hall, devices="table")
    assert with_a_sum(hall) == set()
    assert b"own_sum" not in hall.sent_to(Screen("player", "tablet", table=1))[0]


def test_whoever_takes_over_a_seat_does_not_see_the_last_childs_mistake():
    child = waiting(under_way())
    child.answer(child.right + 1)
    child.hall.do(cmd.HandOver(child.person))
    assert "second_try" not in child.sum


def test_the_console_gathers_those_who_share_a_need_and_follows_a_correction():
    hall = under_way(people=8)
    first, second, third = (Child(hall, it) for it in sorted(with_a_sum(hall))[:3])
    for child in (first, second):
        for _ in range(3):
            child.until_asked(crosses_a_ten)
            child.answer(child.right - 10)
            child.answer(child.right)

    def groups():
        return [(it["title"], it["people"]) for it in seen_on(hall, "console")["needs"]]

    assert groups() == [("Missing the carry", [first.person, second.person])]
    hers = tuple(it.number for it in hall.calls if it.person == second.person)
    hall.do(cmd.Credit(calls=hers, source=second.person, to=third.person))
    assert groups() == [("Missing the carry", [first.person, third.person])]
