"""The projector's view. It shows nobody's mistakes or speed, and only the sample game's hands.

A view is a whole snapshot of what one page is told. A run sheet is a workshop's plan of steps, of
which a silent one must not be shown. The goal is a number of right sums for a class to reach
together. `_` translates a phrase.
"""

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.rules import Rules
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum
from ninetynine.rooms.views.live_tables import (
    LiveTable,
    WinView,
    latest_wins,
    live_tables,
    rules_are_news,
    settled_right_sums,
)
from ninetynine.rooms.views.quick_sums import CalledView, called_view
from ninetynine.rooms.views.room import (
    RoomView,
    coming_step,
    projected_rules,
    public_step,
    room_view,
)
from ninetynine.rooms.views.table import CardView, TableView, card_views, name_of, table_view
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.sums.number_line import NumberLine, number_line
from ninetynine.sums.number_line import explain as explain_sum
from ninetynine.words.phrases import Translate, english, phrase


class WorkedSum(Struct):
    count: int
    card: Card
    amount: int | None
    result: int
    line: NumberLine
    words: str


class SampleView(Struct):
    """The sample game, which is played face up to show the class how."""

    table: TableView
    hands: list[list[CardView]]
    sum: WorkedSum | None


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
    sample: SampleView | None
    slide: str | None
    showings: int
    """A counter that changes whenever the slide should be fetched again."""
    collecting: bool
    """True while answers, votes or guesses are coming in, which changes the slide too."""
    finishing: bool
    """True if time is up, and some tables are playing out their round."""
    moves: list[MoveView]
    longest: list[LongestRound]
    """Each table's longest round, longest first, while tables play as teams."""


def sample_view(room: Room, directory: Directory, now: int, _: Translate) -> SampleView | None:
    table = room.tables.get(1)
    if room.play.stage != "sample" or table is None or table.round is None:
        return None
    rules, sum = table.round.rules, table.last_sum
    return SampleView(
        table=table_view(room, directory, table, now),
        hands=[card_views(room, rules, hand) for hand in table.round.hands],
        sum=None if sum is None else _worked_sum(rules, sum, _),
    )


def _worked_sum(rules: Rules, sum: Sum, _: Translate) -> WorkedSum:
    return WorkedSum(
        count=sum.count,
        card=sum.card,
        amount=amount_of(rules, sum),
        result=sum.result,
        line=number_line(rules, sum.count, sum.card, sum.choice),
        words=explain_sum(rules, sum.count, sum.card, sum.choice, _),
    )


def projector_view(
    room: Room, directory: Directory, now: int, _: Translate = english, *, asleep: bool = False
) -> ProjectorView:
    directory = directory.for_projector(_(phrase("Guest")))
    step, number = public_step(room), coming_step(room)
    coming = None if number is None else room.workshop.step_at(number)
    sample = sample_view(room, directory, now, _)
    if sample is not None:
        happenings = sample.table.happenings
        sample.table.happenings = tuple(replace(seen, wrong=None) for seen in happenings)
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
        sample=sample,
        slide=room.workshop.slide,
        showings=room.workshop.showings,
        collecting=room.workshop.question is not None
        or room.workshop.voting
        or room.workshop.guessing is not None,
        finishing=room.play.stage == "stopped" and room.running,
        moves=[
            MoveView(it.source, it.to, [name_of(room, directory, mover) for mover in it.people])
            for it in room.current_moves
        ],
        longest=_longest_rounds(room),
    )


def _longest_rounds(room: Room) -> list[LongestRound]:
    if not room.workshop.plays_together or room.play.stage not in ("playing", "stopped"):
        return []
    counted = (table.number for table in room.tables.values() if table.way.records_calls)
    rounds = [LongestRound(number, room.workshop.longest.get(number, 0)) for number in counted]
    return sorted(rounds, key=lambda it: (-it.plays, it.table))
