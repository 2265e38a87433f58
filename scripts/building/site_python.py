"""Prepares the site's Python: Pyodide, the libraries and the app, trimmed and compiled."""

import fnmatch
import io
import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from ninetynine.words.catalogues import LANGUAGES
from scripts.building.licences import licences_of_wheels

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src" / "ninetynine"
PYODIDE = ROOT / "node_modules" / "pyodide"

_HERE = Path(__file__).parent
_PLATFORM = "pyemscripten_2026_0_wasm32"
_LIBRARIES = [
    "alembic", "anyio", "babel", "chardet", "idna", "jinja2", "mako", "msgspec",
    "python-calamine", "segno", "sqlalchemy", "starlette", "tomli-w", "typing-extensions",
    "tzdata",
]  # fmt: skip
_WITHOUT_A_WASM_WHEEL = "markupsafe"
"""MarkupSafe works without its C extension, so a wheel for any platform will do."""

_UNUSED_OF_LIBRARIES = [
    "bin/*", "share/*", "*.dist-info/*", "*.pyi", "*.typed", "*.pxd", "*.pyx", "*.c", "*linux*.so",
    "*/testing/*", "alembic/templates/*", "chardet/models/*.yaml", "sqlalchemy/orm/*",
    "sqlalchemy/dialects/mssql/*", "sqlalchemy/dialects/mysql/*", "sqlalchemy/dialects/oracle/*",
    # Of SQLAlchemy's extensions, Alembic needs `compiler`. All the others need the ORM.
    "sqlalchemy/ext/[!_c]*",
]  # fmt: skip
_UNUSED_OF_THE_APP = [
    "cli/*", "server/*", "tab/static/*", "__main__.py", "*.d.ts", "*__pycache__*", "*/sign_in/*",
    "*/nightly/*", "store/hosts/admitting.py", "store/backups/nightly_files.py",
]  # fmt: skip
_UNUSED_OF_PYTHON = [
    "_pyrepl/*", "multiprocessing/*", "unittest/*", "wsgiref/*", "xmlrpc/*", "_pydatetime.py",
    "_pyio.py", "bdb.py", "doctest.py", "ftplib.py", "http/server.py", "imaplib.py", "mailbox.py",
    "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py", "tarfile.py",
]  # fmt: skip
_LOCALES = {"root", *LANGUAGES}
_OF_A_LOCALE = ("locale_id", "plural_form", "months", "days", "date_formats")
"""The keys to keep in each of Babel's locales. The app needs only plurals and dates."""


def python_files(work: Path) -> dict[str, bytes]:
    """Return each Python file's content, by its path on the site. `work` is an empty folder."""
    standard, libraries, app = work / "standard", work / "libraries", work / "app"
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", standard)
    _install_libraries(libraries)
    licences = _licences(libraries)
    shutil.copytree(PACKAGE, app / PACKAGE.name)
    _remove(standard, _UNUSED_OF_PYTHON)
    _remove(libraries, _UNUSED_OF_LIBRARIES)
    _remove(app / PACKAGE.name, _UNUSED_OF_THE_APP)
    _trim_locales(libraries / "babel" / "locale-data")
    subprocess.run(["node", _HERE / "site_compile.mjs", work], check=True)
    as_published = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    return {
        **{f"python/{name}": (PYODIDE / name).read_bytes() for name in as_published},
        "python/pyodide-lock.json": _lock_without_packages(),
        "python/python_stdlib.zip": _stored_zip(_files_in(standard)),
        "python/libraries": _pack(_files_in(libraries)),
        "python/app": _pack(_files_in(app)),
        "licences.txt": licences.encode(),
    }


def _install_libraries(folder: Path) -> None:
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--no-deps", "--no-compile", "--only-binary", ":all:", "--root-user-action=ignore"]
    install += ["--constraint", str(ROOT / "constraints.txt"), "--target", str(folder)]
    install += ["--python-version", "3.14"]
    subprocess.run([*install, "--platform", _PLATFORM, *_LIBRARIES], check=True)
    subprocess.run(
        [*install, "--platform", "manylinux2014_x86_64", _WITHOUT_A_WASM_WHEEL], check=True
    )


def _licences(libraries: Path) -> str:
    own = f"Ninety-Nine\n\n{(ROOT / 'LICENSE').read_text('utf-8')}"
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    runtime = (_HERE / "site_notice.txt").read_text("utf-8")
    return "\n\n".join((own, runtime.format(version=version), licences_of_wheels(libraries)))


def _files_in(folder: Path) -> dict[str, Path]:
    found = sorted(it for it in folder.rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it for it in found}


def _remove(folder: Path, patterns: list[str]) -> None:
    for name, file in _files_in(folder).items():
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns):
            file.unlink()


def _trim_locales(folder: Path) -> None:
    for file in folder.glob("*.dat"):
        if file.stem in _LOCALES:
            whole = pickle.loads(file.read_bytes())
            file.write_bytes(pickle.dumps({it: whole[it] for it in _OF_A_LOCALE if it in whole}))
        else:
            file.unlink()


def _lock_without_packages() -> bytes:
    """Return Pyodide's lock file with no packages listed, so that it can download none."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return json.dumps(lock | {"packages": {}}).encode()


def _stored_zip(files: dict[str, Path]) -> bytes:
    """Zip the files uncompressed. The site gzips the whole archive, which comes out smaller."""
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes())
    return whole.getvalue()


def _pack(files: dict[str, Path]) -> bytes:
    """Join the files as: the index's length in four bytes, a JSON index, and their contents.

    The site's `python.js` worker unpacks this far faster than Python would unpack a zip.
    """
    listed = json.dumps([(name, file.stat().st_size) for name, file in files.items()]).encode()
    return b"".join([len(listed).to_bytes(4), listed, *map(Path.read_bytes, files.values())])
