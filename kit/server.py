"""Runs the real `ninety-nine serve` as a process of its own on loopback.

It is for a browser, and for tests of the process itself. Others use `kit.in_process.App`.
"""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from kit.clients import Device
from kit.waiting import eventually

COMMAND = (sys.executable, "-m", "ninetynine")
SEED = int(os.environ.get("NINETY_NINE_TEST_SEED", 1))
"""Every room of every test gets the same deals, whatever ran before it."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """One server, whose data and output are in `folder`. It runs within a `with` block."""

    def __init__(self, folder, *options, command=COMMAND, verb="serve", env=None, seed=SEED):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        in_a_folder = verb == "serve" and "NINETY_NINE_DATABASE" not in (env or {})
        where = ["--data", self.data] if in_a_folder else []
        local = ["--host", "127.0.0.1", "--port", self.port, "--no-browser"]
        self._command = [*command, verb, *map(str, [*local, *where, *options])]
        seeding = {} if seed is None else {"NINETY_NINE_SEED": str(seed)}
        self._env = os.environ | seeding | (env or {})
        self.process = self.host_link = None

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def launch(self):
        with (self.folder / "output").open("w") as out, (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=out, stderr=log, cwd=self.folder, env=self._env
            )
        return self

    def ready(self):
        eventually(lambda: "Players join at" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log
        found = re.search(r"^Host link: (\S+)$", self.output, re.MULTILINE)
        self.host_link = found and found[1]
        return self

    def start(self):
        return self.launch().ready()

    def local_device(self):
        """Return a new browser on the machine that runs the server."""
        return Device(self.url)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def crash_and_restart(self):
        self.kill()
        self.start()

    def stop(self):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(15)
        finally:
            self.kill()

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def leave_overnight(server, minutes=12 * 60):
    """Restart a server, with every entry of its logs made that much older."""
    server.stop()
    with closing(sqlite3.connect(server.data / "ninety-nine.sqlite")) as file, file:
        file.execute("UPDATE entries SET wall = wall - ?", [minutes * 60_000])
    server.start()
