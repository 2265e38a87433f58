"""A class's names are kept from a device that only typed the code, until the teacher says."""

import re

import pytest

from kit.clients import Polling
from kit.lesson import Lesson

NAMES = ("Ada Ng", "Bo Li")
WAITING = "until your teacher lets you in"


def typing(now, **fields):
    device = now.stranger()
    device.page = device.get(device.post("/", code=now.code, **fields).headers["location"]).text
    return device


def sees_names(device, now):
    return "Ada" in device.get(now.room).text


def class_link(now):
    return re.search(r'(/c/[\w-]+)"', now.host.get(f"/host/classes/{now.class_id}").text)[1]


def test_one_tap_lets_in_all_who_are_waiting_and_nobody_who_comes_later(lesson):
    now = lesson(*NAMES)
    waiting = [typing(now), typing(now, name="Ada Ng")]
    assert [(WAITING in it.page, "Ada" in it.page) for it in waiting] == [(True, False)] * 2
    now.console.until(lambda view: view["waiting_devices"] == 2)
    now.console.do("admit-waiting", let_in=True)
    assert [sees_names(it, now) for it in (*waiting, typing(now))] == [True, True, False]


@pytest.mark.parametrize(
    "fields", [{"person": 1}, {"name": "Ada Ng"}, {"name": "Eve", "unlisted": ""}, {"table": ""}]
)
def test_a_device_that_waits_can_take_no_seat(lesson, fields):
    now = lesson(*NAMES)
    now.console.configure(devices="table" if "table" in fields else "own")
    device = typing(now)
    assert "play" not in device.post(now.room, **fields).headers.get("location", "")
    assert Polling(device, now.code).look().status_code == 403
    assert "Ada" not in device.get(f"{now.room}?person=1").text


def test_a_device_that_was_turned_away_asks_again_only_by_typing_again(lesson):
    now = lesson(*NAMES)
    device = typing(now)
    now.console.do("admit-waiting", let_in=False)
    assert "was not let in" in device.get(now.room).text
    now.console.do("admit-waiting", let_in=True)
    assert not sees_names(device, now)
    device.post("/", code=now.code)
    now.console.until(lambda view: view["waiting_devices"] == 1)


def test_a_qr_code_the_class_link_and_a_card_need_no_tap(lesson):
    now = lesson(*NAMES)
    assert sees_names(now.device(), now)
    assert "Ada" in now.stranger().get(class_link(now), follow_redirects=True).text
    typed_card = now.stranger().post("/", code=now.card("Bo Li")[3:])
    assert "/p/" in typed_card.headers["location"]
    assert "/play" in now.stranger().get(now.card("Bo Li")).headers["location"]
    assert now.console.view["waiting_devices"] == 0


def test_a_device_that_has_been_in_a_lesson_needs_no_tap_in_that_class_alone(lesson):
    now = lesson(*NAMES)
    device = now.enter("Bo Li").device
    assert [sees_names(device, it) for it in (now.next(), lesson(*NAMES))] == [True, False]


@pytest.mark.slow
def test_those_who_wait_or_were_let_in_stay_so_through_a_crash(own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    now = Lesson(own_server, host, crowd, NAMES)
    let_in = typing(now)
    now.console.do("admit-waiting", let_in=True)
    waiting = typing(now)
    own_server.crash_and_restart()
    assert Polling(host, now.code, "console").view["waiting_devices"] == 1
    assert [sees_names(it, now) for it in (let_in, waiting)] == [True, False]


def test_a_new_link_stops_the_old_one_and_forgets_the_devices(lesson):
    now = lesson(*NAMES)
    old, leaver, looker = class_link(now), now.enter("Bo Li").device, now.stranger()
    looker.get(old)
    now = now.next()
    looker.get(old)
    assert [sees_names(it, now) for it in (leaver, looker)] == [True, True]
    now.host.post(f"/host/classes/{now.class_id}/link")
    assert [sees_names(it, now) for it in (leaver, looker)] == [False, False]
    assert leaver.get(old).status_code == 404
    assert "Ada" in now.stranger().get(class_link(now), follow_redirects=True).text


def test_a_new_card_stops_the_old_one_and_unseats_whoever_used_it(lesson):
    now = lesson(*NAMES)
    old, bos, finder = now.card("Ada Ng"), now.card("Bo Li"), now.stranger()
    finder.get(old)
    assert Polling(finder, now.code).view["name"] == "Ada"
    printed = now.host.post(f"/host/pupils/{now.pupil('Ada Ng')}/card").headers["location"]
    assert [name in now.host.get(printed).text for name in NAMES] == [True, False]
    assert (finder.get(old).status_code, now.card("Bo Li")) == (404, bos)
    assert Polling(finder, now.code).look().status_code == 403
    assert not sees_names(finder, now)
    ada = now.stranger()
    ada.get(now.card("Ada Ng"))
    assert Polling(ada, now.code).view["name"] == "Ada"


def test_with_no_class_the_projector_shows_a_name_once_it_is_accepted(lesson):
    now = lesson()
    projector = Polling(now.host, now.code, "projector")

    def shown():
        return [it for it in ("Rude", "Mia", "Late") if it in projector.look().text]

    for name in ("Rude", "Mia"):
        now.enter(name)
    assert shown() == []
    now.console.do("accept-names", people=[now.id_of("Mia")])
    assert shown() == ["Mia"]
    now.console.do("seat-players")
    now.enter("Late")
    assert shown() == ["Rude", "Mia"]


def test_among_friends_a_name_needs_no_accepting(server, host, crowd):
    code = host.open_room()
    crowd.device(server).join(code, "Mia")
    assert "Mia" in Polling(host, code, "projector").look().text


def test_a_new_card_forgets_a_finder_from_whom_she_has_taken_her_seat_back(lesson):
    now = lesson(*NAMES)
    finder, ada, bo = now.stranger(), now.stranger(), now.enter("Bo Li").device
    for device in (finder, ada):
        device.get(now.card("Ada Ng"))
    now.host.post(f"/host/pupils/{now.pupil('Ada Ng')}/card")
    now = now.next()
    assert [sees_names(it, now) for it in (finder, bo)] == [False, True]


def test_erasing_a_leaver_forgets_her_device(lesson):
    now = lesson(*NAMES)
    ada, bo = (now.enter(it).device for it in NAMES)
    now.host.post(f"/host/pupils/{now.pupil('Bo Li')}/erase")
    now = now.next()
    assert [sees_names(it, now) for it in (ada, bo)] == [True, False]


@pytest.mark.parametrize("taken", ["a free name", "a name of his own", "an accepted name"])
def test_a_stranger_who_was_let_in_and_then_put_out_sees_no_more_names(lesson, taken):
    now = lesson(*NAMES)
    ada, stranger = now.enter("Ada Ng").device, typing(now)
    now.console.do("admit-waiting", let_in=True)
    if taken == "a free name":
        stranger.post(now.room, person=now.id_of("Bo Li"))
    else:
        stranger.post(now.room, name="Eve", unlisted="")
    if taken == "an accepted name":
        now.console.do("accept-names", people=[now.id_of("Eve")])
        now.console.do("remove", person=now.id_of("Eve"))
    else:
        now.console.do("clear-newcomers")
    assert "Ada" not in stranger.get(f"{now.room}?another").text
    now = now.next()
    assert [sees_names(it, now) for it in (ada, stranger)] == [True, False]


def test_with_no_class_showing_the_groups_accepts_the_names(lesson):
    now = lesson()
    for name in ("Mia", "Bo"):
        now.enter(name)
    now.console.do("seat-players", deal=False)
    assert "Mia" in Polling(now.host, now.code, "projector").look().text
