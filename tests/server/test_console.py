"""A console that stops reading holds up nothing."""

import os
import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPResponse

import httpx

from kit import stand_ins
from kit.server import COMMAND, Server
from kit.waiting import eventually


@contextmanager
def server_on_a_full_pipe(folder, blocking=True):
    server, (reading, writing) = Server(folder), os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b"\n" * 4096)
    os.set_blocking(writing, blocking)
    options = ("--host", "127.0.0.1", "--port", str(server.port), "--no-browser")
    server.process = subprocess.Popen(
        [*COMMAND, *options, "--data", server.data], stdout=writing, stderr=writing
    )
    os.close(writing)
    try:
        with os.fdopen(reading) as console:
            eventually(lambda: is_healthy(server))
            yield server, console
    finally:
        server.kill()


def is_healthy(server):
    with suppress(httpx.TransportError):
        return httpx.get(f"{server.url}/healthz", trust_env=False, verify=False).text == "ok"


def have_lines_logged(server, count):
    """Uvicorn warns of each request for a protocol that it does not have."""
    request = b"GET /static/a/b HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as connection:
        for _ in range(count):
            connection.sendall(request)
            with closing(HTTPResponse(connection)) as response:
                response.begin()
                response.read()


def test_it_starts_serves_and_stops_while_nobody_reads_the_console(tmp_path):
    with server_on_a_full_pipe(tmp_path) as (server, _):
        have_lines_logged(server, 10)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert list(server.data.glob("*-wal")) == []


def test_what_waits_is_bounded_and_the_rest_is_counted(tmp_path):
    with server_on_a_full_pipe(tmp_path, blocking=False) as (server, console):
        have_lines_logged(server, 4_300)
        with ThreadPoolExecutor() as thread:
            reading = thread.submit(console.read)
            server.stop()
            shown = reading.result()
    left_out = sum(map(int, re.findall(r"(\d+) lines were left out", shown)))
    assert "Players join at" in shown
    assert left_out > 0
    assert shown.count("Unsupported upgrade") + left_out == 4_300


def test_a_failed_task_is_logged_without_its_message(tmp_path):
    with Server(tmp_path, command=stand_ins.command_with(stand_ins.failing_task)) as server:
        server.process.send_signal(signal.SIGUSR1)
        eventually(lambda: "(ValueError at" in server.log)
    assert "Ada" not in server.log
