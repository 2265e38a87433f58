"""How long a class's report takes to open, and what it does meanwhile to a table in play.

    python benchmarks/reports.py

30 simulated pupils play lessons of 15 minutes, with own sums. The second class has ten times the
lessons.
"""

import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.simulated_class import Lesson, make_class
from benchmarks.simulated_pupils import mixed_pupils
from ninetynine.live.clock import wall_ms
from ninetynine.store.database import open_database
from tests.kit.players import Crowd
from tests.kit.server import Server


def fill(server, lessons):
    with closing(open_database(server.data)) as database:
        klass, pupils = make_class(database, 30, wall_ms())
        simulated = mixed_pupils(len(pupils), Random(1), weak=6, counting=4)
        played = [Lesson(pupils, Random(n), wall_ms(), simulated).play() for n in range(10)]
        for number in range(lessons):
            played[number % 10].store(database)
    return klass.id, lessons * sum(len(it.changes.calls) for it in played) // 10


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def answers_during(connection, work):
    """How long each command that is committed takes to be answered, while `work` runs."""
    worker, waits = threading.Thread(target=work), []
    worker.start()
    while worker.is_alive():
        waits.append(1000 * timed(lambda: connection.do("lock")))
        time.sleep(0.04)
    return f"median {median(waits):.0f} ms, longest {max(waits):.0f} ms"


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, closing(Crowd()) as crowd:
        host, seconds = crowd.device(server.url).follow(server.host_link), []
        connection = host.connect(host.open_room(), "console")
        print(f"A command alone: {answers_during(connection, lambda: time.sleep(2))}")
        for lessons in (40, 400):
            class_id, calls = fill(server, lessons)

            def open_report(path=f"/host/classes/{class_id}/report"):
                host.get(path).raise_for_status()

            seconds.append(median(timed(open_report) for _ in range(5)))
            print(f"{lessons} lessons, {calls:,} calls: the report opens in {seconds[-1]:.2f} s")
            print(f"  a command meanwhile: {answers_during(connection, open_report)}")
        print(f"Ten times the data takes {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    main()
