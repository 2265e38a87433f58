"""Making, sending and restoring a backup from the Backup page."""

import re

from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link
from kit.held_backups import command_held_by
from kit.server import Server

RESTORING = "A backup is being restored. Wait a moment."


def test_an_upload_with_no_connection_asks_the_owner_to_try_again(host, pages):
    page = pages.as_device(host, "/host/backup")
    file = {"name": "Monday.backup", "mimeType": "application/octet-stream", "buffer": b"data"}
    page.get_by_label("The backup").set_input_files(file)
    page.route("**/piece*", lambda route: route.abort())
    button(page, "Check the backup").click()
    expect(page.get_by_role("alert")).to_have_text("No connection. Try again.")


def test_a_slow_backup_and_restore_show_progress_and_children_wait_and_go_on(
    pages, crowd, tmp_path
):
    hold = tmp_path / "hold"
    with Server(tmp_path, command=command_held_by(hold)) as server:
        owner, child = crowd.device(server).follow(server.host_link), crowd.device(server)
        child.join(code := owner.open_room(), "Al")
        playing = pages.as_device(child, f"/r/{code}/play", PHONE)
        page = pages.as_device(owner, "/host/backup")
        hold.touch()
        link(page, "Download a backup").click()
        expect(page.get_by_role("progressbar", name="Writing the file")).to_be_visible()
        with page.expect_download() as download:
            hold.unlink()
        link(page, "Back to Backup").click()
        page.get_by_label("The backup").set_input_files(download.value.path())
        button(page, "Check the backup").click()
        joining = pages(PHONE, server.url)
        joining.get_by_label("Room code").fill(code)
        joining.get_by_label("Your name").fill("Bo")

        hold.touch()
        button(page, "Restore").click()
        expect(page.get_by_role("progressbar", name="Putting aside what is here")).to_be_visible()
        button(joining, "Join").click()
        arriving = pages(PHONE, server.url)
        for waiting in (playing, joining, arriving):
            expect(waiting.get_by_text(RESTORING)).to_be_visible()
        assert accessibility_faults(page) == accessibility_faults(joining) == []
        hold.unlink()
        expect(page.get_by_text("The backup is restored.")).to_be_visible()
        button(joining, "Try again").click()
        expect(joining).to_have_url(re.compile("/play"))
        expect(playing.get_by_text(RESTORING)).to_be_hidden()
        expect(arriving.get_by_label("Room code")).to_be_visible()


def test_a_killed_restore_changes_nothing_leaves_no_file_and_is_reported_in_view(
    pages, crowd, tmp_path
):
    hold = tmp_path / "hold"
    with Server(tmp_path, command=command_held_by(hold)) as server:
        owner = crowd.device(server).follow(server.host_link)
        owner.make_class(["Al"], "Wrens")
        backup = owner.get("/host/backup/new").content
        owner.make_class(["Bo"], "Robins")
        owner.http.post("/host/backup/piece", content=backup).raise_for_status()
        page = pages.as_device(owner, "/host/backup/check", PHONE)
        hold.touch()
        button(page, "Restore").click()
        expect(page.get_by_role("progressbar", name="Putting aside what is here")).to_be_visible()
        assert len(list(server.data.glob("passing-open-*"))) == 1
        server.crash_and_restart()
        expect(page.get_by_text("That is no longer going on")).to_be_in_viewport(ratio=1)
        assert list(server.data.glob("*backup*")) == []
        assert "Robins" in owner.get("/host/classes").text
