"""Gathers the licences of the packages in a build into one text."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import PackageMetadata, PathDistribution
from pathlib import Path

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)([-_.].*)?", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_RULE = "=" * 78


class LicenceError(Exception):
    """A package would be shipped without its licence."""


def licences_of_wheels(site_packages: Path) -> str:
    """Return the licences of every package installed in `site_packages`.

    Raises LicenceError if a package has no licence file.
    Call this before trimming the folder, since some packages keep licences among their code.
    """
    folders = sorted(site_packages.glob("*.dist-info"), key=lambda it: it.name.lower())
    if not folders:
        raise LicenceError(f"No package is installed in {site_packages}.")
    return "".join(map(_licences_of_wheel, folders))


def section(title: str, licence: str, texts: Iterable[str]) -> str:
    body = "\n\n".join(text.strip("\n") for text in texts)
    return f"{_RULE}\n{title}\nLicence: {licence}\n{_RULE}\n\n{body}\n\n\n"


def text_of(file: Path) -> str:
    return f"--- {file.name} ---\n\n{file.read_text('utf-8-sig', errors='replace')}"


def _licences_of_wheel(folder: Path) -> str:
    wheel = PathDistribution(folder)
    title = f"{wheel.name} {wheel.version}"
    files = _licence_files(folder)
    if not files:
        raise LicenceError(f"The wheel of {title} has no licence file, so it cannot be shipped.")
    texts = [text_of(file) for file in files]
    if parts := _compiled_in(folder):
        texts.append("--- Built from these, by its own account ---\n\n" + "\n".join(parts))
    return section(title=title, licence=_licence_name(wheel.metadata), texts=texts)


def _licence_files(folder: Path) -> list[Path]:
    recorded = [folder.parent / it for it in PathDistribution(folder).files or ()]
    named = [it for it in (*folder.iterdir(), *recorded) if _LICENCE_FILE.fullmatch(it.name)]
    found = {*named, *folder.glob("licenses/**/*")}
    files = [it for it in found if it.is_file() and it.suffix not in _CODE]
    # The package's own licence comes before those of the code that it bundles.
    return sorted(files, key=lambda it: (folder not in it.parents, len(it.parts), it))


def _licence_name(metadata: PackageMetadata) -> str:
    classified = [
        it.rpartition(" :: ")[2]
        for it in metadata.get_all("Classifier", [])
        if it.startswith("License ::")
    ]
    # Some wheels put their licence's whole text into the older field.
    stated = [it for it in metadata.get_all("License", []) if "\n" not in it.strip()]
    names = metadata.get_all("License-Expression") or classified or stated
    return ", ".join(names) or "as below"


def _compiled_in(folder: Path) -> list[str]:
    """List the Rust libraries compiled into a wheel, and their licences, from its SBOM files."""
    parts = set()
    for file in folder.glob("sboms/*.json"):
        for part in json.loads(file.read_bytes()).get("components", ()):
            names = [it["expression"] for it in part.get("licenses", ()) if "expression" in it]
            if names:
                parts.add(f"{part['name']} {part.get('version', '')}: {', '.join(names)}")
    return sorted(parts)
