"""Measures the time and memory of a class's exports, and how much its reports delay play.

    python benchmarks/reports.py [LESSONS ...]

30 simulated pupils play lessons of 15 minutes, with own sums: 40 lessons, and then 400. Each export
is made by a server that has just started, so that no earlier peak of memory can hide its own.
"""

import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.clients import Device
from kit.players import Crowd, right_move, rules_on
from kit.server import Server
from kit.simulated_class import Lesson, make_class
from kit.simulated_pupils import mixed_pupils
from kit.waiting import eventually
from ninetynine.live.clock import wall_ms
from ninetynine.store.database.database import open_database

EXPORTS = ("pupils.csv", "pupils.xlsx", "calls.csv", "calls.xlsx", "rounds.jsonl")
REPORTS_AT_ONCE = 6
MIB = 2**20


class SimulatedClass:
    """A stored class of 30, which has up to ten different lessons and repeats them."""

    def __init__(self, data, lessons):
        self._data, self._lessons, self.calls = data, 0, 0
        with closing(open_database(data)) as database:
            klass, pupils = make_class(database, 30, wall_ms())
        simulated = mixed_pupils(len(pupils), Random(1), weak=6, counting=4)
        self._played = [
            Lesson(pupils, Random(n), wall_ms(), simulated).play() for n in range(min(10, lessons))
        ]
        self.path = f"/host/classes/{klass.id}"

    def grow_to(self, lessons):
        with closing(open_database(self._data)) as database:
            while self._lessons < lessons:
                lesson = self._played[self._lessons % len(self._played)]
                lesson.store(database)
                self._lessons += 1
                self.calls += len(lesson.changes.calls)


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def fetch(device, path):
    """Returns its size."""
    with device.http.stream("GET", path, timeout=None) as response:
        return sum(map(len, response.raise_for_status().iter_bytes()))


def measure_export(folder, path):
    with Server(folder) as server, closing(Device.of_host(server)) as host:
        fetch(host, "/host")
        process = psutil.Process(server.process.pid)
        idle = peak = process.memory_info().rss
        with ThreadPoolExecutor() as apart:
            started, sending = time.perf_counter(), apart.submit(fetch, host, path)
            while not sending.done():
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.005)
        seconds = time.perf_counter() - started
    return (
        f"{sending.result() / MIB:6.1f} MiB in {seconds:5.1f} s; "
        f"memory {(peak - idle) / MIB:3.0f} MiB over the idle {idle / MIB:.0f}"
    )


class Play:
    """A table of two, and a room that others join."""

    def __init__(self, server, host, crowd):
        self._host, self._open_room = host, host.open_room()
        self._newcomer, self._joined = crowd.device(server), 0
        code = host.open_room()
        console = host.connect(code, "console")
        console.configure(draws="automatic", stand_in_after=0)
        self._players = crowd.connected(server, code, ["Ada", "Bo"])
        console.do("seat-players")
        self._console = f"/r/{code}/console"

    def _join(self):
        self._joined += 1
        self._newcomer.http.cookies.clear()
        self._newcomer.get("/")
        self._newcomer.join(self._open_room, f"Child {self._joined}")

    def _next_move(self):
        newest = max(player.number for player in self._players)
        for player in self._players:
            if player.number == newest and (
                move := right_move(player.view, rules_on(player.rules))
            ):
                return partial(player.do, **move)
        return None

    def waits_until(self, is_over):
        """In milliseconds, by what was done."""
        waits, self._open_room = defaultdict(list), self._host.open_room()
        while not is_over():
            actions = {
                "joining": self._join,
                "the console": partial(fetch, self._host, self._console),
                "/healthz": partial(fetch, self._host, "/healthz"),
                "a move": eventually(self._next_move),
            }
            for name, action in actions.items():
                waits[name].append(1000 * timed(action))
            time.sleep(0.2)
        return waits


def measure_waits(server, host, report):
    with closing(Crowd()) as crowd, ThreadPoolExecutor(REPORTS_AT_ONCE) as apart:
        play, started = Play(server, host, crowd), time.monotonic()
        idle = play.waits_until(lambda: time.monotonic() > started + 4)
        reports = [apart.submit(fetch, host, report) for _ in range(REPORTS_AT_ONCE)]
        busy = play.waits_until(lambda: all(it.done() for it in reports))
        for it in reports:
            it.result()
    for name in idle:
        alone, meanwhile = _spread(idle[name]), _spread(busy[name])
        print(f"  {name:12} idle: {alone}; during {REPORTS_AT_ONCE} reports: {meanwhile}")


def _spread(waits):
    return f"median {median(waits):3.0f} ms, longest {max(waits):4.0f}"


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        klass = SimulatedClass(Server(folder).data, max(sizes))
        report = f"{klass.path}/report"
        for lessons in sizes:
            klass.grow_to(lessons)
            print(f"{lessons} lessons, {klass.calls:,} calls")
            with Server(folder) as server, closing(Device.of_host(server)) as host:
                measure_waits(server, host, report)
            for file in EXPORTS:
                print(f"  {file:12} {measure_export(folder, f'{klass.path}/export/{file}')}")


if __name__ == "__main__":
    main([int(it) for it in sys.argv[1:]] or [40, 400])
