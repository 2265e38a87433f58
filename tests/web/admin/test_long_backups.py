"""What the owner and everyone else see while a backup or a restore takes its time."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kit.clients import Polling
from kit.forms import form_in
from kit.held_backups import held
from kit.in_process import App, run_apart
from kit.waiting import eventually
from ninetynine.store.backups import backup_file
from ninetynine.web.file_download import FileDownload

RESTORE = "/host/backup/restore"
RESTORING = "A backup is being restored. Wait a moment."
AS_A_PAGE = {"accept": "text/html"}

pytestmark = pytest.mark.slow


@pytest.fixture
def owner(app):
    return app.local_device().follow(app.owners_link())


def agreement(owner):
    backup = owner.get("/host/backup/new").content
    owner.http.post("/host/backup/piece", content=backup).raise_for_status()
    return form_in(owner.get("/host/backup/check").text, RESTORE)


def answer_after(owner, waiting):
    eventually(lambda: owner.get(f"{waiting}/progress").json() is None)
    return owner.get(f"{waiting}/answer")


def test_a_slow_backup_shows_its_progress_and_then_downloads_with_its_length(app, owner, tmp_path):
    owner.make_class(["Al"], "Wrens")
    with held() as has_begun:
        waiting = owner.get("/host/backup/new", headers=AS_A_PAGE).headers["location"]
        has_begun()
        assert "<progress" in owner.get(waiting).text
        assert owner.get(f"{waiting}/progress").json() == ["Writing the file", None]
    answer = answer_after(owner, waiting)
    (file := tmp_path / "downloaded").write_bytes(answer.content)
    assert int(answer.headers["content-length"]) == file.stat().st_size
    assert (b"Wrens" in answer.content, backup_file.is_damaged(file)) == (True, False)
    assert list(app.data.glob("*backup*")) == []
    for reloaded in (waiting, f"{waiting}/answer"):
        assert "no longer going on" in owner.get(reloaded).text
    assert "under way" not in owner.get("/host/backup").text


def test_a_second_backup_says_that_it_waits_and_both_arrive(owner):
    with held() as has_begun:
        first, second = (
            owner.get("/host/backup/new", headers=AS_A_PAGE).headers["location"] for _ in range(2)
        )
        has_begun()
        assert owner.get(f"{second}/progress").json()[0] == "Waiting for other work to finish"
        page = owner.get("/host/backup").text
        assert (first in page, second in page) == (True, False)
    assert [answer_after(owner, it).content[:6] for it in (first, second)] == [b"SQLite"] * 2


def test_a_hosted_servers_backup_is_compressed_on_its_way(tmp_path):
    with App(tmp_path / "data", public_url="http://school.example") as app:
        answer = app.local_device().follow(app.owners_link()).get("/host/backup/new")
    (file := tmp_path / "downloaded").write_bytes(answer.content)
    assert answer.headers["content-encoding"] == "gzip"
    assert (backup_file.is_plain_copy(file), backup_file.is_damaged(file)) == (False, False)


def test_a_download_that_is_broken_off_reads_no_further(app, tmp_path):
    (file := tmp_path / "large").write_bytes(bytes(8 * 2**20))
    sent, has_gone = [], asyncio.Event()

    async def receive():
        await has_gone.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        if message.get("body"):
            sent.append(len(message["body"]))
            has_gone.set()
            await asyncio.sleep(0)

    visit = SimpleNamespace(services=app.services)
    run_apart(FileDownload(visit, file, "name", then=file.unlink)({}, receive, send))
    assert (sent, file.exists()) == ([2**20], False)


def test_a_backup_that_waits_to_be_collected_is_deleted_by_an_erasure(owner):
    owner.make_class(["Xanthippe"], "Wrens")
    with held():
        waiting = owner.get("/host/backup/new", headers=AS_A_PAGE).headers["location"]
    eventually(lambda: owner.get(f"{waiting}/progress").json() is None)
    owner.post("/host/pupils/1/erase")
    answer = owner.get(f"{waiting}/answer")
    assert (answer.status_code, "was erased" in answer.text) == (409, True)


def test_everyone_who_comes_during_a_restore_is_told_of_it_and_can_go_on_afterwards(app, owner):
    code, playing, child = owner.open_room(), app.device(), app.device()
    playing.get("/")
    playing.join(code, "Al")
    child.get("/")
    agreed = agreement(owner)
    with held() as has_begun:
        waiting = owner.http.post(RESTORE, data=agreed, headers=AS_A_PAGE).headers["location"]
        has_begun()
        arrived = child.get(f"/r/{code}", headers=AS_A_PAGE)
        joined = child.http.post("/", data={"code": code, "name": "Bo"}, headers=AS_A_PAGE)
        polled = playing.http.post(f"/r/{code}/poll?screen=player")
        hosts = owner.http.post("/host/hosts", data={"name": "Ms Ng"}, headers=AS_A_PAGE)
        for answer in (arrived, joined, polled, hosts):
            assert (answer.status_code, RESTORING in answer.text) == (503, True)
        assert (arrived.headers["refresh"], "refresh" in joined.headers) == ("3", False)
        assert ('value="Bo"' in joined.text, "Ms Ng" in hosts.text) == (True, False)
        assert "sauvegarde" in child.get("/?lang=fr", headers=AS_A_PAGE).text
        assert child.get("/healthz").status_code == 200
        assert owner.get(f"{waiting}/progress").json() == ["Putting aside what is here", None]
    assert answer_after(owner, waiting).headers["location"] == "/host/backup?restored"
    child.join(code, "Bo")
    assert [it["name"] for it in Polling(owner, code, "console").view["people"]] == ["Al", "Bo"]
    assert "ERROR" not in app.log


def test_work_that_reaches_a_room_during_a_restore_is_refused_with_the_reason(app, owner):
    owner.open_room()
    agreed, answers = agreement(owner), []

    async def submit():
        app.services.rooms.get(1).submit(lambda _: None, answers.append)

    with ThreadPoolExecutor() as apart, held() as has_begun:
        apart.submit(owner.post, RESTORE, **agreed)
        has_begun()
        app.call(submit())
    assert list(map(str, answers)) == [RESTORING]
