"""The pages that meet quick sums, whose calls have no table and no round."""

import re

from kit.lesson import Lesson, exported
from kit.quick_sums_tour import answer_by_commands


def test_reports_exports_and_corrections_take_them_in(server, host, crowd):
    lesson = Lesson(server, host, crowd, ["Ada", "Bo", "Cy"])
    ada, cy = lesson.enter("Ada"), lesson.enter("Cy")
    lesson.console.do("offer-quick-sums")
    answer_by_commands(ada, knows=10)
    lesson.play(ada, cy)
    lesson.console.do("end")

    first = exported(host, lesson.room)[0]
    assert (first["name"], first["kind"], first["table"], first["round"]) == (
        "Ada",
        "quick",
        "",
        "",
    )
    page = host.get(f"/host/pupils/{lesson.pupil('Ada')}").text
    assert re.search(r"<span>Quick sums</span><a [^>]+>Round 1</a>", page)
    report = host.get(f"{lesson.room}/report")
    assert report.status_code == 200
    assert "Moved down" not in report.text

    who = host.get(f"{lesson.room}/who?person={lesson.id_of('Ada')}").text
    quick = re.findall(r'value="(\d+)"[^>]*>Quick sums, call', who)
    assert "Round 1, call 1" in who
    lesson.correct(
        person=lesson.id_of("Ada"), first=quick[0], last=quick[-1], to=lesson.id_of("Bo")
    )
    levels = {name: it["level"] for name, it in lesson.profile()["pupils"].items()}
    assert levels == {"Ada": "classroom", "Bo": "ten", "Cy": "classroom"}


def test_a_device_that_only_typed_the_digits_becomes_a_station_once_it_is_let_in(
    server, host, crowd
):
    lesson = Lesson(server, host, crowd, ["Ada", "Bo"])
    lesson.console.do("offer-quick-sums")
    stranger = lesson.stranger()
    stranger.post(lesson.room, **{"quick-sums": ""})
    assert stranger.get(f"{lesson.room}/play").headers["location"] == lesson.room
    lesson.console.do("admit-waiting", let_in=True)
    stranger.post(lesson.room, **{"quick-sums": ""})
    station = stranger.connect(lesson.code)
    assert [it["name"] for it in station.view["quick_sums"]["names"]] == ["Ada", "Bo"]
    lesson.console.do("offer-quick-sums", on=False)
    assert "quick_sums" not in station.until(lambda view: view["status"] == "spare")
