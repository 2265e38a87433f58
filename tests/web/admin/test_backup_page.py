"""Making and restoring backups with no terminal."""

import re
import resource
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kit.clients import Device
from kit.command_line import run
from kit.forms import form_in
from kit.in_process import App
from kit.lesson import Lesson
from kit.server import Server
from kit.waiting import eventually

RESTORE = "/host/backup/restore"
PIECE = 4 * 1024 * 1024


@pytest.fixture
def owner(app):
    with closing(Device.of_host(app)) as device:
        yield device
    assert "ERROR" not in app.log


def send(owner, content):
    for number, start in enumerate(range(0, len(content) or 1, PIECE)):
        piece = content[start : start + PIECE]
        owner.http.post(f"/host/backup/piece?number={number}", content=piece).raise_for_status()


def check(owner, content):
    send(owner, content)
    return owner.get("/host/backup/check", params={"name": "<mine>.backup"})


def agree(owner, checked):
    return owner.post(RESTORE, **form_in(checked.text, RESTORE))


def restore(owner, content):
    return agree(owner, check(owner, content))


def classes(owner):
    return re.findall(r"Wrens|Robins", owner.get("/host/classes").text)


def put_aside(owner):
    return re.findall(r'href="(/host/backup/replaced/[^"]+)"', owner.get("/host/backup").text)


def test_a_restore_in_mid_round_goes_back_to_the_backup_and_keeps_what_it_replaces(
    app, owner, crowd, tmp_path
):
    lesson = Lesson(app, owner, crowd, class_id=owner.make_class(["Al", "Bo"], "Wrens"))
    children = [lesson.unlisted("Cy"), lesson.unlisted("Di")]
    for name in ("Cy", "Di"):
        lesson.console.do("accept-names", people=[lesson.id_of(name)])
    lesson.play(*children, calls=1)
    backup, calls = owner.get("/host/backup/new").content, lesson.calls()
    lesson.play(*children, calls=1)
    owner.make_class(["Ed"], "Robins")
    assert lesson.calls() != calls

    assert restore(owner, backup).status_code == 303
    assert set(classes(owner)) == {"Wrens"}
    assert lesson.calls() == calls
    eventually(lambda: all(it.times_opened > 1 for it in children))
    lesson.console = owner.connect(lesson.code, "console")
    lesson.play(*(it.device.connect(lesson.code) for it in children), calls=1)
    assert lesson.calls().total() == calls.total() + 2

    [replaced] = put_aside(owner)
    assert restore(owner, owner.get(replaced).content).status_code == 303
    assert set(classes(owner)) == {"Wrens", "Robins"}
    for address in put_aside(owner):
        assert owner.post(address).status_code == 303
    assert list(app.data.glob("*backup*")) == []


def test_a_backup_larger_than_a_request_moves_to_another_installation(owner, tmp_path):
    with App(tmp_path / "other") as other, closing(Device.of_host(other)) as there:
        there.make_class(["Al"], "Wrens")
        room = there.open_room("workshop")
    with closing(sqlite3.connect(other.data / "ninety-nine.sqlite")) as c, c:
        c.execute("UPDATE installation SET secret = secret || hex(zeroblob(?))", [PIECE])
    assert run("backup", tmp_path / "large", "--data", other.data).returncode == 0
    assert (tmp_path / "large").stat().st_size > 2 * PIECE

    assert restore(owner, (tmp_path / "large").read_bytes()).status_code == 303
    assert set(classes(owner)) == {"Wrens"}
    assert owner.get(f"/r/{room}/console").status_code == 200


def test_the_first_releases_data_is_restored(owner):
    file = Path(__file__).parents[2] / "store/files/format-1.sqlite"
    assert restore(owner, file.read_bytes()).status_code == 303
    assert owner.get("/host/classes/1/report").status_code == 200


def test_a_bad_file_is_refused_by_its_name_and_changes_nothing(app, owner):
    owner.make_class(["Al"], "Wrens")
    whole = owner.get("/host/backup/new").content
    for content in (
        b"",
        b"Name\nAl\n",
        whole[: len(whole) // 2],
        whole.replace(b"Wrens", b"Wrons"),
    ):
        refused = check(owner, content)
        assert refused.status_code == 409
        assert "&lt;mine&gt;.backup" in refused.text
        assert str(app.data) not in refused.text
    assert set(classes(owner)) == {"Wrens"}
    assert list(app.data.glob("*backup*")) == []


def test_a_full_disk_is_named_and_changes_nothing(own_server, crowd):
    owner = crowd.device(own_server).follow(own_server.host_link)
    owner.make_class(["Al"], "Wrens")
    backup = owner.get("/host/backup/new").content
    owner.make_class(["Bo"], "Robins")
    checked = check(owner, backup)
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))
    refusals = [owner.get("/host/backup/new"), agree(owner, checked)]
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    for refusal in refusals:
        assert refusal.status_code == 409
        assert "The disk is full or cannot be written to" in refusal.text
        assert "a restore of five times" in refusal.text
    assert set(classes(owner)) == {"Wrens", "Robins"}
    assert list(own_server.data.glob("*backup*")) == []
    assert restore(owner, backup).status_code == 303
    assert set(classes(owner)) == {"Wrens"}
    assert "ERROR" not in own_server.log


def test_a_missing_piece_and_a_second_press_are_refused(owner):
    backup = owner.get("/host/backup/new").content
    send(owner, backup)
    skipped = owner.http.post("/host/backup/piece?number=2", content=b"x")
    assert (skipped.status_code, "did not arrive" in skipped.text) == (409, True)
    assert agree(owner, owner.get("/host/backup/check")).status_code == 303
    assert "Choose a backup first." in owner.post(RESTORE).text


def test_on_postgresql_it_names_the_command(postgres, tmp_path):
    env = {"NINETY_NINE_DATABASE": postgres.new_database()}
    with Server(tmp_path, env=env) as server, closing(Device.of_host(server)) as owner:
        assert "/host/backup" not in owner.get("/host").text
        assert owner.get("/host/backup/new").text.endswith("Use: ninety-nine backup")
