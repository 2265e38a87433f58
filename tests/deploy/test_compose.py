"""The Compose file as Compose reads it, and the script that starts it, with a stand-in `docker`."""

import subprocess

import pytest

from kit import container

pytestmark = pytest.mark.slow


@pytest.fixture
def deploy(tmp_path):
    if container.COMPOSE is None:
        pytest.skip(container.NO_COMPOSE)
    return container.copy_of_deploy(tmp_path)


def up(deploy, *arguments, failing="nothing"):
    """Run the script, and return its result and what it asked of Compose.

    The real Compose checks each request's options, but is only asked for help, and does nothing.
    """
    asked, docker = deploy.parent / "asked", deploy.parent / "docker"
    asked.write_text("")
    docker.write_text(
        f'#!/bin/sh\nshift; echo "$*" >> {asked}; [ "$1" != {failing} ] || exit 1\n'
        f'verb=$1; shift; exec {container.COMPOSE} "$verb" --help "$@" > /dev/null\n'
    )
    docker.chmod(0o755)
    env = {"PATH": f"{deploy.parent}:/usr/bin:/bin", "HOME": str(deploy)}
    done = subprocess.run([deploy / "up", *arguments], env=env, capture_output=True, text=True)
    return done, asked.read_text().splitlines()


def test_one_command_starts_both_services_and_asks_for_the_owners_link(deploy):
    done, asked = up(deploy, "games.school.example")
    assert (done.returncode, done.stderr) == (0, "")
    assert [it.split()[0] for it in asked] == ["version", "build", "pull", "up", "exec"]
    assert asked[-1].endswith("app ninety-nine host link owner --keep")

    app, proxy = (container.compose_config(deploy)["services"][it] for it in ("app", "caddy"))
    assert app["environment"]["NINETY_NINE_PUBLIC_URL"] == "https://games.school.example"
    assert proxy["environment"] == {"DOMAIN": "games.school.example"}
    assert {it["restart"] for it in (app, proxy)} == {"unless-stopped"}
    assert [(it["type"], it["target"]) for it in app["volumes"]] == [("volume", "/data")]
    assert ("volume", "/data") in [(it["type"], it["target"]) for it in proxy["volumes"]]
    assert "ports" not in app
    assert {it["published"] for it in proxy["ports"]} == {"80", "443"}
    assert (deploy.parent / app["build"]["dockerfile"]).is_file()
    assert app["build"]["context"] == str(deploy.parent)


def test_settings_outlive_an_upgrade_and_a_new_domain_and_only_their_owner_reads_them(deploy):
    up(deploy, "old.example")
    with (deploy / ".env").open("a") as settings:
        settings.write("NINETY_NINE_KEEP_DAYS=400\n")
    done, asked = up(deploy)
    assert (done.returncode, asked[-1].split()[0]) == (0, "up")
    up(deploy, "new.example")
    assert (deploy / ".env").read_text() == "DOMAIN=new.example\nNINETY_NINE_KEEP_DAYS=400\n"
    assert (deploy / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "arguments", [(), ("",), ("https://a.example",), ("a.example/99",), ("--help",), ("a", "b")]
)
def test_anything_but_one_domain_name_starts_nothing(deploy, arguments):
    done, asked = up(deploy, *arguments)
    assert (done.returncode, "domain name" in done.stderr, asked) == (1, True, [])
    assert not (deploy / ".env").exists()


def test_a_failed_start_shows_the_logs_and_no_link(deploy):
    done, asked = up(deploy, "a.example", failing="up")
    assert (done.returncode, asked[-1].split()[0]) == (1, "logs")
