"""The secret keys in links, and the grants that devices get by opening those links.

A grant permits one device to act as a host, or to run or show one room. Keys and devices are stored
only as hashes.
"""

import hashlib
import math
import secrets
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, insert, select

from ninetynine.store.database import schema
from ninetynine.store.hosts.accounts import detach_account

Permission = Literal["host", "phone", "co-host", "co-hosts-phone", "projector"]
"""A `phone` runs one room for a host, and a `co-hosts-phone` does so for a co-host."""
KeyKind = Literal["start", "personal", "phone", "co-host", "co-hosts-phone", "projector"]
"""A `start` key is printed when the server starts, and a `personal` key is a host's lasting link.
"""
Withdrawable = Literal["co-host", "projector"]

PHONE_MS = 10 * 60_000
"""How long a phone's key lasts.

Its QR code may have been on the projector, so it also works once.
"""
FOR_PHONES = ("phone", "co-hosts-phone")
GRACE_MS = 8 * 3_600_000
"""The last part of a sign-in by account, in which it holds only in rooms that are still open.

So a sign-in that runs out lets its host finish a lesson, but not start one.
"""

_FOR_HOSTS = ("start", "personal")
"""The kinds of key that sign a host in. Every other kind grants the permission of the same name."""
_WITHDRAWN_WITH: dict[Withdrawable, tuple[Permission, ...]] = {
    "co-host": ("co-host", "co-hosts-phone"),
    "projector": ("projector",),
}
_keys, _grants, _rooms = schema.keys.c, schema.grants.c, schema.rooms.c


class Grant(NamedTuple):
    """A permission that comes from one host."""

    permission: Permission
    host: int
    room: int | None
    """The room that the grant is for.

    A host's holds in all her rooms, and her link only leads here.
    """
    id: int = 0
    """The id of the grant's row, or 0 until a device has the grant."""
    expires: int | None = None

    def is_in_grace(self, now: int) -> bool:
        """True for a sign-in by account that has run out, except in rooms that are still open."""
        return self.permission == "host" and now >= (self.expires or math.inf) - GRACE_MS


class SignedIn(NamedTuple):
    """A device that is signed in as a host, or that runs one room as her phone."""

    id: int
    device: str
    label: str | None
    since: int | None
    room_code: str | None
    """The code of the room that a phone runs."""


def _unexpired(table: Table, now: int) -> ColumnElement[bool]:
    return table.c.expires.is_(None) | (table.c.expires > now)


def new_key() -> str:
    return secrets.token_urlsafe(18)


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]


def issue_key(
    c: Connection,
    kind: KeyKind,
    host: int,
    now: int,
    room: int | None = None,
    lasts_ms: int | None = None,
) -> str:
    """Make a key and store its hash. The key itself is returned, and cannot be read again."""
    key = new_key()
    lasts_ms = PHONE_MS if kind in FOR_PHONES else lasts_ms
    values = {"hash": hashed(key), "kind": kind, "host": host, "room": room, "created": now}
    expires = None if lasts_ms is None else now + lasts_ms
    c.execute(insert(schema.keys).values(**values, expires=expires))
    return key


def retire_start_keys(c: Connection, before: int) -> None:
    """Delete the keys that earlier starts printed. Devices that opened them stay signed in."""
    c.execute(delete(schema.keys).where(_keys.kind == "start", _keys.created < before))


def replace_link(c: Connection, host: int, now: int) -> str:
    """Return a new personal key. Every older link, device and account of hers stops working."""
    detach_account(c, host)
    c.execute(delete(schema.keys).where(_keys.host == host))
    c.execute(delete(schema.grants).where(_grants.host == host))
    return issue_key(c, "personal", host, now)


def keep_only(c: Connection, host: int, device: str, now: int) -> str | None:
    """Withdraw every link of a host, and every device but this one.

    Her account goes too, unless this device signed in with it, since whoever had a lost device may
    have attached it. Returns her new personal key, if she had one.
    """
    if not any(it.permission == "host" and it.expires for it in grants_of(c, device, now)):
        detach_account(c, host)
    hers = delete(schema.keys).where(_keys.host == host).returning(_keys.kind)
    had_a_link = "personal" in c.scalars(hers).all()
    c.execute(delete(schema.grants).where(_grants.host == host, _grants.device != device))
    return issue_key(c, "personal", host, now) if had_a_link else None


class Offer(NamedTuple):
    grant: Grant
    works_once: bool


def offer_of(c: Connection, key: str, now: int) -> Offer | None:
    """What a key would grant. Looking does not use it up."""
    query = select(schema.keys).where(_keys.hash == hashed(key), _unexpired(schema.keys, now))
    found = c.execute(query).first()
    if found is None:
        return None
    grant = Grant("host" if found.kind in _FOR_HOSTS else found.kind, found.host, found.room)
    return Offer(grant, works_once=found.kind in FOR_PHONES)


def redeem(
    c: Connection, key: str, device: str, now: int, *, day_ends: int, label: str | None = None
) -> Grant | None:
    """Give a device what a key offers, or return None.

    A phone's grant lasts only until `day_ends`.
    """
    offer = offer_of(c, key, now)
    if offer is None:
        return None
    if (
        offer.works_once
        and not c.execute(delete(schema.keys).where(_keys.hash == hashed(key))).rowcount
    ):
        return None
    expires = day_ends if offer.grant.permission in FOR_PHONES else None
    give(c, offer.grant, device, now=now, label=label, expires=expires)
    return offer.grant


def give(
    c: Connection,
    grant: Grant,
    device: str,
    *,
    now: int | None = None,
    label: str | None = None,
    expires: int | None = None,
) -> None:
    """Store a grant for a device, in place of any equal one. `label` describes its browser."""
    room = None if grant.permission == "host" else grant.room
    same = (_grants.device == device, _grants.role == grant.permission, _grants.room == room)
    c.execute(delete(schema.grants).where(*same))
    given = {"device": device, "role": grant.permission, "host": grant.host, "room": room}
    c.execute(insert(schema.grants).values(**given, created=now, label=label, expires=expires))


def withdraw(c: Connection, room: int, link: Withdrawable) -> None:
    """Stop every link of this kind to a room from working, also on devices that have opened one."""
    kinds = _WITHDRAWN_WITH[link]
    c.execute(delete(schema.keys).where(_keys.room == room, _keys.kind.in_(kinds)))
    c.execute(delete(schema.grants).where(_grants.room == room, _grants.role.in_(kinds)))


def given_out(c: Connection, room: int) -> list[Withdrawable]:
    """The kinds of link to a room that have been given out, and so can be withdrawn."""
    kinds = c.scalars(select(_keys.kind).where(_keys.room == room))
    roles = c.scalars(select(_grants.role).where(_grants.room == room))
    found = {*kinds, *roles}
    return [link for link, its in _WITHDRAWN_WITH.items() if found.intersection(its)]


def grants_of(c: Connection, device: str, now: int) -> list[Grant]:
    columns = select(_grants.role, _grants.host, _grants.room, _grants.id, _grants.expires)
    query = columns.where(_grants.device == device, _unexpired(schema.grants, now))
    return [Grant(*row) for row in c.execute(query)]


_VALID = (
    select(_grants.id, _rooms.id)
    .join(schema.rooms, _rooms.host == _grants.host)
    .where(
        _grants.id.in_(bindparam("grants", expanding=True)),
        _rooms.id.in_(bindparam("rooms", expanding=True)),
        _grants.expires.is_(None) | ((_grants.expires > bindparam("now")) & ~_rooms.ended),
    )
)


def valid_grants(c: Connection, asked: set[tuple[int, int]], now: int) -> set[tuple[int, int]]:
    """The `asked` pairs of a grant and a room where the grant still holds in that room.

    The grant must have come from the room's own host.
    """
    grants, rooms = {grant for grant, _ in asked}, {room for _, room in asked}
    rows = c.execute(_VALID, {"grants": list(grants), "rooms": list(rooms), "now": now})
    return asked & {(grant, room) for grant, room in rows}


def devices_of(c: Connection, host: int, now: int) -> list[SignedIn]:
    """A host's own devices, the newest first."""
    is_running = (_grants.role == "phone") & ~_rooms.ended
    query = (
        select(_grants.id, _grants.device, _grants.label, _grants.created, _rooms.code)
        .outerjoin(schema.rooms, _rooms.id == _grants.room)
        .where(_grants.host == host, (_grants.role == "host") | is_running)
        .where(_unexpired(schema.grants, now))
        .order_by(_grants.id.desc())
    )
    return [SignedIn(*row) for row in c.execute(query)]


def rooms_run_by(c: Connection, device: str, now: int) -> list[str]:
    """The codes of the open rooms that a device runs as a phone, the newest first."""
    its = _grants.device == device, _grants.role.in_(FOR_PHONES), _unexpired(schema.grants, now)
    query = select(_rooms.code).join(schema.grants, _grants.room == _rooms.id)
    return list(c.scalars(query.where(*its, ~_rooms.ended).order_by(_grants.id.desc())))


def sign_out(c: Connection, device: str) -> None:
    c.execute(delete(schema.grants).where(_grants.device == device))


def sign_out_other(c: Connection, host: int, grant: int) -> None:
    """Sign out the device that has this grant: it loses every grant from this host."""
    device = c.scalar(select(_grants.device).where(_grants.id == grant, _grants.host == host))
    c.execute(delete(schema.grants).where(_grants.device == device, _grants.host == host))
