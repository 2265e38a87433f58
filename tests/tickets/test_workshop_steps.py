"""What a workshop's ticket carries, and how its table follows the host with no network."""

import json

import pytest
from msgspec.structs import replace

from kit.ticket_room import TicketWorkshop
from kit.ticket_workshop import Phone
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import merger_rules, ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.rooms.ticket_steps import carried, untimed
from ninetynine.tickets.envelope import Envelope
from ninetynine.tickets.ticket import Ticket

OLD, NEW = shipped_rules("workshop"), shipped_rules("new-99")
PLAY = Step(kind="play", title="Play", minutes=0.25, rules=OLD)
CHANGE = replace(PLAY, title="A title of her own", rules=NEW)


def workshop(*steps):
    return TicketWorkshop(RunSheet("", (Step(kind="briefing", title="Hello"), *steps)))


def read_back(ticket):
    return Ticket.from_text(ticket.as_text())


@pytest.mark.parametrize("theme", ["change", "speaking-up", "together"])
def test_a_ticket_carries_the_steps_in_one_small_code(theme):
    sheet = ready_run_sheet(theme)
    ticket = TicketWorkshop(sheet).tickets()[0]
    fields = ("kind", "title", "minutes", "rules", "table_decides", "together", "silent", "quiet")
    theirs, hers = read_back(ticket).terms.run_sheet.steps[1:], carried(sheet.steps)
    assert [[getattr(it, name) for name in fields] for it in theirs] == [
        [getattr(it, name) for name in fields] for it in hers
    ]
    assert len(ticket.as_text()) < 150
    assert Envelope.from_text("ticket", ticket.as_text()).version == 2


def test_house_rules_keep_their_names_so_that_a_change_shows():
    one, other, _ = merger_rules().values()
    hall = workshop(replace(PLAY, rules=one), replace(CHANGE, rules=other))
    hall.take(Phone(read_back(hall.tickets()[0])).press().lay("2").press().lay("Q").results)
    assert (hall.calls[-1].old_rules, hall.calls[-1].rules) == (one.name, other.name)


def test_a_step_for_some_tables_is_on_their_tickets_alone():
    hall = workshop(PLAY, replace(CHANGE, tables=(2,)))
    for seed, ticket in enumerate(hall.tickets(), 1):
        hall.take(Phone(ticket, seed=seed).press().lay("2").press().lay("2").results)
    assert {it.table for it in hall.calls if it.changed} == {2}
    assert NEW not in hall.tickets()[0].terms.all_rules


def test_a_silent_change_comes_by_itself_and_a_press_passes_over_it():
    ticket = workshop(PLAY, replace(CHANGE, silent=True), replace(PLAY, title="Last")).tickets()[0]
    phone = Phone(ticket).press()
    phone.wait(16)
    view, _ = phone.lay("2").phone()
    assert (view["ticket_step"]["title"], phone.table.round.rules) == ("Play", NEW)
    assert "A title of her own" not in json.dumps(phone.phone())
    assert Phone(ticket).press(times=2).room.workshop.step.title == "Last"
    assert phone.press().press("back").room.workshop.step.title == "Play"


def test_time_running_out_shows_no_new_rules_and_the_table_can_play_on():
    phone = Phone(workshop(PLAY, CHANGE).tickets()[0]).press()
    _, reminder = phone.phone()
    phone.wait(16)
    assert (phone.room.play.stage, phone.phone()[1]) == ("stopped", reminder)
    assert phone.press("more").lay("2").table.round.rules == OLD


def test_a_press_that_comes_twice_moves_on_once_and_going_back_leaves_no_change():
    hall = workshop(PLAY, CHANGE)
    phone = Phone(hall.tickets()[0]).press().lay("2").press()
    with pytest.raises(RefusalError):
        phone.do(cmd.TakeStep(1, 1, "next"))
    hall.take(phone.press("back").lay("2").results)
    assert {(it.changed, it.old_rules) for it in hall.calls} == {(False, None)}


def test_only_a_table_on_a_ticket_can_move_its_room_on():
    with pytest.raises(RefusalError):
        workshop(PLAY, CHANGE).do(cmd.TakeStep(1, 1, "next"))


def test_a_phone_can_follow_other_minutes_unless_they_time_a_silent_change():
    shorter, silent = replace(PLAY, minutes=0.1), replace(CHANGE, silent=True)
    assert untimed((PLAY, CHANGE)) == untimed((shorter, CHANGE))
    assert untimed((PLAY, silent)) != untimed((shorter, silent))
    assert carried([PLAY]) == carried([replace(PLAY, fixed=True, written_minutes=9)])
