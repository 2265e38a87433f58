"""One line an event. An exception's message may hold a name, so only its kind and place show."""

import logging
import traceback
from pathlib import Path

log = logging.getLogger("ninetynine")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        parts = [self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z"), record.levelname]
        parts += record.getMessage().split()
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])[-4:]
            parts.append(f"({record.exc_info[0].__name__} at")
            parts.append(" ".join(f"{Path(it.filename).name}:{it.lineno}" for it in frames) + ")")
        return " ".join(parts)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(logging.INFO)
