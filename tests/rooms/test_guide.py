"""Who is guided, and for how long."""

import json

import pytest
from msgspec.structs import replace

from kit.own_sums import Child
from kit.real_cards import RealTable
from kit.rooms import Hall, dealt
from kit.ticket_room import WALL, TicketRoom, played_tablets
from kit.tickets import DEVICE, Tablet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people.screens import Screen


def test_the_guide_lasts_through_her_second_try_and_her_draw():
    hall = dealt("lesson", people=2)
    child, table = Child(hall, hall.table.awaited), hall.table
    guides = [child.view.get("guide")]
    hall.play(off_by=1)
    guides.append(child.view.get("guide"))
    hall.do(cmd.Retry(child.person, turn=table.turn, call=table.settling.sum.result))
    guides.append(child.view.get("guide"))
    hall.do(cmd.DrawCard(child.person, table.draw.turn)).play()
    hall.do(cmd.DrawCard(table.draw.person, table.draw.turn))
    assert (guides, child.view["task"], child.view.get("guide")) == (["full"] * 3, "choose", None)


@pytest.mark.parametrize("preset", ["casual", "workshop"])
def test_an_adult_has_only_arrows(preset):
    hall = dealt(preset)
    assert Child(hall, hall.table.awaited).view["guide"] == "arrows"


def test_a_teacher_who_plays_a_turn_with_her_is_not_guided():
    hall = dealt("lesson")
    view = json.loads(hall.sent_to(Screen("assist", "laptop", person=hall.table.awaited))[0])
    assert (view["task"], view.get("guide")) == ("choose", None)


def test_her_first_quick_sum_is_guided_and_so_is_her_first_turn_after_them():
    hall = Hall("lesson", people=2).do(cmd.OfferQuickSums())
    for child in (Child(hall, 1), Child(hall, 2)):
        assert child.view["guide"] == "full"
        child.answer(child.right)
        assert child.sum and "guide" not in child.view
    hall.do(cmd.Seat())
    assert Child(hall, hall.table.awaited).view["guide"] == "full"


def test_a_table_device_guides_each_child_once():
    table, guides = RealTable(), []
    for _ in range(8):
        guides.append(table.shown.get("guide"))
        table.put_down("2")
    assert guides == ["full"] * 4 + [None] * 4


@pytest.mark.parametrize(("has_sums", "guided"), [(False, [1, 2, 3, 4]), (True, [2])])
def test_a_ticket_says_which_of_its_children_are_new(has_sums, guided):
    hall = TicketRoom()
    hall.room.lesson.term = replace(hall.room.lesson.term, has_sums=has_sums)
    new = hall.tickets()[0].terms.places[1].person
    for person in hall.room.people.values():
        person.lesson.has_played_before = has_sums and person.id != new
    tablet = Tablet(hall.tickets()[0], WALL)
    tablet.send(cmd.SitInOrder(1, (1, 2, 3, 4)))
    while (view := tablet._view(DEVICE)).own_sum:
        tablet.send(cmd.SkipSums(1, view.person))
    tablet.send(cmd.TurnUp(1, "5"))
    found = []
    for count in (7, 9, 11, 13):
        view = tablet._view(DEVICE)
        found += [view.person] * (view.guide == "full")
        tablet.send(cmd.Call(view.person, turn=tablet.room.tables[1].turn, call=count, card="2"))
    assert sorted(found) == guided


def test_a_ticket_for_practice_does_not_guide_her_each_time():
    tablet = Tablet(played_tablets()["practice"].ticket, WALL)
    while not tablet._view(DEVICE).task:
        tablet.wall += 1000
        for command in list(tablet._schedule.due(tablet.room, tablet._now())):
            tablet.send(command)
    assert tablet._view(DEVICE).guide is None
