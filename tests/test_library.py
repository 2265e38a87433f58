import doctest
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import ninetynine

PAGE = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_library_page_runs_as_written():
    test = doctest.DocTestParser().get_doctest(PAGE, {}, "library.md", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 0
    assert result.failed == 0


def test_every_public_name_is_documented():
    assert [name for name in ninetynine.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_the_version_is_the_packages():
    assert ninetynine.__version__ == version("ninety-nine")


def test_importing_loads_neither_server_nor_database():
    code = "import sys, ninetynine; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "ninetynine.game.round" in loaded
    assert not loaded & {"starlette", "uvicorn", "sqlalchemy", "sqlite3", "jinja2", "typer"}
