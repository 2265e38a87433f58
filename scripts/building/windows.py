"""Makes the zip that a teacher extracts and double-clicks. `scripts/build-windows` runs this."""

import argparse
import io
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from scripts.building.licences import LicenceError, licences_of_wheels, section, text_of
from scripts.building.windows_packages import compile_packages, install_packages, trim_packages
from scripts.building.windows_python import PACKAGES, WindowsPython
from scripts.building.windows_tools import WindowsBuildError

_HERE = Path(__file__).parent
_CHECKOUT = _HERE.parents[1]
_COMMAND_SCRIPT = "from ninetynine.cli.app import main\n\nmain()\n"
_LICENCES_HEADING = """Ninety-Nine and all that comes with it, each under its own licence.

Each package's own licence files are here. Python's notices of the code that it has
taken in are at https://docs.python.org/3.13/license.html. The Rust libraries within
a package are listed with their licences' names, whose texts are at
https://spdx.org/licenses/.

"""


def build(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="ninety-nine-windows-") as name:
        work = Path(name)
        top = work / "Ninety-Nine"
        _fill(top, work)
        # With no version in its name, a newer one can keep the path that the firewall knows.
        archive = _zipped(top, target=work / "Ninety-Nine-windows.zip")
        return Path(shutil.copy(archive, folder))


def _fill(top: Path, work: Path) -> None:
    program = top / "program"
    packages = program / PACKAGES
    python = WindowsPython(work)
    install_packages(checkout=_CHECKOUT, packages=packages, work=work)
    licences = licences_of_wheels(packages)
    trim_packages(packages)
    compile_packages(packages=packages, python=python, work=work)
    licences += python.licences_of(python.install(program))
    licences += section(
        title="distlib, whose launchers are Ninety-Nine.exe and program\\ninety-nine.exe",
        licence="PSF-2.0",
        texts=[text_of(python.distlib / "LICENSE.txt")],
    )
    _write_launcher(
        top / "Ninety-Nine.exe",
        stub=python.distlib / "w64.exe",
        interpreter="program\\pythonw.exe",
        script=(_HERE / "windows_start.py").read_text("utf-8"),
    )
    _write_launcher(
        program / "ninety-nine.exe",
        stub=python.distlib / "t64.exe",
        interpreter="python.exe",
        script=_COMMAND_SCRIPT,
    )
    _write_for_notepad(top / "Read me.txt", (_HERE / "windows_read_me.txt").read_text("utf-8"))
    _write_for_notepad(top / "Licences.txt", _LICENCES_HEADING + licences)


def _write_launcher(target: Path, stub: Path, interpreter: str, script: str) -> None:
    """Write an .exe that runs `script` with `interpreter`.

    The file is distlib's launcher stub, then a shebang line, then a zip that holds the script.
    """
    tail = io.BytesIO()
    with zipfile.ZipFile(tail, "w") as archive:
        archive.writestr("__main__.py", script)
    shebang = f"#!<launcher_dir>\\{interpreter}\r\n".encode()
    target.write_bytes(stub.read_bytes() + shebang + tail.getvalue())


def _write_for_notepad(target: Path, text: str) -> None:
    target.write_text(text, encoding="utf-8-sig", newline="\r\n")


def _zipped(top: Path, target: Path) -> Path:
    """Zip the contents of `top` with no enclosing folder, since Extract All makes one."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(top.rglob("*")):
            if file.is_file():
                archive.write(file, file.relative_to(top))
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="build-windows", description="Make the zip for Windows.")
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=_CHECKOUT / "dist",
        help="by default, dist/",
    )
    try:
        archive = build(parser.parse_args().folder)
    except (WindowsBuildError, LicenceError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not make the zip: {error}")
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
