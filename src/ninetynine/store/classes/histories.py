"""Reads the sums by which children are judged, and has `learning/verdicts.py` judge them.

Every page gets its verdicts here, so all of them rest on the same sums. A pupil is judged by her
lessons and her practice, in this class and any that she was carried from, and anyone else by her
one room. A subject is whoever a result is about: a person of one room, or a pupil across rooms.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from ninetynine.learning.history import Memory, Sitting
from ninetynine.learning.levels import Level, level_of_rules
from ninetynine.learning.pace import ClassPace, Measure, UsualTime, class_pace, paces_of
from ninetynine.learning.proposals import Mastered
from ninetynine.learning.verdicts import Verdicts, judge
from ninetynine.rooms.people.directory import Directory
from ninetynine.store.classes.call_filters import IS_UNAIDED
from ninetynine.store.classes.class_settings import lesson_setup
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.classes.digests import Fold, digest_of
from ninetynine.store.classes.recent import recent
from ninetynine.store.classes.seats import Seats, seats_in_room, seats_of_pupils
from ninetynine.store.classes.sittings import IN_BATCH, all_sittings, sittings_in, values_for
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import RoomRecord, lessons_of_class, rooms_of_class, version_of

_calls = schema.calls.c
MOST_ROOMS = 100
"""No sum is remembered from before a child's latest so many seats, however few she has done."""
_LESSONS_FOR_PACE = 3
"""A lesson that was cut short, or has only begun, shows no pace, so those before it stand in."""

Covers = Callable[[RoomRecord], bool]
"""Tells which rooms count. Where it is None, all do."""


def pupils_verdicts(
    c: Connection, class_id: int, only: int | None = None, covers: Covers | None = None
) -> dict[int, Verdicts]:
    """The verdicts on a class's pupils, leavers included, or on `only` one."""
    seats = seats_of_pupils(c, class_id, only).within(covers)
    return beside_the_class(c, class_id, judged_alone(c, class_id, seats), covers)


def judged_alone(c: Connection, class_id: int, seats: Seats) -> dict[int, Verdicts]:
    """The verdicts on pupils by their sums in these seats, before their class's pace is known."""
    of_class = lesson_setup(c, class_id).rules
    usual = level_of_rules(of_class) if of_class else None
    levels = {it.id: it.level or usual for it in pupils_of(c, class_id, with_leavers=True)}

    def make(some: Seats) -> dict[int, Verdicts]:
        return {who: judge(hers, levels[who]) for who, hers in histories_of(c, some).items()}

    return recent(c, "verdicts", seats.for_only(levels), make, depends_on=levels)


def mastered_in(c: Connection, seats: Seats, levels: Mapping[int, Level]) -> dict[int, Mastered]:
    """The evidence from these seats that pupils had mastered these levels, where there is any."""

    def make(some: Seats) -> dict[int, Mastered | None]:
        return {who: judge(it).mastered(levels[who]) for who, it in histories_of(c, some).items()}

    found = recent(c, "mastered", seats, make, depends_on=levels)
    return {who: it for who, it in found.items() if it}


def peoples_verdicts(
    c: Connection,
    room: RoomRecord,
    directory: Directory,
    levels: Mapping[int, Level | None],
    only: int | None = None,
) -> dict[int, Verdicts]:
    """The verdicts on a room's people, or on `only` one, as they stood until the next lesson.

    `levels` is for those who are not pupils.
    """
    people = [it for it in directory.labels if it not in directory.merged and only in (None, it)]
    pupils = {person: directory.pupil_of(person) for person in people}
    of_pupils: dict[int, Verdicts] = {}
    lessons = [room]
    if directory.class_id is not None:
        lessons = lessons_of_class(c, directory.class_id)
        covers = _until_next_lesson(c, directory.class_id, room, lessons)
        lessons = list(filter(covers, lessons))
        if any(pupils.values()):
            of_pupils = pupils_verdicts(c, directory.class_id, only and pupils[only], covers)
    found = {it: of_pupils[pupil] for it, pupil in pupils.items() if pupil in of_pupils}
    if guests := [person for person in people if person not in found]:
        hers = histories_of(c, seats_in_room(c, room, directory.merged).for_only(guests))
        judged = {it: judge(hers.get(it, ()), levels.get(it)) for it in guests}
        found |= _beside_lessons(c, judged, lambda: lessons)
    return found


def _until_next_lesson(
    c: Connection, class_id: int, room: RoomRecord, lessons: list[RoomRecord]
) -> Covers | None:
    if not room.is_handed_in and all(it.id <= room.id for it in lessons):
        return None
    rooms = rooms_of_class(c, class_id)
    since = takewhile(lambda it: it.id != room.id, rooms)
    later = [at for at, it in enumerate(since) if not it.is_practice]
    own = {it.id for it in rooms[max(later, default=-1) + 1 :]}
    return lambda it: it.id in own or (it.class_id != class_id and it.id < room.id)


class Before(NamedTuple):
    """What is known of a class's pupils as they start in a room, for the room to go on from."""

    sums: dict[int, list[Sitting]]
    """What is remembered of each."""
    players: set[int]
    """Those who had played a card on a device."""


def before_room(c: Connection, class_id: int, room: int, only: int | None = None) -> Before:
    seats = seats_of_pupils(c, class_id, only)
    earlier = takewhile(lambda it: it.id < room or it.is_handed_in, seats.rooms.values())
    ids = {it.id for it in earlier} - {room}
    seats = seats.within(lambda it: it.id in ids)
    sums = {
        who: _kept(Memory(), reversed(sittings))[::-1]
        for who, sittings in histories_of(c, seats).items()
        if sittings
    }
    return Before(sums, _players_in(c, seats))


def _players_in(c: Connection, seats: Seats) -> set[int]:
    found: set[int] = set()
    query = select(_calls.room, _calls.person).distinct()
    query = query.where(*IN_BATCH, _calls.kind == "play", _calls.source != "heard")
    for batch in seats.batches():
        if unknown := {seat: who for seat, who in batch.items() if who not in found}:
            played = ((room, person) for room, person in c.execute(query, values_for(unknown)))
            found.update(unknown[seat] for seat in played if seat in unknown)
    return found


def pace_before(c: Connection, class_id: int, room: int) -> ClassPace:
    """The class's pace in its lessons before this room, for the room to fall back on."""
    others = [it for it in lessons_of_class(c, class_id) if it.id < room]
    return _latest_pace(c, others, _LESSONS_FOR_PACE - 1)


def histories_of(c: Connection, seats: Seats) -> dict[int, list[Sitting]]:
    """Each subject's remembered sums, room by room and oldest first.

    Her latest room's sums make her forget none, just as in a live room, which only adds to what it
    began with. So the console and the report judge the very same sums.
    """
    found = REMEMBERED_SUMS.over(c, seats)
    for who, hers in seats.of.items():
        if len(hers) > MOST_ROOMS:
            latest = {room for room, _ in hers[-MOST_ROOMS:]}
            found[who] = [it for it in found[who] if it.room in latest]
    return found


def _add_later_sums(c: Connection, histories: Mapping[int, list[Sitting]], later: Seats) -> None:
    """Add the sums in these seats, which are read from the latest back until memories are full."""
    later = replace(later, of={who: hers[-MOST_ROOMS:] for who, hers in later.of.items()})
    found: dict[int, list[Sitting]] = defaultdict(list)
    memories: dict[int, Memory] = defaultdict(Memory)
    for batch in later.batches(newest_first=True):
        wants = {who: within for who in set(batch.values()) if (within := memories[who].wants)}
        if wanted := {seat: who for seat, who in batch.items() if who in wants}:
            for who, sitting in sittings_in(c, later, wanted, min(wants.values())):
                found[who] += _kept(memories[who], [sitting]) if found[who] else [sitting]
    for who, latest_first in found.items():
        latest_first += _kept(memories[who], reversed(histories[who]))
        histories[who][:] = reversed(latest_first[: MOST_ROOMS + 1])


def _kept(memory: Memory, latest_first: Iterable[Sitting]) -> list[Sitting]:
    return list(filter(None, map(memory.keep_of, latest_first)))


REMEMBERED_SUMS = Fold("sums", list[Sitting], _add_later_sums)


def beside_the_class(
    c: Connection, class_id: int, judged: dict[int, Verdicts], covers: Covers | None
) -> dict[int, Verdicts]:
    """The verdicts under the class's pace in the latest lessons that count."""
    return _beside_lessons(c, judged, lambda: list(filter(covers, lessons_of_class(c, class_id))))


def _beside_lessons(
    c: Connection, judged: dict[int, Verdicts], lessons: Callable[[], list[RoomRecord]]
) -> dict[int, Verdicts]:
    """The verdicts under the pace of these lessons, which is read only if a child may be slow."""
    measures = {measure for it in judged.values() for measure in it.may_be_slow_by}
    if not measures:
        return judged
    pace = _latest_pace(c, lessons(), _LESSONS_FOR_PACE, measures)
    return {who: verdicts.beside(pace) for who, verdicts in judged.items()}


def _latest_pace(
    c: Connection, rooms: list[RoomRecord], most: int, wanted: Collection[Measure] = ()
) -> ClassPace:
    """The class's latest pace by each measure, from its last `most` lessons with sums.

    If only some measures are `wanted`, no more lessons are read once those are known.
    """
    ids, lessons = schema.rooms.c.id, {room.id: room for room in rooms if not room.is_practice}
    has_sums = exists().where(_calls.room == ids, IS_UNAIDED)
    latest = select(ids).where(ids.in_(lessons), has_sums).order_by(ids.desc()).limit(most)
    pace: ClassPace = {}
    for lesson in c.scalars(latest).all():
        pace = {**_pace_in(c, lessons[lesson]), **pace}
        if wanted and all(measure in pace for measure in wanted):
            break
    return pace


def _pace_in(c: Connection, lesson: RoomRecord) -> ClassPace:
    def make() -> list[tuple[Measure, UsualTime]]:
        found = all_sittings(c, seats_in_room(c, lesson, merged={}))
        return list(class_pace(paces_of(sitting.unaided) for _, sitting in found).items())

    kind, source = list[tuple[Measure, UsualTime]], version_of(c, lesson.id)
    return dict(digest_of(c, lesson.class_id, f"pace in {lesson.id}", kind, source, make))
