"""A real server whose slow queries a test can hold, count or fail, to see what waits for them.

Each kind of query passes a `Gate`. A held query waits on its own thread and in its own transaction,
as a long one would. Run as a module, this file starts that server.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from kit.server import Server
from kit.waiting import eventually
from ninetynine.cli.app import main
from ninetynine.printouts import xlsx
from ninetynine.printouts.lesson import exporting
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.web.summaries import Summaries

ROWS_A_SHEET = 1_000
CALLS_A_SLICE = 500
_ROOT = Path(__file__).parents[1]


class Gate:
    """Both processes know it by its files."""

    def __init__(self, folder, name):
        self._asked, self._order = folder / f"{name}-asked", folder / f"{name}-order"
        self._asked.touch()

    @property
    def asked(self):
        return self._asked.stat().st_size

    def shut(self, after=0, then="wait"):
        """`then` may be `fail`. Returns how many will have been let through."""
        last, draft = self.asked + after, self._order.with_suffix(".draft")
        draft.write_text(f"{last} {then}")
        draft.replace(self._order)
        return last

    def open(self):
        self._order.unlink(missing_ok=True)

    @contextmanager
    def holding(self, requests):
        """Makes each request, and holds them all here. The list then has their responses."""
        let_through, responses = self.shut(), []
        with ThreadPoolExecutor(len(requests)) as apart:
            waiting = [apart.submit(request, timeout=120) for request in requests]
            try:
                self.until_asked(let_through + len(requests))
                yield responses
                assert not any(it.done() for it in waiting)
            finally:
                self.open()
            responses += (it.result() for it in waiting)

    def until_asked(self, times):
        eventually(lambda: self.asked >= times)

    def note(self):
        with self._asked.open("a") as asked:
            asked.write(".")

    def _order_for(self, number):
        try:
            last, then = self._order.read_text().split()
        except FileNotFoundError:
            return None
        return then if number > int(last) else None

    def before(self, method):
        numbers = count(1)

        async def gated(owner, query, *args, **named):
            number = next(numbers)
            self.note()

            def held(c):
                while order := self._order_for(number):
                    if order == "fail":
                        raise StoreError("It has gone away.")
                    time.sleep(0.01)
                return query(c, *args, **named)

            return await method(owner, held)

        return gated


class GatedServer(Server):
    """Its sheets and slices are small too."""

    def __init__(self, folder):
        command = (sys.executable, "-m", __name__)
        super().__init__(folder, command=command, env={"PYTHONPATH": str(_ROOT)})
        self.reports, self.summaries, self.closings = _gates(self.folder)

    def open_gates(self):
        self.reports.open()
        self.summaries.open()


def _gates(folder):
    return [Gate(folder, name) for name in ("reports", "summaries", "closings")]


if __name__ == "__main__":
    reports, summaries, closings = _gates(Path())
    Database.report = reports.before(Database.report)
    Summaries.read = summaries.before(Summaries.read)
    close = exporting.Export.close
    exporting.Export.close = lambda export: (close(export), closings.note())
    xlsx.MOST_ROWS, exporting.CALLS_A_SLICE = ROWS_A_SHEET, CALLS_A_SLICE
    main()
