"""Practice from home arrives after its teacher has moved on, and still says what is true."""

import re

import pytest

from kit.simulated_pupils import SimulatedPupil
from kit.ticket_lesson import MONDAY, links_in, ticket_in
from kit.tickets import Tablet
from ninetynine.rooms import commands as cmd
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes.class_settings import mark_pupil
from ninetynine.store.classes.classes import update_pupil

DAY = 86_400_000
SECURE = SimulatedPupil(seconds=3, unevenness=0.2, slip_rate=0)
LOST = SimulatedPupil(seconds=6, unevenness=0.2, slip_rate=0.75)


def ticket_of(teacher, pupil=1):
    [link] = links_in(teacher.text(f"/host/pupils/{pupil}/parents"), "ticket")
    return ticket_in(link)


def practice(ticket, day, minutes=1):
    return Tablet(ticket, MONDAY + day * DAY, 1000 + day, [SECURE], deals=day).play(minutes)


def take(teacher, *practices):
    return teacher.take(*(it.results for it in practices), at="/host/results")


def set_level(teacher, level):
    teacher.write(mark_pupil, 1, cmd.Mark(0, level=level), teacher.clock.now)


def who_practised(teacher):
    return re.findall(r"<bdi>([^<]*)</bdi></a><small>", teacher.text("/host/classes/1/alone"))


@pytest.mark.parametrize("days_out", [-400, 30])
def test_practices_from_a_phone_with_a_wrong_clock_keep_their_order(days_out, teacher):
    played = [practice(ticket_of(teacher), days_out + it, minutes=it) for it in (1, 2, 3)]
    take(teacher, *reversed(played))
    calls = teacher.rows("SELECT count(*) FROM calls GROUP BY room ORDER BY room")
    assert calls == [(len(it.standing_calls),) for it in played]


def test_a_move_in_a_lesson_is_judged_by_that_lesson_though_practice_came_in_meanwhile(teacher):
    set_level(teacher, "twenty")
    earlier = practice(ticket_of(teacher), 0)
    teacher.clock.now += DAY
    take(teacher.start(decks=0, deals=False), earlier)
    teacher.do(cmd.Mark(1, level="classroom")).do(cmd.SeatPlayers()).clock.now += 1000
    [ticket] = [it for it in teacher.tickets() if it.terms.places[0].person == 1]
    lesson = Tablet(ticket, teacher.clock.now, pupils=[LOST, *[SECURE] * 3]).play()
    teacher.clock.now += 20 * 60_000
    teacher.take(lesson.results)
    assert ">Move down</button>" in teacher.text("/host/classes/1/report")


def test_practice_from_before_a_move_up_earns_its_certificate_though_it_comes_after(teacher):
    set_level(teacher, "twenty")
    ticket = ticket_of(teacher)
    teacher.clock.now += 3 * DAY
    take(teacher, practice(ticket, 1, minutes=0.2))
    set_level(teacher, "classroom")
    page = "/host/classes/1/certificates?since=2027-01-01"
    assert "No certificate is due yet." in teacher.text(page)
    take(teacher, practice(ticket, 2, minutes=6))
    assert "No certificate" not in teacher.text(page)


def test_a_trial_that_practice_has_earned_is_on_the_open_lessons_ticket(teacher):
    set_level(teacher, "twenty")
    ticket = ticket_of(teacher)
    teacher.clock.now += 3 * DAY
    take(teacher.start(), practice(ticket, 1, minutes=6))
    teacher.restart()
    [hers] = [it for it in teacher.tickets() if it.terms.trials]
    assert [hers.terms.places[it - 1].person for it in hers.terms.trials] == [1]
    tablet = Tablet(hers, teacher.clock.now, pupils=[SECURE] * 4).play(9)
    assert any(it.rules == "classroom" and it.kind == "own" for it in tablet.standing_calls)


def test_undoing_a_merge_gives_back_the_practice_that_came_in_meanwhile(teacher):
    ticket = ticket_of(teacher)
    teacher.submit("/host/classes/1/merge", pupil=1, remains=2)
    assert take(teacher, practice(ticket, 0))[0].startswith("Bo’s practice")
    assert who_practised(teacher) == ["Bo"]
    teacher.submit("/host/classes/1/merge", undo=1)
    assert who_practised(teacher) == ["Ada"]


def test_a_pupil_who_was_erased_and_restored_can_send_her_practice_again(teacher):
    backup, hers = teacher.ask("GET", "/host/backup/new").body, practice(ticket_of(teacher), 0)
    take(teacher, hers)
    teacher.submit("/host/pupils/1/erase")
    teacher.restore(backup)
    take(teacher, hers)
    assert who_practised(teacher) == ["Ada"]


def test_namesakes_are_told_apart_as_their_practice_is_taken_in(teacher):
    teacher.write(update_pupil, 2, ListedPerson("Ada", "S-2"))
    [line] = take(teacher, practice(ticket_of(teacher, 2), 0))
    assert line.startswith("Ada 2’s practice")
