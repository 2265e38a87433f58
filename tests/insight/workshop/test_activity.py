"""What the client's summary says was done, where the room held real cards."""

import pytest

from kit.rooms import Hall
from kit.table_phones import TablePhones
from ninetynine.insight.workshop.activity import Activity, activity
from ninetynine.insight.workshop.findings import gave_way, same_few
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.state.changes import Changes
from ninetynine.words.phrases import english


def people_and_tables(hall):
    return hall.do(cmd.End()).found().activity[:2]


def may_count_twice(hall):
    """For each figure that counts people, whether it is left out since they changed chairs."""
    found = hall.found()
    return ["count twice" in it(found, english)[0] for it in (same_few, gave_way)]


def play(hall, *tables):
    for at in tables:
        hall.turn_up("5", at).put_down("2", at=at)
    return hall


@pytest.mark.parametrize(
    ("theme", "step", "what"),
    [
        ("speaking-up", 2, {"no_referee"}),
        ("together", 4, {"together"}),
        ("merger", 4, {"no_referee", "mixed"}),
    ],
)
def test_tables_with_no_device_have_played_though_time_ran_out_with_no_tap(theme, step, what):
    sheet = ready_run_sheet(theme)
    hall = Hall("workshop", "workshop", 0, sheet, devices="none").do(cmd.Seat(tables=3))
    hall.do(cmd.GoToStep(step)).wait(60 * sheet.steps[step].minutes + 1)
    assert hall.room.play.stage == "stopped"
    hall.do(cmd.GoToStep(len(sheet.steps) - 1))
    done = activity([it for it in hall.rounds if not it.warm_up])
    assert done == Activity(None, 3, 0, **{it: it in what for it in Activity._fields[3:]})
    load(hall.entries, again := Changes())
    assert again.rounds == hall.rounds


def test_people_who_move_on_are_counted_once():
    hall = play(TablePhones("merger", (4, 5, 3)), 1, 2, 3)
    hall.do(cmd.GoToStep(3)).do(cmd.GoToStep(4))
    assert people_and_tables(play(hall, 1, 2, 3)) == (12, 3)
    assert may_count_twice(hall) == [False, False]


def test_those_who_move_to_a_table_with_no_phone_do_not_pass_for_all_its_people():
    hall = TablePhones("merger", (4, 4, 0), step=3).do(cmd.GoToStep(4))
    assert people_and_tables(play(hall, 1, 2)) == (None, 3)


def test_a_table_that_gets_its_phone_late_is_counted():
    hall = play(TablePhones(sizes=(4, 0)), 1).do(cmd.TapRound(2, rounds=0))
    hall.do(cmd.SetTableDevices((1, 2))).do(cmd.SetChairs(2, 3))
    assert people_and_tables(play(hall, 2)) == (7, 2)


def test_people_who_take_new_chairs_in_a_regrouping_are_counted_once():
    hall = play(TablePhones(sizes=(3, 3, 2)), 1, 2, 3).do(cmd.Seat(tables=2))
    hall.do(cmd.SetChairs(1, 4)).do(cmd.SetChairs(2, 4))
    assert people_and_tables(play(hall, 1, 2)) == (8, 3)
    assert may_count_twice(hall) == [True, True]


def test_people_who_leave_their_chairs_for_screens_are_counted_once():
    hall = play(TablePhones(sizes=(4,)), 1).set_way("own")
    for _ in range(4):
        hall.join()
    hall.wait(30)
    assert len({it for table in hall.room.tables.values() for it in table.playing}) > 1
    assert people_and_tables(hall.do(cmd.GoToStep(3))) == (4, 1)
    assert may_count_twice(hall) == [True, True]
