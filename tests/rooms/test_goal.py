import json

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, dealt
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.goal import PastLesson, Term, term_after
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.settings import PRESETS, for_practice


def projected(hall):
    view = json.loads(hall.sent_to(Screen("projector", "laptop"))[0])
    return view["goal"], view["pieces"]


@pytest.mark.parametrize(
    ("people", "settings", "goal"),
    [
        (28, {}, 1140),
        (7, {}, 290),
        (28, {"minutes": 30}, 2280),
        (28, {"own_sums": False}, 390),
        (28, {"devices": "table"}, 390),
        (28, {"goal": 50}, 50),
    ],
)
def test_the_goal_is_sized_to_the_class_and_the_lesson(people, settings, goal):
    assert projected(dealt("lesson", people=people, **settings)) == (goal, 0)


def test_earlier_lessons_give_the_pace_and_the_length_and_a_false_start_gives_nothing():
    slow = PastLesson(children=10, minutes=20, right_sums=320, was_busy=True)
    false_start = PastLesson(children=2, minutes=1, right_sums=30, was_busy=False)
    term = term_after([false_start, slow, slow], goals=7)
    assert term == Term(goals=7, pace=0.5, minutes=20)
    assert projected(dealt("lesson", people=10).do(cmd.RecallTerm(term))) == (270, 7)


def test_latecomers_raise_the_goal_until_it_is_reached_and_it_adds_one_piece():
    hall = dealt("lesson", people=2, minutes=2, draws="automatic")
    hall.join()
    hall.join()
    assert projected(hall) == (20, 0)
    while hall.room.lesson.right_sums < 20:
        hall.do(hall.next_call() if hall.table.in_play else cmd.Redeal())
    for _ in range(4):
        hall.join()
    assert projected(hall) == (20, 1)
    for goal in (500, 5):
        assert projected(hall.do(cmd.Configure(replace(hall.room.settings, goal=goal)))) == (
            goal,
            1,
        )
    assert load(hall.entries).lesson.goal_reached


def practice():
    hall = Hall("lesson", people=1, draws="automatic")
    hall.do(cmd.Configure(for_practice(replace(PRESETS["lesson"], draws="automatic"))))
    return hall.do(cmd.AddBot()).do(cmd.AddBot()).do(cmd.Seat())


def test_practice_ends_by_itself_with_the_first_round_to_finish_after_nine_minutes():
    hall = practice()
    while hall.room.play.stage != "ended":
        if hall.table.awaited == 1:
            hall.do(hall.next_call())
        hall.wait(4)
    *_, before, last = (it.started_at + it.play_ms for it in hall.rounds)
    assert before < 9 * 60_000 < last < 12 * 60_000
    assert all(it.finished for it in hall.rounds)


def test_only_a_player_who_is_alone_may_finish():
    with_a_friend = practice()
    with_a_friend.join()
    for hall in (with_a_friend, dealt("lesson", people=1)):
        with pytest.raises(RefusalError):
            hall.do(cmd.Finish(1))
    assert practice().do(cmd.Finish(1)).room.play.stage == "ended"
