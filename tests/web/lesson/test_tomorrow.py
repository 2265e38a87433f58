"""The page Tomorrow, its groups' scripts and sheets, and the lesson that follows them up."""

import re
from contextlib import closing
from random import Random

import pytest

from kit.clients import Device
from kit.editing import forms_in
from kit.lesson import Lesson
from kit.planted import PlantedClass
from kit.sums import done, guesses, missed_carries, right_sums, small_sums
from kit.tomorrow import (
    KINDS_OF_CLASS,
    TITLES,
    SimulatedClass,
    faults_in,
    pupils_of_a,
    read_tomorrow,
    text_of,
)
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.rosters.people import ListedPerson
from ninetynine.store.classes.classes import update_pupil
from ninetynine.store.classes.teachings import follow_ups_in
from ninetynine.store.database.database import open_database

FINE = right_sums(30)
CARRY = FINE + missed_carries(6)
MENDED = right_sums(8, "cross-ten")
LATER = 2**30


class Planned(PlantedClass):
    @property
    def tomorrow(self):
        return read_tomorrow(self.host.get(f"{self.path}/tomorrow").text)

    def press(self, do, group=0, fields=None):
        fields = fields or self.tomorrow.groups[group].fields
        return self.host.post(f"{self.path}/tomorrow", do=do, **fields)

    def open(self, do, group=0):
        return self.host.get(self.press(do, group).headers["location"]).text

    @property
    def follow_ups(self):
        with closing(open_database(self.server.data)) as database, database.reading() as c:
            found = follow_ups_in(c, self.klass.id, LATER)
        return {it.name: found[it.id] for it in self.pupils if it.id in found}


@pytest.fixture
def klass(server, host):
    """A class of twelve, of whom the first three miss the carry."""
    planned = Planned(server, host, size=12)
    planned.room = planned.lesson(*[CARRY] * 3, *[FINE] * 9)
    return planned


def test_a_class_and_its_lesson_lead_to_tomorrow_and_that_to_the_report(klass, host):
    assert re.search(r'<a class="button primary big" [^>]*>Tomorrow<', host.get(klass.path).text)
    assert host.get(f"{klass.room}/tomorrow").headers["location"] == f"{klass.path}/tomorrow"
    [group] = klass.tomorrow.groups
    assert group[:3] == ("Group 1", "Missing the carry", klass.names[:3])
    assert f'href="{klass.path}/report"' in host.get(f"{klass.path}/tomorrow").text


def test_it_says_whether_nobody_has_a_need_or_too_little_is_known(server, host):
    klass = Planned(server, host)
    assert "too few sums to plan from" in klass.tomorrow.text
    klass.lesson(FINE, FINE, FINE[:3], guesses(30))
    text = klass.tomorrow.text
    assert "Nobody shows a clear need" in text and "Too few sums: 2 children." in text
    assert f"Sit with {klass.names[3]}, who seems to be guessing" in text


def test_a_need_of_most_is_for_everyone_with_a_sheet_for_each(server, host):
    klass = Planned(server, host, size=9)
    klass.lesson(*[CARRY] * 5)
    [group] = klass.tomorrow.groups
    assert (group.label, group.names) == ("Teach this to everyone", [])
    assert "5 of 9 children need it" in group.text
    assert klass.open("sheets").count('class="fading"') == 9
    assert list(klass.follow_ups) == klass.names[:5]


def test_a_script_has_three_parts_and_their_own_mistakes_and_names_nobody(klass):
    script = text_of(klass.open("script"))
    assert re.search("Watch me 1 minute.*Together 2 minutes.*Your turn 2 minutes", script)
    asked = re.findall(r"(\d+) \+ (\d+) = (\d+)", script)
    wrong = {tuple(map(str, (it.count, it.amount, it.result))) for it in missed_carries(6)}
    assert len(asked) == 5 and set(asked) <= wrong
    assert not any(name in script for name in klass.names)


def test_one_press_prints_the_sheets_of_that_group_alone(klass):
    page = klass.open("sheets")
    assert re.findall(r"Sums for <bdi>(\w+)", page) == klass.names[:3]
    assert page.count("number-line-drawn") == 3 * 8 and "data-at-once" in page


def test_the_next_lesson_seats_the_group_together_and_follows_it_up(klass, server, host, crowd):
    lesson = Lesson(server, host, crowd, class_id=klass.klass.id)
    for name in klass.names:
        lesson.enter(name)
    for _ in range(2):
        klass.press("together")
    group = {lesson.id_of(name) for name in klass.names[:3]}
    for _ in range(3):
        lesson.console.do("seat-players", method="random")
        assert group <= set(lesson.console.view["tables"][0]["members"])
    room = server.services.rooms.loaded[max(server.services.rooms.loaded)]
    people = server.call(room.run(lambda transaction: list(transaction.room.people.values())))
    assert {it.id for it in people if it.lesson.follow_up.taught} == group


def test_seating_lasts_one_lesson_and_the_follow_up_two(klass):
    assert not klass.follow_ups
    klass.press("together")
    assert 'aria-pressed="true"' in klass.host.get(f"{klass.path}/tomorrow").text
    klass.lesson(in_minutes=1)
    assert {it.seated_with for it in klass.follow_ups.values()} == {klass.pupils[0].id}
    klass.lesson(FINE[:1], in_minutes=1)
    assert [it.seated_with for it in klass.follow_ups.values()] == [None] * 3
    klass.lesson(FINE[:1], in_minutes=1)
    assert not klass.follow_ups and klass.tomorrow.reviews
    klass.lesson(FINE[:1], in_minutes=1)
    assert not klass.tomorrow.reviews


def test_she_can_take_back_the_seating_or_the_follow_up(klass):
    for do in ("together", "script"):
        klass.press(do)
    assert all(it.seated_with for it in klass.follow_ups.values())
    klass.press("apart")
    assert [it.seated_with for it in klass.follow_ups.values()] == [None] * 3
    klass.press("forget")
    assert not klass.follow_ups and "checks this" not in klass.tomorrow.text


def test_the_next_tomorrow_says_for_whom_it_worked_and_keeps_only_the_others(klass):
    klass.press("script")
    assert not klass.tomorrow.reviews
    klass.lesson(MENDED, missed_carries(3), [], in_minutes=1)
    ada, second, third = klass.names[:3]
    said = {"Now right": [ada], "Not yet": [second], "Too soon": [third]}
    assert klass.tomorrow.reviews == {"Missing the carry": said}
    assert klass.tomorrow.groups[0].names == [second, third]
    klass.lesson(MENDED * 3, in_minutes=1)
    assert klass.tomorrow.reviews["Missing the carry"]["Learned"] == [ada]
    assert f"{ada} has got past “missing the carry”" in klass.read(f"{klass.path}/report")


def test_right_answers_in_a_classmates_skill_do_not_show_that_it_worked_for_her(server, host):
    klass = Planned(server, host)
    no_ten = [done(it.count, it.amount, -10) for it in right_sums(8, "make-ten")]
    klass.lesson(right_sums(30, "cross-ten") + no_ten, CARRY)
    assert klass.tomorrow.groups[0].names == klass.names[:2]
    klass.press("script")
    klass.lesson(MENDED, MENDED, in_minutes=1)
    said = {"Now right": [klass.names[1]], "Too soon": [klass.names[0]]}
    assert klass.tomorrow.reviews == {"Missing the carry": said}
    assert klass.tomorrow.groups[0].names == klass.names[:1]


def test_a_lesson_for_everyone_has_one_review_whatever_their_ranges(server, host):
    klass = Planned(server, host)
    small = small_sums(6, "cross-ten", 20, off_by=-10)
    klass.move("twenty", 2)
    klass.lesson(CARRY, CARRY, small_sums(30, "add-within-ten", 20) + small)
    klass.press("script")
    klass.lesson(MENDED, MENDED, small, in_minutes=1)
    said = {"Now right": klass.names[:2], "Not yet": [klass.names[2]]}
    assert klass.tomorrow.reviews == {"Missing the carry": said}


def test_a_lesson_that_no_teaching_came_before_is_not_said_to_have_worked(klass):
    klass.lesson(MENDED * 3, in_minutes=1)
    assert "Did it work" not in klass.tomorrow.text


def test_a_page_that_is_out_of_date_leads_only_to_those_who_still_have_the_need(klass, host):
    fields = klass.tomorrow.groups[0].fields
    host.post(f"/host/pupils/{klass.pupils[0].id}/erase")
    klass.move("twenty", 1)
    klass.press("script", fields=fields)
    assert list(klass.follow_ups) == [klass.names[2]]
    klass.move("twenty", 2)
    assert "That group has changed" in klass.press("sheets", fields=fields).text
    assert klass.press("nothing", fields=fields).status_code == 400


def test_a_teaching_follows_a_merge_and_is_exported_and_erased_with_its_pupil(klass, host):
    klass.press("script")
    first, *_, last = klass.pupils
    host.post(f"{klass.path}/merge", pupil=first.id, remains=last.id)
    assert list(klass.follow_ups) == [*klass.names[1:3], last.name]
    exported = host.get(f"{klass.path}/profile.json").json()["pupils"][-1]
    assert [it["topic"] for it in exported["taught"]] == ["missed-carry"]
    host.post(f"/host/pupils/{last.id}/erase")
    assert list(klass.follow_ups) == klass.names[1:3]


def test_level_changes_are_one_line_that_accepts_or_undoes_them_all(server, host):
    klass = Planned(server, host)
    lost = [done(it.count, it.amount, -1) for it in FINE]
    klass.lesson(lost, lost, FINE[:5])
    for line, level in [("Level changes: 2 down.", "twenty"), ("✓ Moved: 2 down.", "classroom")]:
        assert line in klass.tomorrow.text
        page = host.get(f"{klass.path}/tomorrow").text
        moves = re.search(r'name="moves" value="(.*?)">(?:Accept|Undo) all<', page)[1]
        sent = host.post(
            f"{klass.path}/moves", **forms_in(page, f"{klass.path}/moves")[0], moves=moves
        )
        assert sent.headers["location"] == f"{klass.path}/tomorrow"
        levels = [it["level"] for it in host.get(f"{klass.path}/profile.json").json()["pupils"]]
        assert levels[:3] == [level, level, "classroom"]


def test_a_lesson_with_no_class_has_its_own_tomorrow(server, host, crowd):
    lesson = Lesson(server, host, crowd)
    assert "too few sums" in read_tomorrow(host.get(f"{lesson.room}/tomorrow").text).text
    assert crowd.device(server).get(f"{lesson.room}/tomorrow").status_code in (401, 403)


def test_a_co_host_is_given_the_lessons_groups_and_changes_nothing_in_the_class(klass, crowd):
    helper = crowd.device(klass.server)
    helper.follow(klass.host.link(klass.room.removeprefix("/r/"), "co-host"))
    [group] = read_tomorrow(helper.get(f"{klass.room}/tomorrow").text).groups
    assert group.names == klass.names[:3] and "Seat together" not in group.text
    for page in ("script", "sheets"):
        assert helper.get(f"{klass.room}/tomorrow/{page}", params=group.fields).status_code == 200
    assert not klass.follow_ups


def test_the_fullest_page_is_under_300_words(server, host):
    """It has three full groups and three reviews, with the longest titles and two words a name."""
    klass = Planned(server, host, size=48)
    with closing(open_database(server.data)) as database, database.writing() as c:
        for at, pupil in enumerate(klass.pupils):
            update_pupil(
                c, pupil.id, ListedPerson(f"{'Ada' if at < 24 else 'Bo'} {chr(65 + at % 24)}x")
            )
    wrong = [
        small_sums(6, "add-within-ten", 20, 5),
        small_sums(6, "subtract-ten", 20, 5),
        small_sums(6, "make-ten", 20, 5),
    ]
    lost = [done(it.count, it.amount, -1) for it in FINE]
    groups = [FINE + it for it in wrong for _ in range(6)]
    klass.lesson(*groups, *[guesses(30)] * 3, lost, CARRY)
    for group in range(3):
        klass.press("together", group)
    since = [some for it in wrong for some in (it, [], [], [], [], [])]
    klass.lesson(*since, in_minutes=1)
    shown = klass.tomorrow
    assert len(shown.reviews) == 3 and [len(it.names) for it in shown.groups] == [6, 6, 6]
    for line in ("Level changes", "Sit with", "For another day", "Too few sums"):
        assert line in shown.text
    # The notice of missing results, the other verdicts' labels and the three lines of Undo.
    assert shown.words + 11 + 3 * 3 + 3 * 6 < 300


@pytest.mark.slow
def test_for_100_simulated_classes_it_keeps_its_limits_and_names_needs_that_they_have(app):
    has_its_habit = []
    with closing(Device.of_host(app)) as host:
        for seed in range(100):
            rng, real_cards = Random(seed), seed % 8 >= 4
            simulated = pupils_of_a(KINDS_OF_CLASS[seed % 4], rng)
            klass = SimulatedClass(app.services.db, simulated, rng, 10**12, real_cards=real_cards)
            for days_ago in range(1 + real_cards, 0, -1):
                klass.play(wall_ms() - days_ago * DAY_MS)
            shown = read_tomorrow(host.get(f"{klass.path}/tomorrow").text)
            assert not list(faults_in(shown, host.get(f"{klass.path}/report").text, klass.pupils))
            has_its_habit += [
                TITLES.get(child.habit) == group.topic or (child.fingers and "count" in group.topic)
                for group in shown.groups
                for child in map(klass.named.get, group.names)
            ]
    assert len(has_its_habit) > 400 and sum(map(bool, has_its_habit)) > 0.93 * len(has_its_habit)
