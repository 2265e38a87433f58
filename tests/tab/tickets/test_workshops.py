"""A workshop whose tables' phones run by ticket, from the facilitator's site."""

import json
from contextlib import closing

import pytest
from msgspec.structs import asdict, replace

from kit.table_phones import TablePhones
from kit.ticket_lesson import MONDAY
from kit.ticket_workshop import Facilitator, Phone
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.state.changes import Changes
from ninetynine.store.rooms.log import read_log
from ninetynine.web.debriefs import findings_of

MINUTE = 60_000


@pytest.fixture
def host(tmp_path, run):
    with closing(Facilitator(tmp_path / "host", run, size=2)) as opened:
        yield opened


def test_handed_in_rows_are_those_of_a_phone_on_a_network(host):
    phone = Phone(host.start("speaking-up").tickets()[1]).press()
    networked = TablePhones("speaking-up", sizes=(0, 4), step=1)
    for hall in (phone, networked):
        for step in (1, 2, 3):
            if step > 1:
                phone.press() if hall is phone else hall.do(cmd.GoToStep(step))
            hall.turn_up(at=2).put_down("2", at=2).put_down("Q", call=17, at=2)
            hall.put_down("3", call=40, at=2)
            if step > 1:
                caller = hall.room.tables[2].open_call.person
                challenger, *voters = (it for it in (1, 2, 3, 4) if it != caller)
                hall.challenge(challenger, 20, [(it, 20) for it in voters], at=2)
            hall.go_out(at=2)
    host.take(phone.results)

    def facts(rows, *unlike):
        return [{k: v for k, v in asdict(it).items() if k not in unlike} for it in rows]

    when = ("number", "at", "round", "wall", "started_at", "play_ms", "turn_ms", "seating")
    when += ("record",)  # The store reads it only when it is asked for.
    assert facts(host.calls, *when) == facts(networked.calls, *when)
    recorded = [it for it in networked.rounds if it.table == 2]
    assert facts(host.rounds, *when) == facts(recorded, *when)
    assert {(it.warm_up, it.changed, it.old_rules) for it in host.calls} == {
        (True, False, None), (False, False, None), (False, True, "workshop"),
    }  # fmt: skip
    replayed = Changes()
    load(host.read(read_log, 1), replayed)
    assert facts(replayed.calls, "wall") == facts(host.calls, "wall")


def test_challengers_and_voters_are_their_own_tables_people(host):
    for seed, ticket in enumerate(host.start("speaking-up").tickets(), 1):
        phone = Phone(ticket, seed=seed).press(times=2).lay("2", off_by=1)
        challenger, *voters = (it for it in (1, 2, 3, 4) if it != phone.table.open_call.person)
        host.take(phone.challenge(challenger, 7, [(it, 7) for it in voters], phone.number).results)
    calls = [it.teamwork.calls[0] for it in host.rounds]
    assert [{it.person, it.challenger, *it.votes} for it in calls] == [{1, 2, 3, 4}, {5, 6, 7, 8}]


def test_calls_are_timed_from_their_step_whatever_a_phones_clock_says(host):
    slow, fast = host.start().tickets()
    host.go_to(2, after_seconds=120).go_to(3, after_seconds=240)
    early = Phone(slow, MONDAY - 400 * MINUTE).press().lay("2").press().lay("2").press().lay("3")
    late = Phone(fast, MONDAY + 90 * MINUTE, seed=2).press().lay("2").press().lay("2")
    late.wait(300)
    host.take(late.lay("2").press().lay("3").results, early.results)
    played = [it for it in host.calls if it.kind == "play" and not it.warm_up]
    times = {(it.table, it.changed, it.at) for it in played}
    change = 6 * MINUTE
    assert times == {
        (1, False, 2 * MINUTE + 2000), (1, True, change + 2000),
        (2, False, 2 * MINUTE + 2000), (2, False, change - 1), (2, True, change + 2000),
    }  # fmt: skip


def test_steps_that_the_host_only_clicked_through_last_as_planned(host):
    phone = Phone(host.start().tickets()[0]).press().lay("2").press().lay("2").press().lay("3")
    host.go_to(2).go_to(3).take(phone.results)
    planned = sum(it.seconds for it in phone.ticket.terms.steps[:2]) * 1000
    assert host.calls[-1].at == planned + 2000


def test_a_replacement_phone_has_the_same_people_and_their_old_rules(host):
    ticket = host.start().tickets()[0]
    flat = Phone(ticket).press().lay("2").press().lay("2").press().lay("3")
    host.go_to(2, after_seconds=120).go_to(3, after_seconds=240)
    host.clock.now += 5 * MINUTE
    spare = Phone(ticket, MONDAY + 9 * MINUTE, seed=2).press(times=3).lay("4", "4", "4", "4")
    host.take(spare.results)
    theirs = [it for it in host.calls if it.kind == "play"]
    assert {(it.changed, it.old_rules) for it in theirs} == {(True, "workshop")}
    assert theirs[0].at == 9 * MINUTE + 5000
    host.take(flat.results)
    assert {it.people for it in host.rounds} == {(1, 2, 3, 4)}


def test_handing_in_midway_fills_the_scoreboard_and_counts_nothing_twice(host):
    phone = Phone(host.start("together").tickets()[0]).press(times=2).lay("2")
    host.take(phone.results)
    assert host.console["tickets"][0]["is_partial"]
    host.go_to(4).take(phone.press(times=2).lay("2", "2").results)
    scoreboard = lambda: host.poll(host.room, "projector")[0]["longest"]  # noqa: E731
    assert scoreboard() == [{"table": 1, "plays": 2}]
    assert host.take(phone.lay("2").results, phone.results) == ["Table 1: 1 new call."]
    assert host.take(phone.results) == ["Table 1: already taken in."]
    assert scoreboard() == [{"table": 1, "plays": 3}]
    assert [it.teamwork.plays for it in host.rounds if it.teamwork.together] == [3]
    assert [(it["sums"] is None, it["is_partial"]) for it in host.console["tickets"]] == [
        (False, False), (True, False),
    ]  # fmt: skip


def test_results_count_after_an_edit_and_the_console_says_that_tickets_are_old(host):
    phone = Phone(host.start().tickets()[0]).press(times=3).lay("2")
    assert host.console["ticket_trouble"] is None
    sheet = phone.room.workshop.run_sheet
    shorter = replace(sheet, steps=(sheet.steps[0], sheet.steps[1], sheet.steps[3]))
    live = host._tab._services.rooms.get(1)
    host._run(live.run, lambda it: it.decide(cmd.SetRunSheet(shorter)))
    assert host.console["ticket_trouble"] == "outdated"
    assert "before your edit" in host.take(phone.results)[0]
    assert {(it.step, it.changed) for it in host.calls} == {(2, True)}
    assert len(host.tickets()[0].terms.steps) == 2
    assert host.console["ticket_trouble"] is None


def test_tickets_can_be_printed_before_the_deal_and_do_not_change(host):
    before = host.start(tables=10, deals=False).links()
    assert len(before) == 10
    assert host.do(cmd.SeatPlayers()).go_to(3).links() == before
    host.do(cmd.SetTicket(2, has_one=False)).do(cmd.TapRound(2, 0))
    assert host.links() == before[:1] + before[2:]


def test_merger_has_no_tickets_and_its_rounds_can_be_tapped(host):
    host.start("merger")
    assert host.console["ticket_trouble"] == "mixes-tables"
    assert host.ask("GET", f"{host.room}/tickets").status >= 400
    assert host.do(cmd.TapRound(1, 0)).console["tables"][0]["rounds"] == 1


def test_a_phone_shows_its_step_and_its_results_and_is_reloaded_whole(host, tablet):
    tablet.scan(host.start().links()[1]).do(cmd.SetChairs(2, 3)).do(cmd.TakeStep(2, 0, "next"))
    assert [it["name"] for it in tablet.view["table"]["seats"]] == ["A2", "B2", "C2"]
    tablet.do(cmd.TakeStep(2, 1, "next")).do(cmd.TurnUp(2, "5"))
    view = tablet.view
    assert view["ticket_step"] == {
        "number": 2,
        "title": "Play",
        "is_last": False,
        "may_go_back": True,
    }
    tablet.do(cmd.CallOpening(view["person"], turn=view["table"]["turn"], call=5)).add_twos(2)
    path, link = tablet.hand_in()
    assert "teacher" not in tablet.text(path).partition("<main")[2]
    assert host.take(link, at="/host/results")[0].endswith("3 new calls.")


def test_refitting_outdates_printed_tickets_but_catching_up_during_play_does_not(host):
    phone = Phone(host.start(deals=False).tickets()[0]).press(times=3).lay("2")
    assert host.do(cmd.FitRunSheet(45)).console["ticket_trouble"] == "outdated"
    assert host.do(cmd.FitRunSheet(60)).console["ticket_trouble"] is None
    host.do(cmd.SeatPlayers()).go_to(2, after_seconds=20 * 60)
    offer = json.loads(host.text(f"{host.room}/timekeeping"))["offer"]
    assert "New rules" in offer["shortened"]
    host.ask("POST", f"{host.room}/catch-up", json.dumps(offer["wanted"]).encode())
    assert host.console["ticket_trouble"] == "retimed"
    assert host.take(phone.results) == ["Table 1: 2 new calls."]


def test_tables_owe_no_results_for_a_step_that_the_host_skipped(host):
    one, other = host.start().tickets()
    host.go_to(2).take(Phone(one).press(times=2).lay("2").results)
    host.take(Phone(other, seed=2).press().lay("2").results)
    assert [it["is_partial"] for it in host.console["tickets"]] == [True, True]
    assert [it["is_partial"] for it in host.go_to(4).console["tickets"]] == [False, True]


def test_the_summary_owns_up_to_tables_that_have_not_handed_in(host):
    first, second, third = host.start(tables=3).tickets()
    host.go_to(2).go_to(3).go_to(4).take(Phone(first).press(times=3).lay("2").results)
    host.take(Phone(second, seed=2, people=3).press(times=2).lay("2").results)
    page = host.text(f"{host.room}/summary")
    assert "7 people at 2 tables" in page
    assert "This leaves out some or all of the play at 2 of the room’s 3 tables" in page
    assert "Results are missing from Table 2, Table 3." in page
    host.take(Phone(second, seed=2, people=3).press(times=2).lay("2").press().results)
    host.take(Phone(third, seed=3, people=5).press(times=3).lay("2").results)
    page = host.text(f"{host.room}/summary")
    assert "12 people at 3 tables" in page
    assert "leaves out some" not in page
    assert "missing" not in page


def test_a_habit_has_stopped_whichever_of_a_tables_phones_hands_in_first(host):
    ticket = host.start().tickets()[0]
    flat = Phone(ticket).press(times=3).turn_up()
    old = flat.ticket.terms.rules.count_after(flat.table.round.count, "K")
    host.go_to(2, after_seconds=120).go_to(3, after_seconds=240).clock.now += 5 * MINUTE
    spare = Phone(ticket, MONDAY + 9 * MINUTE, seed=2).press(times=3).lay(*"KQKQK")
    host.take(spare.results)
    host.take(flat.put_down("K", old).results)
    [habit] = host.read(findings_of, 1, None, {1}, {}).found.tables
    assert (habit.old_calls, habit.stopped) == (1, True)
