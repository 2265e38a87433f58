"""The server's log, which has one line for each event and never holds a child's name.

An exception's message may hold a name, so only its type and its place in the code are logged.
"""

import logging
import traceback
from contextvars import ContextVar
from pathlib import Path

log = logging.getLogger("ninetynine")

is_broken_off = ContextVar("is_broken_off", default=False)
"""True in a request that has left its answer unfinished on purpose, and has logged why."""


class OneLineFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        parts = [self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z"), record.levelname]
        parts += record.getMessage().split()
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])[-4:]
            parts.append(f"({record.exc_info[0].__name__} at")
            parts.append(" ".join(f"{Path(it.filename).name}:{it.lineno}" for it in frames) + ")")
        return " ".join(parts)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """False for uvicorn's complaint about a response that was left unfinished on purpose."""
    return not is_broken_off.get() or bool(record.exc_info)


def start_logging() -> None:
    """Send the log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(OneLineFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    log.setLevel(logging.INFO)
