"""However it is stopped, the one file holds everything afterwards."""

import os
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from kit import stand_ins
from kit.clients import Device
from kit.server import COMMAND, Server
from kit.waiting import eventually


def make_a_class(server):
    with closing(Device.of_host(server)) as host:
        host.make_class(["Ada", "Ben"])


def assert_closed_its_files(server):
    assert server.process.wait(30) == 0
    assert list(server.data.glob("*-wal")) == []
    copy = shutil.copy(server.data / "ninety-nine.sqlite", server.folder)
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM pupils").fetchone() == (2,)


def test_closing_the_terminal_closes_the_files_though_nothing_can_be_printed(tmp_path):
    server, (window, terminal) = Server(tmp_path), pty.openpty()
    in_the_terminal = ("env", "--default-signal=HUP", "setsid", "--ctty", *COMMAND)
    options = ("--host", "127.0.0.1", "--port", str(server.port), "--no-browser")
    server.process = subprocess.Popen(
        [*in_the_terminal, *options, "--data", server.data],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
    )
    os.close(terminal)
    try:
        with os.fdopen(window) as shown:
            links = (re.match(r"Host link: (\S+)", line) for line in shown)
            server.host_link = next(filter(None, links))[1]
            make_a_class(server)
        assert_closed_its_files(server)
    finally:
        server.kill()


def test_a_second_signal_does_not_cut_the_closing_short(tmp_path):
    command = ("env", "--default-signal=HUP", *stand_ins.command_with(stand_ins.slow_close))
    with Server(tmp_path, command=command) as server:
        make_a_class(server)
        server.process.send_signal(signal.SIGHUP)
        eventually((tmp_path / "closing").exists)
        server.process.send_signal(signal.SIGHUP)
        server.process.send_signal(signal.SIGTERM)
        assert "everything is saved" not in server.log
        (tmp_path / "go-on").touch()
        assert_closed_its_files(server)
    assert server.log.endswith("stopped; everything is saved\n")


def test_under_nohup_it_outlives_the_terminal(tmp_path):
    with Server(tmp_path, command=("nohup", *COMMAND)) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.7)
        make_a_class(server)
        server.process.terminate()
        assert_closed_its_files(server)


@pytest.mark.parametrize(
    "ending",
    ["console 2 5 6", "message 22"],
    ids=["close, logoff and shutdown", "end of session"],
)
def test_windows_is_kept_waiting_until_the_files_are_closed(tmp_path, ending):
    command = stand_ins.command_with(stand_ins.windows_endings)
    with Server(tmp_path, command=command, env={"ENDING": ending}) as server:
        make_a_class(server)
        server.process.send_signal(signal.SIGUSR1)
        assert_closed_its_files(server)
