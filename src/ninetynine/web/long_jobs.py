"""Work that may take longer than a request should, such as making or restoring a backup.

A proxy ends a request that stays silent, and a person wants to see that something is happening. So
the work runs as a task of its own, and a browser is sent to a page that follows its progress.
"""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from typing import Any

from starlette.responses import Response

KEPT_SECONDS = 600
"""How long a finished job's answer waits to be collected."""


class LongJob:
    """One piece of work, whose result is the response that its request would have had."""

    def __init__(self, title: str, work: "JobWork") -> None:
        self.id = secrets.token_hex(8)
        self.title = title
        self.progress: tuple[str, float | None] = ("Waiting for other work to finish", None)
        self.task = asyncio.create_task(work(self))

    def report(self, stage: str, share: float | None) -> None:
        """Note the stage, and the share of it that is done if known. Any thread may call this."""
        self.progress = (stage, share)


JobWork = Callable[[LongJob], Coroutine[Any, Any, Response]]


class LongJobs(dict[str, LongJob]):
    """The jobs that pages are following, by id."""

    def under_way(self) -> LongJob | None:
        """The oldest unfinished job, for which any others are waiting."""
        return next((job for job in self.values() if not job.task.done()), None)

    def keep(self, job: LongJob) -> None:
        self[job.id] = job
        later = asyncio.get_running_loop().call_later
        job.task.add_done_callback(lambda _: later(KEPT_SECONDS, self.pop, job.id, None))
