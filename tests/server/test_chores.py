"""Nightly backups, on the app's own clock. Each is made by a real process."""

import shutil
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import psutil
import pytest

from kit.clients import Device
from kit.clock import DAY, HOUR
from kit.command_line import run
from kit.in_process import App
from kit.server import Server
from kit.waiting import eventually
from ninetynine.server.chores import back_up_if_due
from ninetynine.store.backups.nightly_files import nightly_backups
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts.hosts import OWNER, set_zone

pytestmark = pytest.mark.slow
ZONE = ZoneInfo("Pacific/Auckland")


@pytest.fixture
def nightly(tmp_path):
    """An app that keeps two backups, at noon on 10 May 2100 where its owner is."""
    with App(tmp_path / "app", nightly_backups=2) as app:
        app.call(app.services.db.write(set_zone, OWNER, ZONE))
        noon = datetime(2100, 5, 10, 12, tzinfo=ZONE).timestamp()
        app.clock.sleep(noon - app.clock.wall_ms() / 1000)
        yield app


def days_kept_after(app, seconds):
    app.clock.sleep(seconds)
    app.call(back_up_if_due(app.services))
    return [int(it.stem[-2:]) for it in nightly_backups(app.data)]


def test_a_backup_is_due_at_two_for_the_owner_and_a_missed_night_is_made_up(nightly):
    steps = (0, 13.9 * HOUR, 0.2 * HOUR, 3.5 * DAY)
    assert [days_kept_after(nightly, it) for it in steps] == [[10], [10], [11, 10], [14, 11]]


def test_an_erased_class_stays_as_long_as_its_form_says_and_can_be_restored(nightly, tmp_path):
    owner = Device.of_host(nightly)
    class_id = owner.make_class(["Zebedee"], "Kestrels")
    days_kept_after(nightly, 0)
    assert "keep it for the next 2 nights" in owner.get(f"/host/classes/{class_id}").text
    assert owner.post(f"/host/classes/{class_id}/erase").status_code == 303
    (tmp_path / "downloaded").write_bytes(owner.get("/host/backup/nightly/2100-05-10").content)

    for is_kept in (True, False):
        days_kept_after(nightly, DAY)
        files = [it for it in nightly.data.rglob("*") if it.is_file()]
        assert any(b"Zebedee" in it.read_bytes() for it in files) == is_kept
    assert run("restore", tmp_path / "downloaded", "--data", tmp_path / "new").returncode == 0
    with App(tmp_path / "new") as restored:
        assert "Kestrels" in Device.of_host(restored).get("/host/classes").text


def test_a_failed_backup_costs_no_earlier_one_and_other_files_are_left_alone(nightly):
    for seconds in (0, DAY):
        days_kept_after(nightly, seconds)
    folder = nightly.data / "nightly"
    (folder / "mine.backup").touch()
    in_the_way = folder / "2100-05-12.backup.unfinished-backup"
    in_the_way.mkdir()
    with pytest.raises(StoreError, match="2100-05-12"):
        days_kept_after(nightly, DAY)
    assert len(nightly_backups(nightly.data)) == 2
    in_the_way.rmdir()
    (folder / "2999-01-31.backup").touch()
    assert days_kept_after(nightly, 0) == [12, 11]
    assert (folder / "mine.backup").exists()


def test_no_backup_is_tried_on_a_disk_that_it_would_fill_and_the_owner_is_told(
    nightly, monkeypatch
):
    owner, size = Device.of_host(nightly), (nightly.data / "ninety-nine.sqlite").stat().st_size
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="free space"):
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1.5 * size))
        days_kept_after(nightly, 0)
    assert nightly_backups(nightly.data) == []
    assert "nightly backup failed" in owner.get("/host").text
    assert days_kept_after(nightly, 0) == [10]
    assert "nightly backup failed" not in owner.get("/host").text


def test_only_the_owner_lists_downloads_and_deletes_them(nightly):
    days_kept_after(nightly, 0)
    link = run("host", "add", "Ms Ng", "--data", nightly.data).stdout.split("9999")[-1].strip()
    other, owner = nightly.local_device().follow(link), Device.of_host(nightly)
    page, file = "/host/backup/nightly", "/host/backup/nightly/2100-05-10"
    assert {it.status_code for it in (other.get(page), other.get(file), other.post(file))} == {403}
    assert "2100-05-10" in owner.get(page).text
    assert [owner.post(file).status_code for _ in range(2)] == [303, 404]


def test_stopping_the_server_ends_a_backup_that_is_stuck(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\nif 'backup' in sys.orig_argv: time.sleep(300)"
    )
    env = {"PYTHONPATH": str(tmp_path)}
    with Server(tmp_path / "server", "--nightly-backups", 1, env=env) as server:
        [backup] = eventually(psutil.Process(server.process.pid).children)
    assert (server.process.returncode, backup.is_running()) == (0, False)
    assert "ERROR" not in server.log


def test_postgresql_is_told_to_schedule_its_own():
    refused = run("serve", "--nightly-backups", 7, "--database", "postgresql://127.0.0.1:1/none")
    assert (refused.returncode, "needs a data folder" in refused.stderr) == (1, True)
