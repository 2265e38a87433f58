"""Data that a release stored must open, whole, in every later one. Never change these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ninetynine.store.database import FILE_NAME, open_database
from tests.kit.audit import stored
from tests.kit.players import Autoplayer
from tests.kit.server import Server, eventually

FILES = Path(__file__).with_name("files")


def test_format_1_opens_and_its_round_in_hand_plays_on(tmp_path, crowd):
    known = json.loads((FILES / "format-1.json").read_text("utf-8"))
    server = Server(tmp_path)
    server.data.mkdir()
    shutil.copy(FILES / "format-1.sqlite", server.data / FILE_NAME)
    for code, calls in known["calls"].items():
        assert len(stored(server.data, code)[1]) == calls
    with server:
        devices = {name: crowd.device(server.url) for name in known["devices"]}
        for name, device in devices.items():
            device.http.cookies.set("ninety_nine", known["devices"][name])
        host = devices.pop("host")
        for path, words in known["pages"].items():
            assert words in host.get(path).text
        connections = {name: device.connect(known["lesson"]) for name, device in devices.items()}
        assert {name: connection.view["hand"] for name, connection in connections.items()} == known[
            "hands"
        ]
        players = [Autoplayer(connection) for connection in connections.values()]
        eventually(lambda: all(len(player.made) > 3 for player in players))


def rows(file, query):
    with closing(sqlite3.connect(file)) as c:
        return c.execute(query).fetchall()


@pytest.mark.parametrize("damaged", [False, True])
def test_format_1_keeps_every_call_and_its_number_even_if_a_log_is_damaged(tmp_path, damaged):
    """Events name calls by number, so a replay must give the numbers that were stored."""
    file = shutil.copy(FILES / "format-1.sqlite", tmp_path / FILE_NAME)
    columns = ", ".join(f'"{row[1]}"' for row in rows(file, "PRAGMA table_info(calls)"))
    released = rows(file, f"SELECT {columns} FROM calls")
    if damaged:
        with closing(sqlite3.connect(file)) as c, c:
            c.execute("UPDATE entries SET events = '[' WHERE seq = 5")
    open_database(tmp_path).close()
    assert rows(file, f"SELECT {columns} FROM calls") == released
    assert rows(file, "SELECT count(*) FROM calls WHERE seat != person") == [(0,)]
    assert (rows(file, "SELECT DISTINCT rules FROM calls") == [("",)]) == damaged
