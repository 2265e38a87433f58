"""Exports stream, and play never waits for a report."""

import csv
import io
import socket
import time
from contextlib import closing
from functools import partial
from random import Random

import httpx
import pytest
from msgspec.structs import replace
from python_calamine import CalamineWorkbook

from kit.editing import save_edit
from kit.gated import CALLS_A_SLICE, ROWS_A_SHEET, GatedServer
from kit.lesson import Lesson
from kit.simulated_class import Lesson as SimulatedLesson
from kit.simulated_class import make_class
from kit.waiting import eventually
from ninetynine.live.clock import wall_ms
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing.erasing import erase_room


@pytest.fixture(scope="module")
def _gated(tmp_path_factory):
    with GatedServer(tmp_path_factory.mktemp("gated")) as started:
        yield started


@pytest.fixture
def server(_gated):
    yield _gated
    _gated.open_gates()


def class_with(server, calls):
    """One lesson, whose calls are repeated until there are so many."""
    with closing(open_database(server.data)) as database:
        klass, pupils = make_class(database, 4, wall_ms())
        lesson = SimulatedLesson(pupils, Random(1), wall_ms()).play(minutes=2)
        made = lesson.changes.calls
        made[:] = [replace(made[number % len(made)], number=number) for number in range(calls)]
        return f"/host/classes/{klass.id}", pupils, lesson.store(database)


def asking(server, host, path):
    """A download that reads nothing."""
    asked = socket.socket()
    asked.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    asked.connect(("127.0.0.1", server.port))
    asked.sendall(
        f"GET {path} HTTP/1.1\r\nHost: x\r\nCookie: ninety_nine={host.key}\r\n\r\n".encode()
    )
    return asked


def test_a_workbook_has_the_rows_of_the_csv_on_as_many_sheets_as_it_takes(server, host):
    here, _, _ = class_with(server, calls=2_500)
    text = host.get(f"{here}/export/calls.csv").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    workbook = host.get(f"{here}/export/calls.xlsx")
    assert workbook.headers["content-encoding"] != "gzip"
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook.content))
    sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    assert [len(sheet) for sheet in sheets] == [ROWS_A_SHEET, ROWS_A_SHEET, 503]
    assert [sheet[0] for sheet in sheets] == [header] * 3
    assert [row for sheet in sheets for row in sheet[1:]] == [
        [float(it) if it.lstrip("-").replace(".", "").isdigit() else it for it in row]
        for row in rows
    ]


@pytest.mark.parametrize(("form", "start"), [("csv", b"\xef\xbb\xbfname,"), ("xlsx", b"PK")])
def test_an_export_begins_before_it_is_read_and_stops_when_abandoned(server, host, form, start):
    here, _, _ = class_with(server, calls=20 * CALLS_A_SLICE)
    closed, let_through = server.closings.asked, server.reports.shut(after=3)
    with host.http.stream("GET", f"{here}/export/calls.{form}") as download:
        pieces = download.iter_bytes()
        assert next(pieces).startswith(start)
        server.reports.until_asked(let_through + 1)
    assert host.get("/healthz").text == "ok"
    server.reports.open()
    server.closings.until_asked(closed + 1)
    assert server.reports.asked == let_through + 1
    assert "Exception" not in server.log


def test_a_head_request_reads_no_results(server, host):
    here, _, _ = class_with(server, calls=10)
    closed, before = server.closings.asked, server.reports.asked
    answer = host.http.head(f"{here}/export/calls.xlsx")
    assert answer.headers["content-disposition"].endswith("2B%20calls.xlsx")
    assert "content-length" not in answer.headers
    server.closings.until_asked(closed + 1)
    assert server.reports.asked == before + 1


@pytest.mark.parametrize("file", ["calls.csv", "calls.xlsx", "pupils.csv"])
def test_an_export_that_fails_half_way_does_not_look_complete(server, host, file):
    here, _, _ = class_with(server, calls=5 * CALLS_A_SLICE)
    logged = len(server.log)
    server.reports.shut(after=3, then="fail")
    with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
        host.get(f"{here}/export/{file}")
    eventually(lambda: "an export was broken off: the database failed" in server.log[logged:])
    assert host.get(f"{here}/export/{file}").status_code == 503
    assert "ASGI" not in server.log[logged:]


def test_a_classs_download_is_broken_off_when_its_lesson_is_erased(server, host):
    here, _, room = class_with(server, calls=5 * CALLS_A_SLICE)
    let_through = server.reports.shut(after=3)
    with host.http.stream("GET", f"{here}/export/calls.csv") as download:
        server.reports.until_asked(let_through + 1)
        with closing(open_database(server.data)) as database, database.writing() as c:
            erase_room(c, room.id)
        server.reports.open()
        with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
            download.read()


def test_stalled_downloads_hold_up_neither_reports_nor_erasing(server, host):
    slices = 100
    here, pupils, _ = class_with(server, calls=slices * CALLS_A_SLICE)
    # Long names make more than the system's buffers can take.
    for pupil, letter in zip(pupils, "𠀀𠀁𠀂𠀃", strict=True):
        save_edit(host, f"/host/pupils/{pupil.id}", name=letter * 40)
    before = server.reports.asked
    path = f"{here}/export/calls.csv"

    def has_stalled():
        asked = server.reports.asked
        time.sleep(0.3)
        return asked == server.reports.asked > before

    with asking(server, host, path), asking(server, host, path):
        eventually(has_stalled)
        assert server.reports.asked < before + 2 * slices
        assert host.get(here).status_code == 200
        assert host.post(f"/host/pupils/{pupils[0].id}/erase").status_code == 303
        name = ("𠀀" * 40).encode()
        eventually(lambda: not any(name in it.read_bytes() for it in server.data.iterdir()))


def test_play_goes_on_while_every_long_page_waits(server, host, crowd):
    here, pupils, room = class_with(server, calls=50)
    of_class = (
        "/report", "/practice", "/parents", "/certificates", "/alone", "/merge",
        "/profile.json", "/export/calls.csv", "/export/pupils.xlsx", "/export/rounds.jsonl",
    )  # fmt: skip
    long = [
        *(here + page for page in of_class),
        *(f"/r/{room.code}/{page}" for page in ("report", "practice", "who", "data")),
        f"/host/pupils/{pupils[0].id}",
        "/host/rooms",
    ]
    lesson = Lesson(server, host, crowd, ("Ada", "Bo"))
    card = lesson.card("Ada")
    with server.reports.holding([partial(host.get, path) for path in long]) as pages:
        assert host.get("/healthz").text == "ok"
        for page in (
            "/host",
            here,
            "/host/test",
            f"{lesson.room}/console",
            f"{lesson.room}/projector",
        ):
            assert host.get(page).status_code == 200
        ada, bo = lesson.enter("Ada"), lesson.enter("Bo")
        lesson.play(ada, bo)
        lesson.console.do("end")
        assert "sums done" in ada.device.get(f"{lesson.room}/own-lesson").text
        host.post(f"/host/classes/{lesson.class_id}/alone", allowed="yes")
        assert "/play" in ada.device.post(card, practise="").headers["location"]
        Lesson(server, host, crowd, class_id=lesson.class_id).enter("Ada")
        assert host.get(f"/r/{host.open_room('workshop')}/debrief").status_code == 200
    assert [page.status_code for page in pages] == [200] * len(long)


def test_play_goes_on_while_a_whole_class_asks_how_it_went(server, host, crowd):
    ended = Lesson(server, host, crowd, ("Ada", "Bo"))
    ada = ended.enter("Ada")
    ended.play(ada, ended.enter("Bo"))
    ended.console.do("end")
    with server.summaries.holding(
        [partial(ada.device.get, f"{ended.room}/own-lesson")] * 12
    ) as told:
        assert host.get("/healthz").text == "ok"
        other = Lesson(server, host, crowd, ("Cy", "Di"))
        other.play(other.enter("Cy"), other.enter("Di"))
    assert ["sums done" in it.text for it in told] == [True] * 12
