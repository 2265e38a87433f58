"""Names, lists and deletes the nightly backups in a data folder."""

from datetime import date
from pathlib import Path

_FOLDER = "nightly"


def nightly_path(data_folder: Path, day: date) -> Path:
    return data_folder / _FOLDER / f"{day}.backup"


def nightly_backups(data_folder: Path) -> list[Path]:
    """The nightly backups, the newest first. Other files in their folder are not ours."""
    return sorted((data_folder / _FOLDER).glob("????-??-??.backup"), reverse=True)


def keep_newest(data_folder: Path, just_made: Path, most: int) -> None:
    """Delete all but `most` backups. Those dated later, by a clock that was wrong, go first."""
    files = nightly_backups(data_folder)
    for file in sorted(files, key=lambda it: it > just_made)[most:]:
        file.unlink(missing_ok=True)
