"""Fetches conda-forge's Python for Windows, and cuts it down to what the game needs."""

import json
import shutil
import zipfile
from collections.abc import Collection
from pathlib import Path

from scripts.building.licences import LicenceError, section, text_of
from scripts.building.windows_binaries import needed_dlls
from scripts.building.windows_tools import find_micromamba, run

VERSION = "3.13"
PACKAGES = "packages"
"""The name of the folder, beside python.exe, that holds the installed packages."""

_NAME = "python" + VERSION.replace(".", "")
_UNUSED_LIBRARY = (
    *("__pycache__", "site-packages", "test", "ensurepip", "venv", "pydoc_data", "curses"),
    *("tkinter", "idlelib", "turtledemo", "turtle.py"),
)
_UNUSED_EXTENSIONS = ("_test", "_ctypes_test", "xxlimited", "_tkinter", "winsound")
_SQLITE = "SQLite's authors have put it in the public domain, so it has no licence to carry."


class WindowsPython:
    def __init__(self, work: Path) -> None:
        """Fetch Python for Windows, and the same version for this machine to compile bytecode."""
        self._work = work
        self._prefix = work / "windows-python"
        self._compiler = work / "own-python/bin/python"
        # Without the variable, packages that ask for Windows cannot be chosen on Linux.
        create = (
            *("env", "CONDA_OVERRIDE_WIN=10", find_micromamba(), "create", "--yes", "--quiet"),
            *("--override-channels", "--channel=conda-forge", f"python={VERSION}", "pip"),
        )
        run(*create, "--platform=win-64", "--prefix", self._prefix, to="fetch Python for Windows")
        run(*create, "--prefix", work / "own-python", to="fetch Python for this machine")
        self.distlib = self._prefix / "Lib/site-packages/pip/_vendor/distlib"

    def install(self, program: Path) -> set[Path]:
        """Copy Python and every needed DLL into `program`. Return the files that were copied."""
        # Python loads python3.dll by name, so no import table need mention it.
        files = {self._prefix / it for it in ("python.exe", "pythonw.exe", "python3.dll")}
        extensions = self._prefix.glob("DLLs/*.pyd")
        files |= {it for it in extensions if not it.name.startswith(_UNUSED_EXTENSIONS)}
        for file in files:
            shutil.copy(file, program)
        dlls = needed_dlls(program, dll_folders=[self._prefix / "Library/bin", self._prefix])
        for dll in dlls:
            shutil.copy(dll, program)
        self._pack_library(program / f"{_NAME}.zip")
        # With this file, Python ignores the registry, PYTHONPATH and any other Python's packages.
        (program / f"{_NAME}._pth").write_text(f"{_NAME}.zip\n.\n{PACKAGES}\n", newline="\r\n")
        return files | dlls

    def compile(self, folder: Path, keep_source: bool) -> None:
        """Compile `folder` to bytecode that ignores file dates, since unzipping changes them."""
        run(
            *(self._compiler, "-I", "-m", "compileall", "-q", "-j0"),
            *("--invalidation-mode=unchecked-hash", "-s", folder.parent),
            *(() if keep_source else ("-b",)),
            folder,
            to="compile the bytecode",
        )
        if not keep_source:
            for source in list(folder.rglob("*.py")):
                source.unlink()

    def licences_of(self, files: Collection[Path]) -> str:
        """Return the licences of the conda packages that `files` came from."""
        names = {file.relative_to(self._prefix).as_posix() for file in files}
        sections = []
        for record in sorted(self._prefix.glob("conda-meta/*.json")):
            package = json.loads(record.read_bytes())
            if names.isdisjoint(package["files"]):
                continue
            title = f"{package['name']} {package['version']}"
            found = sorted(Path(package["extracted_package_dir"]).glob("info/licenses/**/*"))
            # Microsoft gives one licence in three formats.
            plain = [it for it in found if it.is_file() and it.suffix not in (".RTF", ".DOCX")]
            texts = [_SQLITE] if package["license"] == "blessing" else list(map(text_of, plain))
            if not texts:
                raise LicenceError(f"{title} has no licence file, so it cannot be shipped.")
            sections.append(section(title=title, licence=package["license"], texts=texts))
        return "".join(sections)

    def _pack_library(self, target: Path) -> None:
        """Pack the standard library into one zip, since Explorer extracts many files slowly."""
        library = self._work / "Lib"
        unused = shutil.ignore_patterns(*_UNUSED_LIBRARY)
        shutil.copytree(self._prefix / "Lib", library, ignore=unused)
        self.compile(library, keep_source=False)
        # The outer zip compresses it, and Python then starts without inflating anything.
        with zipfile.ZipFile(target, "w", zipfile.ZIP_STORED, strict_timestamps=False) as archive:
            for file in sorted(library.rglob("*.pyc")):
                archive.write(file, file.relative_to(library))
