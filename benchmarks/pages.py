"""Times every page that a teacher opens, and every command, and lists the worst first.

    python benchmarks/pages.py [--lessons 40] [--seed 1] [--only WORD] [--against PYTHON]

A simulated class of 30 plays a term of so many lessons. That is the usual size. It is compared with
ten times as many lessons, and with 75 practices for each lesson. The commands that read a file get
one of the usual size, and one of ten times that.

A figure is the CPU time of the server or the command. A page is opened a first time, which may have
to make the class's digests. The other figures are medians: of opening it again, and of opening it
anew, just after the latest lesson has changed. Memory is the most that one opening added to that of
the server, which is started afresh for each size.

`--against` names another checkout's Python, whose server is measured in turn on the same data. An
older release cannot open today's format, so let it write the term, and name that with `--term`.
"""

import argparse
import csv
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.clients import Device
from kit.school_years import add_practice, repeat_lessons
from kit.server import Server
from kit.simulated_term import play_term
from ninetynine.store.database.database import FILE_NAME, open_database

MIB = 2**20
OPENINGS = 3
PRACTICES_A_LESSON = 75
SIZES = ("usual", "ten times", "practices")

PAGES = """
    /host /host/rooms /host/classes /host/devices /host/hosts /host/backup /host/rules /host/print
    /host/results /host/classes/new {class} {class}/report {class}/report?from={lately}
    {class}/tomorrow {class}/practice {class}/parents {class}/certificates?since=2000-01-01
    {class}/cards {class}/alone {class}/merge {class}/import {class}/profile.json
    {class}/export/pupils.csv {pupil} {pupil}/practice {pupil}/parents {lesson}/report
    {lesson}/people/1 {lesson}/practice {lesson}/who {lesson}/data
    {lesson}/console {lesson}/export/calls.xlsx {older}/report
""".split()  # noqa: SIM905
WHOLE_EXPORTS = ["/host/backup/new", "{class}/export/calls.csv", "{class}/export/rounds.jsonl"]
"""These hold every call or round, and so must grow with the data. They are fetched once."""


class Cost(NamedTuple):
    seconds: float
    anew: float | None = None
    first: float | None = None
    mib: float | None = None


def addresses_in(data):
    """The values for the braces in `PAGES`."""
    with closing(sqlite3.connect(data / FILE_NAME)) as file:
        lessons = "SELECT code, created FROM rooms WHERE preset = 'lesson' ORDER BY id DESC"
        latest = file.execute(f"{lessons} LIMIT 20").fetchall()
        pupil, klass = file.execute("SELECT id, class_id FROM pupils").fetchone()
    return {
        "class": f"/host/classes/{klass}",
        "pupil": f"/host/pupils/{pupil}",
        "lesson": f"/r/{latest[0][0]}",
        "older": f"/r/{latest[-1][0]}",
        "lately": time.strftime("%Y-%m-%d", time.localtime(latest[-1][1] / 1000)),
    }


class Host:
    """A teacher at a server of her own."""

    def __init__(self, server):
        self.device, self._process = Device.of_host(server), psutil.Process(server.process.pid)
        self._file = server.data / FILE_NAME

    def change_latest_lesson(self):
        """To whatever was worked out from the lesson, this is the same as another call in it."""
        latest = "SELECT max(id) FROM rooms WHERE preset = 'lesson'"
        last = f"room = ({latest}) AND seq = (SELECT max(seq) FROM entries WHERE room = ({latest}))"
        with closing(sqlite3.connect(self._file)) as file, file:
            file.execute(f"UPDATE entries SET wall = wall + 1 WHERE {last}")

    def _cpu_seconds(self):
        """Linux gives each thread's time in nanoseconds, where psutil has only hundredths."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(it.read_text().split()[0]) for it in threads) / 1e9

    def _fetch(self, path):
        with self.device.http.stream("GET", path, timeout=None) as response:
            return sum(map(len, response.iter_bytes())) and response.status_code == 200

    def open(self, path):
        """Returns the cost, or None if this server has no such page."""
        idle = peak = self._process.memory_info().rss
        before = self._cpu_seconds()
        with ThreadPoolExecutor() as apart:
            fetching = apart.submit(self._fetch, path)
            while not fetching.done():
                peak = max(peak, self._process.memory_info().rss)
                time.sleep(0.003)
        time.sleep(0.05)  # Digests are written after the answer.
        cost = Cost(self._cpu_seconds() - before, mib=(peak - idle) / MIB)
        return cost if fetching.result() else None


def page_costs(folder, data, pythons, only):
    """Yields each page with its cost under each Python. The servers take turns."""
    values = addresses_in(data)
    with ExitStack() as stack:
        hosts = []
        for number, python in enumerate(pythons):
            server = Server(folder / str(number), command=(python, "-m", "ninetynine"))
            shutil.copytree(data, server.data)
            stack.callback(shutil.rmtree, server.folder)
            hosts.append(Host(stack.enter_context(server)))
            stack.callback(hosts[-1].device.close)
        # These come before the server has been quiet for long enough to make digests by itself.
        paths = {it: it.format_map(values) for it in PAGES if only in it}
        firsts = [{page: host.open(path) for page, path in paths.items()} for host in hosts]
        for page, path in paths.items():
            yield page, _in_turn(hosts, path, [it[page] for it in firsts])
        for page in (it for it in WHOLE_EXPORTS if only in it):
            yield page, _once(hosts, page.format_map(values))


def _once(hosts, path):
    return [host.open(path) for host in hosts]


def _in_turn(hosts, path, first):
    anew, again = [], []
    for _ in range(OPENINGS):
        for host in hosts:
            host.change_latest_lesson()
        anew.append(_once(hosts, path))
        again.append(_once(hosts, path))
    return [
        cost
        and Cost(
            seconds=median(it[at].seconds for it in again),
            anew=median(it[at].seconds for it in anew),
            first=cost.seconds,
            mib=max(it[at].mib for it in (first, *anew, *again)),
        )
        for at, cost in enumerate(first)
    ]


def write_inputs(folder, times):
    """Writes a class list, a table of calls and recorded rounds, `times` the usual size."""
    rng = Random(times)
    names = [f"Pupil {number}" for number in range(30 * times)]
    (folder / "list.txt").write_text("\n".join(names))
    with (folder / "calls.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "count", "amount", "call", "seconds"])
        for name in names * 50:
            count, amount = rng.randrange(90), rng.randrange(1, 10)
            call = count + amount + (rng.random() < 0.1)
            table.writerow([name, count, amount, call, rng.randrange(3, 15)])


def command_costs(folder, data, times, pythons, only):
    write_inputs(folder, times)
    with closing(sqlite3.connect(data / FILE_NAME)) as file:
        records = file.execute(f"SELECT record FROM rounds WHERE record > '' LIMIT {30 * times}")
        (folder / "rounds.jsonl").write_text("".join(f"{it}\n" for (it,) in records))
    commands = [
        "backup copy{n} --data data{n}",
        "restore copy{n} --yes --data restored{n}",
        "host list --data data{n}",
        "roster list.txt",
        "tables list.txt",
        "diagnose calls.csv",
        "replay rounds.jsonl --json",
        f"simulate --rounds {1000 * times}",
        "rules",
        "print reminders -o printed{n}.html",
    ]
    for n, python in enumerate(pythons):
        shutil.copytree(data, folder / f"data{n}")
        _run(python, f"host list --data data{n}", folder)  # This migrates it, if need be.
    wanted = [it for it in commands if only in it.split()[0]]
    # A restore needs the backup.
    for command in dict.fromkeys([commands[0], *wanted] if only in "restore" else wanted):
        costs = [_run(python, command.format(n=n), folder) for n, python in enumerate(pythons)]
        yield f"ninety-nine {command.split()[0]}", costs


def _run(python, arguments, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [python, "-m", "ninetynine", *arguments.split()]
    failed = subprocess.run(command, cwd=folder, capture_output=True).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return None if failed else Cost(sum(after[:2]) - sum(before[:2]))


def measure(folder, options):
    """By page or command, and then by size: the costs under this Python and any other."""
    pythons, found = [sys.executable, *filter(None, [options.against])], defaultdict(dict)
    term = options.term or folder / "term"
    if not options.term:
        with closing(open_database(term)) as database:
            play_term(database, Random(options.seed), lessons=options.lessons, size=30)
    for size in SIZES:
        here, times = folder / size, 10 if size == "ten times" else 1
        data = Path(shutil.copytree(term, here / "data"))
        repeat_lessons(data, options.lessons * times)
        if size == "practices":
            add_practice(data, options.lessons * PRACTICES_A_LESSON)
        measured = page_costs(here, data, pythons, options.only)
        if size != "practices":
            measured = chain(measured, command_costs(here, data, times, pythons, options.only))
        for name, costs in measured:
            if costs[0] is None:
                sys.exit(f"{name} failed at the size “{size}”.")
            found[name][size] = costs
        shutil.rmtree(here)
    return found


def line_for(name, by_size):
    cells = []
    for size in SIZES:
        ours, *others = by_size.get(size, [None])
        again, anew, first = (_ms(it) for it in ours[:3]) if ours else ("", "", "")
        against = "".join(f"({_ms(it.seconds)})" for it in others if it)
        cells.append(f"{again:>7}{anew:>6}{first:>6}{against:>8}")
    memory = [costs[0].mib for costs in by_size.values() if costs[0].mib is not None]
    return f"{name:38}{''.join(cells)}{f'{max(memory):.0f}' if memory else '':>4}"


def _ms(seconds):
    return "" if seconds is None else f"{1000 * seconds:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="only the pages and commands with this word")
    parser.add_argument("--against", help="another checkout's Python, whose times are in brackets")
    parser.add_argument("--term", type=Path, help="a data folder that holds the class's term")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = measure(Path(folder), options)
    lines = {name: line_for(name, by_size) for name, by_size in found.items()}
    print(f"{'CPU milliseconds':38}{''.join(f'{it:^27}' for it in SIZES)}")
    print(" " * 38 + f"{'again':>7}{'anew':>6}{'first':>6}{'':8}" * len(SIZES) + " MiB")

    def worst(name):
        return max(costs[0].anew or costs[0].seconds for costs in found[name].values())

    for name in sorted(found, key=worst, reverse=True):
        print(lines[name])


if __name__ == "__main__":
    main()
