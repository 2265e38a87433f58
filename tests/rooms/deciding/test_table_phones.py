"""A workshop with real cards and a phone in the middle of each table."""

import json

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, refusal
from kit.table_phones import TablePhones
from ninetynine.game.record_files import read_record
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.run_sheet import RunSheet, Step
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


def test_the_lobby_opens_the_tables_as_they_are_typed_and_closes_none_that_has_people():
    hall = Hall("workshop", "workshop", 0, ready_run_sheet("change"))
    for typed, tables in ((7, 7), (1, 3), (12, 12)):
        hall.do(cmd.Configure(replace(hall.room.settings, devices="middle", table_count=typed)))
        hall.do(cmd.SetChairs(3, 4))
        assert (len(hall.room.tables), len(hall.room.people)) == (tables, 4)


def test_a_newcomer_takes_the_leavers_chair_and_a_table_with_no_phone_sends_one_too():
    hall = TablePhones("merger", (4, 4, 0))
    for step in (3, 5):
        before = chairs(hall)
        hall.do(cmd.GoToStep(step))
        [(gone, come)] = [it for it in zip(before, chairs(hall), strict=True) if it[0] != it[1]]
        assert (gone[1], come[1]) == ("1", "3" if step == 3 else "2")
        told = hall.phone()[0]["table_device"]
        assert (told["leaving"]["table"], told["coming"]["table"]) == (
            5 - int(come[1]),
            int(come[1]),
        )
    table = hall.do(cmd.GoToStep(6)).turn_up().table
    assert sorted(it.name[-1] for it in table.taught.values()) == ["a", "a", "b", "c"]


def test_under_secret_rules_the_phones_are_all_alike_once_people_have_moved():
    hall = TablePhones("merger", (4, 4, 4))
    assert [hall.phone(at)[1]["labels"]["Q"] for at in (1, 2, 3)] == ["+10", "−10", "+20"]
    hall.do(cmd.GoToStep(3)).do(cmd.GoToStep(4))
    assert refusal(hall, cmd.TurnUp(1, "Q")) == "stale"
    seen = set()
    for at in (1, 2, 3):
        hall.turn_up("5", at)
        for _ in range(4):
            view, card = hall.put_down("Q", 5, at).phone(at)
            seen.add(json.dumps([view["hand"], card]))
    assert len(seen) == 1 and card["labels"] == {}


@pytest.mark.parametrize(("gives_way", "count"), [(None, 15), ("caller", 25), ("challenger", 15)])
def test_a_tie_under_secret_rules_is_voted_on_once_more_by_everyone(gives_way, count):
    hall = TablePhones("merger").turn_up("5").put_down("Q", 15)
    hall.challenge(3, 25, [(1, 15), (4, 25)])
    assert hall.phone()[0]["table"]["call"]["was_tied"]
    again = {
        1: 15,
        2: 25 if gives_way == "caller" else 15,
        3: 15 if gives_way == "challenger" else 25,
        4: 25,
    }
    for person, vote in again.items():
        hall.do(cmd.Vote(person, hall.table.open_call.turn, vote))
    [call] = load(hall.entries).tables[1].tally.decided
    assert (hall.table.phase, call.accepted) == ("choosing", count)
    assert (call.votes, call.votes_after_a_tie) == ({1: 15, 4: 25}, again)


def test_under_open_rules_a_tie_upholds_the_call_at_once():
    hall = TablePhones().turn_up("5").put_down("Q", 15).challenge(3, 25, [(1, 15), (4, 25)])
    assert (hall.table.phase, hall.table.round.count) == ("choosing", 15)


@pytest.mark.parametrize("table_decides", [False, True])
def test_the_table_is_shown_what_a_card_was_chosen_to_add_and_who_was_named(table_decides):
    step = Step(
        kind="play", title="Play", rules=shipped_rules("taiwan"), table_decides=table_decides
    )
    hall = TablePhones(sheet=RunSheet("T", (step,)), step=0).turn_up(None)
    table = hall.put_down("Q", choice=20).phone()[0]["table"]
    assert table["top_choice"] == table["happenings"][-1]["choice"] == 20
    assert not table_decides or table["call"]["choice"] == 20
    table = hall.put_down("5", next=0).phone()[0]["table"]
    assert "top_choice" not in table and table["happenings"][-2]["next"] == 0
    plays = hall.go_out().phone()[0]["table"]["outcome"]["last_plays"]
    assert [(it["choice"], it["next"]) for it in plays] == [(20, None), (None, 0)]
