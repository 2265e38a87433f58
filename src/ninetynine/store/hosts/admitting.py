"""Decides what becomes of a person whom the school's provider has vouched for.

She is a host already, or attaches her account to the host that she is signed in as, or waits as an
applicant until the owner admits her or turns her away.
"""

from itertools import count
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from ninetynine.rosters.names import LONGEST_NAME, BadNameError, clean_name
from ninetynine.store.database import schema
from ninetynine.store.hosts.accounts import bar, detach_account, emails_of_hosts, is_barred
from ninetynine.store.hosts.hosts import add_host, host_by_name
from ninetynine.store.hosts.keys import GRACE_MS, Grant, give, hashed

MOST_APPLICANTS = 500
WAITING_DAYS = 14
_LONGEST_EMAIL = 254
_accounts, _applicants, _grants = schema.accounts.c, schema.applicants.c, schema.grants.c

NotAdmitted = Literal["waiting", "barred", "anothers", "has-one"]


class Account(NamedTuple):
    """A person as her provider knows her. Only `identity` says who she is."""

    identity: str
    name: str
    email: str


def account_of(issuer: str, subject: str, name: str, email: str) -> Account:
    """Make an account from a provider's claims, with text that is fit to store and to print."""
    email = "".join(filter(str.isprintable, email))[:_LONGEST_EMAIL]
    identity = hashed(f"account {issuer} {subject}")
    return Account(identity, _as_name(name) or _as_name(email.split("@")[0]) or "Teacher", email)


def _as_name(text: str) -> str | None:
    try:
        # The rest is room for the number that tells two hosts of one name apart.
        return clean_name(text.strip()[: LONGEST_NAME - 5])
    except BadNameError:
        return None


def arrive(c: Connection, account: Account, now: int, *, admit_all: bool) -> int | NotAdmitted:
    """Return the host whose account this is, or why there is none."""
    if (host := _host_of(c, account)) is not None:
        c.execute(update(schema.accounts).filter_by(host=host).values(email=account.email))
        return host
    if is_barred(c, account.identity):
        return "barred"
    if admit_all:
        return _add_host(c, account)
    again = update(schema.applicants).filter_by(identity=account.identity)
    if not c.execute(again.values(**account._asdict(), since=now)).rowcount:
        # The longest silent makes room, so that curious pupils cannot keep a teacher off the list.
        latest = select(_applicants.id).order_by(_applicants.since.desc(), _applicants.id.desc())
        c.execute(
            delete(schema.applicants).where(_applicants.id.in_(latest.offset(MOST_APPLICANTS - 1)))
        )
        c.execute(insert(schema.applicants).values(**account._asdict(), since=now))
    return "waiting"


def attach(c: Connection, account: Account, host: int) -> int | NotAdmitted:
    """Give an account to the signed-in host who asked, and return her, or why it cannot be hers.

    A barred account may be attached: her link shows that the owner wants her back. An account is
    never replaced in this way, or a minute at her unlocked laptop would take it from her.
    """
    if (holder := _host_of(c, account)) is not None:
        return host if holder == host else "anothers"
    if host in emails_of_hosts(c):
        return "has-one"
    _store(c, account, host)
    return host


def sign_in(c: Connection, host: int, device: str, now: int, lasts_ms: int, label: str) -> None:
    expires = now + lasts_ms + GRACE_MS
    give(c, Grant("host", host, None), device, now=now, label=label, expires=expires)


def admit(c: Connection, applicant: int, as_host: int | None = None) -> int | None:
    """Make an applicant a new host, or give her account to `as_host` in place of any other.

    Returns the host, or None if no such applicant is waiting.
    """
    account = _take_applicant(c, applicant)
    if account is None:
        return None
    if (host := _host_of(c, account)) is not None:
        # A restore has brought her account back while she waited.
        return host
    if as_host is None:
        return _add_host(c, account)
    detach_account(c, as_host)
    by_account = (_grants.role == "host", _grants.expires.is_not(None))
    c.execute(delete(schema.grants).where(_grants.host == as_host, *by_account))
    _store(c, account, as_host)
    return as_host


def turn_away(c: Connection, applicant: int) -> bool:
    """Forget an applicant, and bar her account. Returns False if no such applicant is waiting."""
    account = _take_applicant(c, applicant)
    if account is not None:
        bar(c, account.identity)
    return account is not None


def forget_stale(c: Connection, now: int) -> int:
    """Delete sign-ins that have run out, and applicants who have waited too long. Counts those."""
    c.execute(delete(schema.grants).where(_grants.role == "host", _grants.expires < now))
    stale = _applicants.since < now - WAITING_DAYS * 86_400_000
    return c.execute(delete(schema.applicants).where(stale)).rowcount


def _host_of(c: Connection, account: Account) -> int | None:
    host: int | None = c.scalar(select(_accounts.host).filter_by(identity=account.identity))
    return host


def _take_applicant(c: Connection, applicant: int) -> Account | None:
    columns = (_applicants[name] for name in Account._fields)
    row = c.execute(delete(schema.applicants).filter_by(id=applicant).returning(*columns)).first()
    return None if row is None else Account(*row)


def _add_host(c: Connection, account: Account) -> int:
    names = (account.name if n == 1 else f"{account.name} {n}" for n in count(1))
    host = add_host(c, next(name for name in names if not host_by_name(c, name))).id
    _store(c, account, host)
    return host


def _store(c: Connection, account: Account, host: int) -> None:
    c.execute(delete(schema.applicants).filter_by(identity=account.identity))
    values = {"host": host, "identity": account.identity, "email": account.email}
    c.execute(insert(schema.accounts).values(values))
