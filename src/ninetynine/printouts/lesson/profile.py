"""Exports all that is stored about a class or a pupil, besides results, as one JSON file."""

from datetime import UTC, datetime, tzinfo

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection

from ninetynine.game.rulebook.keys import keys_of
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.class_settings import LevelMove, lesson_setup, moves_of
from ninetynine.store.classes.classes import ClassRecord, pupils_of
from ninetynine.store.classes.comments import comments_of
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.classes.teachings import Teaching, teachings_of
from ninetynine.store.hosts.hosts import list_hosts


def profile(c: Connection, klass: ClassRecord, only: int | None, zone: tzinfo | None) -> bytes:
    """The file for a class, or for `only` one pupil. Its times carry their offset from UTC."""
    moves, comments, teachings = (
        moves_of(c, klass.id),
        comments_of(c, klass.id),
        teachings_of(c, klass.id),
    )
    pupils = [
        _of_pupil(it, klass, moves, teachings, zone or UTC) | {"comment": comments.get(it.id, "")}
        for it in pupils_of(c, klass.id, with_leavers=True)
        if only in (None, it.id)
    ]
    of_class = {} if only else _of_class(c, klass) | _if_set("put_away", klass.put_away, zone)
    return msgspec.json.format(msgspec.json.encode({**of_class, "pupils": pupils}))


def _if_set(name: str, at: int | None, zone: tzinfo | None) -> dict[str, datetime]:
    return {} if at is None else {name: datetime.fromtimestamp(at // 1000, zone or UTC)}


def _of_class(c: Connection, klass: ClassRecord) -> dict[str, object]:
    way, names = lesson_setup(c, klass.id), dict(list_hosts(c))
    return {
        "name": klass.name,
        "hosts": [names[host] for host in hosts_of_class(c, klass.id)],
        "level": klass.level,
        "may_practise": klass.may_practise,
        "goals_reached": klass.goals,
        "rules": way.rules and keys_of(way.rules),
        "settings": way.settings,
    }


def _of_pupil(
    pupil: Pupil,
    klass: ClassRecord,
    moves: list[LevelMove],
    teachings: list[Teaching],
    zone: tzinfo,
) -> dict[str, object]:
    return {
        "name": pupil.name,
        "school_id": pupil.school_id,
        "creature": pupil.creature,
        "level": pupil.level or klass.level,
        "supports": asdict(pupil.supports),
        **_if_set("left", pupil.left, zone),
        "moves": [
            {"at": datetime.fromtimestamp(it.at // 1000, zone), "from": it.was, "to": it.level}
            for it in moves
            if it.pupil == pupil.id
        ],
        "taught": [
            {"at": datetime.fromtimestamp(it.at // 1000, zone), **asdict(it.focus)}
            for it in teachings
            if it.pupil == pupil.id
        ],
    }
