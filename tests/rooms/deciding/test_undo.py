"""Undo at a table device: a mis-tapped card counts for nobody."""

from contextlib import suppress
from random import Random

import pytest

from kit.real_cards import RealTable
from kit.rooms import refusal
from ninetynine import read_record, replay
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError


def totals(hall):
    room, table = hall.room, hall.table
    return {
        "round": (table.round.count, table.awaited, table.round.out, list(table.round.moves)),
        "right": room.lesson.right_sums,
        "results": [dict(it.play.results) for it in room.people.values()],
        "evidence": [dict(it.lesson.evidence.sums) for it in room.people.values()],
        "rounds": (room.play.rounds, table.rounds, table.rounds_ms, list(hall.rounds)),
        "wins": (list(room.play.wins), +table.match.wins),
        "calls": hall.standing_calls,
    }


MISTAKES = {
    "a right call": lambda hall: hall.put_down("2"),
    "a wrong call": lambda hall: hall.put_down("3", call=94),
    "a second try": lambda hall: hall.put_down("3", call=94).try_again(95),
    "the steps": lambda hall: hall.put_down("3", call=94).try_again(94).answer(),
    "a card that does not fit": lambda hall: hall.put_down("8", call=99),
    "the last player going out": lambda hall: hall.go_out(),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_undo_leaves_everything_as_it_was(mistake):
    hall = RealTable()
    hall.do(cmd.SetCount(1, hall.table.turn, 90, 1)).put_down("2").go_out().go_out()
    before = totals(hall)
    MISTAKES[mistake](hall)
    assert totals(hall) != before
    assert totals(hall.undo()) == before
    assert hall.shown["task"] == "choose"


def test_only_the_last_move_can_be_taken_back_and_a_double_tap_takes_back_one():
    hall = RealTable().put_down("2").put_down("3")
    tap = cmd.TakeBack(1, hall.table.turn)
    hall.do(tap)
    assert refusal(hall, tap) == refusal(hall, cmd.TakeBack(1, hall.table.turn)) == "stale"
    assert hall.table.round.count == 7


def test_the_turned_up_card_can_be_taken_back_with_the_dealers_call_of_it():
    hall = RealTable("workshop", turned_up="6")
    hall.do(cmd.CallOpening(1, turn=hall.table.turn, call=7)).undo()
    assert (hall.table.round, hall.standing_calls, hall.rounds) == (None, [], [])
    assert hall.do(cmd.TurnUp(1, "7")).table.round.start == 7


def test_the_same_sum_again_after_undo_is_not_an_unaided_answer_but_the_true_card_is():
    for card, is_helped in (("8", True), ("7", False)):
        hall = RealTable().put_down("8", call=12).undo().put_down(card)
        assert [it.helped for it in hall.standing_calls] == [is_helped]


def test_a_round_cannot_be_taken_up_again_once_the_own_sums_have_begun():
    hall = RealTable().end_round()
    hall.answer()
    assert refusal(hall, cmd.TakeBack(1, hall.table.turn)) == "stale"


def test_a_call_that_the_teacher_has_moved_is_taken_back_from_whoever_has_it():
    hall = RealTable().put_down("8")
    hall.do(cmd.Credit(calls=(hall.calls[0].number,), source=1, to=2)).undo()
    assert not any(it.play.results for it in hall.room.people.values())
    assert hall.do(cmd.Uncredit(0)).standing_calls == []


def anything(hall, rng):
    table, view = hall.table, hall.shown
    if rng.random() < 0.15:
        hall.undo()
    elif "own_sum" in view:
        hall.answer(rng.choice((0, 0, 1))) if rng.random() < 0.7 else hall.do(
            cmd.SkipSums(1, view["person"])
        )
    elif deal := view["table_device"].get("deal"):
        hall.do(cmd.TurnUp(1, rng.choice(deal["cards"])["card"] if deal["turn_up"] else None))
    elif view["task"] == "opening":
        hall.do(cmd.CallOpening(table.awaited, turn=table.turn, call=rng.randint(0, 10)))
    elif view["task"] == "retry":
        hall.try_again(table.settling.sum.result + rng.choice((0, 1)))
    elif rng.random() < 0.05:
        hall.do(cmd.SetCount(1, table.turn, rng.randint(0, 99), rng.choice(table.playing)))
    elif rng.random() < 0.15:
        hall.go_out()
    else:
        card = rng.choice(view["hand"])
        choice = rng.choice(table.round.rules.choices(card["card"]))
        named = rng.choice(view["may_go_next"]) if card.get("choose_next") else None
        hall.put_down(card["card"], rng.choice((None, None, None, 7)), choice=choice, next=named)


@pytest.mark.parametrize("rules", ["classroom", "workshop", "new-99", "standard", "taiwan"])
def test_after_any_play_the_log_gives_the_same_room_and_every_record_replays(rules):
    rng, hall = Random(rules), RealTable(rules, turned_up="")
    for _ in range(300):
        with suppress(RefusalError):
            anything(hall, rng)
    room, rounds = hall.restarted()
    assert len(rounds) > 3
    assert rounds == hall.rounds
    assert room.people == hall.room.people
    assert all(replay(read_record(it.record)).outcome for it in rounds)
    standing = hall.standing_calls
    assert len(standing) < len(hall.calls)
    assert {it.number for it in standing} == {
        n for p in room.people.values() for n in p.play.results
    }
    assert room.lesson.right_sums == sum(
        it.call == it.result and it.kind != "misfit" for it in standing
    )
