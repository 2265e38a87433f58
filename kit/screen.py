"""Starts a virtual X display, for programs that need to open windows."""

import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
