"""Lets a query that only reads ask for a write afterwards, for which nobody waits.

Such a write may be lost, so it is only for what can be worked out again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

Write = Callable[[Connection], object]
_KEY = "afterwards"


@contextmanager
def collecting_writes(c: Connection) -> Iterator[list[Write]]:
    """Gives the list to which `write_afterwards` adds while the block runs."""
    info, writes = c.info, list[Write]()
    info[_KEY] = writes
    try:
        yield writes
    finally:
        info.pop(_KEY, None)


def write_afterwards(c: Connection, write: Write) -> None:
    """Have `write` run once this reading is over. Within a write, nothing happens."""
    c.info.get(_KEY, []).append(write)
