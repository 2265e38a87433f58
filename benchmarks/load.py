"""Compares the server under load with a minimal 99 on boardgame.io. It needs Linux and two cores.

    npm install --no-package-lock --prefix benchmarks/baseline
    python benchmarks/load.py [--postgres] [--seconds S] [--slices N] [--scale F] [PART ...]
    python benchmarks/load.py saturation --release SRC

Servers run on one core and the load on the other, over loopback. Slices of the two alternate, and
a ratio is the median over the pairs. A turn is a play or an "I can't play" that all four seats
have seen; our deals are paid for and not counted. Our tables are in rooms of 28, and every
command is committed before it is answered.
"""

import argparse
import asyncio
import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
import uvloop

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.load_tables import LessonTable, Ours, OurTable, OwnSumsTable, Theirs
from kit.postgres import Postgres
from kit.server import COMMAND, Server, free_port

SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
SOURCE = Path(__file__).parents[1] / "src"
PINNED = ("taskset", "-c", str(SERVER_CORE))


class Slice:
    """One timed period of play: flat out, or with each table making a turn a second."""

    def __init__(self, paced):
        self.paced, self.waits = paced, []

    def answered(self, table, started, was_a_turn):
        if was_a_turn:
            self.waits.append(time.perf_counter() - started)
        if not self.paced or not was_a_turn:
            table.move()

    def _every_second(self, table, at):
        if table.meter is self:
            table.move()
            asyncio.get_running_loop().call_at(at + 1, self._every_second, table, at + 1)

    async def run(self, load, process, seconds):
        tables, loop = list(load.tables.values()), asyncio.get_running_loop()
        before = sum(process.cpu_times()[:2])
        for place, table in enumerate(tables):
            table.meter, at = self, loop.time() + place / len(tables)
            loop.call_at(at, self._every_second, table, at) if self.paced else table.move()
        await asyncio.sleep(seconds)
        # The system counts CPU time in ticks, and a short trial may not yet have used one.
        async with asyncio.timeout(60):
            while not (len(self.waits) > 1 and sum(process.cpu_times()[:2]) > before):
                await asyncio.sleep(0.1)
                seconds += 0.1
        for table in tables:
            table.meter = None
        self.cpu = sum(process.cpu_times()[:2]) - before
        self.busy, self.rate = self.cpu / seconds, len(self.waits) / self.cpu
        self.memory = process.memory_info().rss / 2**20
        await all_settled(load, len(tables))
        assert not load.refusals, "a command was refused"
        return self


async def all_settled(load, tables):
    async with asyncio.timeout(60):
        while sum(table.settled for table in load.tables.values()) < tables:
            await asyncio.sleep(0.1)


@contextlib.asynccontextmanager
async def ours(
    options, tables, preset="casual", own_sums=False, new_table=OurTable, source=SOURCE, **layout
):
    env = {"PYTHONPATH": str(source.resolve())}
    database = ["--database", options.postgres.new_database()] if options.postgres else []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, *database, command=(*PINNED, *COMMAND), env=env, seed=None) as server,
    ):
        load = Ours(server, preset, own_sums, new_table)
        await load.fill(tables, **layout)
        await all_settled(load, tables)
        yield load, psutil.Process(server.process.pid)
        for socket in load.sockets:
            socket.transport.abort()


@contextlib.asynccontextmanager
async def theirs(tables):
    load = Theirs(free_port())
    command = [*PINNED, "node", Path(__file__).with_name("baseline") / "server.cjs", str(load.port)]
    env = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as node:
        try:
            assert node.stdout.readline(), "boardgame.io is missing: see this file's first lines"
            await load.fill(tables)
            yield load, psutil.Process(node.pid)
        finally:
            node.kill()


async def alternate(options, paced, *contestants):
    """For each contestant its slices, after one to warm up."""
    rounds = [
        [await Slice(paced).run(*contestant, options.seconds) for contestant in contestants]
        for _ in range(options.slices + 1)
    ]
    return zip(*rounds[1:], strict=True)


def scaled(options, size):
    return max(1, round(size * options.scale))


def ratio(ones, others, pick=median):
    return pick(one.rate / other.rate for one, other in zip(ones, others, strict=True))


async def saturation(options):
    tables = scaled(options, 250)
    servers = {"ninety-nine": ours(options, tables), "boardgame.io": theirs(tables)}
    if options.release:
        servers["the release"] = ours(options, tables, source=options.release)
    async with contextlib.AsyncExitStack() as stack:
        running = [await stack.enter_async_context(it) for it in servers.values()]
        we, they, *others = results = list(await alternate(options, False, *running))
    print(f"{tables:,} tables, flat out")
    for name, slices in zip(servers, results, strict=True):
        rate, busy = median(it.rate for it in slices), median(it.busy for it in slices)
        print(f"  {name:<13} {rate:6,.0f} turns a CPU-second, core {busy:.0%} busy")
    print(f"  ratio {ratio(we, they):.2f}")
    for other in others:
        low, middle, high = (ratio(other, we, pick) for pick in (min, median, max))
        print(f"  a turn costs {middle:.2f} times the release's ({low:.2f} to {high:.2f})")


async def paced(options):
    tables = scaled(options, 1000)
    async with ours(options, tables) as we, theirs(tables) as they:
        both = await alternate(options, True, we, they)
    print(f"{tables:,} tables, a turn a second each")
    for name, slices in zip(("ninety-nine", "boardgame.io"), both, strict=True):
        waits = [wait * 1000 for it in slices for wait in it.waits]
        cuts = quantiles(waits, n=100)
        print(
            f"  {name:<13} {median(it.memory for it in slices):5,.0f} MiB, p50 {cuts[49]:.1f} ms, "
            f"p99 {cuts[98]:.1f} ms, {len(waits) / options.slices / options.seconds:,.0f} turns a "
            f"second, core {median(it.busy for it in slices):.0%} busy"
        )


async def rooms(options):
    tables, classes = scaled(options, 125), scaled(options, 18)
    async with (
        ours(options, tables, a_room=tables, staffed=True) as large,
        ours(options, 7, staffed=True) as small,
        ours(options, 7 * classes, staffed=True) as as_many,
    ):
        large, small, as_many = await alternate(options, True, large, small, as_many)
    print(f"The cost of a turn in a room of {4 * tables}, with console and projector open")
    print(f"  {ratio(small, large):.2f} times that in one room of 28")
    print(f"  {ratio(as_many, large):.2f} times that in {classes} rooms of 28, as many people")


async def own(options):
    lesson = {"tables": scaled(options, 250), "preset": "lesson", "staffed": True}
    async with (
        ours(options, **lesson, own_sums=True, new_table=OwnSumsTable) as own_sums,
        ours(options, **lesson, own_sums=True) as turns,
        ours(options, **lesson) as bare_turns,
    ):
        for pace, is_paced in (("flat out", False), ("one a second at each table", True)):
            sums, beside, without = await alternate(options, is_paced, own_sums, turns, bare_turns)
            print(f"The cost of an own sum, {pace}, with console and projector open")
            print(f"  {ratio(beside, sums):.2f} times a turn in such a lesson")
            print(f"  {ratio(without, sums):.2f} times a turn in a lesson with own sums off")


async def school(options):
    print("Lessons of 28 at children's pace, with own sums, and console and projector open")
    lesson = {"preset": "lesson", "own_sums": True, "new_table": LessonTable, "staffed": True}
    for classes in (scaled(options, 10), scaled(options, 100)):
        async with ours(options, 7 * classes, **lesson) as (load, process):

            def so_far(load=load, process=process):
                return sum(process.cpu_times()[:2]), sum(it.commands for it in load.tables.values())

            # Own sums begin after a child's third turn.
            await asyncio.sleep(80 * min(1, options.scale))
            before, seconds = so_far(), options.seconds * options.slices
            await asyncio.sleep(seconds)
            cpu, commands = (
                (now - then) / seconds for now, then in zip(so_far(), before, strict=True)
            )
            memory = process.memory_info().rss / 2**20
        print(
            f"  {classes} classes: {commands:,.0f} commands a second, "
            f"core {cpu:.1%} busy, {memory:.0f} MiB"
        )


def main():
    parts = {part.__name__: part for part in (saturation, paced, rooms, own, school)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument(
        "--postgres", action="store_true", help="a throwaway one, on the load's core"
    )
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--slices", type=int, default=5)
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the tables; below 1 is only a trial"
    )
    parser.add_argument(
        "--release", type=Path, help="another version's src folder, to take part in saturation"
    )
    options = parser.parse_args()
    if options.release and not (options.release / "ninetynine").is_dir():
        parser.error(f"{options.release} has no folder ninetynine")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})
    with Postgres() if options.postgres else contextlib.nullcontext() as options.postgres:
        for part in options.parts:
            uvloop.run(parts[part](options))


if __name__ == "__main__":
    main()
