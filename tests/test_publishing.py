"""The publishing workflow's check of the site's origin, run as the workflow runs it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WORKFLOW = (ROOT / ".github/workflows/publish.yml").read_text("utf-8")
CHECK = re.search(r"run: (.*site_origin.*)", WORKFLOW)


def check(address, repository="Oak/game", stated=""):
    env = {"ADDRESS": address, "GITHUB_REPOSITORY": repository, "NOTHING_ELSE_AT": stated}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    return subprocess.run(CHECK[1], shell=True, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("address", "repository", "host"),
    [
        ("https://oak.github.io/game", "Oak/game", "oak.github.io"),
        ("https://oak.github.io", "Oak/Oak.github.io", "oak.github.io"),
        ("https://oak.example/game", "Oak/game", "oak.example"),
        ("https://oak.example", "Oak/oak.github.io", "oak.example"),
    ],
)
def test_a_shared_origin_is_refused_until_the_publisher_names_it(address, repository, host):
    for stated in ("", "true", "elm.github.io"):
        refused = check(address, repository, stated)
        assert refused.returncode == 1
        assert f"every other page on {host} could read" in refused.stdout
        assert f"NOTHING_ELSE_AT to {host}" in refused.stdout
    assert check(address, repository, host).returncode == 0


@pytest.mark.parametrize("address", ["https://game.oak.example", "http://game.oak.example/"])
def test_a_domain_of_the_repositorys_own_needs_no_statement(address):
    assert check(address).returncode == 0


def test_an_unknown_address_is_refused():
    refused = check("")
    assert (refused.returncode, "gave no address" in refused.stdout) == (1, True)


def test_the_check_is_the_step_before_the_only_deployment():
    assert WORKFLOW.count("deploy-pages") == 1
    next_step = WORKFLOW[CHECK.end() :].split()[:5]
    assert " ".join(next_step).startswith("- id: deployment uses: actions/deploy-pages")
    assert not re.search(r"continue-on-error|\bif:", WORKFLOW)
