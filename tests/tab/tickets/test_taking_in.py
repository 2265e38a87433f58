"""A teacher takes results in, and can trust them as she would the network."""

from contextlib import closing

import pytest

from kit.ticket_lesson import MONDAY, SUMS_BY_NAME, Teacher
from kit.tickets import Tablet, add_twos, seated
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.report_rows import FIRST_CALLS
from ninetynine.store.rooms.log import read_log
from ninetynine.store.rooms.report_rows import rebuild
from ninetynine.tickets.envelope import Envelope

DAY = 86_400_000
CALLS = "SELECT person, kind, count, card, call, ms, turn_ms, at, wall FROM calls ORDER BY number"
ROUNDS = """SELECT json_extract(figures, '$.finished'), json_extract(figures, '$.turns'), record
FROM rounds ORDER BY round"""


def sums_on(tablet):
    return sum(it.kind in FIRST_CALLS for it in tablet.standing_calls)


def by_name(tablet):
    names = [tablet.directory.labels[it.person].name for it in tablet.standing_calls]
    return {name: names.count(name) for name in names}


@pytest.fixture
def tickets(teacher):
    found = teacher.start().tickets()
    teacher.clock.now += 20 * 60_000
    return found


def test_each_childs_calls_arrive_the_table_is_ticked_off_and_the_goal_fills(teacher, tickets):
    tablet = Tablet(tickets[1], MONDAY).play()
    assert teacher.take(tablet.results) == [f"Table 2: {sums_on(tablet)} new sums."]
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)
    assert "1 of 2 handed in" in teacher.text(f"{teacher.room}/results")
    projector = teacher.poll(teacher.room, "projector")[0]
    assert projector["right_sums"] == tablet.room.lesson.right_sums > 0
    assert [it["has_handed_in"] for it in projector["tables"]] == [False, True]


def test_results_hold_no_names_creatures_or_supports(teacher):
    teacher.start(deals=False)
    for person in range(1, 9):
        teacher.do(cmd.Mark(person, spoken=True))
    ticket = teacher.do(cmd.SeatPlayers()).tickets()[0]
    content = Envelope.from_text("results", Tablet(ticket, MONDAY).play().results).content
    words = [it for child in ticket.children for it in (child.name, child.creature)]
    # MessagePack puts a string's length in front of it.
    packed = [bytes([0xA0 + len(it)]) + it.encode() for it in (*words, "spoken")]
    assert [it for it in packed if it in content] == []


def test_handing_in_twice_changes_nothing_even_after_a_restart(teacher, tickets):
    results = Tablet(tickets[0], MONDAY).play().results
    teacher.take(results)
    before = teacher.rows(CALLS), teacher.rows(ROUNDS), teacher.console["right_sums"]
    assert teacher.take(results) == ["Table 1: already taken in."]
    teacher.restart()
    assert teacher.take(results) == ["Table 1: already taken in."]
    assert (teacher.rows(CALLS), teacher.rows(ROUNDS), teacher.console["right_sums"]) == before


@pytest.mark.parametrize("decks", [2, 0])
def test_handing_in_after_more_play_adds_only_what_is_new(decks, teacher, tmp_path, run):
    tablet = Tablet(teacher.start(decks).tickets()[0], MONDAY)
    teacher.clock.now += 60 * 60_000
    earlier, had = [], 0
    for _ in range(5):
        earlier.append(tablet.play(4).results)
        assert teacher.take(earlier[-1]) == [f"Table 1: {sums_on(tablet) - had} new sums."]
        had = sums_on(tablet)
    assert teacher.take(earlier[1]) == ["Table 1: already taken in."]
    in_parts = teacher.rows(CALLS), teacher.rows(ROUNDS), teacher.console["right_sums"]
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)
    assert sum(it[0] for it in in_parts[1]) == tablet.room.play.rounds > 0
    assert len(in_parts[1]) == tablet.room.tables[1].deals
    assert in_parts[2] == tablet.room.lesson.right_sums


def test_the_rows_can_be_made_again_from_the_lessons_log(teacher, tickets):
    tablet = Tablet(tickets[0], MONDAY)
    for _ in range(3):
        teacher.take(tablet.play(5).results)
    before = teacher.rows("SELECT * FROM calls"), teacher.rows("SELECT * FROM rounds")
    teacher.write(rebuild, 1)
    assert (teacher.rows("SELECT * FROM calls"), teacher.rows("SELECT * FROM rounds")) == before
    assert load(teacher.read(read_log, 1)).lesson.right_sums == tablet.room.lesson.right_sums


def test_a_call_that_is_undone_after_it_was_handed_in_counts_for_nobody(teacher, tickets):
    tablet = add_twos(seated(tickets[0]), 3)
    teacher.take(tablet.results)
    teacher.take(tablet.send(cmd.TakeBack(1, tablet.room.tables[1].turn)).results)
    assert teacher.rows("SELECT call FROM calls") == [(7,), (9,)]
    assert teacher.console["right_sums"] == 2


def test_a_second_tablet_can_take_over_a_ticket_and_both_count(teacher, tickets):
    first, second = (add_twos(seated(tickets[0], seed=it), 4) for it in (1, 2))
    assert teacher.take(first.results, second.results) == ["Table 1: 4 new sums."] * 2
    assert len(teacher.rows(CALLS)) == 8


def test_results_on_a_ticket_from_before_a_regrouping_reach_the_same_children(teacher, tickets):
    tablet = Tablet(tickets[0], MONDAY).play()
    teacher.do(cmd.SeatPlayers("random"))
    assert teacher.tickets()[0].children != tickets[0].children
    teacher.take(tablet.results)
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)


@pytest.mark.parametrize("tablets_clock", [MONDAY + 60_000, 0, MONDAY + 400 * DAY])
def test_results_a_week_late_land_in_their_own_lesson_on_its_date(tablets_clock, teacher, tickets):
    tablet, monday = Tablet(tickets[0], tablets_clock).play(), teacher.room
    teacher.do(cmd.End()).clock.now += 7 * DAY
    teacher.restart()
    assert teacher.start().take(tablet.results) == [
        f"Table 1, in the lesson of 4 Jan 2027: {sums_on(tablet)} new sums."
    ]
    assert teacher.rows("SELECT DISTINCT room FROM calls") == [(1,)]
    assert all(MONDAY < it[-1] < MONDAY + 20 * 60_000 for it in teacher.rows(CALLS))
    report = teacher.text(f"{monday}/report")
    assert "4 Jan 2027" in report
    assert "11 Jan" not in report
    assert teacher.console["right_sums"] == 0


def test_tickets_that_were_printed_the_day_before_date_the_lesson_by_its_play(teacher):
    ticket = teacher.start(deals=False).do(cmd.SeatPlayers(deal=False)).tickets()[0]
    teacher.clock.now += 3 * DAY
    teacher.take(Tablet(ticket, MONDAY + DAY).play().results)
    assert "5 Jan 2027" in teacher.text(f"{teacher.room}/report")


def test_the_calls_of_a_pupil_who_has_been_erased_are_dropped(teacher, tickets):
    tablet = Tablet(tickets[0], MONDAY).play()
    erased = tickets[0].children[0].name
    [(pupil,)] = teacher.rows(f"SELECT id FROM pupils WHERE name = '{erased}'")
    teacher.submit(f"/host/pupils/{pupil}/erase")
    [line] = teacher.take(tablet.results)
    assert line.endswith("The sums of a pupil who has been erased were dropped.")
    kept = by_name(tablet)
    del kept[erased]
    assert dict(teacher.rows(SUMS_BY_NAME)) == kept


def test_results_for_an_erased_lesson_are_dropped(teacher, tickets):
    results = Tablet(tickets[0], MONDAY).play(2).results
    teacher.submit(f"{teacher.room}/erase")
    assert teacher.start().take(results) == [
        "These results are for a lesson that has been erased or lost in a restore, so they were "
        "dropped."
    ]


def test_another_teachers_results_are_refused(teacher, tickets, tmp_path, run):
    with closing(Teacher(tmp_path / "other", run)) as other:
        results = Tablet(other.start().tickets()[0], MONDAY).play(2).results
    [line] = teacher.take(results)
    assert line.startswith("These results are from another teacher’s class.")
    assert teacher.rows(CALLS) == []


def test_a_lesson_refuses_the_results_of_her_other_class_and_her_home_page_takes_them(
    teacher, tickets
):
    results = add_twos(seated(tickets[0]), 2).results
    teacher.add_class("3C")
    assert teacher.start(class_id=2).take(results) == [
        "These results are from another class, 2B. Take them in from your home page."
    ]
    assert teacher.take(results, at="/host/results") == [
        "Table 1, in the lesson of 4 Jan 2027: 2 new sums."
    ]


def test_altered_and_half_read_results_are_refused_with_the_cause(teacher, tickets):
    results = Tablet(tickets[0], MONDAY).play().results
    envelope = Envelope.from_text("results", results)
    repacked = envelope._replace(content=envelope.content.replace(b"person", b"Person", 1))
    mistyped = results[:300] + ("A" if results[300] != "A" else "B") + results[301:]
    for altered in (mistyped, repacked.as_text()):
        assert teacher.take(altered) == [
            "These results have been altered or damaged, so none was taken in."
        ]
    assert teacher.take(results[:-40])[0].startswith("These results are cut short.")
    assert teacher.take("hello=there")[0].startswith("There are no results in that.")
    assert teacher.take("A" * 1_100_000)[0].startswith("That is too large")
    assert teacher.rows(CALLS) == []


def test_one_bad_link_in_a_message_stops_no_other(teacher, tickets):
    one, other = (add_twos(seated(it, seed=it.terms.number), 2).results for it in tickets)
    lines = teacher.take(one[:-9], other)
    assert ("cut short" in lines[0], lines[1]) == (True, "Table 2: 2 new sums.")


def statuses(teacher, ticket):
    found = {it["id"]: it["status"] for it in teacher.console["people"]}
    return [found[it.person] for it in ticket.terms.places]


def test_a_child_who_was_not_tapped_is_absent_until_she_comes_late(teacher, tickets):
    tablet = add_twos(seated(tickets[0], (1, 2, 3)), 3)
    teacher.take(tablet.results)
    assert statuses(teacher, tickets[0]) == ["here", "here", "here", "absent"]
    tablet.send(cmd.BreakOff(1, tablet.room.tables[1].round_id))
    add_twos(tablet.send(cmd.SitInOrder(1, (4, 1, 2, 3))).send(cmd.TurnUp(1, "5")), 4)
    teacher.take(tablet.results)
    assert statuses(teacher, tickets[0]) == ["here"] * 4
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)


def test_a_child_at_another_table_plays_as_a_guest_and_the_teacher_says_who_she_was(
    teacher, tickets
):
    wanderer, name = tickets[1].terms.places[0].person, tickets[1].children[0].name
    hers = add_twos(seated(tickets[1], (2, 3, 4), seed=2), 3)
    visited = add_twos(seated(tickets[0], (1, 2, 3, 4, 5)), 10)
    assert teacher.take(hers.results, visited.results)[1] == (
        "Table 1: 10 new sums. A guest played, so the console asks who that was."
    )
    [question] = teacher.console["asked"]
    assert (question["by_a_guest"], question["calls"], question["likely"]) == (True, 2, [wanderer])
    assert dict(teacher.rows(SUMS_BY_NAME))["Guest 1 at table 1"] == 2
    teacher.do(cmd.SettleDispute(question["dispute"], wanderer))
    assert (dict(teacher.rows(SUMS_BY_NAME))[name], teacher.console["asked"]) == (2, [])
    assert "Guest" not in teacher.text(f"{teacher.room}/report") + repr(teacher.console)
    assert teacher.rows("SELECT came FROM rooms") == [(8,)]


def test_sums_under_a_wrong_name_are_put_right_afterwards(teacher, tickets):
    tablet = add_twos(seated(tickets[0]), 8)
    teacher.take(tablet.results)
    wrong, right = tickets[0].terms.places[0].person, tickets[1].terms.places[0].person
    teacher.do(cmd.End()).do(cmd.GiveCalls(wrong, right))
    names = dict(teacher.rows(SUMS_BY_NAME))
    assert (names[tickets[1].children[0].name], tickets[0].children[0].name in names) == (2, False)


def test_a_stations_sums_go_with_the_name_that_was_tapped_though_names_were_swapped(teacher):
    [ticket] = teacher.start(decks=2, devices=1, plan="stations").tickets()
    tablet = Tablet(ticket, MONDAY).play()
    teacher.do(cmd.SwapNames((1, 2))).take(tablet.results)
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)
    teacher.do(cmd.SwapNames((3, 4)))
    assert dict(teacher.rows(SUMS_BY_NAME)) == by_name(tablet)
    assert teacher.rows(ROUNDS) == []


def test_the_teacher_is_asked_about_sums_that_a_child_at_a_station_disowned(teacher):
    [ticket] = teacher.start(decks=2, devices=1, plan="stations").tickets()
    tablet = Tablet(ticket, MONDAY).send(cmd.TakeStation(1))
    number, _ = tablet.room.people[1].lesson.quick.open
    tablet.send(cmd.AnswerOwnSum(1, number, 50)).send(cmd.LeaveStation(1, not_me=True))
    teacher.take(tablet.results)
    assert [(it["person"], it["calls"]) for it in teacher.console["asked"]] == [
        (ticket.terms.places[0].person, 1)
    ]


def test_the_report_says_which_tables_have_yet_to_hand_in(teacher, tickets):
    for ticket, still_out in zip(tickets, ("not in this report: Table 2.", ""), strict=True):
        teacher.take(add_twos(seated(ticket, seed=ticket.terms.number), 2).results)
        report = teacher.text(f"{teacher.room}/report")
        assert (still_out in report, "Not handed in yet" in report) == (True, bool(still_out))
