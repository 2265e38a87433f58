"""What a teacher finds on the way through a class's report."""

import re

from kit.players import right_move, rules_on
from kit.waiting import eventually


def test_a_pupils_page_keeps_the_reports_dates(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"))
    lesson.console.do("end")
    dates = "from=2020-01-01&amp;to=2099-01-01"

    def link(page, pattern):
        found = re.search(rf'href="({pattern}\?{dates})"', page)[1]
        return lesson.host.get(found.replace("&amp;", "&")).text

    report = lesson.host.get(
        f"/host/classes/{lesson.class_id}/report?{dates.replace('amp;', '')}"
    ).text
    pupil = link(report, r"/host/pupils/\d+")
    assert "class report" in link(pupil, r"/host/classes/\d+/report")
    assert "Rounds to step through" in link(
        link(pupil, r"/r/[\w/]+/rounds/\d+"), r"/host/pupils/\d+"
    )


def test_a_round_that_is_still_being_played_is_not_offered_to_step_through(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.play(lesson.enter("Ada"), lesson.enter("Bo"), calls=1)
    page = f"/host/pupils/{lesson.pupil('Ada')}"
    assert "Round 1, not finished" in lesson.host.get(page).text
    assert "/rounds/" not in lesson.host.get(page).text
    lesson.console.do("end")
    assert "/rounds/" in lesson.host.get(page).text


def test_tables_with_no_verdict_yet_are_not_counted_as_off_pace(lesson):
    class_id = None
    for names in (("Ada", "Bo"), ()):
        today = lesson(*names, class_id=class_id)
        class_id = today.class_id
        today.play(today.enter("Ada"), today.enter("Bo"))
        today.console.do("end")
    report = today.host.get(f"/host/classes/{class_id}/report").text
    assert re.search("Tables on pace: (.*?)</p>", report)[1].count("no verdict yet") == 2


def test_stepping_through_a_round_shows_the_childs_checks(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.console.configure(everyone_checks=True, check_seconds=0)
    both = [lesson.enter("Ada"), lesson.enter("Bo")]
    lesson.console.do("seat-players")
    caller = eventually(lambda: next((it for it in both if "task" in it.view), None))
    [checker] = [it for it in both if it is not caller]
    caller.do(**right_move(caller.view, rules_on(caller.rules)))
    view = checker.until(lambda view: view.get("task") == "check")
    checker.do(**right_move(view, rules_on(checker.rules)) | {"call": 777})
    lesson.console.do("end")
    path = f"{lesson.room}/people/{{}}/rounds/{view['table']['round']}"
    assert "checked it: <b>said 777." in lesson.host.get(path.format(view["person"])).text
    assert "777" not in re.sub(
        "<.*?>", "", lesson.host.get(path.format(caller.view["person"])).text
    )
