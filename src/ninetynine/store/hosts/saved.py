"""Stores what a host keeps for later rooms: house rules, run sheets, a logo and a curriculum.

A run sheet is the plan of a workshop. Each item is kept as JSON, under its kind and a name.
"""

from typing import TypeVar

import msgspec
from sqlalchemy import Connection, delete, insert, select

from ninetynine.game.rules import Rules
from ninetynine.learning.objectives import Curriculum
from ninetynine.rooms.run_sheet import RunSheet, Theme
from ninetynine.store.database import schema


class Logo(msgspec.Struct, frozen=True):
    png: bytes


class Preferences(msgspec.Struct, frozen=True):
    curriculum: Curriculum = "common-core"


class HomeClass(msgspec.Struct, frozen=True):
    """Names the class to which children add themselves in order to practise."""

    id: int


class SiteAddress(msgspec.Struct, frozen=True):
    """Says where the school's site is published, which tickets for practice at home open."""

    url: str


Saved = Rules | RunSheet | Logo | Preferences | HomeClass | SiteAddress
Kept = TypeVar("Kept", Rules, RunSheet, Logo, Preferences, HomeClass, SiteAddress)
_KINDS = {
    Rules: "rules",
    RunSheet: "run-sheet",
    Logo: "logo",
    Preferences: "preferences",
    HomeClass: "home-class",
    SiteAddress: "site-address",
}
LAST_USED = "last-used"
"""The name under which a host's latest run sheet is saved, and any kind of which she has one."""


def last_used_of(theme: Theme) -> str:
    """The name under which the latest run sheet of one theme is saved."""
    return f"{LAST_USED}:{theme}"


_saved = schema.saved.c


def lock_host(c: Connection, host: int) -> None:
    """Lock a host's row, so that other servers that call this wait until the transaction ends."""
    hosts = schema.hosts.c
    c.execute(select(hosts.id).where(hosts.id == host).with_for_update(key_share=True))


def save(c: Connection, host: int, name: str, kept: Saved) -> None:
    forget(c, host, type(kept), name)
    body = msgspec.json.encode(kept).decode()
    c.execute(insert(schema.saved).values(host=host, kind=_KINDS[type(kept)], name=name, body=body))


def saved(c: Connection, host: int, kind: type[Kept]) -> dict[str, Kept]:
    """A host's saved items of one kind, by name."""
    query = select(_saved.name, _saved.body).where(_saved.host == host, _saved.kind == _KINDS[kind])
    rows = c.execute(query.order_by(_saved.name))
    return {name: msgspec.json.decode(body, type=kind) for name, body in rows}


def curriculum_of(c: Connection, host: int) -> Curriculum:
    return saved(c, host, Preferences).get(LAST_USED, Preferences()).curriculum


def forget(c: Connection, host: int, kind: type[Saved], name: str) -> None:
    same = (_saved.host == host, _saved.kind == _KINDS[kind], _saved.name == name)
    c.execute(delete(schema.saved).where(*same))
