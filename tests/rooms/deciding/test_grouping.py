import pytest
from msgspec.structs import replace

from kit.rooms import Hall, dealt
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.lesson.pace import table_paces
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.directory import Directory, Label


def sizes(hall):
    return sorted((len(table.members) for table in hall.room.tables.values()), reverse=True)


def test_a_latecomer_is_in_the_next_deal():
    hall = dealt(people=3)
    late = hall.join()
    assert late not in hall.table.playing
    hall.finish_round()
    hall.wait(8.2)
    assert late in hall.table.playing


def test_someone_left_alone_is_merged_into_another_table():
    hall = dealt(people=7, stay_together=False)
    for person in list(hall.table.members[1:]):
        hall.do(cmd.Remove(person))
    hall.do(cmd.Redeal(1))
    assert sizes(hall) == [4]


def test_someone_left_alone_with_no_other_table_gets_a_bot_until_company_comes():
    hall = dealt(people=2)
    hall.do(cmd.Remove(2)).do(cmd.Redeal(1))
    assert [hall.room.people[it].role for it in hall.table.playing] == ["player", "bot"]
    hall.do(cmd.Readmit(2)).do(cmd.Redeal(1))
    assert hall.table.playing == [1, 2]


def test_regrouping_puts_experienced_players_at_different_tables():
    hall = Hall("lesson", people=16)
    for person in (1, 2, 3, 4):
        hall.do(cmd.Mark(person, experienced=True))
    hall.do(cmd.Seat("experienced"))
    assert len({hall.room.people[person].table for person in (1, 2, 3, 4)}) == 4


def test_a_room_holds_500_people():
    hall = Hall(people=500)
    with pytest.raises(RefusalError, match="500"):
        hall.join()


def test_with_real_cards_a_tap_records_one_round_however_often_it_is_sent():
    hall = Hall("lesson", people=0, devices="none").do(cmd.Seat(tables=3))
    hall.wait(150)
    hall.do(cmd.TapRound(2, 0))
    with pytest.raises(RefusalError):
        hall.do(cmd.TapRound(2, 0))
    assert [(it.table, it.play_ms, it.pace_ms) for it in hall.rounds] == [(2, 150_000, 180_000)]


def test_namesakes_keep_their_numbers_when_they_change_seats():
    directory = Directory({1: Label("Sam Smith", pupil=8), 2: Label("Sam Smith", pupil=7)})
    assert (directory.short_name(1), directory.whole_names[1]) == ("Sam 2", "Sam Smith 2")


def test_keeping_a_pair_apart_before_the_deal_parts_them():
    hall = Hall("lesson", people=8).do(cmd.Seat(deal=False))
    one, other = hall.table.members[:2]
    hall.do(cmd.KeepApart((one, other))).do(cmd.Seat())
    assert hall.room.people[one].table != hall.room.people[other].table
    assert [len(table.playing) for table in hall.room.tables.values()] == [4, 4]


@pytest.mark.parametrize(("people", "dealt_in"), [(1, 4), (4, 3)])
def test_a_player_with_no_tokens_sits_out_unless_only_bots_would_be_left(people, dealt_in):
    hall = Hall(rules=replace(shipped_rules("standard"), tokens=1), people=people, deal_after=0)
    for _ in range(4 - people):
        hall.do(cmd.AddBot())
    hall.do(cmd.Seat()).table.match._spent[1] = 1
    hall.do(cmd.Redeal())
    view, _ = hall.sent_to(hall.screen_of(1))
    assert (len(hall.table.playing), b"out_of_tokens" in view) == (dealt_in, people == 4)


@pytest.mark.parametrize("at_the_deal", [4, 6])
def test_a_sixth_person_sits_at_the_familys_table(at_the_deal):
    hall = dealt(people=at_the_deal)
    for _ in range(6 - at_the_deal):
        hall.join()
    assert sizes(hall) == [6]
    for _ in range(3):
        hall.join()
    assert sorted(sizes(hall)) == [1, 8]


@pytest.mark.parametrize(("asked", "tables"), [(0, 3), (5, 5)])
def test_regrouping_works_with_real_cards_and_no_names(asked, tables):
    hall = Hall("lesson", people=0, devices="none").do(cmd.Seat(tables=3))
    hall.do(cmd.TapRound(1, 0)).do(cmd.Seat("random", tables=asked)).do(cmd.TapRound(1, 0))
    assert len(hall.room.tables) == tables
    assert [(it.table, it.rounds) for it in table_paces(hall.rounds)] == [(1, 1), (1, 1)]
