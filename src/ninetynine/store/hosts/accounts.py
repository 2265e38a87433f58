"""Queries on hosts' school accounts, and on the applicants who wait for the owner to let them in.

`admitting.py` has the rest, which only a server with sign-in needs.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from ninetynine.store.database import schema

_accounts = schema.accounts.c


class Applicant(NamedTuple):
    """Someone who has signed in with a school account, and is not yet a host."""

    id: int
    name: str
    email: str


def list_applicants(c: Connection) -> list[Applicant]:
    columns = (schema.applicants.c[name] for name in Applicant._fields)
    return [Applicant(*row) for row in c.execute(select(*columns).order_by("id"))]


def emails_of_hosts(c: Connection) -> dict[int, str]:
    """The email address of each host who has an account. It is for showing, and may be empty."""
    return {it.host: it.email for it in c.execute(select(schema.accounts))}


def is_barred(c: Connection, identity: str) -> bool:
    """True if signing in with this account may make nobody a new host, or an applicant."""
    return c.scalar(select(schema.withdrawn).filter_by(hash=identity)) is not None


def bar(c: Connection, identity: str) -> None:
    if not is_barred(c, identity):
        c.execute(insert(schema.withdrawn).values(hash=identity))


def detach_account(c: Connection, host: int) -> None:
    """Take a host's account from her, and bar it. Only a signed-in host can attach it again."""
    hers = delete(schema.accounts).where(_accounts.host == host).returning(_accounts.identity)
    for identity in c.scalars(hers).all():
        bar(c, identity)
