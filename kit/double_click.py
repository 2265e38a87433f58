"""Starts the double-click program on loopback, with a fake browser that notes what it opens."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from kit.clients import Device
from kit.server import SEED, free_port
from kit.waiting import eventually


class Desktop:
    """One teacher's computer. `variables` are the NINETY_NINE ones, and None leaves one out."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.addresses = self.folder / "addresses"
        self.addresses.touch()
        self.variables = {"HOST": "127.0.0.1", "PORT": free_port(), "DATA": self.data, "SEED": SEED}
        self._started, self._devices = [], ExitStack()

    @property
    def opened(self):
        """Whole lines only, since the browser may be writing."""
        return self.addresses.read_text().split("\n")[:-1]

    @property
    def log(self):
        return (self.data / "log.txt").read_text("utf-8")

    def double_click(self):
        others = {name: it for name, it in os.environ.items() if not name.startswith("NINETY_NINE")}
        ours = {f"NINETY_NINE_{name}": it for name, it in self.variables.items() if it is not None}
        self._started.append(self._launch(others | {name: str(it) for name, it in ours.items()}))
        return self._started[-1]

    def _launch(self, env):
        browser = f"""sh -c 'echo "$1" >> "$0"' "{self.addresses}" %s"""
        return subprocess.Popen(
            [sys.executable, "-m", "ninetynine.server.double_click"],
            env=env | {"BROWSER": browser},
            stderr=subprocess.PIPE,
            text=True,
        )

    def start(self):
        """The process, and a browser with no cookies that has opened what it was given."""
        before = len(self.opened)
        process = self.double_click()
        eventually(lambda: self.opened[before:] or process.poll(), 180)
        assert self.opened[before:], f"It ended with status {process.returncode}."
        return process, self.browser_at(self.opened[before])

    def browser_at(self, link):
        device = Device(link.partition("/link/")[0])
        return self._devices.enter_context(closing(device)).follow(link)

    def refusal(self):
        """What a double-click says when it cannot start."""
        process = self.double_click()
        said = self._message_of(process)
        assert process.wait(60) == 1
        return said

    def _message_of(self, process):
        return process.communicate(timeout=60)[1]

    def kill(self):
        for process in self._started:
            process.kill()
            process.wait()

    def close(self):
        self._devices.close()
        self.kill()
