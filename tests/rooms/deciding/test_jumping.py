"""A rehearsal's jump to its debrief."""

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, jumped
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.insight.workshop.timing import fitted
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.state.changes import Changes


@pytest.mark.parametrize("theme", THEMES)
def test_every_table_plays_every_step_and_the_log_replays_to_the_same_calls(theme):
    sheet = fitted(ready_run_sheet(theme), 20)
    hall, replayed = jumped(sheet, people=8), Changes()
    room = load(hall.entries, replayed)
    assert (room.play.stage, replayed.calls) == ("debrief", hall.calls)
    start = 0
    for step in (it for it in sheet.steps[1:-1] if not it.left_out):
        end = start + step.minutes * 60_000
        tables = {it.table for it in hall.calls if end - 60_000 <= it.at < end}
        assert step.kind != "play" or tables == {1, 2}
        start = end
    assert room.at == start
    assert hall.wall - room.workshop.stopwatch.began == (20 - sheet.steps[-1].minutes) * 60_000


def test_a_briefing_between_two_steps_takes_its_minutes():
    ready = ready_run_sheet("change")
    briefing, practice, *rest = ready.steps
    sheet = fitted(replace(ready, steps=(briefing, practice, briefing, *rest)), 30)
    hall = jumped(sheet, people=8)
    spent = hall.wall - hall.room.workshop.stopwatch.began
    assert spent == (30 - sheet.steps[-1].minutes) * 60_000


def test_neither_a_pause_nor_a_person_at_a_table_nor_real_cards_hold_it_up():
    sheet = fitted(ready_run_sheet("change"), 20)
    hall = Hall("workshop", "workshop", 0, sheet, rehearsing=True, devices="none").simulate(7)
    hall.join()
    hall.do(cmd.Seat()).do(cmd.GoToStep(2)).do(cmd.Pause()).jump()
    assert {it.table for it in hall.calls if it.at > hall.room.at - 60_000} == {1, 2}


def test_a_real_workshop_cannot_jump():
    with pytest.raises(RefusalError, match="Only the rehearsal"):
        Hall("workshop", "workshop", 8, ready_run_sheet("change")).jump()
