import subprocess
from pathlib import Path

import pytest

from kit.server import SEED
from kit.site import SUB_PATH, FileServer, chromium

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that a file host serves."""
    root = tmp_path_factory.mktemp("host")
    options = ["--seed", str(SEED), "--program-url", "https://example.test/?a&b"]
    subprocess.run([ROOT / "scripts/build-site", SUB_PATH, *options], cwd=root, check=True)
    return root


@pytest.fixture
def files(site):
    with FileServer(site) as serving:
        yield serving


@pytest.fixture
def context(playwright, tmp_path):
    with chromium(playwright, tmp_path / "profile") as started:
        yield started
