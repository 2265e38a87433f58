"""Decides visits to a station during play: who is called next, and how long she stays.

A station is a spare device for quick sums. Its visits share out the lesson's time, so that everyone
has been by the end. Unlike the quick sums that find a level, a visit's sums are chosen as own sums
are, to find what she needs.
"""

from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.quick_sums import StationVisit
from ninetynine.rooms.state.room import Room

FEWEST_SUMS, MOST_SUMS = 4, 20
SHORTEST_MS, LONGEST_MS = 45_000, 120_000
CHANGEOVER_MS = 20_000
"""The time that a station loses between two children, with the last sum's overrun."""
_IN_HAND_MS = 135_000
"""The part of the lesson that is kept in hand, so that the last children have time to finish."""
_UNHURRIED_MS = 70_000
"""Children wait for their round to end only while each visit can still be this long."""
_CALLED_A_STATION = 2


def are_open(room: Room) -> bool:
    """True while spare devices take visits, which is during play where devices are shared."""
    return room.way.shared_device and room.takes_sums and room.settings.is_lesson


def _time_left_ms(room: Room, now: int) -> int:
    whole_ms = round((room.settings.minutes or room.lesson.term.minutes) * 60_000)
    if room.tickets.is_a_run:
        # A ticket's minutes begin with its first child.
        ends_at = room.play.ends_at or now + whole_ms
    else:
        ends_at = (room.play.started_at or 0) + whole_ms
    return ends_at - _IN_HAND_MS - now


def _unrecorded(room: Room, waiting: list[Person]) -> int:
    """How many of the children who have yet to go will do no other sum in this lesson."""
    return sum(not room.way_of(it).records_calls for it in waiting)


def visit_ms(room: Room, waiting: list[Person], stations: int) -> int:
    """The length of a visit that begins now. `waiting` have yet to go, its child among them."""
    if not (children := _unrecorded(room, waiting)):
        return LONGEST_MS
    share = _time_left_ms(room, room.at) * min(stations, children) // children - CHANGEOVER_MS
    return max(SHORTEST_MS, min(share, LONGEST_MS))


def hurries_in_ms(room: Room, waiting: list[Person], stations: int, now: int) -> int | None:
    """How long it is until children must come at once, and not when their round ends."""
    if not (children := _unrecorded(room, waiting)):
        return None
    needed_ms = -(-children // stations) * (_UNHURRIED_MS + CHANGEOVER_MS)
    return max(0, _time_left_ms(room, now) - needed_ms)


def is_over(visit: StationVisit, now: int) -> bool:
    return visit.sums >= MOST_SUMS or (visit.sums >= FEWEST_SUMS and now >= visit.ends_at)


def progress(visit: StationVisit) -> float:
    """How far a visit has got, from 0 to 1. It moves on with each sum, and not by the clock."""
    by_time = (visit.answered_at - visit.since) / (visit.ends_at - visit.since)
    return min(1, visit.sums / FEWEST_SUMS, max(visit.sums / MOST_SUMS, by_time))


def called(room: Room, waiting: list[Person], stations: int) -> list[Person]:
    """The children who are to come next, with one from a table so that its game can go on.

    Those about whom least is known come first, and those whose table has a device come last.
    """

    def how_well_known(child: Person) -> tuple[bool, int]:
        evidence = child.lesson.evidence
        return room.way_of(child).records_calls, len(evidence.earlier or ()) + len(evidence.sums)

    first: dict[int | None, Person] = {}
    for child in sorted(waiting, key=how_well_known):
        if _can_leave_her_table(room, child):
            first.setdefault(child.table, child)
    unrecorded = [it for it in first.values() if not room.way_of(it).records_calls]
    return (unrecorded or list(first.values()))[: _CALLED_A_STATION * stations]


def _can_leave_her_table(room: Room, child: Person) -> bool:
    """False while a device would wait for her. Without one, only her table knows when it rests."""
    table = room.table_of(child)
    if table is None or not table.way.records_calls:
        return table is not None
    round = table.round
    if round is None or child.id not in table.playing:
        return round is not None
    seat = table.playing.index(child.id)
    if round.outcome is None:
        return seat in round.out
    return round.real_cards and seat != round.outcome.next_dealer
