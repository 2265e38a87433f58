"""Short random codes that people type."""

import secrets

from sqlalchemy import Column, Connection, select

from ninetynine.store.errors import StoreError

ROOM_DIGITS = 6
PERSONAL_DIGITS = 8


def unused_code(c: Connection, column: Column[str], digits: int) -> str:
    """One that never begins with 0, which children and spreadsheets drop."""
    lowest = 10 ** (digits - 1)
    for _ in range(100):
        code = str(lowest + secrets.randbelow(9 * lowest))
        if c.scalar(select(column).where(column == code)) is None:
            return code
    raise StoreError("Nearly every code is in use. Erase old rooms, or set --keep-days.")
