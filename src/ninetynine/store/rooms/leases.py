"""Lets several servers on one database tell each other which players are connected to them.

Each server keeps renewing a lease that lists its players, so that no other takes them for offline.
"""

from collections import defaultdict
from collections.abc import Mapping

import msgspec
from sqlalchemy import BigInteger, Connection, cast, delete, extract, func, insert, select

from ninetynine.store.database import schema

FRESH_MS = 6_000
"""How long a lease counts after it was renewed."""

_PRESENT = msgspec.json.Decoder(dict[int, set[int]])


def renew(c: Connection, server: str, present: Mapping[int, set[int]]) -> dict[int, set[int]]:
    """Publish who is here, by room, and return who is on the other servers. PostgreSQL only."""
    leases = schema.leases.c
    # Use the database's clock, because those of the servers may differ.
    now = cast(extract("epoch", func.now()) * 1000, BigInteger)
    c.execute(
        delete(schema.leases).where(
            (leases.server == server) | (func.abs(now - leases.renewed) > 10 * FRESH_MS)
        )
    )
    elsewhere: dict[int, set[int]] = defaultdict(set)
    for published in c.scalars(select(leases.present).where(leases.renewed > now - FRESH_MS)):
        for room, people in _PRESENT.decode(published).items():
            elsewhere[room] |= people
    body = msgspec.json.encode(present).decode()
    c.execute(insert(schema.leases).values(server=server, present=body, renewed=now))
    return elsewhere
