"""Running the `ninety-nine` command, and reading what it printed."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from typer.testing import CliRunner

from kit.server import COMMAND
from ninetynine.cli.app import build


def run(*arguments, env=None):
    """Run a subcommand in this process. The result is as that of `subprocess.run`."""
    words = [str(it) for it in arguments]
    # Some commands start an event loop, and Playwright leaves one running in the tests' thread.
    with ThreadPoolExecutor() as thread:
        ran = thread.submit(CliRunner().invoke, build(), words, env=env, catch_exceptions=False)
    result = ran.result()
    return subprocess.CompletedProcess(words, result.exit_code, result.stdout, result.stderr)


def run_as_process(*arguments):
    """Run the command as a process of its own, for a test of how a server starts or fails to."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)
