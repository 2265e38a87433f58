"""Running a simulation's batches of rounds in worker processes, for `simulate(jobs=N)`."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from ninetynine.bots.trial import SimulationError
from ninetynine.words.messages import Message

Result = TypeVar("Result")

MOST_WORKERS = 61  # Windows cannot wait on more.
ADVICE = Message(
    "With more than one job, a bot must be a function at the top level of a file, and a script "
    'must call simulate under `if __name__ == "__main__":`. Any bot works with jobs=1.'
)


def map_in_processes(
    play: Callable[[range], Result], batches: Iterable[range], jobs: int
) -> Iterator[Result]:
    """Call `play` on each batch in `jobs` processes, and yield the results in order.

    Few batches are under way at once, so memory stays flat. Raises SimulationError if a bot cannot
    be sent to a worker, or a worker dies.
    """
    try:
        pickle.dumps(play)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SimulationError(
            Message("A bot cannot be sent to another process. {advice}", advice=ADVICE)
        ) from error
    jobs = min(jobs, MOST_WORKERS)
    # Spawning is the one way that every system has, and is safe beside a progress bar's thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_the_parent)
    waiting: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(play, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise SimulationError(
            Message("A worker process stopped. {advice}", advice=ADVICE)
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    """Make a worker leave at once and quietly on Ctrl-C, and never outlive its parent."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
