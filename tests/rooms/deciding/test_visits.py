"""Stations during play: who is called, for how long, and what their sums count for."""

from random import Random

from kit.real_cards import RealTable
from kit.simulated_real_cards import RealCardsLesson
from ninetynine.learning.done import DoneSum
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding import quick_sums, visits
from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.pupils import Pupil
from ninetynine.rooms.rehearsal import NAMES
from ninetynine.rooms.views.quick_sums import called_view, her_quick_sums, quick_sums_panel
from ninetynine.store.rooms.report_rows import calls_of

KNOWN = DoneSum(count=40, amount=2, result=42, call=42, skill="add-within-ten", slips=())


def with_no_table_devices(people=12, **settings):
    return RealTable(people=people, seated=False, **settings).do(cmd.SetTableDevices(()))


def called(hall, stations=1):
    return [it.id for it in visits.called(hall.room, quick_sums.yet_to_go(hall.room), stations)]


def visit(hall, person, seconds=10, stations=1):
    """She answers rightly until the station has finished with her. Returns how many she did."""
    hall.do(cmd.SetAtStation(person, True, stations=stations))
    child = hall.room.people[person]
    while own := her_quick_sums(hall.room, child, at_station=True)[1]:
        hall.wait(seconds)
        hall.do(cmd.AnswerOwnSum(person, own.number, own.count + own.card.amounts[0], ms=5000))
    done = her_quick_sums(hall.room, child, at_station=True)[0].sums_done
    hall.do(cmd.SetAtStation(person, False))
    return done


def test_those_about_whom_least_is_known_are_called_first_and_one_from_a_table():
    hall = with_no_table_devices()
    one, two, three = (it.members for it in hall.room.tables.values())
    for person in hall.room.people.values():
        sums = {one[2]: 0, one[3]: 1, three[1]: 2, two[0]: 3}.get(person.id, 9)
        person.lesson.evidence.recall([KNOWN] * sums)
    assert called(hall) == [one[2], three[1]]
    assert called(hall, stations=2) == [one[2], three[1], two[0]]
    visit(hall, one[2])
    assert called(hall) == [one[3], three[1]]


def test_a_child_at_a_table_device_is_called_only_when_it_will_not_wait_for_her():
    hall = RealTable(device_count=2)
    assert called(hall) == []
    assert called(hall.go_out()) == [1]


def test_a_visit_lasts_her_share_of_the_lesson_and_a_slow_child_still_does_a_few():
    assert visit(with_no_table_devices(people=8), 1) == 8
    assert visit(with_no_table_devices(people=12), 1) == 5
    assert visit(with_no_table_devices(people=12), 1, stations=2) == 11
    assert visit(with_no_table_devices(people=12), 1, seconds=30) == visits.FEWEST_SUMS


def test_a_visits_sums_fill_the_goal_and_are_evidence_but_set_no_level():
    hall = with_no_table_devices()
    done, child = visit(hall, 1), hall.room.people[1]
    assert {(it.kind, it.source, it.ms) for it in hall.calls} == {("quick", "station", 5000)}
    assert hall.room.lesson.right_sums == len(child.lesson.evidence.sums) == done
    assert quick_sums.level_found(hall.room, child) is None


def test_a_child_whose_name_somebody_else_tapped_is_called_again():
    hall = with_no_table_devices(people=4)
    hall.do(cmd.SetAtStation(1, True))
    while own := her_quick_sums(hall.room, hall.room.people[1], at_station=True)[1]:
        hall.do(cmd.AnswerOwnSum(1, own.number, own.count + own.card.amounts[0]))
    hall.do(cmd.SetAtStation(1, False, disputed=True))
    assert 1 in [it.id for it in quick_sums.yet_to_go(hall.room)]
    assert len(hall.room.identity.disputes) == 1


def test_with_three_stations_every_child_of_a_simulated_class_has_been_by_the_end():
    pupils = [Pupil(at, 1, name, None, str(at)) for at, name in enumerate(NAMES, 1)]
    lesson = RealCardsLesson(pupils, Random(1), 10**12, decks=7, devices=3).play()
    done = [len(it.lesson.evidence.sums) for it in lesson.room.people.values()]
    assert (len(done), min(done) >= visits.FEWEST_SUMS) == (len(NAMES), True)


def test_a_child_who_may_be_guessing_stays_until_that_can_be_told():
    hall = with_no_table_devices(people=12)
    hall.do(cmd.SetAtStation(1, True)).wait(120)
    child = hall.room.people[1]
    while own := her_quick_sums(hall.room, child, at_station=True)[1]:
        right = own.count + own.card.amounts[0]
        hall.do(cmd.AnswerOwnSum(1, own.number, (right + 43) % 100))
    assert len(child.lesson.evidence.sums) == 8


def test_a_child_who_goes_to_a_station_leaves_the_table_device_to_the_next():
    hall = RealTable(device_count=2).end_round()
    assert hall.shown["person"] == 3
    assert hall.do(cmd.SetAtStation(3, True)).answer() == 4
    assert hall.do(cmd.SetAtStation(3, False)).shown["person"] == 4


def test_a_table_device_does_not_cheer_a_sum_that_was_solved_at_a_station():
    hall = RealTable(device_count=2).end_round()
    hall.answer()
    visit(hall, 1)
    assert hall.shown["table_device"]["solved"] == 1


def test_a_child_who_is_finding_her_level_has_finished_when_the_teacher_stops_that():
    hall = with_no_table_devices().do(cmd.OfferQuickSums(True)).do(cmd.SetAtStation(1, True))
    hall.do(cmd.OfferQuickSums(False))
    view, asked = her_quick_sums(hall.room, hall.room.people[1], at_station=True)
    assert (view.sums_done, asked) == (0, None)


def test_a_child_who_can_be_given_no_table_can_still_visit(database):
    hall = with_no_table_devices(people=4)
    hall.do(cmd.Remove(4, absent=True)).do(cmd.KeepApart((1, 4), True)).do(cmd.Readmit(4))
    assert hall.room.people[4].table is None
    done = visit(hall, 4)
    record = hall.store(database)
    with database.reading() as c:
        assert len(list(calls_of(c, record.id))) == done


def test_nobody_is_called_away_while_the_teacher_has_paused_everyone():
    hall = with_no_table_devices()
    hall.directory.assignments["spare"] = (Assignment(spare=True),)
    assert len(called_view(hall.room, hall.directory, 0).children) == 2
    assert called_view(hall.do(cmd.Pause(True)).room, hall.directory, 0) is None


def test_finding_levels_first_is_not_advised_where_a_few_stations_would_take_the_whole_lesson():
    def is_advised(devices):
        hall = RealTable(people=28, seated=False, device_count=devices)
        return quick_sums_panel(hall.room, hall.directory, 0).are_advised

    assert [is_advised(it) for it in (7, 6, 3)] == [True, True, False]
