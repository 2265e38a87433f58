"""Installs, trims and compiles the game and its dependencies for the Windows zip."""

import shutil
from pathlib import Path

from uv import find_uv_bin

from ninetynine.words.catalogues import LANGUAGES
from scripts.building.windows_python import VERSION, WindowsPython
from scripts.building.windows_tools import run

_OTHER_LOCALES = ("root", "en_US", "en_US_POSIX")
"""Every locale inherits from the first, and Babel's own default is the last."""
_ONLY_FOR_PROGRAMMERS = ("*.pyi", "*.pyx", "*.pxd", "*.pxi", "*.c", "*.h", "py.typed")
_UNUSED_FOLDERS = ("bin", "share", "sqlalchemy/testing", "alembic/testing", "alembic/templates")


def install_packages(checkout: Path, packages: Path, work: Path) -> None:
    """Install the Windows wheels with uv. pip would evaluate their markers for this machine."""
    uv = find_uv_bin()
    run(uv, "build", "--wheel", "--out-dir", work / "wheel", checkout, to="build the game's wheel")
    (wheel,) = (work / "wheel").glob("*.whl")
    run(
        *(uv, "pip", "install", wheel),
        *("--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}"),
        *("--constraints", (checkout / "constraints.txt").as_uri()),
        *("--only-binary=:all:", "--link-mode=copy", "--target", packages),
        to="fetch the wheels for Windows",
    )


def trim_packages(packages: Path) -> None:
    for name in _UNUSED_FOLDERS:
        shutil.rmtree(packages / name, ignore_errors=True)
    locales = packages.glob("babel/locale-data/*.dat")
    unused = [it for it in locales if it.stem not in (*LANGUAGES, *_OTHER_LOCALES)]
    unused += [it for pattern in _ONLY_FOR_PROGRAMMERS for it in packages.rglob(pattern)]
    # A package may ask for its own version. The rest is for installers, and names this machine.
    about = [it for it in packages.glob("*.dist-info/**/*") if it.is_file()]
    unused += [it for it in about if it.name != "METADATA"]
    for file in (*unused, *packages.glob(".lock")):
        file.unlink()


def compile_packages(packages: Path, python: WindowsPython, work: Path) -> None:
    """Compile the packages now. In a read-only folder, every start would compile them again."""
    # Alembic finds the game's migrations by their source files.
    game = (packages / "ninetynine").rename(work / "ninetynine")
    python.compile(game, keep_source=True)
    python.compile(packages, keep_source=False)
    game.rename(packages / "ninetynine")
