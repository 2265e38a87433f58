"""With no referee, the server tells screens how a count stands to the limit."""

import pytest
from msgspec.structs import replace

from kit.rooms import Hall
from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.run_sheet import RunSheet, Step


def after_a_call_of(count):
    step = Step(kind="play", title="Play", rules=shipped_rules("workshop"), table_decides=True)
    hall = Hall("workshop", people=3, sheet=RunSheet("T", (step,)), draws="automatic")
    hall.do(cmd.Seat())
    call = replace(hall.next_call(), call=count)
    hall.do(call)
    return hall, call


def last(hall, kind):
    return [it for it in hall.table.happenings if it.kind == kind][-1]


@pytest.mark.parametrize("count", [98, 99])
def test_a_call_reaches_the_limit_only_from_below_it(count):
    hall, _ = after_a_call_of(count)
    play = last(hall, "play")
    assert play.reached_limit == (count == 99 and play.before < 99)
    hall.do(replace(hall.next_call(), call=99))
    assert last(hall, "play").reached_limit == (count == 98)


@pytest.mark.parametrize(("count", "is_past"), [(99, False), (100, True)])
def test_a_vote_says_whether_its_count_is_past_the_limit(count, is_past):
    hall, call = after_a_call_of(55)
    challenger, voter = (it for it in hall.table.playing if it != call.person)
    hall.do(cmd.Challenge(challenger, call.turn, count))
    hall.do(cmd.Vote(voter, call.turn, count))
    assert last(hall, "overturned").past_limit == is_past
