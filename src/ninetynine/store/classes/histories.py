"""Reads the sums by which children are judged, and has `learning/verdicts.py` judge them.

Every page gets its verdicts here, so all of them rest on the same sums. A pupil is judged by her
class's lessons and her practice, and anyone else by her one room. A subject is whoever a result is
about: a person of one room, or a pupil across rooms.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

from sqlalchemy import Connection, case, exists, func, or_, select

from ninetynine.learning.done import DoneSum
from ninetynine.learning.history import Memory, Sitting
from ninetynine.learning.levels import Level, level_of_rules
from ninetynine.learning.pace import ClassPace, Measure, class_pace, paces_of
from ninetynine.learning.verdicts import Verdicts, judge
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.report_rows import FIRST_CALLS
from ninetynine.store.classes.call_filters import IS_UNAIDED
from ninetynine.store.classes.class_settings import lesson_setup
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.results import Scope
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import RoomRecord, oldest_first, rooms_of_class
from ninetynine.sums.skills import RANGES, Within

_calls, _people = schema.calls.c, schema.people.c
MOST_ROOMS = 100
"""No sum is remembered from before a child's latest so many rooms, however few she has done."""
_LESSONS_FOR_PACE = 3
"""A lesson that was cut short, or has only begun, shows no pace, so those before it stand in."""


def pupils_verdicts(
    c: Connection, class_id: int, rooms: Sequence[RoomRecord], only: int | None = None
) -> dict[int, Verdicts]:
    """The verdicts on a class's pupils, or on `only` one, by their sums in these rooms."""
    scope = Scope([room.id for room in rooms], True, only, merged_pupils(c, class_id))
    found = histories_of(c, scope)
    of_class = lesson_setup(c, class_id).rules
    usual = level_of_rules(of_class) if of_class else None
    judged = {
        pupil.id: judge(found.get(pupil.id, ()), pupil.level or usual)
        for pupil in pupils_of(c, class_id)
        if only in (None, pupil.id)
    }
    return _beside_the_class(c, judged, rooms)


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
    rooms = [room]
    if directory.class_id is not None:
        rooms = _until_next_lesson(c, directory.class_id, room)
        if any(pupils.values()):
            of_pupils = pupils_verdicts(c, directory.class_id, rooms, only and pupils[only])
    found = {it: of_pupils[pupil] for it, pupil in pupils.items() if pupil in of_pupils}
    if guests := [person for person in people if person not in found]:
        hers = histories_of(c, Scope([room.id], only=only, merged=directory.merged))
        judged = {it: judge(hers.get(it, ()), levels.get(it)) for it in guests}
        found |= _beside_the_class(c, judged, rooms)
    return found


def _until_next_lesson(c: Connection, class_id: int, room: RoomRecord) -> list[RoomRecord]:
    rooms = rooms_of_class(c, class_id)
    since = takewhile(lambda it: it.id != room.id, rooms)
    later = [at for at, it in enumerate(since) if not it.is_practice]
    return rooms[max(later, default=-1) + 1 :]


def sums_before(
    c: Connection, class_id: int, room: int, only: int | None = None
) -> dict[int, list[Sitting]]:
    """What is remembered of each pupil as she starts in this room, for the room to go on from."""
    return histories_of(c, _scope_before(c, class_id, room, only), keeps_latest_whole=False)


def players_before(c: Connection, class_id: int, room: int, only: int | None = None) -> set[int]:
    """The pupils who had played a card on a device by the time that they started in this room."""
    found: set[int] = set()
    for earlier, seats in _seats(c, _scope_before(c, class_id, room, only)):
        if people := [person for person, pupil in seats.items() if pupil not in found]:
            query = select(_calls.person).where(
                _calls.room == earlier.id,
                _calls.person.in_(people),
                _calls.kind == "play",
                _calls.source != "heard",
            )
            found.update(seats[person] for person in c.scalars(query.distinct()))
    return found


def _scope_before(c: Connection, class_id: int, room: int, only: int | None) -> Scope:
    rooms = reversed(rooms_of_class(c, class_id))
    others = [it.id for it in takewhile(lambda it: it.id < room or it.is_handed_in, rooms)]
    return Scope([it for it in others if it != room], True, only, merged_pupils(c, class_id))


def pace_before(c: Connection, class_id: int, room: int) -> ClassPace:
    """The class's pace in its lessons before this room, for the room to fall back on."""
    others = [it for it in rooms_of_class(c, class_id) if it.id < room]
    return _latest_pace(c, others, _LESSONS_FOR_PACE - 1)


def histories_of(
    c: Connection, scope: Scope, *, keeps_latest_whole: bool = True
) -> dict[int, list[Sitting]]:
    """Each subject's remembered sums, room by room and oldest first.

    Her latest room's sums make her forget none, just as in a live room, which only adds to what it
    began with. So the console and the report judge the very same sums.
    """
    found: dict[int, list[Sitting]] = defaultdict(list)
    memories: dict[int, Memory] = defaultdict(Memory)
    rooms_seen: dict[int, int] = defaultdict(int)
    for room, seats in reversed(_seats(c, scope)):
        for who in set(seats.values()):
            rooms_seen[who] += 1
        wanted = {
            person: within
            for person, who in seats.items()
            if rooms_seen[who] <= MOST_ROOMS and (within := memories[who].wants)
        }
        if not wanted:
            continue
        sittings = _sittings(c, room, {it: seats[it] for it in wanted}, min(wanted.values()))
        for who, sitting in sittings.items():
            is_whole = keeps_latest_whole and who not in found
            kept = sitting.unaided if is_whole else memories[who].keep(sitting.unaided)
            found[who].append(sitting._replace(unaided=kept))
    return {who: sittings[::-1] for who, sittings in found.items()}


def whole_histories(c: Connection, scope: Scope) -> dict[int, list[Sitting]]:
    """Each subject's sums with none forgotten, for comparing her first with her latest."""
    found: dict[int, list[Sitting]] = defaultdict(list)
    for room, seats in _seats(c, scope):
        for who, sitting in _sittings(c, room, seats).items():
            found[who].append(sitting)
    return dict(found)


def _beside_the_class(
    c: Connection, judged: dict[int, Verdicts], rooms: Sequence[RoomRecord]
) -> dict[int, Verdicts]:
    """The verdicts under the class's pace, which is read only if some child may be slow."""
    measures = {measure for it in judged.values() for measure in it.may_be_slow_by}
    if not measures:
        return judged
    pace = _latest_pace(c, rooms, _LESSONS_FOR_PACE, measures)
    return {who: verdicts.beside(pace) for who, verdicts in judged.items()}


def _latest_pace(
    c: Connection, rooms: Sequence[RoomRecord], most: int, wanted: Collection[Measure] = ()
) -> ClassPace:
    """The class's latest pace by each measure, from its last `most` lessons with sums.

    If only some measures are `wanted`, no more lessons are read once those are known.
    """
    ids, lessons = schema.rooms.c.id, [room.id for room in rooms if not room.is_practice]
    has_sums = exists().where(_calls.room == ids, IS_UNAIDED)
    latest = select(ids).where(ids.in_(lessons), has_sums).order_by(ids.desc()).limit(most)
    pace: ClassPace = {}
    for lesson in c.scalars(latest).all():
        found = whole_histories(c, Scope([lesson]))
        pace = {**class_pace(paces_of(sitting.unaided) for [sitting] in found.values()), **pace}
        if wanted and all(measure in pace for measure in wanted):
            break
    return pace


def _seats(c: Connection, scope: Scope) -> list[tuple[RoomRecord, dict[int, int]]]:
    """The rooms, oldest first, each with the subject for each of its people.

    In a join, SQLite would look the subject up for every call.
    """
    query = select(_people.room, _people.person, scope.subject)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for room, person, who in c.execute(query.where(_people.room.in_(scope.rooms), scope.whose)):
        found[room][person] = who
    return [(room, found[room.id]) for room in oldest_first(c, found.keys())]


def _sittings(
    c: Connection, room: RoomRecord, seats: Mapping[int, int], easiest: Within = RANGES[0]
) -> dict[int, Sitting]:
    """The first attempts that each subject made in a room, in the range `easiest` or harder."""
    found: dict[int, tuple[list[DoneSum], list[DoneSum]]] = defaultdict(lambda: ([], []))
    for person, helped, done in _first_calls(c, room.id, list(seats), easiest):
        found[seats[person]][helped].append(done)
    return {who: Sitting(room.id, *sums, room.is_handed_in) for who, sums in found.items()}


def _first_calls(
    c: Connection, room: int, people: list[int], easiest: Within
) -> Iterator[tuple[int, bool, DoneSum]]:
    by_source = {
        "whole_turn_ms": case((_calls.source == "table-device", _calls.turn_ms)),
        "fingers": case((_calls.source == "heard", _calls.fingers)),
    }
    columns = (by_source[it] if it in by_source else _calls[it] for it in DoneSum.__struct_fields__)
    query = select(_calls.person, _calls.helped, *columns).where(
        _calls.room == room, _calls.person.in_(people), _calls.kind.in_(FIRST_CALLS)
    )
    if at := RANGES.index(easiest):
        numbers = (_calls.count, _calls.result)
        query = query.where(or_(*(func.abs(it) > RANGES[at - 1] for it in numbers)))
    for row in c.execute(query.order_by(_calls.number)).all():
        person, helped, count, amount, result, call, skill, slips, ms, turn, seen, card, wall = row
        done = DoneSum(
            count=count,
            amount=amount,
            result=result,
            call=call,
            skill=skill,
            slips=tuple(slips.split()),
            ms=ms,
            whole_turn_ms=turn,
            fingers=seen,
            card=card,
            wall=wall,
        )
        yield person, helped, done
