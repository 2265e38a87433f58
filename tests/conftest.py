import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from kit import browser as browsers
from kit import postgres as postgresql
from kit.clients import Device
from kit.in_process import App
from kit.lesson import Lesson
from kit.players import Crowd
from kit.server import Server, run
from ninetynine.store.database.database import open_database

expect.set_options(timeout=30_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NINETY_NINE_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def _one_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as started:
        # The printed link would run out before the tests do.
        where = ("--data", started.data, "--public-url", started.url)
        started.host_link = run("host", "link", "owner", *where).stdout.split()[-1]
        yield started


@pytest.fixture
def server(_one_server):
    """Shared between tests, which keep to rooms of their own."""
    before = len(_one_server.log)
    yield _one_server
    assert "ERROR" not in _one_server.log[before:]


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it or reads its files."""
    with Server(tmp_path / "server") as started:
        yield started


@pytest.fixture
def app(tmp_path):
    with App(tmp_path) as started:
        yield started


@pytest.fixture
def crowd():
    with closing(Crowd()) as gathered:
        yield gathered


@pytest.fixture
def host(server):
    with closing(Device.of_host(server)) as device:
        yield device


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
    with closing(browsers.Pages(browser)) as opened:
        yield opened
    assert opened.faults == []


@pytest.fixture(scope="session")
def postgres():
    if postgresql.binaries() is None:
        pytest.skip(postgresql.MISSING)
    with postgresql.Postgres() as started:
        yield started


@pytest.fixture
def lesson(server, host, crowd):
    return lambda *names, **how: Lesson(server, host, crowd, names, **how)


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "data"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened
