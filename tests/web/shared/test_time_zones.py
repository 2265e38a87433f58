"""A server in London's winter, and a host whose Monday morning in Sydney is its Sunday night."""

import os
import re
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import pytest

from kit.clients import Device
from kit.command_line import run
from kit.in_process import App
from kit.rooms import Hall
from kit.simulated_class import Lesson, make_class
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.rooms.commands import Mark
from ninetynine.store.classes import class_settings
from ninetynine.store.database.database import open_database

MONDAY_MORNING = datetime(2026, 2, 8, 22, 30, tzinfo=UTC)


def now_on(server):
    return datetime.fromtimestamp(server.clock.wall_ms() / 1000, UTC)


def wall(days_later=0):
    return round((MONDAY_MORNING + timedelta(days=days_later)).timestamp() * 1000)


@pytest.fixture(scope="module")
def in_london():
    with patch.dict(os.environ, TZ="GMT0"):
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(scope="module")
def server(tmp_path_factory, in_london):
    with App(tmp_path_factory.mktemp("zones")) as started:
        with closing(open_database(started.data)) as database:
            klass, pupils = make_class(database, 4, wall())
            for days in (-7, 0):
                lesson = Lesson(pupils, Random(days), wall(days)).play(minutes=6).store(database)
            with database.writing() as c:
                class_settings.mark_pupil(c, pupils[0].id, Mark(0, level="take-away"), wall())
            workshop = Hall("workshop", "workshop", 0, usual_run_sheet(), wall=wall())
            started.workshop = f"/r/{workshop.store(database).code}"
        started.klass, started.pupil = f"/host/classes/{klass.id}", f"/host/pupils/{pupils[0].id}"
        started.lesson = f"/r/{lesson.code}"
        yield started
        assert "ERROR" not in started.log


@pytest.fixture
def host(server):
    with closing(Device.of_host(server)) as device:
        device.post("/host/zone", zone="Australia/Sydney")
        yield device


@pytest.mark.parametrize("now_in", ["Australia/Sydney", "America/Lima"])
def test_every_date_and_time_is_that_of_the_place_of_play(server, host, now_in):
    host.post("/host/zone", zone=now_in)
    klass, lesson, pupil = server.klass, server.lesson, server.pupil
    shown = {
        "/host": "9 Feb 2026, 09:30",
        "/host/rooms": "9 Feb 2026, 09:30",
        klass: "9 Feb 2026, 09:30",
        f"{klass}/merge": "9 Feb 2026, 09:30",
        f"{klass}/report": "2 Feb 2026 to 9 Feb 2026",
        f"{klass}/parents": "9 February 2026",
        f"{klass}/certificates?since=2026-02-09": "9 February 2026",
        f"{klass}/export/calls.csv": ",2026-02-09,",
        pupil: "<b>9 Feb 2026</b>",
        f"{lesson}/report": "9 Feb 2026",
        f"{lesson}/data": "9 Feb 2026",
        f"{server.workshop}/handout": "9 Feb 2026",
    }
    for path, expected in shown.items():
        page = host.get(path).text
        assert expected in page, path
        assert not re.search(r"\b[18] Feb|2026-02-0[18]|[12][27]:30", page), path


def test_a_profiles_times_say_how_far_they_are_from_utc(server, host):
    assert "2026-02-09T09:30:00+11:00" in host.get(f"{server.klass}/profile.json").text


def test_a_span_of_dates_and_a_week_stay_when_the_host_travels(server, host):
    def lessons_on(day):
        sent = host.get(f"{server.klass}/export/calls.csv?from={day}&to={day}").text
        return len({line.split(",")[2] for line in sent.splitlines()[1:]})

    assert (lessons_on("2026-02-08"), lessons_on("2026-02-09")) == (0, 1)
    assert "26 Jan" not in host.get(server.klass).text
    host.post("/host/zone", zone="Europe/London")
    assert (lessons_on("2026-02-08"), lessons_on("2026-02-09")) == (0, 1)
    assert "26 Jan" not in host.get(server.klass).text


def test_a_running_lesson_says_when_it_was_opened_on_the_clock_of_its_place(server, host):
    host.post("/host/zone", zone="Asia/Calcutta")
    class_id, before = host.make_class(["Ada"]), now_on(server)
    code = host.open_room("lesson", class_id=class_id)
    after = now_on(server)
    host.post("/host/zone", zone="America/Lima")
    page = host.post("/host/rooms", preset="lesson", class_id=class_id).text
    earliest, latest = (f"{it + timedelta(hours=5.5):%H:%M}" for it in (before, after))
    assert re.search(r"opened at ([\d:]+)", page)[1] in (earliest, latest)
    host.post(f"/r/{code}/erase")


def test_a_co_host_has_the_hosts_dates_and_no_say(server, host, crowd):
    link = host.http.post(f"{server.lesson}/links", json={"kind": "co-host"}).json()["url"]
    helper = crowd.device(server).follow(link)
    assert helper.post("/host/zone", zone="America/Lima").status_code == 403
    page = helper.get(f"{server.lesson}/report").text
    assert ("9 Feb 2026" in page, "zone.js" in page) == (True, False)


def test_a_host_in_another_zone_sees_a_shared_lesson_under_the_same_date(server, host, crowd):
    added = run("host", "add", "Other", "--data", server.data, "--public-url", server.url)
    other = crowd.device(server).follow(added.stdout.split()[-1])
    host.post(f"{server.klass}/share", host=2)
    assert "9 Feb 2026, 09:30" in other.get(server.klass).text
    assert other.post("/host/zone", zone="UTC").json() is False
    assert other.post("/host/zone", zone="America/Lima").json() is True
    assert "9 Feb 2026, 09:30" in other.get(server.klass).text
    assert "9 Feb 2026, 09:30" in host.get(server.klass).text


def test_a_name_that_is_no_zone_changes_nothing(server, host):
    for name in ("", "Mars/Olympus", "Australia", "../UTC", "zone.tab", "a\0b", "é" * 900):
        assert host.post("/host/zone", zone=name).json() is False
    assert 'name="zone" content="Australia/Sydney"' in host.get(server.klass).text


def test_a_workshop_prepared_at_home_has_the_zone_in_which_it_is_played(server, host, crowd):
    code = host.open_room("workshop")
    crowd.connected(server, code, ["Ada", "Bo"])

    def opened_at():
        return re.search(rf"Room {code}, opened at (\d\d):(\d\d)", host.get("/host").text)

    host.post("/host/zone", zone="Asia/Calcutta")
    at_home = opened_at()
    host.connect(code, "console").do("seat-players")
    host.connect(code, "console").do("go-to-step", step=2)
    host.post("/host/zone", zone="Australia/Sydney")
    assert abs(int(opened_at()[2]) - int(at_home[2])) == 30
    host.post(f"/r/{code}/erase")
