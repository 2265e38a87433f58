"""What a class keeps between lessons: its settings and level, and each pupil's level and supports.

A level is the set of rules that suits a child now, and supports are the ways in which a lesson
differs for her, such as spoken sums. Each change of a pupil's level is recorded as a `LevelMove`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, delete, exists, insert, select, update

from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.levels import Level, level_of_rules
from ninetynine.rooms.commands import Mark
from ninetynine.rooms.people.append import Remembered
from ninetynine.rooms.people.choices import ChoiceCorrected
from ninetynine.rooms.pupils import LessonSetup, Pupil, Supports
from ninetynine.rooms.settings import PRESETS, Settings
from ninetynine.store.classes.call_filters import IS_CALLER, IS_IN_PLAY
from ninetynine.store.classes.class_access import add_known_devices, forget_devices
from ninetynine.store.classes.merges import merged_pupils, with_merged
from ninetynine.store.database import schema

_classes, _pupils, _moves = schema.classes.c, schema.pupils.c, schema.moves.c
_A_LESSON_MS = 45 * 60_000
_USUAL = asdict(Supports()) | {"level": None, "creature": None}


class LevelMove(NamedTuple):
    """A pupil's move from the level `was` to `level`."""

    pupil: int
    at: int
    was: Level
    level: Level
    after_room: int | None
    """The last room in which she had done a sum in play by then.

    None means that this is her first placing.
    """
    with_class: bool = False
    """True if she moved only because her whole class did."""


_MOVE = [_moves[name] for name in LevelMove._fields]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _update_class(c: Connection, class_id: int, **values: object) -> None:
    c.execute(update(schema.classes).where(_classes.id == class_id).values(values))


def _update_pupil(c: Connection, pupil: int, **values: object) -> None:
    c.execute(update(schema.pupils).where(_pupils.id == pupil).values(values))


def remember(c: Connection, class_id: int, remembered: Remembered, now: int) -> None:
    """Store in a class the changes that one of its lessons has made."""
    if remembered.setup is not None:
        settings, rules = remembered.setup
        _update_class(c, class_id, settings=_json(settings))
        if rules is not None and (level := level_of_rules(rules)):
            set_class_level(c, class_id, level, now)
        elif rules is not None:
            _update_class(c, class_id, rules=_json(rules))
    if remembered.strangers:
        forget_devices(c, class_id, remembered.strangers)
    if remembered.devices:
        add_known_devices(c, class_id, remembered.devices)
    if remembered.goal_reached:
        _update_class(c, class_id, goals=_classes.goals + 1)
    for pupil, mark in remembered.marks:
        mark_pupil(c, pupil, mark, now)
    for pupil, creature in remembered.creatures.items():
        set_creature(c, pupil, creature)
    for corrected in remembered.corrected:
        correct_choice(c, corrected)


def lesson_setup(c: Connection, class_id: int) -> LessonSetup:
    """The settings and rules with which the class's next lesson starts.

    House rules are as they were last played. The host's console offers any later edit of them.
    """
    row = c.execute(select(schema.classes).where(_classes.id == class_id)).one()
    settings, rules = PRESETS["lesson"], shipped_rules(row.level)
    if row.settings is not None:
        settings = msgspec.json.decode(row.settings, type=Settings)
    if row.rules is not None:
        rules = msgspec.json.decode(row.rules, type=Rules)
    return LessonSetup(settings, rules)


def set_class_level(c: Connection, class_id: int, level: Level, now: int) -> None:
    """Set the level that the class's next lesson plays, whatever rules its last one played.

    A move is recorded for each pupil who has no level of her own.
    """
    was = c.execute(select(_classes.level).where(_classes.id == class_id)).scalar_one()
    _update_class(c, class_id, level=level, rules=None)
    following = select(_pupils.id).where(_pupils.class_id == class_id, _pupils.level.is_(None))
    for pupil in c.scalars(following).all() if was != level else ():
        _note_move(c, LevelMove(pupil, now, was, level, _last_room_of(c, pupil), with_class=True))


def allow_practice(c: Connection, class_id: int, *, allowed: bool) -> None:
    _update_class(c, class_id, may_practise=allowed)


def start_a_new_picture(c: Connection, class_id: int) -> None:
    """Reset the count of goals reached, which is what fills in the class's reward picture."""
    _update_class(c, class_id, goals=0)


def mark_pupil(c: Connection, pupil: int, mark: Mark, now: int) -> None:
    """Change the supports and level that `mark` gives. Nothing happens if the pupil was erased."""
    query = select(_pupils.supports, _pupils.level, _classes.level).join(schema.classes)
    for supports, own, of_class in c.execute(query.where(_pupils.id == pupil)).all():
        supports = mark.applied_to(msgspec.json.decode(supports, type=Supports))
        level = own if mark.level is None else mark.level or None
        _update_pupil(c, pupil, supports=_json(supports), level=level)
        if (was := own or of_class) != (now_at := level or of_class):
            _note_move(c, LevelMove(pupil, now, was, now_at, after_room=_last_room_of(c, pupil)))


def _last_room_of(c: Connection, pupil: int) -> int | None:
    # Quick sums are left out, so that the level which they find is a first placing, and no move.
    has_called = exists().where(IS_CALLER, IS_IN_PLAY)
    people, carried, entries = schema.people.c, schema.carried.c, with_merged(c, pupil)
    entries += c.scalars(select(carried.was).where(carried.pupil.in_(entries))).all()
    hers = select(people.room).where(people.pupil.in_(entries), has_called)
    return c.scalars(hers.order_by(people.room.desc()).limit(1)).first()


def _undoes(move: LevelMove, last: LevelMove) -> bool:
    """True if `move` reverses `last` before she has played, or soon enough to mend a mistake."""
    is_soon = abs(move.at - last.at) < _A_LESSON_MS and move.with_class == last.with_class
    return move.level == last.was and (move.after_room == last.after_room or is_soon)


def _note_move(c: Connection, move: LevelMove) -> None:
    """Record a move. If it only undoes the pupil's last move, neither is kept."""
    latest = select(*_MOVE, _moves.id).where(_moves.pupil == move.pupil).order_by(_moves.id.desc())
    last = c.execute(latest.limit(1)).first()
    if last is not None and _undoes(move, LevelMove._make(last[:-1])):
        c.execute(delete(schema.moves).where(_moves.id == last.id))
    else:
        c.execute(insert(schema.moves).values(move._asdict()))


def carry_moves(c: Connection, source: int, target: int, entries: Mapping[int, int]) -> None:
    """Copy pupils' moves to their `entries` in another class. Proposals count from the last."""
    known = set(moves_of(c, target))
    theirs = (
        it._replace(pupil=entries[it.pupil]) for it in moves_of(c, source) if it.pupil in entries
    )
    if rows := [it._asdict() for it in theirs if it not in known]:
        c.execute(insert(schema.moves), rows)


def set_creature(c: Connection, pupil: int, creature: str | None) -> None:
    _update_pupil(c, pupil, creature=creature)
    seats = schema.people.c.pupil.in_(with_merged(c, pupil))
    c.execute(update(schema.people).where(seats).values(creature=creature))


def correct_choice(c: Connection, corrected: ChoiceCorrected) -> None:
    """Change a pupil's creature or language, unless she has had another since the mix-up."""
    pupil, what, was, now = corrected
    hers = select(_pupils.creature, _pupils.supports).where(_pupils.id == pupil)
    for creature, stored in c.execute(hers).all():
        supports = msgspec.json.decode(stored, type=Supports)
        if what == "creature":
            set_creature(c, pupil, now if creature == was else creature)
        elif supports.language == was:
            _update_pupil(c, pupil, supports=_json(replace(supports, language=now)))


def _settings_of(pupil: Pupil) -> dict[str, Any]:
    return asdict(pupil.supports) | {"level": pupil.level, "creature": pupil.creature}


def _store_settings(c: Connection, pupil: int, settings: dict[str, Any]) -> None:
    supports = Supports(**{name: settings[name] for name in Supports.__struct_fields__})
    _update_pupil(c, pupil, supports=_json(supports), level=settings["level"])
    set_creature(c, pupil, settings["creature"])


def copy_settings(c: Connection, pupil: Pupil, entry: int) -> None:
    """Give another entry of one child her supports, level and creature, with no move of level."""
    _store_settings(c, entry, _settings_of(pupil))


def inherit_settings(c: Connection, merged: Pupil, remains: Pupil) -> list[str]:
    """Give the pupil who remains after a merge the supports, level and creature that she lacks.

    Returns their names. No move of level is recorded, since the two are one child.
    """
    hers, offered = _settings_of(remains), _settings_of(merged)
    lacking = [name for name, usual in _USUAL.items() if hers[name] == usual != offered[name]]
    _store_settings(c, remains.id, hers | {name: offered[name] for name in lacking})
    return lacking


def disinherit_settings(c: Connection, merged: Pupil, remains: Pupil, names: list[str]) -> None:
    """Take back what `inherit_settings` gave, apart from anything that has been changed since."""
    hers, offered = _settings_of(remains), _settings_of(merged)
    unchanged = (name for name in names if hers[name] == offered[name])
    _store_settings(c, remains.id, hers | {name: _USUAL[name] for name in unchanged})


def moves_of(c: Connection, class_id: int) -> list[LevelMove]:
    """A class's moves, the oldest first. A merged pupil's are credited to the pupil who remains."""
    query = select(*_MOVE).join(schema.pupils)
    rows = c.execute(query.where(_pupils.class_id == class_id).order_by(_moves.id))
    merged = merged_pupils(c, class_id)
    return [LevelMove(merged.get(pupil, pupil), *rest) for pupil, *rest in rows]
