"""The app as the site hosts it, without a browser. The built site is tested in `tests/builds`."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from kit.tab import ORIGIN, PREFIX, Browser
from ninetynine.rosters import workbook_cells
from ninetynine.tab.asgi import ask
from ninetynine.tab.hosting import open_tab

WORKBOOK = Path(__file__).parents[1] / "rosters/files/old-excel.xls"


@pytest.fixture
def tab(tmp_path, run):
    with closing(Browser(tmp_path, run)) as opened:
        yield opened


def test_the_browser_keeps_its_seat_and_language_though_it_is_given_no_cookie(tab):
    seat = tab.submit("/host/play", name="Mia")
    assert "set-cookie" not in dict(tab.ask("GET", f"{seat}&lang=fr").headers)
    tab.restart()
    assert '<html lang="fr"' in tab.text(seat)


def test_its_data_is_whole_in_two_files_between_requests(tab):
    tab.submit("/host/practise", name="Mia")
    assert {it.name for it in tab.folder.iterdir()} == {"ninety-nine.sqlite", "cookies.json"}
    with closing(sqlite3.connect(tab.folder / "ninety-nine.sqlite")) as c:
        assert c.execute("SELECT name FROM pupils").fetchall() == [("Mia",)]


def test_every_address_in_a_page_is_under_the_sub_path(tab):
    for path in ("/host", "/host/backup", "/host/classes/new", tab.submit("/host/play")):
        addresses = re.findall(r'(?:href|src|action)="(/[^"]*)', tab.text(path))
        assert addresses
        assert [it for it in addresses if not it.startswith(f"{PREFIX}/")] == []


def test_only_the_sites_pages_may_be_framed(tab, host):
    policy = "content-security-policy"
    assert dict(tab.ask("GET", "/host").headers)[policy].endswith("frame-ancestors 'self'")
    assert host.get("/host").headers[policy].endswith("frame-ancestors 'none'")


def test_another_sites_form_is_refused(tab):
    assert tab.ask("POST", "/host/play", origin="null").status == 403


def test_what_needs_other_devices_says_so_and_signs_nobody_out(tab):
    room = tab.submit("/host/rooms", preset="lesson").removesuffix("/console")
    tab.submit("/host/practise", name="Mia")
    for method, path in (
        ("POST", "/host/sign-out"),
        ("POST", f"{room}/links"),
        ("GET", f"{room}/invitation"),
        ("GET", "/host/test"),
        ("GET", "/host/hosts"),
        ("POST", "/host/hosts"),
        ("GET", "/host/classes/1/cards"),
    ):
        answer = tab.ask(method, path)
        assert (path, answer.status, b"laptop program" in answer.body) == (path, 404, True)
    assert "you need the laptop program" in tab.text("/host")


@pytest.mark.parametrize("path", ["/r/123456/play", "/nothing"])
def test_a_page_that_is_not_there_leads_home_and_asks_for_no_code(path, tab):
    shown = tab.ask("GET", path, accept="text/html")
    words = shown.body.decode().partition("<body")[2]
    assert (shown.status, "Go to your home page" in words, "code" in words) == (404, True, False)


def test_a_workbook_is_read_with_no_second_process(tab, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    saved = tab.ask("POST", "/host/classes/new?name=Wrens", WORKBOOK.read_bytes())
    assert saved.status == 200, saved
    assert re.search(r"[1-9]\d* pupils", tab.text("/host/classes/1"))


class Panic(BaseException):
    """As the parser's own, which cannot be imported."""


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Panic("capacity overflow"), b"too large"),
        (MemoryError(), b"too large"),
        (Panic("index out of bounds"), b"damaged"),
    ],
)
def test_a_parser_that_panics_refuses_the_file_and_stops_nothing(failure, cause, tab, monkeypatch):
    monkeypatch.setattr(workbook_cells, "parse_workbook", Mock(side_effect=failure))
    refused = tab.ask("POST", "/host/classes/new?name=Wrens", WORKBOOK.read_bytes())
    assert (refused.status, cause in refused.body) == (400, True)


def test_data_of_a_newer_version_is_refused_in_a_sentence_and_left_alone(tmp_path, run):
    Browser(tmp_path, run).close()
    file = tmp_path / "ninety-nine.sqlite"
    with closing(sqlite3.connect(file)) as c, c:
        c.execute("UPDATE alembic_version SET version_num = '99'")
    before = file.read_bytes()
    assert "newer version" in run(open_tab, str(tmp_path), ORIGIN)
    assert file.read_bytes() == before


def test_an_answer_that_breaks_off_is_not_passed_on_as_whole(run):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b"name,calls", "more_body": True})

    assert run(ask, app, "GET", ORIGIN, {}, b"").status == 500


TO_THE_FIRST_PAGE = """
import asyncio, sys
from ninetynine.tab.hosting import open_tab

async def main():
    tab = await open_tab(sys.argv[1], "https://school.test")
    assert (await tab.answer("GET", "https://school.test/host", {}, b"")).status == 200
    print(*sys.modules)

asyncio.run(main())
"""


def test_the_first_page_imports_nothing_that_only_later_ones_need(tmp_path):
    command = [sys.executable, "-c", TO_THE_FIRST_PAGE, tmp_path]
    imported = set(subprocess.run(command, capture_output=True, text=True).stdout.split())
    assert "ninetynine.web.routes.shared.home" in imported
    later = {
        "alembic",
        "segno",
        "chardet",
        "python_calamine",
        "ninetynine.web.routes.lesson.reports",
    }
    assert imported & {*later, "uvicorn", "websockets", "typer"} == set()
