"""With no devices at all, the rounds that the facilitator tapped make a slide."""

import pytest

from kit.rooms import Hall
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.insight.workshop.slides import deck
from ninetynine.printouts.workshop.slides import figure_html
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.report_rows import standing


def tapped_workshop(theme, tables, seconds):
    """In each step of play, every table finishes two rounds of that step's `seconds`."""
    sheet = ready_run_sheet(theme)
    hall = Hall("workshop", "workshop", 0, sheet, devices="none").do(cmd.Seat(tables=tables))
    times = iter([20, *seconds])
    for number, step in list(enumerate(sheet.steps))[1:]:
        hall.do(cmd.GoToStep(number))
        for wait in [next(times)] * 2 if step.played else ():
            hall.wait(wait)
            for table in hall.room.tables.values():
                hall.do(cmd.TapRound(table.number, rounds=table.rounds))
    found = debrief(hall.calls, standing(hall.rounds))
    return deck(sheet, found, no_phones=True).slide("round-time"), found


@pytest.mark.parametrize(
    ("theme", "seconds", "title"),
    [
        ("change", (45, 80), "45 s under the old rules, and 1 min 20 s under the new"),
        ("speaking-up", (45, 80), "45 s under the old rules, and 1 min 20 s under the new"),
        ("together", (45, 80), "45 s when competing, and 1 min 20 s when working together"),
        ("merger", (45, 70, 90), "45 s at first, and 1 min 20 s once the tables had mixed"),
    ],
)
def test_tapped_rounds_are_compared_across_the_sheets_turning_point(theme, seconds, title):
    slide, found = tapped_workshop(theme, 6, seconds)
    assert slide.title == f"A round took {title}"
    assert f"timed by hand: {12 * len(seconds)}" in figure_html(slide, found)


def test_two_tapped_tables_are_too_little_play():
    slide, _ = tapped_workshop("change", 2, (45, 80))
    assert slide.title.endswith("Too little play to tell if they really differ")
