"""The views of quick sums: a child's, a station's list of names, and the console's results.

A station is a device that is passed from child to child. Only the console is told scores or levels.
"""

from msgspec import Struct

from ninetynine.learning.levels import Level
from ninetynine.learning.placing import QuickAnswer, place, progress
from ninetynine.rooms.deciding import quick_sums, visits
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.stations import count_stations
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.quick_sums import rules_of
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.views.own_sum import OwnSumView, sum_view
from ninetynine.rooms.views.table import Face, face_of

STONES = 8
"""A child's progress is shown as so many stepping stones."""


class StationName(Face):
    has_been: bool = False


class CalledView(Struct, gc=False):
    """The children whom the stations call next, during play."""

    children: list[Face]
    hurries_in_ms: int | None
    """How long it is until they are to come at once, and not when their round ends."""


class QuickSumsView(Struct, omit_defaults=True, gc=False):
    """What a player's screen shows of quick sums. The sum itself is its `own_sum`."""

    names: list[StationName] | None = None
    """The names to tap, at a station that nobody has."""
    called: CalledView | None = None
    at_station: bool = False
    stones: int = 0
    stones_passed: int = 0
    sums_done: int | None = None
    """How many sums she did, right or wrong, once she has finished."""


class LevelScore(Struct, gc=False):
    level: Level
    right: int
    total: int


class QuickSumsRow(Struct, omit_defaults=True, gc=False):
    """How one child who has begun her quick sums is doing."""

    person: int
    sums: int
    has_been: bool = False
    found: Level | None = None
    scores: list[LevelScore] = []
    missed: list[str] = []
    """The sums that she did not get right alone, with what she answered."""
    is_automatic: bool = False
    """True if the level found becomes hers without the teacher's accepting it."""


class QuickSumsPanel(Struct, gc=False):
    """What the console shows of quick sums."""

    are_on: bool
    are_advised: bool
    """True if the class has done no sums before, so that nobody's level is known, and has the
    devices to find everyone's before play.
    """
    stations: int
    called: CalledView | None
    yet_to_go: int
    """How many children the stations have yet to see."""
    groups_are_older: bool
    """True if levels have been found since the groups were made."""
    rows: list[QuickSumsRow]


def called_view(room: Room, directory: Directory, now: int) -> CalledView | None:
    if room.play.stage != "playing" or room.play.paused or not quick_sums.stations_are_open(room):
        return None
    stations, waiting = count_stations(directory), quick_sums.yet_to_go(room)
    named = [it for it in waiting if directory.short_name(it.id)]
    called = visits.called(room, named, stations)
    if not called:
        return None
    faces = [face_of(directory, it.id) for it in called]
    return CalledView(faces, visits.hurries_in_ms(room, waiting, stations, now))


def station_names(
    room: Room, directory: Directory, children: list[Person], now: int
) -> QuickSumsView:
    names = [
        StationName(it.id, *directory.faces[it.id], has_been=quick_sums.has_been(room, it))
        for it in children
    ]
    return QuickSumsView(names=names, called=called_view(room, directory, now), at_station=True)


def her_quick_sums(
    room: Room, person: Person, *, at_station: bool
) -> tuple[QuickSumsView, OwnSumView | None]:
    """Her progress, and the sum that she is on unless she has finished."""
    answers, open = quick_sums.answers_of(room, person), person.lesson.quick.open
    view = QuickSumsView(at_station=at_station, stones=STONES, stones_passed=STONES)
    visit = person.lesson.quick.visit
    if open is None or not quick_sums.is_doing_them(room, person):
        view.sums_done = visit.sums if visit else len(answers)
        return view, None
    so_far = visits.progress(visit) if visit else progress(answers)
    view.stones_passed = min(STONES - 1, int(STONES * so_far))
    number, own = open
    asked = sum_view(room, person, number, own, rules_of(own))
    asked.hides_card = True
    asked.may_ask_for_steps &= own.stage == "first"
    return view, asked


def quick_sums_panel(room: Room, directory: Directory, now: int) -> QuickSumsPanel:
    lacks_devices = (plan := room.plan) is not None and plan.cards_only > 1
    begun = (it for it in room.people.values() if it.lesson.quick.answers)
    known = [bool(it.lesson.evidence.earlier) for it in room.people.values() if it.is_child]
    is_known = room.lesson.term.has_sums or 2 * sum(known) > len(known)
    return QuickSumsPanel(
        are_on=room.lesson.offers_quick_sums,
        are_advised=not (is_known or lacks_devices),
        stations=count_stations(directory),
        called=called_view(room, directory, now),
        yet_to_go=len(quick_sums.yet_to_go(room)),
        groups_are_older=bool(room.tables) and room.lesson.levels_found_at > room.play.seated_at,
        rows=[_row(room, it) for it in begun if directory.short_name(it.id)],
    )


def _row(room: Room, person: Person) -> QuickSumsRow:
    answers = quick_sums.answers_of(room, person)
    row = QuickSumsRow(person.id, len(answers), quick_sums.has_finished_placing(room, person))
    if placing := place(answers):
        row.found, row.is_automatic = placing.level, quick_sums.sets_her_level(room, person)
        row.scores = [LevelScore(level, *score) for level, score in placing.scores.items()]
        row.missed = [_in_brief(it) for it in answers if not it.is_right_alone]
    return row


def _in_brief(answer: QuickAnswer) -> str:
    done = answer.done
    sum = f"{done.count} {'−' if done.result < done.count else '+'} {abs(done.result - done.count)}"
    return f"{sum} (with help)" if answer.helped else f"{sum} (said {done.call})"
