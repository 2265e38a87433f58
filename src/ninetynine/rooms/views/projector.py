"""The projector's view. It shows nobody's hand, mistakes or speed.

A view is a whole snapshot of what one page is told. A run sheet is a workshop's plan of steps, of
which a silent one must not be shown. The goal is a number of right sums for a class to reach
together. `_` translates a phrase.
"""

from msgspec import Struct

from ninetynine.rooms.coming_rules import coming_step, projected_rules
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.teamwork import TableMove
from ninetynine.rooms.views.class_round import ClassRoundView, class_round_view
from ninetynine.rooms.views.how_to_start import HowToStart, how_to_start
from ninetynine.rooms.views.live_tables import (
    LiveTable,
    WinView,
    latest_wins,
    live_tables,
    rules_are_news,
    settled_right_sums,
)
from ninetynine.rooms.views.quick_sums import CalledView, called_view
from ninetynine.rooms.views.room import RoomView, public_step, room_view
from ninetynine.rooms.views.table import name_of
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.words.phrases import Translate, english, phrase


class MoveView(Struct):
    source: int
    to: int
    names: list[str]


class LongestRound(Struct):
    table: int
    plays: int


class ProjectorView(Struct):
    room: RoomView
    way: WayOfPlaying
    is_lesson: bool
    locked: bool
    title: str
    """The run sheet's title, or empty if there is no run sheet."""
    step: str
    coming: str
    """The title of the next step, if the rules that are shown belong to it."""
    rules_tables: tuple[int, ...]
    """The tables to which the rules shown apply. It is empty if they apply to all."""
    waiting: list[str]
    """The names of the people who are here and not yet seated."""
    waiting_creatures: list[str | None]
    shows_rules: bool
    tables: list[LiveTable]
    wins: list[WinView]
    """The latest wins, newest first."""
    rounds: int
    asleep: bool
    goal: int
    pieces: int | None
    """How many pieces of the class's picture to show, one for each goal reached. None shows no
    picture.
    """
    right_sums: int
    called: CalledView | None
    """The children who are to go to a station next."""
    class_round: ClassRoundView | None
    how_to_start: HowToStart | None
    slide: str | None
    page: int
    showings: int
    """A counter that changes whenever the slide should be fetched again."""
    collecting: bool
    """True while answers, votes or guesses are coming in, which changes the slide too."""
    finishing: bool
    """True if time is up, and some tables are playing out their round."""
    moves: list[MoveView]
    longest: list[LongestRound]
    """Each table's longest round, longest first, while tables play as teams."""


def projector_view(
    room: Room, directory: Directory, now: int, _: Translate = english, *, asleep: bool = False
) -> ProjectorView:
    directory = directory.for_projector(_(phrase("Guest")))
    step, number = public_step(room), coming_step(room)
    coming = None if number is None else room.workshop.step_at(number)
    waiting = [
        person.id
        for person in room.people.values()
        if person.table is None and room.takes_part(person) and not room.is_teacher(person)
    ]
    goal = room.lesson.goal if room.way.records_calls else 0
    has_picture = goal and room.settings.teaching
    return ProjectorView(
        room=room_view(room, now),
        way=room.way,
        is_lesson=room.settings.is_lesson,
        locked=room.identity.locked,
        title=room.workshop.run_sheet.title if room.workshop.run_sheet else "",
        step=step.title if step else "",
        coming=coming.title if coming and not coming.silent else "",
        rules_tables=projected_rules(room)[1],
        waiting=[name_of(room, directory, person) for person in waiting],
        waiting_creatures=[directory.creature_of(person) for person in waiting],
        shows_rules=rules_are_news(room),
        tables=live_tables(room, directory),
        wins=latest_wins(room, directory),
        rounds=room.play.rounds,
        asleep=asleep,
        goal=goal,
        pieces=room.lesson.term.goals + room.lesson.goal_reached if has_picture else None,
        right_sums=settled_right_sums(room),
        called=called_view(room, directory, now),
        class_round=class_round_view(room, _),
        how_to_start=how_to_start(room),
        slide=None if room.play.class_round else room.workshop.slide,
        page=room.workshop.page,
        showings=room.workshop.showings,
        collecting=room.workshop.question is not None
        or room.workshop.voting
        or room.workshop.guessing is not None,
        finishing=room.play.stage == "stopped" and room.running,
        moves=[_move_view(room, directory, it) for it in room.current_moves],
        longest=_longest_rounds(room),
    )


def _move_view(room: Room, directory: Directory, move: TableMove) -> MoveView:
    """A chair is not named at a table that has no phone, where nobody has been told hers."""
    is_told = room.way_at(move.source).uses_devices
    known = (it for it in move.people if is_told or not room.people[it].chair)
    return MoveView(move.source, move.to, [name_of(room, directory, it) for it in known])


def _longest_rounds(room: Room) -> list[LongestRound]:
    if not room.workshop.plays_together or room.play.stage not in ("playing", "stopped"):
        return []
    longest = longest_rounds(room)
    for number, table in sorted(room.tables.items()):
        if table.way.records_calls and not table.way.by_ticket:
            longest.setdefault(number, 0)
    return [LongestRound(number, plays) for number, plays in longest.items()]
