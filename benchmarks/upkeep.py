"""Measures how long play is delayed by erasing data, and by a frozen server or database.

    python benchmarks/upkeep.py [erasing|frozen] [--lessons 80 800] [--rooms 10 100]

`erasing` fills SQLite with the lessons of a simulated class of 30. `frozen` needs PostgreSQL's
binaries, and stops one of two servers while it holds a number of rooms.
"""

import argparse
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

from sqlalchemy import func, select, update

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.reports import MIB, timed
from kit.audit import audit
from kit.freezing import allow_lingering, lingering
from kit.players import Crowd
from kit.postgres import Postgres
from kit.server import Server
from kit.simulated_class import Lesson, make_class
from kit.waiting import eventually
from ninetynine.live.clock import wall_ms
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.database.sqlite import checkpoint

IS_LESSON = schema.rooms.c.preset == "lesson"
EXPIRING_EVERY_SECOND = (
    sys.executable,
    "-c",
    "from ninetynine.live import expiry; expiry._EVERY_SECONDS = 1\n"
    "from ninetynine.cli.app import main; main()",
)


@contextmanager
def repeating(action, pause):
    """Gives the list of what `action` returns meanwhile."""
    results, ended = [], threading.Event()

    def repeat():
        results.append(action())
        while not ended.wait(pause):
            results.append(action())

    with ThreadPoolExecutor() as apart:
        repeated = apart.submit(repeat)
        try:
            yield results
        finally:
            ended.set()
        repeated.result()


def commands_of(console):
    """Each is committed, as a move is. A device may send 30 a second."""
    return repeating(lambda: timed(lambda: console.do("lock")), pause=0.035)


def fill(data, lessons):
    with closing(open_database(data)) as database:
        klass, pupils = make_class(database, 30, wall_ms())
        lesson = Lesson(pupils, Random(1), wall_ms()).play()
        return klass, pupils, [lesson.store(database) for _ in range(lessons)]


def folder_size(data):
    return sum(file.stat().st_size for file in data.glob("*.sqlite*"))


def has_none(database, *where):
    with database.reading() as c:
        return c.execute(select(schema.rooms).where(*where).limit(1)).first() is None


def show_erasing(what, erase, *, data, database, console):
    eventually(lambda: checkpoint(database.engine))
    before = folder_size(data)
    with commands_of(console) as waits, repeating(lambda: folder_size(data), 0.005) as sizes:
        began, answered = time.perf_counter(), timed(erase)
        eventually(lambda: has_none(database, schema.rooms.c.preset == schema.ERASED), 3_600)
        cleared = time.perf_counter() - began
        time.sleep(1)
    print(
        f"  {what}: erased in {answered:.2f} s, logs cleared in {cleared:.1f} s; "
        f"longest command {1000 * max(waits):.0f} ms; "
        f"extra disk {(max(sizes) - before) / MIB:.1f} MiB"
    )


def measure_erasing(lessons):
    """A tenth as many lessons again are there to expire."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = Server(folder, "--keep-days", 30, command=EXPIRING_EVERY_SECOND)
        klass, pupils, (one, *stored) = fill(server.data, 1 + lessons + lessons // 10)
        old = [room.id for room in stored[lessons:]]
        print(f"{lessons} lessons, {folder_size(server.data) / MIB:.0f} MiB")
        stack.enter_context(server)
        crowd = stack.enter_context(closing(Crowd()))
        database = stack.enter_context(closing(open_database(server.data)))
        host = crowd.device(server).follow(server.host_link)
        console = host.connect(host.open_room(), "console")
        show = partial(show_erasing, data=server.data, database=database, console=console)

        def erase(path):
            assert host.post(f"{path}/erase").status_code == 303

        def let_expire():
            log = schema.entries.c
            last = select(func.max(log.seq)).where(log.room == one.id + 1).scalar_subquery()
            with database.writing() as c:
                aged = update(schema.entries).where(log.room.in_(old), log.seq == last)
                c.execute(aged.values(wall=0))
                c.execute(update(schema.rooms).where(schema.rooms.c.id.in_(old)).values(created=0))
            eventually(lambda: has_none(database, schema.rooms.c.id.in_(old), IS_LESSON))

        show("nothing", lambda: time.sleep(1))
        show("a pupil", lambda: erase(f"/host/pupils/{pupils[0].id}"))
        show("a lesson", lambda: erase(f"/r/{one.code}"))
        show(f"{len(old)} expired lessons", let_expire)
        show("the class", lambda: erase(f"/host/classes/{klass.id}"))


def freeze_holding(server, database, consoles, apart):
    """One commit stalls while a command for each room gathers, so they all go into the next."""
    gate, *others, last = consoles
    with lingering(database, "lingers-last") as wait_for_all:
        with lingering(database, "lingers-first") as wait_for_gate:
            asked = [apart.submit(gate.do, "add-bot", id="lingers-first")]
            wait_for_gate()
            asked += [apart.submit(console.do, "add-bot") for console in others]
            asked += [apart.submit(last.do, "add-bot", id="lingers-last")]
            time.sleep(1 + len(consoles) / 25)
        wait_for_all()
        server.process.send_signal(signal.SIGSTOP)
    return asked


def measure_frozen(postgres, rooms):
    database = postgres.new_database()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        env = {"NINETY_NINE_DATABASE": database}
        apart = stack.enter_context(ThreadPoolExecutor(2 * rooms + 1))
        servers = [stack.enter_context(Server(Path(folder, name), env=env)) for name in "ab"]
        crowd = stack.enter_context(closing(Crowd()))
        allow_lingering(database)
        hosts = [crowd.device(it.url).follow(it.host_link) for it in servers]
        codes = [hosts[0].open_room() for _ in range(rooms + 1)]
        stopped, going = ([host.connect(code, "console") for code in codes] for host in hosts)
        unrelated = hosts[1].connect(hosts[1].open_room(), "console")

        def ask_in_every_room():
            return list(apart.map(lambda it: timed(lambda: it.do("add-bot")), going[1:]))

        with commands_of(unrelated) as usual:
            ask_in_every_room()
            time.sleep(3)
        asked = freeze_holding(servers[0], database, stopped, apart)
        with commands_of(unrelated) as waits:
            held = ask_in_every_room()
        servers[0].process.send_signal(signal.SIGCONT)
        for command in asked:
            command.result()
        found = [
            audit(database, code, pair) for code, *pair in zip(codes, stopped, going, strict=True)
        ]
        with postgres.frozen():
            began, status = time.perf_counter(), hosts[1].get("/healthz").status_code
            answered = time.perf_counter() - began
    print(
        f"A frozen server holds {rooms} rooms, which wait {min(held):.1f} to {max(held):.1f} s\n"
        f"  another room's longest command: {1000 * max(waits):.0f} ms, "
        f"against {1000 * max(usual):.0f} ms for the same commands unfrozen\n"
        f"  lost or doubled after the thaw: {sum(len(it.lost + it.doubled) for it in found)}\n"
        f"  with PostgreSQL frozen, /healthz gives {status} in {answered:.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("only", nargs="?", choices=["erasing", "frozen"])
    parser.add_argument("--lessons", type=int, nargs="+", default=[80, 800])
    parser.add_argument("--rooms", type=int, nargs="+", default=[10, 100])
    options = parser.parse_args()
    if options.only != "frozen":
        for lessons in options.lessons:
            measure_erasing(lessons)
    if options.only != "erasing":
        with Postgres() as postgres:
            for rooms in options.rooms:
                measure_frozen(postgres, rooms)


if __name__ == "__main__":
    main()
