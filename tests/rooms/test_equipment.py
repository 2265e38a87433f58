"""The plans for a lesson's decks and devices, and the seating that keeps within them."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, refusal
from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.learning.levels import LADDER
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.equipment import plans_for


def configure(hall, **change):
    return hall.do(cmd.Configure(replace(hall.room.settings, **change)))


def lesson_with(decks, devices, children=28, seed=1):
    return configure(Hall("lesson", people=children, seed=seed), decks=decks, device_count=devices)


@pytest.mark.parametrize(
    ("decks", "devices", "best"),
    [
        (7, 7, {"table_devices": 7}),
        (7, 6, {"table_devices": 6, "cards_only": 1, "unseen": 4}),
        (7, 4, {"table_devices": 2, "cards_only": 5, "stations": 2}),
        (7, 3, {"cards_only": 7, "stations": 3}),
        (7, 2, {"cards_only": 7, "stations": 2, "unseen": 8}),
        (7, 0, {"cards_only": 7, "unseen": 28}),
        (0, 28, {"own_devices": 7}),
        (0, None, {"own_devices": 7}),
        (3, 4, {"cards_only": 3, "passed_round": 4, "unseen": 12}),
        (5, 0, {"cards_only": 5, "unseen": 28}),
    ],
)
def test_the_best_plan_for_a_class_of_28(decks, devices, best):
    plan = plans_for(decks, devices, 28, 4)[0]
    kinds = ("own_devices", "table_devices", "cards_only", "passed_round", "stations", "unseen")
    assert {it: getattr(plan, it) for it in kinds if getattr(plan, it)} == best


@pytest.mark.parametrize(("decks", "devices"), [(0, 0), (3, 0), (2, 1), (0, 3)])
def test_too_few_decks_and_devices_have_no_plan_and_seat_nobody(decks, devices):
    assert plans_for(decks, devices, 28, 4) == []
    assert refusal(lesson_with(decks, devices), cmd.Seat()) == "invalid"


@pytest.mark.parametrize("children", [0, 1, 4])
def test_a_single_device_is_never_a_childs_own(children):
    assert [it.name for it in plans_for(0, 1, children, 4)] == ["passed"]


def test_every_plan_seats_everyone_with_what_she_has_and_there_is_one_whenever_there_can_be():
    for children in (2, 5, 13, 28, 33):
        for decks in range(11):
            for devices in range(12):
                plans = plans_for(decks, devices, children, 4)
                assert bool(plans) == ((decks + devices) * MOST_PLAYERS >= children)
                assert len({it.name for it in plans}) == len(plans)
                for plan in plans:
                    assert plan.table_devices + plan.cards_only <= decks
                    assert plan.table_devices + plan.passed_round + plan.stations <= devices


def test_groups_that_were_shown_give_way_to_a_new_number_of_decks():
    hall = lesson_with(7, 0).do(cmd.Seat(deal=False))
    for decks in (5, 7):
        configure(hall, decks=decks).do(cmd.Seat(method="keep", deal=False))
        assert len(hall.room.tables) == decks


def test_marking_absentees_can_make_the_decks_enough():
    hall = lesson_with(2, 1, children=25)
    assert hall.room.plan is None
    hall.do(cmd.Remove(1, absent=True))
    assert hall.room.plan.tables == 3


def test_a_latecomer_and_another_setting_do_not_take_the_childrens_own_devices_away():
    hall = lesson_with(0, 8, children=8).do(cmd.Seat())
    hall.join()
    assert configure(hall, sound=True).room.way.own_devices


@pytest.mark.parametrize("seed", range(40))
def test_no_seating_makes_more_tables_than_she_has_decks_and_devices_for(seed):
    rng = Random(seed)
    decks, devices = rng.randint(0, 7), rng.randint(0, 7)
    decks += not (decks or devices)
    children = rng.randint(devices + 2, min(30, max(devices + 2, (decks + devices) * 6)))
    hall = lesson_with(decks, devices, children, seed)
    room = hall.room
    configure(hall, plan=rng.choice(room.plans_under(room.settings)).name)
    for person in rng.sample(list(room.people), min(children, 6)):
        hall.do(cmd.Mark(person, level=rng.choice(LADDER)))
    hall.do(cmd.Seat(method="level"))
    for _ in range(30):
        person = rng.choice([it.id for it in room.people.values() if it.is_child])
        command = rng.choice(
            [
                cmd.Join(),
                cmd.Remove(person, absent=True),
                cmd.Readmit(person),
                cmd.Place(person, None),
                cmd.PlanForLoneChild(person, rng.choice(["apart", "up", "down"])),
                cmd.Seat(method=rng.choice(["level", "random", "keep"])),
            ]
        )
        with suppress(RefusalError):
            hall.do(command)
        with_decks = sum(it.way.real_cards for it in room.tables.values())
        assert with_decks <= decks
        assert len(room.tables) - with_decks <= devices
        assert all(len(it.members) <= MOST_PLAYERS for it in room.tables.values())
