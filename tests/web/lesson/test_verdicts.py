"""What the pages say of children whose sums could mislead."""

import re

import pytest

from kit.editing import save_edit
from kit.lesson import Lesson, exported
from kit.planted import PlantedClass
from kit.sums import done, guesses, missed_carries, right_sums, small_sums
from ninetynine.learning import history


@pytest.fixture
def planted(server, host):
    return PlantedClass(server, host)


def test_a_child_who_was_moved_down_has_not_got_past_the_carry(planted, monkeypatch):
    monkeypatch.setattr(history, "REMEMBERED", 30)
    planted.lesson(missed_carries(14))
    planted.move("twenty", 0)
    rooms = [planted.lesson(small_sums(25, "cross-ten", 20, seed=seed)) for seed in range(4)]
    for page in (
        planted.page_of(0),
        *map(planted.read, (f"{rooms[-1]}/report", f"{planted.path}/report")),
    ):
        assert ("got past" in page, "Kept for later" in page) == (False, True)
    page = planted.page_of(0)
    assert all(
        it in page for it in ("missed 14 of 14", "20 of 20 within 20", "easier on some days")
    )
    planted.move("classroom", 0)
    assert "Needs help: missing the carry" in planted.page_of(0)


def test_a_slow_child_is_neither_secure_nor_proposed_as_her_quick_classmates_are(planted):
    times = (20, 3, 3, 3, 3)
    room = planted.lesson(*(right_sums(66, seconds=lambda amount, it=it: it) for it in times))
    for path in (f"{room}/report", f"{planted.path}/report"):
        assert (
            f"{planted.names[0]} got 40 of 40 right, at 20 s a sum. The class takes 3 s"
            in planted.read(path)
        )
        assert re.findall(r"Move up: (\w+)", planted.host.get(path).text) == planted.names[1:]
    page = planted.host.get(f"/host/pupils/{planted.pupils[0].id}").text
    assert ('aria-label="secure"' in page, "The class takes 3" in page) == (False, True)
    assert [it["slow"] for it in exported(planted.host, room, "pupils")] == list("10000")


def test_a_guesser_is_given_nothing_to_be_taught_on_any_page(planted):
    room = planted.lesson(guesses(50))
    headings = re.findall("<h3>(.*?)</h3>", planted.host.get(f"{room}/report").text)
    assert headings == ["Seems to be guessing"]
    assert "Needs help" not in planted.page_of(0)
    parents = planted.page_of(0, "/parents")
    assert ("look like guesses" in parents, "Try these" in parents) == (True, False)
    hers = exported(planted.host, planted.path, "pupils")[0]
    assert (hers["guessing"], hers["needs help with"]) == ("1", "")


def test_a_certificate_needs_sums_that_show_the_level_mastered(planted):
    others = right_sums(60, "add-ten")
    planted.lesson(right_sums(40), missed_carries(33) + others, right_sums(5))
    save_edit(planted.host, f"{planted.path}/level", level="take-away")
    path = f"{planted.path}/certificates"
    assert re.findall(r"<h2><bdi>(\w+)", planted.host.get(path).text) == planted.names[:1]
    assert "Sums up to 99 30 of 30 right" in planted.read(path)
    assert f"No certificate for {planted.names[1]} , {planted.names[2]} :" in planted.read(path)
    planted.lesson(missed_carries(6))
    assert "You have learned" not in planted.read(path)


def test_children_who_were_moved_down_are_taught_at_their_level_and_keep_their_figures(planted):
    sums = small_sums(3, "cross-ten", 20, off_by=-10) + missed_carries(14)
    room = planted.lesson(*[sums] * 5)
    planted.move("twenty", *range(5))
    report = planted.read(f"{room}/report").partition("See these children next")[2]
    to_teach = report.partition("Pace")[0]
    assert "Missing the carry within 20" in to_teach
    assert max(map(int, re.findall(r"\d+", to_teach))) <= 20
    assert "47 + 8" not in report
    figures, _, advice = planted.page_of(0, "/parents").partition("One thing to practise")
    assert "0 of 7 right 0 of 7 right" in figures
    assert max(map(int, re.findall(r"(\d+) \+", advice))) < 20


def test_a_lessons_report_and_the_classs_agree_on_a_need_from_an_earlier_lesson(planted):
    first = planted.lesson(right_sums(9), missed_carries(9), missed_carries(9))
    second = planted.lesson(missed_carries(9), right_sums(9, "add-ten"))

    def named(path):
        group = re.search('<section class="need">.*?</section>', planted.host.get(path).text, re.S)
        return [planted.names.index(name) for name in re.findall("<bdi>(.*?)</bdi>", group[0])]

    assert [named(f"{it}/report") for it in (first, second, planted.path)] == [
        [1, 2],
        [0, 1],
        [0, 1, 2],
    ]


def one_right_call_each(lesson, *names):
    lesson.play(*map(lesson.enter, names), calls=1)


def test_the_console_judges_by_earlier_lessons_too_until_they_are_erased(planted, crowd):
    earlier = planted.lesson(missed_carries(9))
    now = Lesson(planted.server, planted.host, crowd, class_id=planted.klass.id)
    one_right_call_each(now, *planted.names[:2])
    [row] = now.console.until(lambda view: view["needs"])["needs"]
    assert (row["title"], row["people"]) == ("Missing the carry", [now.id_of(planted.names[0])])
    assert planted.host.post(f"{earlier}/erase").status_code == 303
    now.console.until(lambda view: not view["needs"])


def test_a_lesson_that_has_only_begun_does_not_clear_a_slow_child(planted, crowd):
    planted.lesson(*(right_sums(66, seconds=lambda amount, it=it: it) for it in (12, 3, 3, 3, 3)))
    now = Lesson(planted.server, planted.host, crowd, class_id=planted.klass.id)
    one_right_call_each(now, *planted.names[:2])
    [row] = now.console.until(lambda view: view["needs"])["needs"]
    assert (row["title"], row["people"]) == ("Right, but slow", [now.id_of(planted.names[0])])
    for path in (f"{now.room}/report", f"{planted.path}/report"):
        assert "at 12 s a sum. The class takes 3 s" in planted.read(path)
        assert re.findall(r"Move up: (\w+)", planted.host.get(path).text) == planted.names[1:]


def test_a_certificate_names_the_level_that_she_is_working_on_now(planted):
    planted.move("ten", 0)
    for level in ("twenty", "take-away", "classroom"):
        planted.lesson(small_sums(15, "add-within-ten", 10))
        planted.move(level, 0)
    page = planted.read(f"{planted.path}/certificates")
    assert "Sums up to 10 15 of 15 right Now you are working on: Sums up to 99" in page


def test_a_pupil_is_not_said_to_have_made_the_move_of_one_merged_into_her(planted):
    planted.move("take-away", 0)
    planted.lesson(right_sums(3), right_sums(3))
    planted.move("twenty", 1)
    assert "Moved down" in planted.read(f"{planted.path}/report")
    remains, merged = (it.id for it in planted.pupils[:2])
    planted.host.post(f"{planted.path}/merge", pupil=merged, remains=remains)
    assert "Moved down" not in planted.read(f"{planted.path}/report")


def test_a_child_who_always_leaves_out_the_tens_is_not_overlooked_as_a_bad_typist(planted):
    def without_tens(sums):
        return [done(it.count, it.amount, it.result % 10 - it.result) for it in sums]

    room = planted.lesson(
        without_tens(right_sums(40)), right_sums(30) + without_tens(right_sums(5))
    )
    report = planted.read(f"{room}/report")
    assert "Digits missing or doubled" in report
    assert re.findall(r"(\w+) missed (\d+) of the last 20", report) == [(planted.names[0], "20")]
    page = planted.page_of(0)
    assert ("missed 20 of the last 20" in page, "Needs help" in page) == (True, False)
