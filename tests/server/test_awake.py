"""The real wakepy, with a stand-in for macOS's `caffeinate`."""

import os
import re
import socket
import time
from contextlib import chdir

import psutil
import pytest

from kit import stand_ins
from kit.server import Server
from kit.waiting import eventually


@pytest.fixture
def mac(tmp_path):
    caffeinate = tmp_path / "caffeinate"
    caffeinate.write_text('#!/bin/sh\necho "$1" >> asked\nshift\nexec "$@"\n')
    caffeinate.chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    return lambda *more: Server(
        tmp_path, command=stand_ins.command_with(stand_ins.macos_power, *more), env=env
    )


def holders(server):
    return psutil.Process(server.process.pid).children()


def open_a_room(server, crowd):
    host = crowd.device(server).follow(server.host_link)
    return host.connect(host.open_room("lesson"), "console")


def test_the_laptop_stays_awake_until_the_last_room_ends(mac, crowd):
    with mac() as server:
        assert holders(server) == []
        first, second = open_a_room(server, crowd), open_a_room(server, crowd)
        held = eventually(lambda: holders(server))
        first.do("end")
        time.sleep(0.4)
        assert holders(server) == held
        second.do("end")
        eventually(lambda: not holders(server))
        assert (server.folder / "asked").read_text() == "-d\n"


def test_a_room_that_is_left_open_lets_it_sleep_until_it_is_used_again(mac, crowd):
    with mac(stand_ins.short_use) as server:
        host = crowd.device(server).follow(server.host_link)
        host.connect(code := host.open_room(), "console")
        eventually(lambda: holders(server))
        eventually(lambda: not holders(server))
        crowd.device(server).join(code, "Ada")
        eventually(lambda: holders(server))


def test_bots_that_play_on_before_an_open_console_do_not_keep_it_awake(mac, crowd):
    with mac(stand_ins.short_use) as server:
        host = crowd.device(server).follow(server.host_link)
        console = host.connect(host.open_room("lesson", rehearse=""), "console")
        console.do("seat-players")
        eventually(lambda: (server.folder / "asked").exists())
        eventually(lambda: not holders(server))
        assert console.view["room"]["stage"] == "playing"


def test_a_desktop_that_never_answers_or_refuses_holds_up_nothing_and_is_not_reported(
    tmp_path, crowd
):
    env = {"DBUS_SESSION_BUS_ADDRESS": "unix:path=bus"}
    with socket.socket(socket.AF_UNIX) as bus, chdir(tmp_path):
        bus.bind("bus")
        bus.listen()
        bus.settimeout(30)
        with Server(tmp_path, env=env) as server:
            console = open_a_room(server, crowd)
            with bus.accept()[0]:
                console.do("end")
            bus.close()
            time.sleep(0.5)
    assert server.process.returncode == 0
    assert [it for it in server.log.splitlines() if not re.search("INFO|seeded", it)] == []
