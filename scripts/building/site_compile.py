"""Compiles the site's Python files, so that they start quickly and download small.

This script runs inside Pyodide, on the build folder mounted at `/work`. It starts the app and deals
a game. The app, and every module that this imported, become bytecode. Other modules stay as source
without comments or docstrings, which is half the size, and are compiled if they are ever needed.
"""

import ast
import py_compile
import sys
import tempfile
from pathlib import Path

WORK = Path("/work")
_ADDRESS = "https://site.test/app"
_READ_AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py", "**/migrations/**/*.py")
"""These files must stay as source: anyio reads its own, and Alembic looks for `.py` migrations."""
_HAS_A_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


async def _play() -> None:
    """Deal a game and open the main pages, one in Arabic so that Babel is imported too."""
    from ninetynine.printouts.rendering import COMPILED
    from ninetynine.tab.hosting import Tab

    COMPILED.mkdir()
    tab = Tab(Path(tempfile.mkdtemp()), _ADDRESS)
    await tab.start()
    dealt = await tab.answer("POST", f"{_ADDRESS}/host/play", {}, b"")
    table = dict(dealt.headers)["location"].removeprefix("/app")
    console = table.replace("/play", "/console")
    for path in (f"{table}&lang=ar", "/static/0/words/ar.js", "/host", "/host/practise", console):
        answer = await tab.answer("GET", _ADDRESS + path, {}, b"")
        assert answer.status == 200, (path, answer)
    await tab.stop()


def _without_docstrings(source: bytes) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _HAS_A_DOCSTRING) and ast.get_docstring(node) is not None:
            node.body[0] = ast.Pass()
    if tree.body and isinstance(tree.body[0], ast.Pass):
        del tree.body[0]  # Nothing may stand before an import from `__future__`.
    return ast.unparse(tree)


def _with_empty_docstrings(source: str) -> str:
    """Empty each docstring and keep every line's number, which the log gives for a fault."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _HAS_A_DOCSTRING) and ast.get_docstring(node) is not None:
            first, last = node.body[0].lineno, node.body[0].end_lineno or 0
            lines[first - 1 : last] = [" " * node.body[0].col_offset + '""'] + [""] * (last - first)
    return "\n".join(lines)


async def main() -> None:
    sys.dont_write_bytecode = True
    sys.path += [str(WORK / "libraries"), str(WORK / "app")]
    await _play()
    imported = set(sys.modules)
    for folder in WORK.iterdir():
        is_the_app = folder.name == "app"
        for file in sorted(folder.rglob("*.py")):
            name = file.relative_to(folder)
            module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
            if any(map(name.full_match, _READ_AS_SOURCE)):
                continue
            if is_the_app:
                file.write_text(_with_empty_docstrings(file.read_text("utf-8")), "utf-8")
            if is_the_app or module in imported:
                py_compile.compile(
                    str(file),
                    cfile=f"{file}c",
                    dfile=str(name),
                    doraise=True,
                    # The libraries lose their docstrings here. The app keeps its assertions.
                    optimize=0 if is_the_app else 2,
                    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                )
                file.unlink()
            else:
                file.write_text(_without_docstrings(file.read_bytes()), "utf-8")
