"""What the projector is told of play."""

import json

from kit.rigged import rigged_hall
from kit.rooms import Hall, dealt
from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.screens import Screen


def projected(hall):
    return json.loads(hall.sent_to(Screen("projector", "laptop"))[0])


def test_a_count_is_not_projected_while_it_is_the_answer_to_a_childs_sum():
    hall = rigged_hall("classroom", ["8C", "2H"], 47, "lesson", draws="remembered")
    mia, turn = hall.table.awaited, hall.table.turn
    counts = []
    for command in (
        cmd.Call(mia, turn=turn, card="8C", call=45, ms=900),
        cmd.Retry(mia, turn=turn, call=46, ms=900),
        cmd.DrawCard(mia, turn),
    ):
        [table] = projected(hall.do(command))["tables"]
        counts.append((table["count"], table["nearness"]))
    hall.play()
    assert counts == [(47, 47 / 99), (None, 0), (None, 0)]
    assert projected(hall)["tables"][0]["count"] == hall.table.round.count > 55


def test_the_goal_does_not_show_that_a_call_is_right_while_others_are_checking_it():
    hall = rigged_hall("classroom", ["8C", "2H"], 47, "lesson", everyone_checks=True)
    hall.play()
    assert (hall.room.lesson.right_sums, projected(hall)["right_sums"]) == (1, 0)
    hall.wait(9)
    assert projected(hall)["right_sums"] == 1


def test_wins_and_rounds_outlast_a_regrouping_and_only_the_latest_are_shown():
    hall, winners = dealt(people=8, stay_together=False), []
    for _ in range(4):
        hall.finish_round()
        winners.insert(0, hall.table.playing[hall.table.round.outcome.winner])
        hall.do(cmd.Seat())
    view = projected(hall)
    assert [it["name"] for it in view["wins"]] == list(map(hall.directory.short_name, winners[:3]))
    assert view["rounds"] == 4


def test_a_tap_that_is_taken_back_is_no_round_and_real_cards_keep_their_rules():
    hall = dealt("lesson", devices="none")
    for rounds in (0, 1):
        hall.wait(60)
        hall.do(cmd.TapRound(1, rounds=rounds))
    view = projected(hall.do(cmd.TapRound(1, rounds=2, undo=True)))
    assert (view["rounds"], view["shows_rules"]) == (1, True)


def test_rules_are_projected_before_the_deal_and_while_they_are_new():
    hall = Hall("casual").do(cmd.Seat(deal=False))
    shown = [projected(hall)["shows_rules"], projected(hall.do(cmd.Seat()))["shows_rules"]]
    hall.do(cmd.SetRules(shipped_rules("twenty")))
    shown.append(projected(hall)["shows_rules"])
    hall.finish_round()
    assert [*shown, projected(hall)["shows_rules"]] == [True, False, True, False]
