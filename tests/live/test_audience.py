"""When the console and the projector are owed a view."""

import pytest

from kit.in_process import run_apart
from kit.own_sums import under_way, waiting
from ninetynine.game.rulebook import shipped_rules
from ninetynine.live.audience import Audience
from ninetynine.live.clock import SYSTEM_CLOCK
from ninetynine.live.screen import LiveScreen
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance


def an_own_sum(hall):
    child = waiting(hall)
    return cmd.AnswerOwnSum(child.person, child.sum["number"], child.right)


@pytest.mark.parametrize(
    ("command_in", "is_owed"),
    [
        (an_own_sum, False),
        (lambda hall: hall.next_call(), True),
        (lambda hall: cmd.Mark(1, own_sums=False), True),
        (lambda hall: cmd.SetRules(shipped_rules("workshop")), True),
    ],
)
def test_only_an_own_sum_waits_for_the_next_sweep(command_in, is_owed):
    async def open_console():
        audience.add(LiveScreen("console", "laptop", None, "en"))

    hall, audience = under_way(), Audience(SYSTEM_CLOCK)
    run_apart(open_console())
    batch = Batch(hall.room, hall.wall, Chance(hall.rng))
    batch.decide(command_in(hall))
    audience.note(hall.room, batch.changes)
    assert (audience.throttled_views_due is not None) == is_owed
    audience.note_for_staff()
    assert audience.throttled_views_due is not None
