"""A host's devices and links: how far each reaches, how long it lasts, and taking it back."""

import os
import pty
import re
import subprocess
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kit.clients import Polling
from kit.command_line import run
from kit.in_process import App, path_of
from kit.lesson import Lesson
from kit.server import COMMAND, free_port
from kit.waiting import eventually

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile/15E148 Safari/604.1"
)


@pytest.fixture
def owner(app):
    return app.local_device().follow(app.owners_link())


def phone_for(app, host, code):
    """It comes over HTTPS, so that only its link holds it back."""
    phone = app.device("https://school.test")
    phone.http.headers["user-agent"] = IPHONE
    assert phone.post(path_of(host.link(code, "phone"))).status_code == 303
    return phone


def sign_out_buttons(host):
    return re.findall(r"/host/devices/\d+/sign-out", host.get("/host/devices").text)


def test_a_phone_runs_its_one_room_and_reaches_nothing_else(app, owner):
    class_id = owner.make_class(["Ada Ng"])
    code, other = owner.open_room("lesson", class_id=class_id), owner.open_room("lesson")
    phone = phone_for(app, owner, code)
    Polling(phone, code, "console").do("lock")
    elsewhere = (
        "/host", "/host/backup/new", f"/host/classes/{class_id}", f"/r/{other}/console",
        f"/r/{code}/report", f"/r/{code}/export/calls.csv", f"/r/{code}/data",
    )  # fmt: skip
    assert {it: phone.get(it).status_code for it in elsewhere} == dict.fromkeys(elsewhere, 403)
    assert phone.http.post(f"/r/{code}/links", json={"kind": "co-host"}).status_code == 403


def test_a_phone_can_end_its_room_and_has_it_no_longer(app, owner):
    code = owner.open_room("lesson")
    phone = phone_for(app, owner, code)
    Polling(phone, code, "console").send({"do": "end"})
    assert Polling(owner, code, "console").view["room"]["stage"] == "ended"
    refused = phone.get(f"/r/{code}/console")
    assert (refused.status_code, "This room has ended" in refused.text) == (403, True)
    assert sign_out_buttons(owner) == []


def test_a_phone_has_its_room_until_midnight_where_its_host_is(app, owner):
    zone = ZoneInfo("Pacific/Auckland")
    evening = (datetime.now(zone) + timedelta(days=2)).replace(hour=23, minute=0, second=0)
    app.clock.sleep(int(evening.timestamp() - time.time()))
    assert owner.post("/host/zone", zone=zone.key).status_code < 400
    code = owner.open_room("lesson")
    phone = phone_for(app, owner, code)
    app.clock.sleep(50 * 60)
    assert phone.get(f"/r/{code}/console").status_code == 200
    app.clock.sleep(11 * 60)
    assert "the day has ended" in phone.get(f"/r/{code}/console?was=phone").text
    assert Polling(phone, code, "console").look().status_code == 403


def test_a_host_sees_and_signs_out_her_own_devices_and_nobody_elses(app, owner):
    code = owner.open_room("lesson")
    phone = phone_for(app, owner, code)
    link = re.search(r"/link/[\w-]+", owner.post("/host/hosts", name="Ms Ng").text)[0]
    teacher, her_tablet = app.local_device().follow(link), app.local_device().follow(link)
    assert "Safari on an iPhone" in owner.get("/host/devices").text
    [of_phone], [of_tablet] = sign_out_buttons(owner), sign_out_buttons(teacher)
    teacher.post(of_phone)
    assert phone.get(f"/r/{code}/console").status_code == 200
    for _ in range(2):
        assert [owner.post(of_phone).status_code, teacher.post(of_tablet).status_code] == [303, 303]
    assert phone.get(f"/r/{code}/console").status_code == 403
    assert [it.get("/host").status_code for it in (owner, teacher, her_tablet)] == [200, 200, 403]


def test_a_second_tap_signs_out_no_device_that_has_come_since(app, owner):
    app.local_device().follow(app.owners_link())
    [button] = sign_out_buttons(owner)
    owner.post(button)
    newer = app.local_device().follow(app.owners_link())
    owner.post(button)
    assert newer.get("/host").status_code == 200


def test_signing_out_all_others_replaces_her_link_too(app, owner):
    link = re.search(r"/link/[\w-]+", owner.post("/host/hosts", name="Ms Ng").text)[0]
    teacher, lost = app.local_device().follow(link), app.local_device().follow(link)
    fresh = re.search(r"/link/[\w-]+", teacher.post("/host/devices").text)[0]
    assert [lost.get("/host").status_code, lost.get(link).status_code] == [403, 403]
    assert [it.get("/host").status_code for it in (teacher, lost.follow(fresh), owner)] == [200] * 3


@pytest.mark.parametrize("how", ["page", "command"])
def test_a_console_hears_nothing_that_happens_after_it_is_signed_out(app, crowd, how):
    owner, lost = (crowd.device(app).follow(app.host_link) for _ in range(2))
    code = owner.open_room()
    console = lost.connect(code, "console")
    if how == "page":
        owner.post(*sign_out_buttons(owner))
    else:
        run("host", "link", "owner", "--data", app.data)
    crowd.device(app).join(code, "Latecomer")
    eventually(lambda: not console.is_open)
    assert "Latecomer" not in str(console.frames)
    assert "has been signed out" in lost.get(f"/r/{code}/console?was=host").text


def test_a_device_that_comes_after_a_sign_out_does_not_stand_in_for_it(app, crowd):
    owner, lost = (crowd.device(app).follow(app.host_link) for _ in range(2))
    code = owner.open_room()
    console = lost.connect(code, "console")
    owner.post(*sign_out_buttons(owner))
    crowd.device(app).follow(app.host_link)
    crowd.device(app).join(code, "Latecomer")
    eventually(lambda: not console.is_open or "Latecomer" in str(console.frames))
    assert "Latecomer" not in str(console.frames)


def test_a_link_printed_into_a_log_lasts_fifteen_minutes(own_server, crowd):
    assert "It lasts 15 minutes" in own_server.output
    own_server.stop()
    with App(own_server.data) as app:
        app.clock.sleep(5 * 60)
        signed_in = app.local_device().follow(path_of(own_server.host_link))
        app.clock.sleep(10 * 60)
        assert app.local_device().get(path_of(own_server.host_link)).status_code == 403
        assert signed_in.get("/host").status_code == 200


def test_a_link_printed_on_a_terminal_lasts_until_the_next_start(tmp_path):
    screen, terminal = pty.openpty()
    options = ["--host", "127.0.0.1", "--port", str(free_port()), "--no-browser"]
    with subprocess.Popen([*COMMAND, "serve", *options, "--data", tmp_path], stdout=terminal) as it:
        os.close(terminal)
        with os.fdopen(screen) as output:
            link = next(line for line in output if "Host link" in line).split()[-1]
            it.terminate()
            it.wait()
    with App(tmp_path) as app:
        app.clock.sleep(3 * 3600)
        assert app.local_device().get(path_of(link)).status_code == 303


@pytest.mark.parametrize("place", ["a seat", "a table"])
def test_a_place_that_a_device_took_as_host_goes_when_it_is_signed_out(place, app, crowd):
    owner = crowd.device(app).follow(app.host_link)
    now = Lesson(app, owner, crowd, ["Ada Ng", "Bo Li"])
    now.console.configure(devices="table" if place == "a table" else "own")
    now.enter("Ada Ng")
    now.console.do("accept-names", people=[now.unlisted("Ed").view["person"]])
    phone = crowd.device(app)
    phone.post(owner.link(now.code, "phone"))
    if place == "a table":
        phone.post(f"{now.room}/pass-round")
    else:
        phone.connect(now.code, "console").do("take-seat", name="Ms Ng")
    table = phone.connect(now.code)
    owner.post("/host/devices")
    now.console.do("rename", person=now.id_of("Ed"), name="Unheard")
    now.console.do("seat-players")
    eventually(lambda: not table.is_open)
    assert "Unheard" not in str(table.frames)
    assert Polling(phone, now.code).look().status_code == 403
    assert "no longer runs the room" in phone.get(f"{now.room}/play?was=phone").text
    assert "Ada" not in phone.get(now.next().room).text


def test_a_device_that_was_signed_out_can_join_the_same_room_as_a_player(app, owner):
    code, tablet = owner.open_room(), app.local_device().follow(app.owners_link())
    Polling(tablet, code, "console").do("take-seat", name="Ms Ng")
    owner.post("/host/devices")
    tablet.get(tablet.post("/", code=code, name="Mia").headers["location"])
    assert Polling(tablet, code).view["name"] == "Mia"


def test_a_link_to_a_shared_lesson_goes_with_the_devices_of_whoever_made_it(app, owner):
    class_id = owner.make_class(["Ada Ng"])
    code = owner.open_room("lesson", class_id=class_id)
    link = re.search(r"/link/[\w-]+", owner.post("/host/hosts", name="Ms Ng").text)[0]
    teacher = app.local_device().follow(link)
    owner.post(f"/host/classes/{class_id}/share", host=2)
    co_hosts = [app.device(), app.device()]
    for device, maker in zip(co_hosts, (owner, teacher), strict=True):
        device.post(path_of(maker.link(code, "co-host")))
        assert Polling(device, code, "console").look().status_code == 200
    teacher.post("/host/devices")
    assert [Polling(it, code, "console").look().status_code for it in co_hosts] == [200, 403]


def test_a_phone_finds_its_console_again_by_its_link_or_the_front_page(app, owner):
    code, phone = owner.open_room("lesson"), app.device()
    link = path_of(owner.link(code, "phone"))
    phone.post(link)
    assert phone.get(link).headers["location"] == f"/r/{code}/console"
    assert f'href="/r/{code}/console"' in phone.get("/").text
    assert app.device().get(link).status_code == 403


def test_the_command_that_a_logged_link_names_signs_nobody_out(own_server, crowd):
    laptop = crowd.device(own_server).follow(own_server.host_link)
    command = re.search(r"Later, use: ninety-nine (.*)", own_server.output)[1].split()
    printed = run(*command, "--data", own_server.data).stdout
    other = crowd.device(own_server).follow(path_of(printed.split()[-1]))
    assert [it.get("/host").status_code for it in (laptop, other)] == [200, 200]
