"""What a workshop that is behind its time is offered to drop."""

import pytest

from ninetynine.insight.workshop.catching_up import Progress, catch_up
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.insight.workshop.timing import fitted
from ninetynine.rooms.state.stopwatch import Stopwatch


@pytest.mark.parametrize(("step", "steps_left_out"), [(2, [5, 6]), (5, [])])
def test_an_hour_behind_merger_keeps_its_reveal_and_any_play_that_people_have_moved_for(
    step, steps_left_out
):
    sheet = fitted(ready_run_sheet("merger"), 60)
    shorter = catch_up(Progress(sheet, sheet.timing, Stopwatch(), step, None, None), 60).sheet
    kept = [it.id for it in shorter.timing.slides if it.minutes]
    assert kept == ["question-0", "reveal", "question-3", "question-5"]
    assert [at for at, it in enumerate(shorter.steps) if it.left_out] == steps_left_out
