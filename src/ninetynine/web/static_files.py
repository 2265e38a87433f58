"""Serves the scripts, style sheets and pictures of the app's pages, from memory.

Their address includes a digest of them all, so a browser may cache them for good. There is no build
step: this module puts a style sheet's imports in place, bundles a player's scripts, and strips what
only a reader needs.
"""

import gzip
import hashlib
import json
import re
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from ninetynine.printouts.rendering import with_imports
from ninetynine.web.bundling import bundle
from ninetynine.words.catalogues import (
    FOR_SCRIPTS,
    FOR_SHARED_SCREENS,
    LANGUAGES,
    for_scripts,
    source_of,
)

_PRINTOUTS = Path(__file__).parents[1] / "printouts"
_FOLDERS = (Path(__file__).with_name("static"), _PRINTOUTS / "styles", _PRINTOUTS / "pictures")
# `mimetypes` is not used, since on Windows it may call a script text/plain, which browsers refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_WORDS = {
    f"words/{language}{ending}.js": (language, part)
    for language in LANGUAGES
    if language != "en"
    for ending, part in (("", FOR_SCRIPTS), ("-shared", FOR_SHARED_SCREENS))
}
BUNDLES = {
    f"bundles/{page}{ending}.js": (entry, *more, "play/table/main.js")
    for page, entry in (("player", "play/table/main.js"), ("shared", "lesson/table_device/main.js"))
    for ending, more in (("", ()), ("-ticket", ("tickets/playing.js", "tickets/steps.js")))
}
"""The entry points in the one script of each kind of player's page.

The last has already run by then. It is named so that the script exports the page's connection.
"""
_ONLY_FOR_READERS = re.compile(
    rb"^ *(/\*(?:(?!\*/).)*\*/\n|//[^\n]*\n|\n)?", re.MULTILINE | re.DOTALL
)
"""Matches indentation, blank lines, and comments on lines of their own.

Removing these is safe only because no script has a string of several lines.
"""
_CSS_SPACING = re.compile(rb"(?<=[;{},])\n| (?=\{\n)|(?<=:) (?=[^\n\"]*;\n)")
"""Matches the line breaks, and spaces before `{` and after `:`, that a browser does not need."""


@cache
def _files() -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in _FOLDERS
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def version() -> str:
    """The part of every static file's address that changes whenever any of them does."""
    sources = (*_files().values(), *(source_of(it) for it in LANGUAGES if it != "en"))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:10]


def _text(name: str) -> str:
    return _files()[name].decode()


def _content(name: str) -> bytes:
    """A file as it is sent: kept small, since a whole class loads it over one access point."""
    if name in _WORDS:
        words = json.dumps(for_scripts(*_WORDS[name]), ensure_ascii=False, separators=(",", ":"))
        return f"self.translations = {{...self.translations, ...{words}}};".encode()
    whole = bundle(BUNDLES[name], _text) if name in BUNDLES else with_imports(name, _text)
    bare = _ONLY_FOR_READERS.sub(b"", whole.encode())
    return _CSS_SPACING.sub(b"", bare) if name.endswith(".css") else bare


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name))


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files() and name not in _WORDS and name not in BUNDLES:
        return Response("There is no such file.", 404, media_type="text/plain")
    current = request.path_params["version"] == version()
    headers = {
        "cache-control": "public, max-age=31536000, immutable" if current else "no-store",
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = _compressed(name), "gzip"
    else:
        body = _content(name)
    return Response(body, headers=headers, media_type=_TYPES[Path(name).suffix])
