"""All but what only Windows does, which is in tests/builds/test_windows.py."""

import os
import shutil
import socket
import webbrowser
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ninetynine
from kit.browser import accessibility_faults, button
from kit.command_line import run
from kit.double_click import Desktop
from kit.server import free_port
from kit.waiting import eventually
from ninetynine.cli.options import location
from ninetynine.server.double_click import desktop as desktops
from ninetynine.server.double_click import ports, serving, starting
from ninetynine.server.double_click.environment import read_options
from ninetynine.server.double_click.ports import choose_port
from ninetynine.server.listening import listen
from ninetynine.store.database.sqlite import lock_folder


@pytest.fixture
def desktop(tmp_path):
    with closing(Desktop(tmp_path)) as it:
        yield it


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The data folder of a double-click within this process."""
    for name in [it for it in os.environ if it.startswith("NINETY_NINE")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NINETY_NINE_HOST", "127.0.0.1")
    monkeypatch.setenv("NINETY_NINE_PORT", "0")
    monkeypatch.setenv("NINETY_NINE_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def refusal(data, monkeypatch):
    def said():
        boxes = []
        monkeypatch.setattr(starting, "show_message", boxes.append)
        assert (starting.main(), len(boxes)) == (1, 1)
        assert " --" not in boxes[0]
        return boxes[0]

    return said


def test_every_double_click_signs_a_browser_in_to_the_one_server(desktop):
    both = [desktop.double_click(), desktop.double_click()]
    eventually(lambda: len(desktop.opened) == 2, 60)
    for link in desktop.opened:
        assert desktop.browser_at(link).get("/host/hosts").status_code == 200
    eventually(lambda: {it.poll() for it in both} == {0, None})

    assert run("host", "link", "owner", "--data", desktop.data).returncode == 0
    third, host = desktop.start()
    assert (host.get("/host/hosts").status_code, third.wait(60)) == (200, 0)
    assert desktop.log.count("started") == 1
    assert "/link/" not in desktop.log
    assert [it.name for it in (desktop.data / "double-click").iterdir()] == ["server.lock"]


def test_a_newer_copy_takes_the_place_of_the_one_that_is_running(desktop, tmp_path, monkeypatch):
    (desktop.data / "double-click").mkdir(parents=True)
    (desktop.data / "double-click/of-a-copy-long-gone.wanted").touch()
    older, owner = desktop.start()
    owner.make_class(["Al Ray"], "Wrens")

    newer_package = shutil.copytree(Path(ninetynine.__file__).parent, tmp_path / "new/ninetynine")
    monkeypatch.setenv("PYTHONPATH", str(newer_package.parent))
    newer, owner = desktop.start()
    assert (older.wait(60), newer.poll()) == (0, None)
    assert "Wrens" in owner.get("/host/classes").text


def test_whoever_is_signed_out_is_told_to_double_click(desktop):
    _, owner = desktop.start()
    assert "Double-click Ninety-Nine" in owner.get("/host").text
    owner.post("/host/sign-out")
    for path in ("/host", "/link/run-out"):
        assert "Double-click Ninety-Nine" in owner.get(path).text


def test_only_the_owner_stops_it_and_a_double_click_meanwhile_starts_it_again(desktop, crowd):
    desktop.data.mkdir()
    (desktop.data / "log.txt").write_text("long ago\n" * 200_000)
    first, owner = desktop.start()
    link = run("host", "add", "Ms Okafor", "--data", desktop.data).stdout.split("/link/")[1]
    colleague = crowd.device(owner.url).follow(f"/link/{link.strip()}")
    assert "Stop Ninety-Nine" not in colleague.get("/host").text
    for device in (colleague, crowd.device(owner.url)):
        assert device.post("/host/stop").status_code == 403

    assert owner.post("/host/stop").status_code == 200
    _, owner = desktop.start()
    assert (first.wait(60), owner.get("/host").status_code) == (0, 200)
    assert desktop.log.count("started") == 2
    assert "long ago" not in desktop.log


def test_the_stopped_page_needs_nothing_more_from_the_server(desktop, pages):
    process, host = desktop.start()
    page = pages.as_device(host, "/host")
    button(page, "Stop Ninety-Nine").click()
    expect(page.get_by_role("heading")).to_have_text("Ninety-Nine has stopped")
    assert process.wait(60) == 0
    loaded = page.evaluate("performance.getEntriesByType('resource').map((it) => it.toJSON())")
    sheets = [it for it in loaded if it["name"].endswith(".css")]
    assert {(it["responseStatus"], it["deliveryType"]) for it in sheets} == {(200, "cache")}
    assert accessibility_faults(page) == []
    assert desktop.log.endswith("stopped; everything is saved\n")


def test_no_browser_opens_if_the_variable_says_so(desktop):
    desktop.variables["NO_BROWSER"] = 1
    both = [desktop.double_click(), desktop.double_click()]
    eventually(lambda: {it.poll() for it in both} == {0, None}, 60)
    eventually(lambda: "started" in desktop.log)
    assert desktop.opened == []


def test_a_server_with_a_window_cannot_be_stopped_from_a_page(own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    assert "Stop Ninety-Nine" not in host.get("/host").text
    assert host.post("/host/stop").status_code == 404


def test_it_has_the_commands_data_folder_and_variables(data, monkeypatch):
    monkeypatch.delenv("NINETY_NINE_DATA")
    monkeypatch.setenv("NINETY_NINE_NO_BROWSER", "True")
    monkeypatch.setenv("NINETY_NINE_SEED", "7")
    assert read_options() == (location(None, None), "127.0.0.1", 0, False, 7)


def test_a_taken_port_is_passed_over_and_come_back_to(data):
    options, memory = read_options()._replace(port=None), data / "port"
    usual = free_port()
    memory.write_text(str(usual))
    with socket.create_server(("127.0.0.1", usual)):
        other = choose_port(options, memory)
        assert choose_port(options, memory) == other != usual
    assert choose_port(options, memory) == usual


def test_a_port_that_another_program_has_on_loopback_alone_is_passed_over(data, monkeypatch):
    def listen_as_on_windows(host, port):
        return nullcontext() if host == "0.0.0.0" else listen(host, port)

    monkeypatch.setattr(ports, "listen", listen_as_on_windows)
    options = read_options()._replace(host="0.0.0.0", port=None)
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        (data / "port").write_text(str(taken))
        assert choose_port(options, data / "port") > taken


@pytest.mark.parametrize("damage", [b"", b"\xff", b"70000"])
def test_a_port_that_cannot_be_remembered_is_chosen_afresh(data, damage):
    (data / "port").write_bytes(damage)
    port = choose_port(read_options()._replace(port=None), data / "port")
    assert 9999 <= port == int((data / "port").read_text())


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "many"), ("PORT", "70000"), ("NO_BROWSER", "2"), ("SEED", "x"), ("HOST", "é" * 70)],
)
def test_a_bad_variable_is_named(refusal, monkeypatch, name, value):
    monkeypatch.setenv(f"NINETY_NINE_{name}", value)
    assert f"NINETY_NINE_{name} is “{value}”" in refusal()


def test_a_port_that_was_asked_for_is_not_swapped_for_another(refusal, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("NINETY_NINE_PORT", str(taken.getsockname()[1]))
        assert "no other program is using" in refusal()


def test_a_folder_that_cannot_be_made_is_named(refusal, data, monkeypatch):
    (data / "file").touch()
    monkeypatch.setenv("NINETY_NINE_DATA", str(data / "file/data"))
    assert f"cannot save in the folder {data}/file/data" in refusal()


def test_a_server_in_a_terminal_is_pointed_to(refusal, data):
    with closing(lock_folder(data)):
        assert "already running in a terminal" in refusal()


def test_a_server_that_never_answers_is_given_up_on(refusal, data, monkeypatch):
    monkeypatch.setattr(starting, "_PATIENCE_SECONDS", 0.2)
    (data / "double-click").mkdir()
    with closing(lock_folder(data / "double-click")):
        assert "does not answer" in refusal()


def test_an_unforeseen_failure_is_logged_without_its_words(refusal, data, monkeypatch):
    def fail(*_, **__):
        raise ValueError("Ada Lovelace")

    monkeypatch.setattr(serving, "run", fail)
    monkeypatch.setattr("logging.root.handlers", [])
    assert str(data / "log.txt") in refusal()
    log = (data / "log.txt").read_text()
    assert ("ValueError" in log, "Ada" in log) == (True, False)


def test_if_no_browser_opens_the_link_is_shown(monkeypatch):
    boxes = []
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    monkeypatch.setattr(desktops, "show_message", boxes.append)
    desktops.open_browser("http://127.0.0.1:9999/link/key")
    assert boxes[0].endswith("http://127.0.0.1:9999/link/key")
