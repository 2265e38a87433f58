"""Gathers the site's QR code reader, the reader build of `zxing-wasm`, and its licences."""

import json
from pathlib import Path

from scripts.building.licences import LicenceError, section, text_of

_MODULES = Path(__file__).parents[2] / "node_modules"
ZXING = _MODULES / "zxing-wasm"
_AS_PUBLISHED = {
    "zxing/reader/index.js": "dist/es/reader/index.js",
    "zxing/share.js": "dist/es/share.js",
    "zxing/zxing_reader.wasm": "dist/reader/zxing_reader.wasm",
}
_APACHE = _MODULES / "typescript" / "LICENSE"
"""`zxing-wasm` lacks the text of zxing-cpp's licence, and TypeScript comes with the same one."""


def reader_files() -> dict[str, bytes]:
    """Return each of the reader's files, by its path on the site."""
    return {name: (ZXING / source).read_bytes() for name, source in _AS_PUBLISHED.items()}


def reader_licences() -> str:
    """Return the licences of `zxing-wasm` and of what is compiled into it.

    Raises LicenceError if the Apache licence's text is not where it is expected.
    """
    version = json.loads((ZXING / "package.json").read_bytes())["version"]
    apache = _APACHE.read_text("utf-8")
    if "Version 2.0, January 2004" not in apache:
        raise LicenceError(f"{_APACHE} is no longer the Apache licence, which zxing-cpp needs.")
    notice = Path(__file__).with_name("site_reader_notice.txt").read_text("utf-8")
    return section(f"zxing-wasm {version}", "MIT", [text_of(ZXING / "LICENSE")]) + section(
        f"zxing-cpp, as compiled into zxing-wasm {version}", "Apache-2.0", [notice, apache]
    )
