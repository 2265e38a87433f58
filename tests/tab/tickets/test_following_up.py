"""A lesson by tickets follows up what the teacher has taught, and Tomorrow says if it worked."""

from contextlib import closing

from kit.simulated_pupils import SimulatedPupil
from kit.ticket_lesson import Teacher
from kit.tickets import Tablet
from kit.tomorrow import read_tomorrow
from ninetynine.printouts.qr import pieces
from ninetynine.rooms import commands as cmd

TOMORROW = "/host/classes/1/tomorrow"


def play(teacher, pupils, seed):
    tickets = teacher.start(decks=2, devices=2).tickets()
    began, tablets = teacher.clock.now, []
    teacher.clock.now += 20 * 60_000
    for ticket in tickets:
        theirs = [pupils[it.person - 1] for it in ticket.terms.places]
        tablets.append(Tablet(ticket, began, seed, theirs, deals=seed).play())
        assert "missing result" in teacher.text(TOMORROW)
        teacher.take(tablets[-1].results)
    teacher.do(cmd.End())
    teacher.clock.now += 3_600_000
    return tablets


def test_a_groups_ticket_is_still_one_code_and_its_sums_follow_the_teaching_up(tmp_path, run):
    pupils = [SimulatedPupil(seconds=5, unevenness=0.2, slip_rate=0) for _ in range(8)]
    for pupil in pupils[:2]:
        pupil.habit, pupil.habit_rate = "forgets the carry", 0.8
    with closing(Teacher(tmp_path, run)) as teacher:
        play(teacher, pupils, 1)
        [group] = read_tomorrow(teacher.text(TOMORROW)).groups
        teacher.submit(TOMORROW, do="together", **group.fields)
        pupils[0].habit = None
        taught, other = play(teacher, pupils, 2)
        shown = read_tomorrow(teacher.text(TOMORROW))
    places = [it.person for it in taught.ticket.terms.places]
    assert set(places) >= {1, 2} and not other.ticket.terms.stored_taught
    assert len(pieces("ticket", taught.ticket.as_text(), "https://maths.school.test/")) == 1
    own = [
        it for it in taught.standing_calls if (it.kind, it.person) == ("own", places.index(1) + 1)
    ]
    assert {it.skill for it in own[:6]} == {"cross-ten"}
    assert shown.reviews == {
        group.title: {"Now right": group.names[:1], "Not yet": group.names[1:]}
    }
