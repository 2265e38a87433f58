"""The view of a player's screen. It holds no other hand, no pile, and no uncalled count.

A view is a whole snapshot of what one page is told. A call is the running count as a player
announces it, and a check is another player's working of the same sum. Supports are how a lesson is
adapted for one child, and a creature is the picture that goes with her name.
"""

from functools import cached_property, lru_cache
from typing import Literal, TypeVar, cast

from msgspec import Raw, Struct
from msgspec.json import Encoder
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.creatures import free_creatures
from ninetynine.rooms.deciding import quick_sums
from ninetynine.rooms.deciding.challenges import challengers, voters
from ninetynine.rooms.deciding.dealing import may_ask_for_deal
from ninetynine.rooms.deciding.draws import grace_ms
from ninetynine.rooms.deciding.own_sums import does_the_steps
from ninetynine.rooms.deciding.stages import may_finish
from ninetynine.rooms.people import stations
from ninetynine.rooms.people.directory import NO_FACE, Directory, bot_name
from ninetynine.rooms.people.prizes import prizes_shown
from ninetynine.rooms.people.screens import (
    Screen,
    has_own_account,
    is_shared,
    people_of,
    person_of,
    table_of,
)
from ninetynine.rooms.pupils import NO_SUPPORTS, Supports
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.person import Person, Status
from ninetynine.rooms.state.play import Feedback
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Rejection, Table
from ninetynine.rooms.views.guide import GuideKind, guide_at_own_sum, guide_at_table
from ninetynine.rooms.views.own_sum import (
    OwnSumView,
    SecondTry,
    has_a_count_to_work_out,
    own_sum_view,
    second_try,
)
from ninetynine.rooms.views.passing import person_in_hand
from ninetynine.rooms.views.quick_sums import QuickSumsView, her_quick_sums, station_names
from ninetynine.rooms.views.room import RoomView, public_step, room_view
from ninetynine.rooms.views.table import (
    CardView,
    TableChoice,
    TableView,
    card_views,
    table_choices,
    table_view,
)
from ninetynine.rooms.views.table_device import (
    SeatingView,
    TableDeviceView,
    card_keys,
    seating_view,
    table_device_view,
)
from ninetynine.rooms.views.tickets import TicketStepView, ticket_step
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.sums.number_line import NumberLine, explain, number_line
from ninetynine.words.catalogues import translator

ViewPart = TypeVar("ViewPart", bound=Struct)

_encode = Encoder().encode


class Options(Struct, frozen=True, gc=False):
    """The settings and supports that a player's page needs to know."""

    print_effects: bool
    reminder_on_screen: bool
    nudge_after: int
    turn_clock: bool
    offer_help: bool
    sound: bool
    speech: bool
    spoken: bool
    """True if prompts are read aloud."""
    language: str | None
    """The player's own language, or None for the room's."""
    creatures: bool
    ten_frames: bool
    """True if cards show ten-frames, in place of pips that a child would count one by one."""


class DrawOffer(Struct, gc=False):
    """The card that the player may draw after her turn."""

    turn: int
    confirmed: bool
    """Until this is true, a device that shows the draw sends `confirm-offer`."""
    grace_ms: int
    """A device that has shown the draw for this long sends `leave-draw`. 0 means no limit."""
    prompt: bool
    """True if the page should point at the pile. Otherwise remembering is part of the game."""
    covers_count: bool
    """True if the table's count must be covered, because she has yet to work it out."""


class FeedbackView(Struct, omit_defaults=True, gc=False):
    """Her latest call or check. It stays until the next card or, if wrong, her next sum."""

    turn: int
    count: int
    card: Card
    amount: int | None
    call: int
    result: int
    correction: str = ""
    """How the card makes the count, after a wrong call that she is not to work out herself."""
    line: NumberLine | None = None
    """The number line for a correction, in a room that gives second tries."""


class QuestionView(Struct, gc=False):
    number: int
    text: str


class SlideView(Struct, gc=False):
    id: str
    showings: int
    """A counter that changes whenever the slide should be fetched again."""


class PlayerView(Struct, omit_defaults=True, gc=False):
    room: RoomView
    way: WayOfPlaying
    """The way of playing at this screen's table, or the room's while it has none."""
    options: Options
    status: Literal[Status, "claiming", "choose-table", "spare", "gone"]
    """The person's status, or why the screen has none: it is `claiming` a name that another device
    has, it is a shared device that must `choose-table`, it is a `spare` one for quick sums, or its
    place is `gone`.
    """
    person: int | None = None
    """The person for whom commands are sent. On a shared device this follows the turn."""
    name: str = ""
    creature: str | None = None
    has_prizes: bool = False
    """True if her creature may have prizes that this screen can show. The page fetches them."""
    free_creatures: list[str] | None = None
    """The creatures to pick from, while she waits for a deal and has none."""
    shared: bool = False
    """True if the device is passed round, so that a hand stays covered until its owner taps."""
    table: TableView | None = None
    seat: int | None = None
    hand: list[CardView] = []
    task: Literal["opening", "choose", "retry", "check", "challenge", "vote"] | None = None
    """What the table is waiting for this player to do."""
    challengers: tuple[int, ...] = ()
    """The seats for which this screen may challenge the last call."""
    may_go_next: tuple[int, ...] = ()
    """The seats to choose from, for a card that lets its player say who goes next."""
    second_try: SecondTry | None = None
    own_sum: OwnSumView | None = None
    """A sum to do while the table does not need this player."""
    quick_sums: QuickSumsView | None = None
    solved: int = 0
    """How many own sums she has solved, so that the page can tell when to cheer."""
    guide: GuideKind | None = None
    draw: DrawOffer | None = None
    rejection: Rejection | None = None
    feedback: FeedbackView | None = None
    out_of_tokens: bool = False
    may_deal: bool = False
    may_finish: bool = False
    moved_on: bool = False
    """True if the player is to go over to another table now."""
    question: QuestionView | None = None
    slide: SlideView | None = None
    has_own_game: bool = False
    """True if play is over, and the page can fetch a private account of how she did."""
    tables: list[TableChoice] | None = None
    seating: SeatingView | None = None
    table_device: TableDeviceView | None = None
    ticket_step: TicketStepView | None = None


class PlayerViews:
    """Builds players' views at one moment. What several screens have in common is built once."""

    def __init__(self, room: Room, directory: Directory, now: int) -> None:
        self._room, self._directory, self._now = room, directory, now
        whole = room_view(room, now)
        self._room_view, self._is_moving_on = _as_json(whole), whole.between == "move"
        self._options = _options_of(room.settings, NO_SUPPORTS)
        self._question = _question_view(room)
        self._slide = _slide_view(room)
        self._movers = {person for move in room.current_moves for person in move.people}
        self._tables: dict[int, tuple[TableView, int | None]] = {}
        self._has_quick_sums = room.lesson.offers_quick_sums
        self._has_sums = room.settings.own_sums or room.settings.teaching or self._has_quick_sums
        self._is_workshop = room.workshop.run_sheet is not None
        self._is_play_over = room.play.stage in ("debrief", "ended")

    def of(self, screen: Screen) -> PlayerView:
        """Every move builds four of these, so what seldom applies is behind a cheap test."""
        room, is_player = self._room, screen.kind == "player"
        may_be_a_station = self._has_quick_sums or screen.is_spare
        if may_be_a_station and stations.is_station(room, self._directory, screen):
            return self._at_a_station(screen)
        person = person_of(room, screen)
        if person is None:
            table = table_of(room, screen)
            view = PlayerView(self._room_view, (table or room).way, self._options, "here")
        else:
            table = room.table_of(person)
            view = PlayerView(self._room_view, (table or room).way, self._options, person.status)
        if not is_player and room.settings.read_aloud:
            view.options = _options_of(replace(room.settings, read_aloud=False), NO_SUPPORTS)
        if self._is_workshop:
            view.question = self._question
            if room.tickets.is_a_run and (announced := public_step(room)):
                view.ticket_step = ticket_step(room, announced)
            view.slide = self._slide if is_player else None
        if table is not None:
            view.table, awaited = self._tables.get(table.number) or self._describe(table)
            if table.open_call is not None:
                own = set(people_of(room, screen)).intersection(challengers(room, table))
                view.challengers = tuple(sorted(map(table.playing.index, own)))
            if room.way.shared_device and is_shared(room, screen):
                view.shared, person = True, person_in_hand(room, table)
                self._add_shared(view, screen, table, person)
            elif person is not None:
                _add_seat(view, room, table, person, awaited)
                if person.play.feedback is not None:
                    view.feedback = _own_feedback(room, table, person, screen)
                if self._has_sums and person.lesson.own.to_do and is_player:
                    view.own_sum = own_sum_view(room, table, person)
        elif person is None:
            self._add_why_there_is_no_seat(view, screen)
        if person is not None:
            self._add_person(view, screen, person, table)
            if is_player:
                if self._has_quick_sums and not view.shared:
                    _add_quick_sums(view, room, person)
                if self._has_sums or view.task:
                    _add_guide(view, room, table, person)
        return view

    def _add_shared(
        self, view: PlayerView, screen: Screen, table: Table, in_hand: Person | None
    ) -> None:
        room = self._room
        if in_hand is not None:
            _add_seat(view, room, table, in_hand, table.awaited)
        view.feedback = _latest_feedback(room, table, screen)
        view.seating = seating_view(room, self._directory, table)
        if view.seating and screen.person and not self._directory.may_list_children(screen.device):
            view.seating.others = []
        if table.way.table_device:
            view.table_device = table_device_view(room, self._directory, table)
            if in_hand is not None:
                view.own_sum = own_sum_view(room, table, in_hand)
            if view.own_sum is not None:
                view.task = None
            elif view.task == "choose" and table.round is not None:
                view.hand = card_keys(room, table.round.rules)

    def _at_a_station(self, screen: Screen) -> PlayerView:
        room, directory = self._room, self._directory
        view = PlayerView(self._room_view, room.way, self._options, "here", shared=True)
        child = stations.child_at(room, directory, screen)
        if child is None:
            children = stations.children_for(room, directory, screen)
            view.quick_sums = station_names(room, directory, children, self._now)
            return view
        view.person = child.id
        view.name, view.creature = directory.faces.get(child.id, NO_FACE)
        view.options = _options_of(room.settings, replace(child.lesson.supports, language=None))
        view.quick_sums, view.own_sum = her_quick_sums(room, child, at_station=True)
        _add_guide(view, room, None, child)
        return view

    def _add_person(
        self, view: PlayerView, screen: Screen, person: Person, table: Table | None
    ) -> None:
        room = self._room
        view.person = person.id
        view.name, view.creature = self._directory.faces.get(person.id, NO_FACE)
        if person.role == "bot":
            view.name = bot_name(person.id)
        if self._is_moving_on:
            is_latecomer = person.play.dealt_under is None and room.way_of(person).records_calls
            view.moved_on = person.id in self._movers or is_latecomer
        if self._is_play_over:
            view.has_own_game = has_own_account(room, screen)
        if room.settings.teaching:
            if view.creature is None and (table is None or table.round is None):
                view.free_creatures = self._free_creatures
            view.has_prizes = prizes_shown(room, screen) is not None
        if room.settings.alone:
            view.may_finish = may_finish(room, person)
        supports = person.lesson.supports
        if supports is not NO_SUPPORTS and screen.kind == "player":
            if is_shared(room, screen):
                # A device that is passed round keeps to one language.
                supports = replace(supports, language=None)
            view.options = _options_of(room.settings, supports)

    @cached_property
    def _free_creatures(self) -> list[str]:
        labels = self._directory.labels.values()
        return free_creatures([it.creature for it in labels if it.creature and not it.same_as])

    def _describe(self, table: Table) -> tuple[TableView, int | None]:
        """A table's view, and the person whom it awaits, which are kept for its other screens."""
        view = _as_json(table_view(self._room, self._directory, table, self._now))
        described = self._tables[table.number] = view, table.awaited
        return described

    def _add_why_there_is_no_seat(self, view: PlayerView, screen: Screen) -> None:
        directory = self._directory
        assignments = directory.assignments_of(screen.device) if screen.kind == "player" else ()
        claimed = next((it.person for it in reversed(assignments) if it.pending), None)
        if claimed is not None:
            view.status = "claiming"
            view.name = directory.short_name(claimed)
        elif screen.is_spare:
            view.status = "spare"
        elif assignments and is_shared(self._room, screen):
            view.status = "choose-table"
            view.tables = table_choices(self._room, directory)
        else:
            view.status = "gone"


def _as_json(part: ViewPart) -> ViewPart:
    """Encode a part that many screens' views hold, so that it is encoded only once."""
    return cast(ViewPart, Raw(_encode(part)))


@lru_cache(maxsize=256)
def _options_of(settings: Settings, supports: Supports) -> Options:
    options = Options(
        print_effects=settings.print_effects,
        reminder_on_screen=settings.reminder_on_screen,
        nudge_after=0 if supports.untimed else settings.nudge_after,
        turn_clock=settings.turn_clock,
        offer_help=settings.offer_help,
        sound=settings.sound,
        speech=settings.speech,
        spoken=supports.spoken or settings.read_aloud,
        language=supports.language,
        creatures=settings.teaching,
        ten_frames=settings.teaching,
    )
    return _as_json(options)


def _slide_view(room: Room) -> SlideView | None:
    if room.workshop.slide is None or room.workshop.run_sheet is None:
        return None
    return SlideView(id=room.workshop.slide, showings=room.workshop.showings)


def _question_view(room: Room) -> QuestionView | None:
    questions = room.workshop.run_sheet.questions if room.workshop.run_sheet else ()
    if room.workshop.question is None or room.workshop.question >= len(questions):
        return None
    return QuestionView(number=room.workshop.question, text=questions[room.workshop.question].text)


def _add_quick_sums(view: PlayerView, room: Room, person: Person) -> None:
    """Add her quick sums on her own device, or their ending while she has no round to watch."""
    if quick_sums.has_them_at_her_seat(room, person):
        progress, asked = her_quick_sums(room, person, at_station=False)
        if asked is not None or room.play.stage == "lobby":
            view.quick_sums, view.own_sum = progress, asked


def _add_guide(view: PlayerView, room: Room, table: Table | None, person: Person) -> None:
    """Add what the page needs in order to lead her through her sum, and to cheer it."""
    view.solved = person.lesson.own.solved
    if view.own_sum is not None:
        view.guide = guide_at_own_sum(room, person, in_steps=view.own_sum.step is not None)
    elif table is not None:
        view.guide = guide_at_table(room, table, person, view.task)


def _add_seat(
    view: PlayerView, room: Room, table: Table, person: Person, awaited: int | None
) -> None:
    """Add what this person alone may see of her table: her hand, her task and her draw."""
    round, settling = table.round, table.settling
    if round is None:
        return
    if settling is not None and person.id in settling.checkers:
        view.task = "check"
    if round.outcome is not None:
        view.may_deal = may_ask_for_deal(room, table, person.id)
    if person.id not in table.playing:
        tokens_left = table.match.tokens(person.id, round.rules)
        view.out_of_tokens = bool(round.rules.tokens) and not tokens_left
        return
    view.seat = table.playing.index(person.id)
    view.hand = card_views(room, table.rules_of(person.id, round), round.hands[view.seat])
    if table.challenge is not None:
        if table.challenge.count is None and table.challenge.person == person.id:
            view.task = "challenge"
        elif person.id in voters(room, table):
            view.task = "vote"
        return
    if table.draw is not None and table.draw.person == person.id and round.outcome is None:
        reminding = room.settings.first_round_reminder and person.play.rounds == 0
        covers_count = has_a_count_to_work_out(room, table, person)
        # With no referee, calls are not judged, and so are missing from `play.calls`.
        calls = len(person.play.results) if round.table_decides else person.play.calls
        view.draw = DrawOffer(
            turn=table.draw.turn,
            confirmed=table.draw.offered,
            grace_ms=0 if table.draw.lapsed else grace_ms(room, table, person),
            prompt=reminding or calls <= 1 or covers_count or person.lesson.supports.untimed,
            covers_count=covers_count,
        )
    # Only the table's own device can take a turn with real cards.
    if awaited != person.id or (round.real_cards and not view.shared):
        return
    if settling is None:
        view.task = "opening" if table.opening else "choose"
        view.rejection = table.rejection
        if round.rules.lets_players_choose_next:
            view.may_go_next = tuple(round.view(view.seat).others_in())
    elif settling.retry:
        view.task = "retry"
        view.second_try = second_try(round.rules, settling.sum, settling.calls[person.id])


def _own_feedback(room: Room, table: Table, person: Person, screen: Screen) -> FeedbackView | None:
    feedback = person.play.feedback
    if feedback is None or table.round is None:
        return None
    if feedback.call == feedback.sum.result:
        return _feedback_view(feedback) if feedback.sum is table.last_sum else None
    if screen.kind == "player" and does_the_steps(room, person, feedback):
        return _feedback_view(feedback)
    return _correction(room, feedback, screen)


def _latest_feedback(room: Room, table: Table, screen: Screen) -> FeedbackView | None:
    """The feedback for a shared device, which is still held by whoever called last."""
    for member in table.members:
        feedback = room.people[member].play.feedback
        if feedback and feedback.sum is table.last_sum:
            is_right = feedback.call == feedback.sum.result
            if is_right or does_the_steps(room, room.people[member], feedback):
                return _feedback_view(feedback)
            return _correction(room, feedback, screen)
    return None


def _feedback_view(feedback: Feedback) -> FeedbackView:
    sum, rules = feedback.sum, feedback.rules
    return FeedbackView(
        turn=feedback.turn,
        count=sum.count,
        card=sum.card,
        amount=amount_of(rules, sum),
        call=feedback.call,
        result=sum.result,
    )


def _correction(room: Room, feedback: Feedback, screen: Screen) -> FeedbackView:
    view, sum, rules = _feedback_view(feedback), feedback.sum, feedback.rules
    view.correction = explain(rules, sum.count, sum.card, sum.choice, translator(screen.language))
    if room.settings.second_try:
        view.line = number_line(rules, sum.count, sum.card, sum.choice)
    return view
