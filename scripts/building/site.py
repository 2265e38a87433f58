"""Builds the site: static files that run the whole app in one browser tab, on Pyodide."""

import argparse
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from jinja2 import Template

from ninetynine.printouts.rendering import style_sheet
from scripts.building.site_icons import icon_png
from scripts.building.site_python import PACKAGE, python_files
from scripts.building.site_reader import reader_files, reader_licences

STATIC = PACKAGE / "tab" / "static"
SERVICE_WORKER = "service-worker.js"
_STYLE_SHEETS = (
    PACKAGE / "web/static/shared/styles/players.css",
    PACKAGE / "web/static/play/styles/join.css",
    STATIC / "shell.css",
)
_ICON_SIZES = (180, 192, 512)
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


def first_page_files(program_url: str | None) -> dict[str, bytes]:
    """Return the files that a browser fetches directly, before the service worker takes over."""
    page = Template((STATIC / "index.html").read_text("utf-8"), autoescape=True)
    return {
        **{it.name: it.read_bytes() for it in sorted(STATIC.iterdir()) if it.suffix in _TYPES},
        **{f"icon-{size}.png": icon_png(size) for size in _ICON_SIZES},
        "index.html": page.render(program_url=program_url).encode(),
        "shell.css": b"\n".join(
            [style_sheet("style.css").encode(), *map(Path.read_bytes, _STYLE_SHEETS)]
        ),
        "icon.svg": (PACKAGE / "web/static/shared/icon.svg").read_bytes(),
    }


def write_site(
    folder: Path,
    python: dict[str, bytes],
    *,
    program_url: str | None = None,
    seed: int | None = None,
) -> None:
    """Write the site to `folder`, given the files that `python_files` returns.

    Each file is gzipped and named by its digest, and the service worker gets the list of them.
    The web host therefore need not compress anything, or know any file's media type.
    """
    licences = python["licences.txt"] + reader_licences().encode()
    plain = first_page_files(program_url) | {"licences.txt": licences}
    workers = {it.name: it.read_bytes() for it in sorted((STATIC / "workers").iterdir())}
    service_worker = workers.pop(SERVICE_WORKER)
    settings = json.dumps({} if seed is None else {"seed": seed}).encode()
    shutil.rmtree(folder / "files", ignore_errors=True)
    (folder / "files").mkdir(parents=True)
    listed = {}
    cached = python | plain | workers | reader_files() | {"settings.json": settings}
    for name, content in cached.items():
        digest = hashlib.sha256(content).hexdigest()[:20]
        size = (folder / "files" / f"{digest}.pack").write_bytes(gzip.compress(content, mtime=0))
        kind = _TYPES.get(Path(name).suffix, "application/octet-stream")
        listed[name] = {"digest": digest, "bytes": size, "type": kind}
    for name, content in plain.items():
        (folder / name).write_bytes(content)
    heading = f"const FILES = {json.dumps(listed, indent=1)};\n\n"
    (folder / SERVICE_WORKER).write_bytes(heading.encode() + service_worker)


def download_bytes(folder: Path) -> int:
    """Return the most that a first visit downloads, if the web host compresses nothing."""
    files = (it for it in folder.rglob("*") if it.is_file() and it.name != "licences.txt")
    return sum(it.stat().st_size for it in files)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-site", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or an earlier build")
    parser.add_argument("--program-url", metavar="URL", help="where to get the laptop program")
    parser.add_argument("--seed", type=int, help="for tests: fix every deal")
    given = parser.parse_args()
    folder: Path = given.folder
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / SERVICE_WORKER).exists():
            sys.exit(f"{folder} holds other files. Name a new or empty folder.")
        with tempfile.TemporaryDirectory() as work:
            python = python_files(Path(work))
        write_site(folder, python, program_url=given.program_url, seed=given.seed)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The site was not built: {Path(error.cmd[0]).name} failed, as it says above.")
    except OSError as error:
        sys.exit(f"The site was not built: {error.filename}: {error.strerror}.")
    print(f"Made {folder}: {download_bytes(folder) / 1e6:.1f} MB to download.")


if __name__ == "__main__":
    main()
