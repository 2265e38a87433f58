"""Signing in where the servers are real: in a browser, and on several servers under a sub-path."""

import re

import pytest
from playwright.sync_api import expect

from kit import openid
from kit.browser import PHONE, accessibility_faults, button, link
from kit.command_line import run
from kit.server import Server, free_port

pytestmark = pytest.mark.skipif(not openid.is_installed(), reason=openid.MISSING)
SECRET = {"NINETY_NINE_SIGN_IN_SECRET": openid.SECRET}


def through_the_provider(page, subject):
    page.locator("[name=login]").fill(subject)
    page.locator("[name=password]").fill("anything")
    button(page, "Sign-in").click()
    button(page, "Continue").click()


def test_in_a_browser_a_teacher_presses_sign_in_and_is_a_host(pages, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/99"
    provider = openid.Provider(tmp_path, [url])
    provider.knows("ng")
    provider.knows("head")
    options = (*provider.options, "--port", port, "--public-url", url, "--nightly-backups", 2)
    with provider, Server(tmp_path / "server", *options, env=SECRET) as server:
        teacher = pages(PHONE, f"{url}/")
        link(teacher, "For teachers").click()
        assert accessibility_faults(teacher) == []
        button(teacher, "Sign in").click()
        through_the_provider(teacher, "ng")
        expect(teacher.get_by_role("alert")).to_contain_text("waiting to be let in")
        expect(teacher).to_have_url(f"{url}/host")

        run("host", "add", "Mr Old", "--data", server.data)
        owner = pages(PHONE, server.host_link)
        link(owner, "See who").click()
        owner.get_by_text("Already a host?").click()
        assert accessibility_faults(owner) == []
        button(owner, "Let in ng@school.example").click()
        expect(owner.get_by_text("Signs in as ng@school.example")).to_be_visible()
        button(teacher, "Sign in").click()
        expect(button(teacher, "Start a lesson")).to_be_visible()

        owner.goto(f"{url}/host")
        link(owner, "School account").click()
        assert accessibility_faults(owner) == []
        button(owner, "Attach my account").click()
        through_the_provider(owner, "head")
        expect(owner.get_by_role("status")).to_contain_text("head@school.example")
        owner.goto(f"{url}/host")
        link(owner, "Nightly backups").click()
        assert accessibility_faults(owner) == []
        assert openid.SECRET not in server.log + server.output


def test_an_account_that_the_provider_remembers_traps_nobody_and_is_not_attached(pages, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    provider = openid.Provider(tmp_path, [url])
    provider.knows("home", email="wilhelminafeatherstonehaugh@personal.example")
    for subject in ("pupil", "ng", "head"):
        provider.knows(subject)
    with provider, Server(tmp_path / "s", *provider.options, "--port", port, env=SECRET) as server:
        page = pages(PHONE, f"{url}/host")
        for pressed, subject, said in (
            ("Sign in", "home", "does not belong.*You used wilhelmina"),
            ("Sign in", "pupil", "waiting.*You used pupil@school.example"),
            ("Use another account", "ng", "waiting.*You used ng@school.example"),
        ):
            button(page, pressed).click()
            through_the_provider(page, subject)
            expect(page.get_by_role("alert")).to_contain_text(re.compile(said, re.DOTALL))
            assert accessibility_faults(page) == []

        page.goto(server.host_link)
        link(page, "School account").click()
        button(page, "Attach my account").click()
        through_the_provider(page, "head")
        expect(page.get_by_role("status")).to_contain_text("head@school.example")


def test_a_sign_in_that_one_server_begins_another_finishes(postgres, tmp_path, crowd):
    url = "http://127.0.0.1:1/99"
    provider = openid.Provider(tmp_path, [url])
    env = SECRET | {"NINETY_NINE_DATABASE": postgres.new_database(), "NINETY_NINE_PUBLIC_URL": url}
    with (
        provider,
        Server(tmp_path / "a", *provider.options, env=env) as one,
        Server(tmp_path / "b", *provider.options, env=env) as other,
    ):
        teacher = crowd.device(f"{one.url}/99")

        def sign_in():
            back = provider.way_back(teacher, "ng")
            return teacher.get(back.replace(url, f"{other.url}/99"))

        assert "waiting to be let in" in sign_in().text
        assert run("host", "admit", 1, env=env).returncode == 0
        assert sign_in().headers["location"] == "/99/host"
        assert teacher.get("/host").status_code == 200
        run("backup", tmp_path / "backup", env=env)
        run("host", "remove", "Ms Ng", env=env)
        assert teacher.get("/host").status_code == 403
        one.stop(), other.stop()
        assert run("restore", tmp_path / "backup", "--replace", env=env).returncode == 0
        one.start(), other.start()
        assert "has been removed" in sign_in().text
        assert "ERROR" not in one.log + other.log
