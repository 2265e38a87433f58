"""A lesson by tickets gives the report that the same calls give over a network."""

from contextlib import closing

import pytest

from kit.statements import lines_of
from kit.ticket_lesson import MONDAY, Teacher
from kit.tickets import Tablet, over_a_network

SUMS = """SELECT person, kind, "table", count, card, result, call, skill, slips, helped, ms,
turn_ms, source, rules, move, at FROM calls ORDER BY person, number"""


@pytest.mark.parametrize(("decks", "seed"), [(7, 1), (5, 2)])
def test_seven_tablets_give_the_report_of_the_same_calls_over_a_network(decks, seed, tmp_path, run):
    with closing(Teacher(tmp_path / "site", run, size=28)) as teacher:
        tickets = teacher.start(decks, devices=7).tickets()
        klass = teacher.klass
        tablets = [Tablet(it, MONDAY, 10 * seed + at).play() for at, it in enumerate(tickets)]
        teacher.clock.now += 16 * 60_000
        for tablet in reversed(tablets):
            teacher.take(tablet.results)
        teacher.do({"do": "end"})
        by_tickets, goal = _all_that_is_said(teacher), teacher.console["right_sums"]

    lesson = over_a_network(klass, [(it.ticket, it.script) for it in tablets], MONDAY)
    with closing(Teacher(tmp_path / "network", run, size=28)) as twin:
        twin.room = f"/r/{twin.store(lesson).code}"
        over_the_network = _all_that_is_said(twin)

    assert len(by_tickets["calls"]) > 400
    assert goal == lesson.room.lesson.right_sums
    for page, said in over_the_network.items():
        assert (page, by_tickets[page]) == (page, said)


def _all_that_is_said(teacher):
    pages = {
        "report": f"{teacher.room}/report",
        "class": "/host/classes/1/report",
        **{f"pupil {it}": f"{teacher.room}/people/{it}" for it in range(1, 29)},
    }
    said = {name: lines_of(teacher.text(path)) for name, path in pages.items()}
    return said | {"calls": teacher.rows(SUMS)}
