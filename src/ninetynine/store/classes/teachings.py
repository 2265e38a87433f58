"""What a teacher has chosen to teach each pupil, which the class's next lessons follow up."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, exists, insert, select, update

from ninetynine.learning.focus import Focus
from ninetynine.learning.follow_up import FOLLOWED_FOR_LESSONS
from ninetynine.rooms.state.lesson import FollowUp
from ninetynine.store.classes.call_filters import IS_IN_PLAY, IS_UNAIDED
from ninetynine.store.classes.merges import merged_pupils, with_merged
from ninetynine.store.database import schema

_teachings, _pupils, _rooms = schema.teachings.c, schema.pupils.c, schema.rooms.c


class Teaching(NamedTuple):
    pupil: int
    focus: Focus
    at: int
    lessons_since: int
    """How many lessons the class has played since, counted only as far as matters."""
    seated_with: int | None
    """A number that she shares with those whom the next lesson is to seat with her."""

    @property
    def is_to_come(self) -> bool:
        """True until a lesson has followed the teaching up."""
        return self.lessons_since == 0


def _latest_lessons(c: Connection, class_id: int, before: int | None = None) -> list[int]:
    """The ids of the class's last few lessons with sums in play, the newest first."""
    has_sums = exists().where(schema.calls.c.room == _rooms.id, IS_UNAIDED, IS_IN_PLAY)
    query = select(_rooms.id).where(
        _rooms.class_id == class_id, _rooms.preset == "lesson", has_sums
    )
    query = query if before is None else query.where(_rooms.id < before)
    return list(c.scalars(query.order_by(_rooms.id.desc()).limit(FOLLOWED_FOR_LESSONS + 1)))


def teachings_of(c: Connection, class_id: int, before: int | None = None) -> list[Teaching]:
    """A class's teachings, the oldest first, as they stand now or `before` one of its rooms."""
    query = select(schema.teachings).join(schema.pupils).where(_pupils.class_id == class_id)
    rows = c.execute(query.order_by(_teachings.at, _teachings.pupil)).all()
    if not rows:
        return []
    lessons, merged = _latest_lessons(c, class_id, before), merged_pupils(c, class_id)
    found = (
        Teaching(
            pupil=merged.get(row.pupil, row.pupil),
            focus=msgspec.json.decode(row.focus, type=Focus),
            at=row.at,
            lessons_since=sum(lesson > row.after_room for lesson in lessons),
            seated_with=row.seated_with,
        )
        for row in rows
    )
    return list({(it.pupil, it.focus.topic): it for it in found}.values())


def follow_ups_in(c: Connection, class_id: int, room: int) -> dict[int, FollowUp]:
    """What this room of the class is to follow up, by pupil."""
    found: dict[int, FollowUp] = defaultdict(FollowUp)
    for it in teachings_of(c, class_id, before=room):
        if it.lessons_since < FOLLOWED_FOR_LESSONS:
            taught, seated_with = found[it.pupil]
            wished = it.seated_with if it.is_to_come else None
            found[it.pupil] = FollowUp((*taught, it.focus), wished or seated_with)
    return dict(found)


def note_teaching(c: Connection, class_id: int, focuses: Mapping[int, Focus], now: int) -> None:
    """Have these pupils' focuses followed up. A teaching that is still to come stays as it is."""
    to_come = {(it.pupil, it.focus.key) for it in teachings_of(c, class_id) if it.is_to_come}
    after_room = max(_latest_lessons(c, class_id), default=0)
    for pupil, focus in focuses.items():
        if (pupil, focus.key) not in to_come:
            _store(c, pupil, focus, now, after_room)


def carry_teachings(c: Connection, source: int, target: int, entries: Mapping[int, int]) -> None:
    """Have another class follow up recent teachings. `entries` has each pupil's entry there."""
    after_room = max(_latest_lessons(c, target), default=0)
    known = {(it.pupil, it.focus.topic, it.at) for it in teachings_of(c, target)}
    for it in teachings_of(c, source):
        entry = entries.get(it.pupil)
        is_recent = it.lessons_since < FOLLOWED_FOR_LESSONS
        if entry and is_recent and (entry, it.focus.topic, it.at) not in known:
            _store(c, entry, it.focus, it.at, after_room)


def _store(c: Connection, pupil: int, focus: Focus, at: int, after_room: int) -> None:
    forget_teaching(c, [pupil], focus)
    row = {"pupil": pupil, "topic": focus.topic, "at": at, "after_room": after_room}
    c.execute(insert(schema.teachings).values(**row, focus=msgspec.json.encode(focus).decode()))


def _with_merged(c: Connection, pupils: Collection[int]) -> list[int]:
    return [it for pupil in pupils for it in with_merged(c, pupil)]


def forget_teaching(c: Connection, pupils: Collection[int], focus: Focus) -> None:
    theirs = _teachings.pupil.in_(_with_merged(c, pupils))
    c.execute(delete(schema.teachings).where(theirs, _teachings.topic == focus.topic))


def seat_together(c: Connection, pupils: Collection[int], focus: Focus, *, on: bool) -> None:
    """Have the next lesson seat these taught pupils at one table, or not.

    Any earlier such wish for one of them is dropped, for all who were in it.
    """
    theirs = _teachings.pupil.in_(_with_merged(c, pupils))
    earlier = [*c.scalars(select(_teachings.seated_with).where(theirs)), min(pupils)]
    unseat = update(schema.teachings).where(_teachings.seated_with.in_(earlier))
    c.execute(unseat.values(seated_with=None))
    if on:
        taught = update(schema.teachings).where(theirs, _teachings.topic == focus.topic)
        c.execute(taught.values(seated_with=min(pupils)))
