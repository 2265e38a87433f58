"""What one player's screen is told. No other hand, no pile, no count that is not settled."""

from functools import lru_cache
from typing import Literal

from msgspec import Raw, Struct

from ninetynine.game.cards import Card
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.deciding.dealing import may_ask_for_deal
from ninetynine.rooms.events import Status
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.room import Feedback, Person, Room
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.table import Comeback, Table
from ninetynine.rooms.views.room import RoomView
from ninetynine.rooms.views.table import CardView, TableView, card_views, name_of
from ninetynine.sums.number_line import NumberLine, number_line


class Options(Struct, frozen=True, gc=False):
    print_effects: bool
    reminder_on_screen: bool
    nudge_after: int
    turn_clock: bool
    offer_help: bool
    sound: bool
    speech: bool


class DrawOffer(Struct, gc=False):
    turn: int
    confirmed: bool
    """Until this is true, a device that shows the draw sends `confirm-offer`."""
    prompt: bool
    """Point at the pile. Otherwise remembering is part of the game."""


class FeedbackView(Struct, omit_defaults=True, gc=False):
    """The player's own last call or check: until the next card, or if wrong, their next sum."""

    turn: int
    count: int
    card: Card
    amount: int | None
    call: int
    result: int
    line: NumberLine | None = None
    """After a wrong call, where the room gives second tries."""


class QuestionView(Struct, gc=False):
    number: int
    text: str


class TableChoice(Struct):
    number: int
    names: list[str]


class PlayerView(Struct, omit_defaults=True, gc=False):
    room: RoomView
    options: Options
    status: Literal[Status, "claiming", "choose-table", "gone"]
    """`claiming`: another device has this name, and help is coming. `choose-table`: a shared
    device has no table. `gone`: this device holds nobody here any more."""
    person: int | None = None
    """Commands are sent for this person. On a shared device it follows the turn."""
    name: str = ""
    shared: bool = False
    """The hand stays covered until its owner taps."""
    table: TableView | Raw | None = None
    """The server encodes it once for all who sit there."""
    seat: int | None = None
    hand: list[CardView] = []
    task: Literal["opening", "choose", "retry", "check"] | None = None
    first_turn: bool = False
    draw: DrawOffer | None = None
    comeback: Comeback | None = None
    feedback: FeedbackView | None = None
    out_of_tokens: bool = False
    may_deal: bool = False
    question: QuestionView | None = None
    tables: list[TableChoice] | None = None


@lru_cache(maxsize=256)
def options_of(settings: Settings) -> Options:
    return Options(
        settings.print_effects,
        settings.reminder_on_screen,
        settings.nudge_after,
        settings.turn_clock,
        settings.offer_help,
        settings.sound,
        settings.speech,
    )


def person_in_hand(room: Room, table: Table) -> Person | None:
    """Who holds a device that is passed round: whoever has something to do, or last had."""
    if table.draw is not None and not table.draw.lapsed:
        number: int | None = table.draw.person
    elif table.round is not None and table.phase == "over" and table.round.outcome:
        number = table.playing[table.round.outcome.next_dealer]
    else:
        number = table.awaited
    person = room.people.get(number or 0)
    return person if person and person.role != "bot" and person.table == table.number else None


def table_choices(room: Room, directory: Directory) -> list[TableChoice]:
    return [
        TableChoice(number, [name_of(room, directory, member) for member in table.members])
        for number, table in sorted(room.tables.items())
    ]


def question_view(room: Room) -> QuestionView | None:
    questions = room.run_sheet.questions if room.run_sheet else ()
    if room.question is None or room.question >= len(questions):
        return None
    return QuestionView(room.question, questions[room.question].text)


def show_seat(view: PlayerView, room: Room, table: Table, person: Person) -> None:
    """Add what this person alone may see of their table."""
    round, settling = table.round, table.settling
    if round is None:
        return
    told = person.feedback
    if told is not None and (told.sum is table.last_sum or told.call != told.sum.result):
        view.feedback = feedback_view(room, told)
    if settling is not None and person.id in settling.checkers:
        view.task = "check"
    if round.outcome is not None:
        view.may_deal = may_ask_for_deal(room, table, person.id)
    if person.id not in table.playing:
        view.out_of_tokens = bool(round.rules.tokens) and not table.match.tokens(
            person.id, round.rules
        )
        return
    view.seat = table.playing.index(person.id)
    view.hand = card_views(room, round.rules, round.hands[view.seat])
    if table.draw is not None and table.draw.person == person.id:
        reminding = room.settings.first_round_reminder and person.rounds == 0
        view.draw = DrawOffer(table.draw.turn, table.draw.offered, reminding or person.calls <= 1)
    if table.awaited != person.id or table.held:
        return
    view.first_turn = person.feedback is None and person.rounds == 0
    if settling is None:
        view.task = "opening" if table.opening else "choose"
        view.comeback = table.comeback
    elif settling.retry:
        view.task = "retry"


def latest_feedback(room: Room, table: Table) -> FeedbackView | None:
    """For a device that is passed round, and is still in the hands of whoever called last."""
    told = (room.people[member].feedback for member in table.members)
    latest = next((it for it in told if it and it.sum is table.last_sum), None)
    return None if latest is None else feedback_view(room, latest)


def feedback_view(room: Room, feedback: Feedback) -> FeedbackView:
    sum, rules = feedback.sum, feedback.rules
    teach = room.settings.second_try and feedback.call != sum.result
    return FeedbackView(
        feedback.turn,
        sum.count,
        sum.card,
        amount_of(rules, sum),
        feedback.call,
        sum.result,
        number_line(rules, sum.count, sum.card, sum.choice) if teach else None,
    )
