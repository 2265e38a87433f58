"""Runs the external programs that the Windows build needs."""

import shutil
import subprocess
from pathlib import Path


class WindowsBuildError(Exception):
    """The build failed for a reason that the message explains without a traceback."""


def find_micromamba() -> str:
    found = shutil.which("micromamba")
    if found is None:
        raise WindowsBuildError(
            "The Windows build needs micromamba, to fetch conda-forge's Python. "
            "Install it, and put it on the PATH."
        )
    return found


def run(*command: str | Path, to: str) -> None:
    """Run a command, or raise WindowsBuildError. `to` is its purpose, like "fetch the wheels"."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise WindowsBuildError(f"Could not {to}:\n{done.stdout}{done.stderr}".rstrip())
