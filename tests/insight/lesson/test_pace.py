from kit.real_cards import RealTable
from kit.rooms import Hall, dealt
from ninetynine.insight.lesson.pace import table_paces
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.report_rows import standing


def test_pace_runs_from_the_first_call_and_regrouping_makes_new_tables():
    hall = dealt("lesson", people=8, deal_after=0)
    hall.do(cmd.Seat(together=((1, 2, 3, 4),), method="random"))
    for seconds, regroup in (
        (200, cmd.Seat(together=((1, 3, 5, 7),), method="random")),
        (400, cmd.End()),
    ):
        hall.wait(90)
        for table in hall.room.tables.values():
            hall.do(hall.next_call(table=table))
        hall.wait(seconds)
        for table in hall.room.tables.values():
            hall.finish_round(table)
        hall.do(regroup)
    assert [(it.round_ms, it.on_pace) for it in table_paces(hall.rounds)] == [
        (200_000, True),
        (400_000, False),
    ] * 2
    assert not any(it.on_pace for it in table_paces(hall.rounds, 60_000))


def test_time_with_a_whole_table_offline_is_no_part_of_its_pace():
    hall = dealt("lesson", draws="automatic", deal_after=0)
    hall.play()
    hall.wait(10)
    hall.play()
    for away in (True, False):
        for person in hall.table.members:
            hall.do(cmd.SetAway(person, away))
        hall.wait(100 if away else 0)
    hall.finish_round()
    assert table_paces(hall.rounds)[0].round_ms == 10_000


def test_with_real_cards_a_tap_can_be_undone_and_a_table_that_never_finishes_gets_a_verdict():
    hall = Hall("lesson", people=8, devices="none")
    hall.wait(60)
    hall.do(cmd.Seat()).wait(20)
    hall.do(cmd.TapRound(1, 0)).do(cmd.TapRound(1, 1, undo=True)).wait(100)
    hall.do(cmd.TapRound(1, 0)).wait(80)
    hall.do(cmd.End())
    paces = table_paces(standing(hall.rounds))
    assert [(it.rounds, it.round_ms, it.on_pace) for it in paces] == [
        (1, 120_000, True),
        (0, None, False),
    ]
    assert paces[1].longest_ms == 200_000


def test_a_table_device_has_seven_minutes_and_keeps_its_verdict_when_it_goes_flat():
    hall = RealTable()
    for _ in range(4):
        hall.wait(100)
        hall.put_down("2")
    hall.end_round().do(cmd.SetTableDevices(())).wait(170)
    hall.do(cmd.TapRound(1, hall.table.rounds)).do(cmd.End())
    assert [(it.threshold_ms, it.on_pace) for it in table_paces(hall.rounds)] == [
        (420_000, True),
        (180_000, True),
    ]
