"""Quick sums in a lesson: on a child's own device, at a station, and the levels that they give."""

import json
from random import Random

import msgspec
import pytest

from kit.classroom import WALL, Classroom
from kit.growing_pupils import growing_pupils
from kit.rooms import Hall, refusal
from kit.simulated_class import Lesson, make_class
from ninetynine.learning.levels import LADDER
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.goal import Term
from ninetynine.rooms.people import class_sync, joining, naming, stations
from ninetynine.rooms.people.dispatch import carry_out
from ninetynine.rooms.people.enrolling import enrol
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.people.senders import may_send
from ninetynine.rooms.views.snapshots import Snapshots
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes import classes
from ninetynine.store.classes.class_settings import moves_of
from ninetynine.store.rooms.report_rows import calls_of

NAMES = ("Ada", "Bo", "Cy", "Di")


class Quick(Classroom):
    """A lesson in which quick sums are on. A child's own device has her name."""

    def __init__(self, database, joined=NAMES, **settings):
        super().__init__(database, NAMES, **settings)
        for name in joined:
            self.run(joining.tap_name, name, self.person(name))
        self.do(cmd.OfferQuickSums())

    def screen(self, device):
        return Screen.of_player(device, None, self.directory)

    def view(self, device=None, **how):
        screen = self.screen(device) if device else Screen("console", "laptop", **how)
        view = Snapshots(self.room, self.directory, self.room.at, ()).of(screen)
        return json.loads(msgspec.json.encode(view))

    def send(self, device, command, open_pages=()):
        screen, screens = self.screen(device), [self.screen(it) for it in open_pages]
        assert may_send(command, screen, self.room, self.directory)
        self.run(carry_out, command, id=None, sender=screen, screens=screens, present=())

    def work(self, device, knows=99, answers=100):
        """Answer rightly the sums that stay within `knows`, and the others wrongly."""
        while answers and (asked := (view := self.view(device)).get("own_sum")):
            result = asked["count"] + asked["card"]["amounts"][0]
            call = result + (max(result, asked["count"]) > knows)
            self.send(device, cmd.AnswerOwnSum(view["person"], asked["number"], call, ms=9000))
            answers -= 1

    def station(self, device="tablet"):
        self.run(stations.join_as_station, device)
        return device

    def ticked(self, device):
        return [it["name"] for it in self.view(device)["quick_sums"]["names"] if it.get("has_been")]

    @property
    def levels(self):
        """The children's own levels, which must be the same in the room and in the class."""
        with self.database.reading() as c:
            saved = {it.name: it.level for it in classes.pupils_of(c, self.klass.id) if it.level}
        here = {name: self.room.people[self.person(name)].lesson.level for name in NAMES}
        assert saved == {name: level for name, level in here.items() if level}
        return saved


def test_each_child_does_them_on_her_own_device_and_her_level_is_used_and_saved(database):
    lesson = Quick(database, table_size=2)
    for name, knows in zip(NAMES, (10, 99, 10, 99), strict=True):
        lesson.work(name, knows)
    lesson.do(cmd.Seat())
    assert lesson.levels == {"Ada": "ten", "Bo": "take-away", "Cy": "ten", "Di": "take-away"}
    assert {it.round.rules.name for it in lesson.room.tables.values()} == {"ten", "take-away"}
    assert "quick_sums" not in lesson.view("Ada")
    with database.reading() as c:
        assert {it.after_room for it in moves_of(c, lesson.klass.id)} == {None}


def test_her_answers_are_stored_calls_that_leave_the_goal_and_the_consoles_marks_alone(database):
    lesson = Quick(database)
    lesson.work("Ada", knows=0)
    with database.reading() as c:
        calls = calls_of(c, lesson.record.id)
        term = classes.class_list(c, lesson.klass.id).term
    assert [it.kind for it in calls[:4]] == ["quick", "retry", "quick", "retry"]
    assert lesson.exported() == {"Ada": {it.call for it in calls}}
    assert lesson.view("Ada")["quick_sums"]["sums_done"] == len(calls) / 2
    lesson.work("Bo")
    assert lesson.view()["right_sums"] == 0
    assert not any(it.get("slipping") for it in lesson.view()["people"])
    assert term == Term(has_sums=True)


def test_a_child_is_told_no_level_or_score_and_nor_is_a_console_on_plain_http(database):
    lesson = Quick(database)
    lesson.work("Ada", knows=10)
    assert lesson.view("Ada")["quick_sums"].keys() == {"stones", "stones_passed", "sums_done"}
    [private], [plain] = (lesson.view(is_private=it)["quick_sums"]["rows"] for it in (True, False))
    assert (private["found"], private["scores"][1]["right"]) == ("ten", 0)
    assert plain.keys() == {"person", "sums", "has_been"}


def test_a_deal_in_the_middle_places_those_who_have_done_enough(database):
    lesson = Quick(database)
    lesson.work("Ada", knows=0, answers=11)
    lesson.work("Bo", answers=2)
    late = cmd.AnswerOwnSum(lesson.person("Bo"), lesson.view("Bo")["own_sum"]["number"], 5)
    assert lesson.levels == {}
    lesson.do(cmd.Seat())
    assert lesson.levels == {"Ada": "ten"}
    with pytest.raises(RefusalError, match="moved on"):
        lesson.send("Bo", late)


def test_a_latecomer_does_them_while_she_waits_for_her_first_deal(database):
    lesson = Quick(database, joined=NAMES[:3])
    lesson.do(cmd.Seat())
    lesson.run(joining.tap_name, "Di", lesson.person("Di"))
    lesson.work("Di", knows=10)
    assert lesson.levels == {"Di": "ten"}
    assert "quick_sums" not in lesson.view("Di")


def test_a_level_that_the_teacher_chose_is_never_replaced(database):
    lesson = Quick(database)
    lesson.do(cmd.Mark(lesson.person("Bo"), level="twenty"))
    for name in NAMES[:3]:
        lesson.work(name, knows=10)
    lesson.do(cmd.Mark(lesson.person("Ada"), level="classroom"))
    lesson.do(cmd.Mark(lesson.person("Cy"), level=""))
    lesson.do(cmd.Seat())
    assert lesson.levels == {"Ada": "classroom", "Bo": "twenty"}


def test_in_a_later_lesson_the_level_found_waits_for_the_teacher(database):
    lesson = Quick(database)
    lesson.do(cmd.RecallTerm(Term(has_sums=True)))
    lesson.work("Ada", knows=10)
    lesson.do(cmd.Seat())
    panel = lesson.view()["quick_sums"]
    assert (lesson.levels, panel["are_advised"], panel["rows"][0]["found"]) == ({}, False, "ten")


def test_sums_done_before_a_class_with_a_history_was_chosen_leave_its_levels_alone(database):
    lesson = Classroom(database)
    with database.writing() as c:
        classes.import_people(c, lesson.klass.id, [ListedPerson("Ada")], WALL)
        listed = classes.class_list(c, lesson.klass.id)._replace(term=Term(has_sums=True))
    ada = lesson.room.people[lesson.run(joining.join_by_name, "Ada", "Ada")]
    lesson.do(cmd.OfferQuickSums())
    while ada.lesson.quick.open:
        lesson.do(cmd.AnswerOwnSum(ada.id, ada.lesson.quick.open[0], call=500), "player")
    assert ada.lesson.level == "ten"
    lesson.run(enrol, listed)
    with database.reading() as c:
        assert (ada.lesson.level, classes.pupils_of(c, lesson.klass.id)[0].level) == (None, None)


@pytest.mark.parametrize("after", [cmd.Tick(), cmd.Seat(), cmd.End()])
def test_a_wrong_name_put_right_places_the_right_child(database, after):
    lesson = Quick(database, joined=("Ada", "Cy"))
    lesson.work("Ada", knows=10)
    lesson.do(after)
    lesson.run(naming.really_is, lesson.person("Ada"), lesson.person("Bo"))
    assert lesson.levels == {"Bo": "ten"}
    lesson.restart()
    assert lesson.levels == {"Bo": "ten"}


def test_calls_that_the_teacher_moves_take_the_level_and_the_tick_with_them(database):
    lesson = Quick(database, joined=(), devices="none")
    tablet, ada = lesson.station(), lesson.person("Ada")
    lesson.send(tablet, cmd.TakeStation(ada))
    lesson.work(tablet, knows=10)
    lesson.send(tablet, cmd.LeaveStation(ada))
    assert (lesson.levels, lesson.ticked(tablet)) == ({"Ada": "ten"}, ["Ada"])
    calls = tuple(lesson.room.people[ada].play.results)
    lesson.do(cmd.Credit(calls=calls, source=ada, to=lesson.person("Bo")))
    assert (lesson.levels, lesson.ticked(tablet)) == ({"Bo": "ten"}, ["Bo"])
    lesson.do(cmd.Uncredit(0))
    assert (lesson.levels, lesson.ticked(tablet)) == ({"Ada": "ten"}, ["Ada"])


def test_not_me_places_nobody_until_the_teacher_says_who_it_was(database):
    lesson = Quick(database, joined=(), devices="none")
    tablet, ada = lesson.station(), lesson.person("Ada")
    lesson.send(tablet, cmd.TakeStation(ada))
    lesson.work(tablet, knows=10)
    lesson.send(tablet, cmd.LeaveStation(ada, not_me=True))
    assert (lesson.levels, lesson.ticked(tablet)) == ({}, [])
    [question] = lesson.questions
    lesson.do(cmd.SettleDispute(question.dispute, lesson.person("Cy")))
    assert (lesson.levels, lesson.ticked(tablet)) == ({"Cy": "ten"}, ["Cy"])


def test_a_station_keeps_its_child_through_a_double_tap_a_deal_and_a_restart(database):
    lesson = Quick(database, joined=(), devices="none")
    tablet = lesson.station()
    for _ in range(2):
        lesson.send(tablet, cmd.TakeStation(lesson.person("Ada")))
    lesson.work(tablet, answers=3)
    asked = lesson.view(tablet)["own_sum"]
    lesson.do(cmd.Seat())
    lesson.restart()
    assert (lesson.view(tablet)["name"], lesson.view(tablet)["own_sum"]) == ("Ada", asked)
    lesson.work(tablet)
    assert lesson.levels == {"Ada": "take-away"}


def test_two_stations_cannot_have_one_child_unless_the_first_has_gone(database):
    lesson = Quick(database, joined=())
    one, other, take = lesson.station("one"), lesson.station("two"), cmd.TakeStation(1)
    lesson.send(one, take)
    lesson.work(one, answers=3)
    with pytest.raises(RefusalError, match="another device"):
        lesson.send(other, take, open_pages=[one])
    lesson.send(other, take)
    assert "names" in lesson.view(one)["quick_sums"]
    assert lesson.view(other)["quick_sums"]["stones_passed"] > 0


def test_a_station_answers_only_for_its_child_and_plays_no_cards(database):
    lesson = Quick(database)
    tablet = lesson.station()
    lesson.send(tablet, cmd.TakeStation(1))
    for command in (cmd.AnswerOwnSum(2, 1, 5), cmd.CantPlay(1, 1), cmd.ChooseTable(1)):
        assert not may_send(command, lesson.screen(tablet), lesson.room, lesson.directory)
    assert not may_send(cmd.TakeStation(2), lesson.screen("Ada"), lesson.room, lesson.directory)


def test_a_tables_device_is_a_station_until_the_deal(database):
    lesson = Quick(database, joined=(), devices="table", table_size=2)
    lesson.run(joining.join_as_table, "tablet")
    assert len(lesson.view("tablet")["quick_sums"]["names"]) == 4
    lesson.send("tablet", cmd.TakeStation(lesson.person("Ada")))
    lesson.work("tablet", knows=0, answers=11)
    lesson.do(cmd.Seat())
    assert (lesson.view("tablet")["status"], lesson.levels) == ("choose-table", {"Ada": "ten"})


def test_a_device_whose_typed_name_is_not_accepted_is_shown_no_list(database):
    lesson = Quick(database, joined=(), devices="table")
    guest = lesson.run(joining.join_by_name, "phone", "Zed")
    assert "quick_sums" not in lesson.view("phone")
    lesson.do(cmd.AcceptNames((guest,)))
    assert lesson.ticked("phone") == []


def test_the_teacher_can_have_a_child_do_them_again(database):
    lesson = Quick(database)
    lesson.work("Ada", knows=0)
    lesson.do(cmd.RepeatQuickSums(lesson.person("Ada")))
    assert lesson.levels == {}
    lesson.work("Ada")
    assert lesson.levels == {"Ada": "take-away"}


def test_an_erased_child_leaves_the_station_and_the_console(database):
    lesson = Quick(database, joined=(), devices="none")
    tablet, ada = lesson.station(), lesson.person("Ada")
    lesson.send(tablet, cmd.TakeStation(ada))
    lesson.work(tablet, knows=10)
    lesson.run(naming.erase, ada)
    assert [it["name"] for it in lesson.view(tablet)["quick_sums"]["names"]] == ["Bo", "Cy", "Di"]
    assert lesson.view()["quick_sums"]["rows"] == []


def test_only_a_lesson_has_them():
    assert refusal(Hall("casual"), cmd.OfferQuickSums()) == "invalid"


def test_a_rehearsals_children_do_them():
    hall = Hall("lesson", people=0, rehearsing=True)
    for profile in rehearsal.mixed_profiles(6, hall.rng):
        hall.join(role="simulated", profile=profile)
    hall.do(cmd.OfferQuickSums())
    rows = json.loads(hall.sent_to(Screen("console", "laptop"))[0])["quick_sums"]["rows"]
    assert [it["has_been"] and it["found"] in LADDER for it in rows] == [True] * 6


def test_a_simulated_class_keeps_the_levels_that_it_found(database):
    rng, (klass, pupils) = Random(1), make_class(database, 8, WALL)
    lesson = Lesson(pupils, rng, WALL, growing_pupils(8, rng), quick_sums=True)
    lesson.play(minutes=0.2).store(database)
    with database.reading() as c:
        levels = [it.level for it in classes.pupils_of(c, klass.id)]
    assert None not in levels
    assert len(set(levels)) > 1


def test_the_hosts_own_device_can_be_passed_round(database):
    lesson = Quick(database, joined=(), devices="table")
    lesson.run(joining.give_device_to_table, "laptop", None)
    lesson.send("laptop", cmd.TakeStation(lesson.person("Ada")))
    lesson.work("laptop", knows=10)
    assert lesson.levels == {"Ada": "ten"}


def test_the_console_says_when_the_groups_are_older_than_the_levels(database):
    lesson = Quick(database)
    lesson.do(cmd.Seat(deal=False))
    lesson.work("Ada", knows=10)
    assert lesson.view()["quick_sums"]["groups_are_older"]
    lesson.do(cmd.Seat("level", deal=False))
    assert not lesson.view()["quick_sums"]["groups_are_older"]


def sums_by_name(lesson):
    rows = lesson.view(is_private=False)["people"]
    return {it["name"]: it["quick_sums"] for it in rows if "quick_sums" in it}


def test_the_console_counts_quick_sums_towards_who_was_here_even_if_they_were_set_aside(database):
    lesson = Quick(database, joined=("Ada",))
    ada, bo = map(lesson.person, ("Ada", "Bo"))
    lesson.work("Ada", answers=3)
    lesson.do(cmd.RepeatQuickSums(ada))
    lesson.work("Ada", answers=2)
    assert sums_by_name(lesson) == {"Ada": 5}
    lesson.do(cmd.GiveCalls(ada, bo))
    assert sums_by_name(lesson) == {"Bo": 5}


def test_a_child_who_is_still_playing_gets_her_name_and_the_sums_from_a_station_too(database):
    lesson = Quick(database, joined=())
    tablet, ada = lesson.station(), lesson.person("Ada")
    lesson.send(tablet, cmd.TakeStation(ada))
    lesson.work(tablet, answers=3)
    lesson.send(tablet, cmd.LeaveStation(ada))
    lesson.run(joining.tap_name, "phone", ada)
    lesson.work("phone", answers=2)
    lesson.do(cmd.GiveCalls(ada, lesson.person("Bo"), is_playing=True))
    assert (lesson.view("phone")["name"], sums_by_name(lesson)) == ("Bo", {"Bo": 5})


def test_a_station_cannot_take_a_child_whose_own_device_shows_her_sums(database):
    lesson = Quick(database, joined=("Ada",))
    tablet, take = lesson.station(), cmd.TakeStation(lesson.person("Ada"))
    with pytest.raises(RefusalError, match="another device"):
        lesson.send(tablet, take, open_pages=["Ada"])
    lesson.send(tablet, take)
    assert lesson.view(tablet)["name"] == "Ada"


def test_a_creature_picked_after_a_station_closed_on_her_still_follows_her(database):
    lesson = Quick(database, joined=())
    ada = lesson.person("Ada")
    lesson.send(lesson.station(), cmd.TakeStation(ada))
    lesson.do(cmd.OfferQuickSums(on=False))
    lesson.run(joining.tap_name, "phone", ada)
    lesson.run(class_sync.pick_creature, ada, "owl", ())
    lesson.do(cmd.ReallyIs(ada, lesson.person("Bo")))
    assert (lesson.view("phone")["name"], lesson.view("phone").get("creature")) == ("Bo", "owl")
