"""The fixtures that tests share, and the rule that sorts tests into quick and slow."""

import gc
import os
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kit import browser as browsers
from kit import postgres as postgresql
from kit.clients import Device
from kit.command_line import run
from kit.in_process import App
from kit.lesson import Lesson
from kit.players import Crowd
from kit.server import Server
from ninetynine.store.database.database import open_database

expect.set_options(timeout=30_000)

_BUILDS = Path(__file__).with_name("builds")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as slow the builds, whatever needs PostgreSQL, and a browser test that is no journey."""
    for item in items:
        in_a_browser = "playwright" in item.fixturenames
        if (
            item.path.is_relative_to(_BUILDS)
            or "postgres" in item.fixturenames
            or (in_a_browser and not item.get_closest_marker("journey"))
        ):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Keep the collected tests and the libraries out of every later garbage collection."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NINETY_NINE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def _shared_process(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as started:
        # The printed link would run out before the tests do.
        where = ("--data", started.data, "--public-url", started.url)
        started.host_link = run("host", "link", "owner", *where).stdout.split()[-1]
        yield started


@pytest.fixture(scope="module")
def _shared_app(tmp_path_factory):
    with App(tmp_path_factory.mktemp("app")) as started:
        yield started


@pytest.fixture
def server(request):
    """An app that tests share, each in rooms of its own. For a browser it is a real server."""
    needs_a_port = "playwright" in request.fixturenames or request.path.is_relative_to(_BUILDS)
    shared = request.getfixturevalue("_shared_process" if needs_a_port else "_shared_app")
    before = len(shared.log)
    yield shared
    assert "ERROR" not in shared.log[before:]


@pytest.fixture
def app(tmp_path):
    """An app in this process for one test, which may move its clock or read its files."""
    with App(tmp_path / "app") as started:
        yield started


@pytest.fixture
def own_server(tmp_path):
    """A real server for one test, which may kill it or read what it prints."""
    with Server(tmp_path / "server") as started:
        yield started


@pytest.fixture
def crowd():
    """Makes devices, and closes them when the test ends."""
    with closing(Crowd()) as gathered:
        yield gathered


@pytest.fixture
def host(server):
    """The owner's device."""
    with closing(Device.of_host(server)) as device:
        yield device


@pytest.fixture
def lesson(server, host, crowd):
    """Opens a lesson for a new class with the names that it is given."""
    return lambda *names, **how: Lesson(server, host, crowd, names, **how)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with closing(browsers.launch(playwright)) as chromium:
        yield chromium


@pytest.fixture
def pages(browser):
    """Opens pages in Chromium. A fault in any of their scripts fails the test."""
    with closing(browsers.Pages(browser)) as opened:
        yield opened
    assert opened.faults == []


@pytest.fixture(scope="session")
def postgres():
    if postgresql.binaries() is None:
        pytest.skip(postgresql.MISSING)
    with postgresql.Postgres() as started:
        yield started


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def location(request, tmp_path):
    """The place of a new database, of each kind in turn."""
    if request.param == "sqlite":
        return tmp_path / "data"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened
