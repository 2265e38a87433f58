"""A server whose clock is set ahead or back, while it runs or between two starts."""

import re
import time
from datetime import UTC, datetime

import pytest

from kit.clock import DAY, HOUR
from kit.command_line import run
from kit.forms import form_in
from kit.in_process import App, path_of
from kit.lesson import Lesson, code_in, exported
from kit.waiting import eventually
from ninetynine.live.practice import MOST_A_DAY

TWO_YEARS = 730 * DAY
WAITING = "expiry is waiting for the owner"


@pytest.fixture
def server(tmp_path):
    with App(tmp_path, keep_days=400) as started:
        yield started
        assert "ERROR" not in started.log


@pytest.fixture
def host(server, crowd):
    """It is about noon where she is, so that no test meets midnight."""
    device = crowd.device(server).follow(server.host_link)
    device.hours_east = 12 - datetime.now(UTC).hour
    device.post("/host/zone", zone=f"Etc/GMT{-device.hours_east:+d}")
    return device


def date_of(host, seconds_ahead=0):
    return datetime.fromtimestamp(time.time() + host.hours_east * HOUR + seconds_ahead, UTC).date()


def day_of(host, seconds_ahead=0):
    when = date_of(host, seconds_ahead)
    return f"{when.day} {when:%b %Y}"


def move_clock(server, seconds_ahead, while_off):
    if while_off:
        server.stop()
    server.clock.set_wrong(seconds_ahead)
    if while_off:
        server.start()


either_way = pytest.mark.parametrize("while_off", [True, False], ids=["while off", "while running"])


@either_way
def test_a_jump_ahead_erases_nothing_and_tells_only_the_owner(server, host, crowd, while_off):
    klass = f"/host/classes/{host.make_class(['Ada Ng'])}"
    host.open_room()
    added = run("host", "add", "Other", "--data", server.data, "--public-url", server.url)
    other = crowd.device(server).follow(added.stdout.split()[-1])
    move_clock(server, TWO_YEARS, while_off)
    eventually(lambda: WAITING in server.log)
    assert re.search(r"730 days ahead.*rooms: 1, classes: 1", server.log)
    home = host.get("/host").text
    assert f"Is today {day_of(host, TWO_YEARS)}?" in home
    assert "erase 1 room and 1 class<" in home
    assert "1 class for good? This also reaches the copies" in home
    assert "Is today" not in other.get("/host").text
    assert other.post("/host/expiry", **form_in(home, "/host/expiry")).status_code == 403
    server.restart()
    eventually(lambda: server.log.count(WAITING) == 2)

    move_clock(server, 0, while_off)
    assert "Is today" not in host.get("/host").text
    assert host.post("/host/expiry", **form_in(home, "/host/expiry")).status_code == 409
    assert "Ada Ng" in host.get(klass).text


def test_the_owners_word_lets_expiry_go_on_but_covers_no_later_jump(server, host):
    old = f"/host/classes/{host.make_class(['Ada Ng'])}"
    server.clock.set_wrong(410 * DAY)
    new = f"/host/classes/{host.make_class(['Bo Li'])}"
    form = form_in(host.get("/host").text, "/host/expiry")
    server.clock.set_wrong(2_000 * DAY)
    for sent in (form, {}, {"shown": "soon"}, {"shown": "9" * 5_000}):
        assert host.post("/host/expiry", **sent).status_code == 409
    server.clock.set_wrong(410 * DAY + 60)
    assert [host.post("/host/expiry", **form).status_code for _ in range(2)] == [303, 303]
    assert (host.get(old).is_success, host.get(new).is_success) == (False, True)
    assert "Is today" not in host.get("/host").text


def test_the_owner_is_shown_what_would_go_and_can_keep_it_from_today(tmp_path, crowd):
    server = App(tmp_path, keep_days=400)
    server.clock.set_wrong(-TWO_YEARS)
    with server:
        host = crowd.device(server).follow(server.host_link)
        pages = (
            f"/host/classes/{host.make_class(['Ada'], 'Wrens')}",
            f"/r/{host.open_room()}/console",
        )
        server.clock.set_wrong(0)
        home = host.get("/host").text
        assert ("1 class: <b><bdi>Wrens" in home, "1 room, dated" in home) == (True, True)
        host.post("/host/expiry?keep", **form_in(home, "/host/expiry?keep"))
        assert [host.get(it).is_success for it in pages] == [True, True]
        server.clock.set_wrong(399 * DAY)
        assert "Is today" not in host.get("/host").text
        server.clock.set_wrong(401 * DAY)
        assert "erase 1 room and 1 class<" in host.get("/host").text


def test_data_expires_unasked_on_a_laptop_that_sleeps_between_lessons(tmp_path, crowd):
    with App(tmp_path, keep_days=2) as server:
        host = crowd.device(server).follow(server.host_link)
        klass = f"/host/classes/{host.make_class(['Ada Ng'])}"
        for _ in range(2):
            server.clock.sleep(20 * HOUR)
            assert host.get(klass).is_success
        server.clock.sleep(20 * HOUR)
        eventually(lambda: not host.get(klass).is_success)
        assert WAITING not in server.log


def test_a_class_and_its_lesson_made_while_the_clock_was_ahead_expire(tmp_path, crowd):
    with App(tmp_path, keep_days=2) as server:
        host = crowd.device(server).follow(server.host_link)
        server.clock.set_wrong(TWO_YEARS)
        class_id = host.make_class(["Ada Ng"])
        host.open_room("lesson", class_id=class_id)
        server.clock.set_wrong(0)
        for hours in (0, 20, 20):
            server.clock.sleep(hours * HOUR)
            assert host.get(f"/host/classes/{class_id}").is_success
        server.clock.sleep(20 * HOUR)
        eventually(lambda: not host.get(f"/host/classes/{class_id}").is_success)


def test_a_short_jump_that_the_server_sees_erases_nothing(tmp_path, crowd):
    with App(tmp_path, keep_days=1) as server:
        host = crowd.device(server).follow(server.host_link)
        klass = f"/host/classes/{host.make_class(['Ada Ng'])}"
        for hours in (2, 25):
            server.clock.set_wrong(hours * HOUR)
            host.get("/host")
        eventually(lambda: WAITING in server.log)
        assert host.get(klass).is_success


@either_way
def test_a_clock_put_back_revives_no_link_and_no_phone(server, host, crowd, while_off):
    code = host.open_room("lesson")
    phone = crowd.device(server)
    phone.post(path_of(host.link(code, "phone")))
    unused = path_of(host.link(code, "phone"))

    def work():
        stranger = crowd.device(server)
        return phone.get(f"/r/{code}/console").is_success, not stranger.get(unused).is_error

    assert work() == (True, True)
    server.clock.set_wrong(DAY)
    assert work() == (False, False)
    move_clock(server, 0, while_off)
    assert work() == (False, False)


@either_way
@pytest.mark.parametrize(
    ("used", "then"), [(TWO_YEARS, TWO_YEARS), (0, 4 * HOUR)], ids=["used ahead", "asleep before"]
)
def test_a_clock_put_back_leaves_a_room_asleep_until_its_host_returns(
    server, host, crowd, while_off, used, then
):
    server.clock.set_wrong(used)
    lesson = Lesson(server, host, crowd, ["Zara Ali"])
    child = lesson.device()
    assert "Zara" in child.get(lesson.room).text
    lesson.console.close()
    server.clock.set_wrong(then)
    child.get(lesson.room)
    move_clock(server, 0, while_off)
    assert "asleep" in child.get(lesson.room).text
    assert "still running" not in host.get("/host").text
    server.restart()
    assert "asleep" in child.get(lesson.room).text
    host.get(f"{lesson.room}/console")
    server.restart()
    assert "Zara" in child.get(lesson.room).text


@pytest.mark.parametrize(
    ("wrong_by", "lesson_moves_by"), [(TWO_YEARS, 0), (-TWO_YEARS, 0), (-2 * DAY, -2 * DAY)]
)
def test_sums_made_after_the_clock_is_put_right_have_the_right_date(
    server, host, crowd, wrong_by, lesson_moves_by
):
    """Two days' gap may be a real one, so the lesson keeps the date on which it began."""
    server.clock.set_wrong(wrong_by)
    lesson = Lesson(server, host, crowd, ["Ada", "Bo"])
    players = [lesson.enter(name) for name in ("Ada", "Bo")]
    lesson.play(*players)
    before = len(exported(host, lesson.room))
    server.clock.set_wrong(0)
    lesson.play(*players)
    dates = [row["date"] for row in exported(host, lesson.room)]
    assert set(dates[:before]) == {str(date_of(host, wrong_by))}
    assert set(dates[before:]) == {str(date_of(host))}
    assert day_of(host, lesson_moves_by) in host.get(f"{lesson.room}/report").text


def test_practice_from_a_clock_that_was_ahead_is_not_todays(server, host, crowd):
    lesson = Lesson(server, host, crowd, ["Ada"])
    lesson.console.do("end")
    host.post(f"/host/classes/{lesson.class_id}/alone", allowed="yes")
    card = lesson.card("Ada")
    server.clock.set_wrong(TWO_YEARS)
    tablets = [lesson.stranger() for _ in range(MOST_A_DAY)]
    ahead = [code_in(tablet.post(card, practise="")) for tablet in tablets]
    server.clock.set_wrong(0)
    assert code_in(tablets[0].post(card, practise="")) not in ahead
