"""Short random codes that people type, and the long keys that go with them in links."""

import base64
import hmac
import secrets

from sqlalchemy import Column, Connection, select

from ninetynine.store.database import schema
from ninetynine.store.database.errors import StoreError

ROOM_DIGITS = 6
PERSONAL_DIGITS = 8
SECRET = select(schema.installation.c.secret)
"""The query for the secret that tells this installation from every other."""


def unused_code(c: Connection, column: Column[str], digits: int) -> str:
    """A random code that `column` lacks. Raises StoreError if nearly every code is in use.

    A code never begins with 0, which children and spreadsheets drop.
    """
    lowest = 10 ** (digits - 1)
    for _ in range(100):
        code = str(lowest + secrets.randbelow(9 * lowest))
        if c.scalar(select(column).where(column == code)) is None:
            return code
    raise StoreError("Nearly every code is in use. Erase old rooms, or set --keep-days.")


def is_short(code: str) -> bool:
    """True if a code has the form of one that people type, and so could be guessed."""
    return len(code) in (ROOM_DIGITS, PERSONAL_DIGITS) and code.isdecimal()


def long_key(c: Connection, code: str) -> str:
    """The signature of a code, which shows in a link that the code was given and not guessed.

    It has only 72 bits, to keep a QR code coarse.
    """
    secret = c.execute(SECRET).scalar_one()
    signed = hmac.digest(secret.encode(), code.encode(), "sha256")
    return base64.urlsafe_b64encode(signed[:9]).decode()
