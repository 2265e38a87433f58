"""A workshop with real cards and a phone in the middle of each table."""

import json

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, refusal
from kit.table_phones import TablePhones
from ninetynine.game.record_files import read_record
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.state.changes import Changes
from ninetynine.sums.review import review


def chairs(hall, at=1):
    return [hall.room.people[it].chair for it in hall.room.tables[at].members]


def test_a_table_says_how_many_it_has_and_a_double_tap_seats_them_once():
    hall = TablePhones(sizes=(3, 0, 2)).do(cmd.SetChairs(1, 3))
    assert [chairs(hall, at) for at in (1, 2, 3)] == [["A1", "B1", "C1"], [], ["A3", "B3"]]
    assert [it.way.records_calls for it in hall.room.tables.values()] == [True, False, True]
    hall.do(cmd.CloseEmptyTables()).do(cmd.TapRound(2, rounds=0))
    assert hall.rounds[-1].table == 2 and hall.rounds[-1].finished


def test_a_latecomer_is_in_the_next_deal_and_more_tables_leave_everyone_seated():
    hall = TablePhones().turn_up().do(cmd.SetChairs(1, 5))
    assert len(hall.table.playing) == 4
    assert len(hall.go_out().turn_up().table.playing) == 5
    hall.do(cmd.Seat(tables=3))
    assert [len(it.members) for it in hall.room.tables.values()] == [5, 0, 0]


def test_a_casual_game_still_has_no_table_device():
    hall = Hall()
    assert refusal(hall, cmd.Configure(replace(hall.room.settings, devices="middle"))) == "invalid"


def test_a_call_stands_until_a_show_of_hands_overturns_it_and_the_record_replays():
    hall = TablePhones().turn_up("5").put_down("7", 13)
    assert hall.table.round.count == 13
    hall.challenge(3, 12, [(1, 12)]).wait(60)
    assert hall.phone()[0]["table_device"]["hands"] == {"0": 12, "3": None}
    hall.do(cmd.Vote(4, hall.table.open_call.turn, 12)).put_down("2").go_out()
    row = hall.rounds[-1]
    call = row.decided_calls[0]
    assert (call.call, call.right, call.accepted, call.challenger) == (13, 12, 12, 3)
    assert call.votes == {1: 12, 4: 12}
    assert row.teamwork.could_spare is None
    record = json.loads(row.record)
    assert (record["cards"], record["referee"]) == ("real", "table")
    assert review(read_record(row.record)).counts == [12, 14]
    again = Changes()
    load(hall.entries, again)
    assert again.rounds == hall.rounds


@pytest.mark.parametrize("hands", [[], [(1, 12)], [(1, 12), (4, 12)]])
def test_undo_takes_back_a_challenge_with_its_hands_and_then_the_card(hands):
    hall = TablePhones().turn_up("5").put_down("7", 13).challenge(3, 12, hands).undo()
    [call] = hall.table.tally.decided
    assert (hall.table.round.count, hall.table.phase) == (13, "choosing")
    assert (call.challenger, call.accepted, call.votes) == (None, 13, {})
    assert hall.phone()[0]["challengers"] == [0, 2, 3]
    hall.undo()
    assert (hall.table.round.count, hall.table.tally.decided, hall.standing_calls) == (5, [], [])


def test_undo_takes_back_a_vote_that_ended_the_round():
    hall = TablePhones().turn_up("K").put_down("7", 99).challenge(3, 106, [(1, 106), (4, 106)])
    assert hall.rounds[-1].finished
    hall.undo()
    assert (hall.table.phase, hall.room.play.rounds) == ("choosing", 0)
    assert not any(it.finished for it in hall.rounds)


def test_undoing_a_card_lets_the_call_before_it_be_challenged_again():
    hall = TablePhones().turn_up("5").put_down("7", 13).put_down("2").undo()
    hall.challenge(3, 12, [(1, 12), (4, 12)])
    assert hall.table.round.count == 12


def test_a_challenge_that_is_dropped_bars_nobody_and_leaves_the_card_to_undo():
    hall = TablePhones().turn_up("5").put_down("7", 13).challenge(1, None)
    hall.do(cmd.WithdrawChallenge(1, hall.table.open_call.turn))
    assert hall.phone()[0]["challengers"] == [0, 2, 3]
    assert hall.undo().table.round.count == 5


def test_the_phone_is_the_same_after_a_right_call_and_a_wrong_one():
    right, wrong = (TablePhones().turn_up("5").put_down(card, 12).phone() for card in "78")
    assert json.dumps(right[0]["table"]).replace('"7"', '"8"') == json.dumps(wrong[0]["table"])
    assert [{**it[0], "table": None} for it in (right, wrong)] == [{**right[0], "table": None}] * 2


def test_a_silent_change_is_not_announced_at_the_next_deal():
    sheet = ready_run_sheet("change")
    steps = (*sheet.steps[:3], replace(sheet.steps[3], silent=True), *sheet.steps[4:])
    hall = TablePhones(sheet=replace(sheet, steps=steps)).turn_up().put_down("K").go_out()
    title = hall.phone()[1]["title"]
    view, card = hall.do(cmd.GoToStep(3)).turn_up().phone()
    assert hall.table.round.rules.name == "new-99"
    assert card["title"] == title
    assert "new-rules" not in [it["kind"] for it in view["table"]["happenings"]]
    assert sum(it["wins"] for it in view["table"]["seats"]) == 1


def test_the_practice_is_one_round_which_the_next_step_cannot_take_up_again():
    hall = TablePhones(step=1).turn_up().go_out()
    assert refusal(hall, cmd.TurnUp(1, "5")) == "stale"
    hall.do(cmd.GoToStep(2))
    assert refusal(hall, cmd.TakeBack(1, hall.table.turn)) == "stale"


def test_going_over_keeps_the_names_and_going_back_drops_the_chairs():
    hall = TablePhones().set_way("own")
    assert hall.table.members == []
    people = [hall.join() for _ in range(4)]
    hall.do(cmd.Seat(method="random")).play()
    hall.set_way("middle").do(cmd.SetTableDevices((1,))).turn_up()
    assert sorted(hall.table.playing) == people and hall.table.round.table_decides
