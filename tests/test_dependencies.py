import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
ALLOWED = {it.name: it.specifier for it in map(Requirement, DECLARED)}
TESTED = dict(re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8")))


@pytest.mark.parametrize("library", ["httptools", "uvicorn", "websockets"])
def test_a_library_whose_internals_are_used_stops_at_the_minor_version_that_was_tested(library):
    tested = Version(TESTED[library])
    assert tested in ALLOWED[library]
    assert f"{tested.major}.{tested.minor + 1}" not in ALLOWED[library]
    assert f"{tested.major + 1}.0" not in ALLOWED[library]
