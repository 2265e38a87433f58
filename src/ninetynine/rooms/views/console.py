"""The view of the console, which is the host's page for the whole room.

A view is a whole snapshot of what one page is told. A call is a player's answer to a sum, and a
stand-in is a bot that plays for someone who is offline. Steps are the parts of a workshop's plan,
its run sheet. `now` is room time, in milliseconds.
"""

from collections.abc import Container

from msgspec import Struct

from ninetynine.learning.levels import LEVEL_TITLES, Level, level_of_rules
from ninetynine.rooms.coming_rules import coming_rules
from ninetynine.rooms.deciding.lone_children import lone_children
from ninetynine.rooms.equipment import Plan
from ninetynine.rooms.longest_rounds import longest_rounds
from ninetynine.rooms.people import waiting_room
from ninetynine.rooms.people.directory import Directory, bot_name
from ninetynine.rooms.people.newcomers import newcomers
from ninetynine.rooms.people.questions import OpenQuestion, open_questions
from ninetynine.rooms.people.returning import returning
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.rooms.run_sheet import StepKind, Theme, Timing
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.lesson import LonePlan
from ninetynine.rooms.state.person import Person, Role, Status
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Phase, Table
from ninetynine.rooms.teamwork import TableMove
from ninetynine.rooms.views.class_round import ClassRoundPanel, class_round_panel
from ninetynine.rooms.views.listening import ListeningView, listening_view
from ninetynine.rooms.views.needs import NeedRow, need_rows
from ninetynine.rooms.views.quick_sums import QuickSumsPanel, quick_sums_panel
from ninetynine.rooms.views.room import RoomView, room_view
from ninetynine.rooms.views.tickets import TicketRow, TicketTrouble, ticket_rows, ticket_trouble
from ninetynine.rooms.ways import WayOfPlaying

STALLED_MS = 30_000
"""A turn that lasts longer is marked on the console."""
STALLED_WITH_REAL_CARDS_MS = 60_000
"""The same at a table device, where a turn includes handling cards."""
UNDEALT_MS = 180_000
"""A table device is marked after so long with no deal, which leaves time for its own sums."""
REPEATED_SLIPS = 3
"""A player is marked if this many of her last five first calls were wrong."""
_SLIDES_REMEMBERED = 30


class PersonRow(Struct, omit_defaults=True, gc=False):
    id: int
    name: str
    role: Role
    status: Status
    table: int | None
    calls: int
    right: int
    quick_sums: int = 0
    """How many quick sums the person did. `calls` and `right` leave those out."""
    offline: bool = False
    stand_in: bool = False
    slipping: bool = False
    experienced: bool = False
    remote: bool = False
    automatic_draws: bool = False
    no_own_sums: bool = False
    spoken: bool = False
    untimed: bool = False
    language: str | None = None
    level: Level | None = None
    short: str = ""
    """The name that the other players see."""
    told_apart: str = ""
    """The name with a number, if someone else has the same name."""
    is_a_chair: bool = False
    """True if the person gave no name, and is known by her place at real cards."""
    unlisted: bool = False
    """True if the room has a class, and this person is not one of its pupils."""


class TableRow(Struct, gc=False):
    number: int
    members: list[int]
    way: WayOfPlaying
    phase: Phase
    rules: str
    count: int | None
    awaited: int | None
    stalled: bool
    turn_ms: int
    rounds: int
    rounds_in_step: int
    round_ms: int
    """How long the current round has lasted."""
    mean_round_ms: int | None
    turn_pace_ms: int | None
    """The mean time of a turn in the current round."""
    pace_ms: int
    """The longest round that is on pace."""
    may_undo: bool
    listening: ListeningView | None
    """None unless the teacher can listen in."""


class LoneChildRow(Struct):
    """A child who is alone at the lowest level of her table, and the teacher's plan for her."""

    person: int
    level: Level
    others: int | None
    """How many other children are at her table, or None if that depends on the draw."""
    their_level: Level | None
    """The level that those others would play without her, or None if that is not known."""
    plan: LonePlan


class StepRow(Struct):
    kind: StepKind
    title: str
    minutes: float
    rules: str | None
    silent: bool
    tables: tuple[int, ...]
    secret_sets: int
    """How many secret rule sets the step teaches, or 0 if the tables' rules do not differ."""
    table_decides: bool
    together: bool
    quiet: bool
    fixed: bool
    left_out: bool


class ConsoleView(Struct):
    room: RoomView
    way: WayOfPlaying
    """The room's way of playing. Each table's row has its own."""
    is_lesson: bool
    settings: Settings
    plans: list[Plan] | None
    """The plans for the lesson's decks and devices, the best first. None until she has said."""
    plan: Plan | None
    """The one that is followed. None if none of them seats everyone."""
    most_tables: int | None
    """How many tables there are decks and devices for, or None if there is no limit."""
    table_devices: int
    """How many devices have joined for a whole table, whether or not they have chosen which."""
    tickets: list[TicketRow] | None
    """None unless the room's devices run by ticket."""
    ticket_trouble: TicketTrouble | None
    locked: bool
    asleep: bool
    rules: str
    """The name of the room's rules."""
    class_id: int | None
    people: list[PersonRow]
    tables: list[TableRow]
    apart: list[tuple[int, int]]
    class_apart: list[tuple[int, int]]
    goal: int
    right_sums: int
    class_level: Level | None
    title: str
    """The run sheet's title, or empty if there is no run sheet."""
    theme: Theme | None
    steps: list[StepRow]
    timing: Timing | None
    planned_minutes: float
    """What the run sheet's steps and slides add up to."""
    step: int
    next_step: int | None
    step_left_ms: int | None
    """The time left in this step. The public clock differs where it hides a silent step."""
    class_round: ClassRoundPanel | None
    slide: str | None
    question: int | None
    page: int
    voting: bool
    guesses_first: bool
    slides_shown: list[str]
    started: bool
    moves: tuple[TableMove, ...]
    lone_children: list[LoneChildRow]
    quick_sums: QuickSumsPanel | None
    revision: int
    """A counter that changes whenever the debrief's slides may have changed."""
    asked: list[OpenQuestion]
    returning: list[int]
    """The people in `asked` who seem only to be back on a new device."""
    newcomers: int
    """How many people "Clear all newcomers" would remove."""
    waiting_devices: int
    """How many devices wait to be shown the class's names."""
    needs: list[NeedRow]
    """What children need, as in the lesson's report."""
    longest: dict[int, int]
    """The plays of each table's longest round as a team, as on the scoreboard."""
    typed_longest: dict[int, int]
    """Those that the host has typed."""
    hides_a_lone_child: bool = False
    """True if a child brings a table down alone, and plain HTTP may not say who."""


def console_view(
    room: Room, directory: Directory, present: Container[int], now: int, *, asleep: bool = False
) -> ConsoleView:
    coming, sheet = coming_rules(room).played, room.workshop.run_sheet
    asked = open_questions(room, directory, present)
    return ConsoleView(
        room=room_view(room, now),
        way=room.way,
        is_lesson=room.settings.is_lesson,
        settings=room.settings,
        plans=room.plans_under(room.settings),
        plan=room.plan,
        most_tables=room.most_tables,
        table_devices=sum(
            bool(its) and its[-1].person is None and not its[-1].spare
            for its in directory.assignments.values()
        ),
        tickets=ticket_rows(room, directory),
        ticket_trouble=ticket_trouble(room),
        locked=room.identity.locked,
        asleep=asleep,
        rules=room.play.chosen_rules.name,
        class_id=directory.class_id,
        people=[
            _person_row(room, directory, person, person.id in present)
            for person in room.people.values()
            if person.status == "here" or _is_still_listed(room, directory, person)
        ],
        tables=[_table_row(room, table, coming, now) for _, table in sorted(room.tables.items())],
        apart=sorted(room.play.apart),
        class_apart=sorted(room.lesson.class_apart),
        goal=room.lesson.goal,
        right_sums=room.lesson.right_sums,
        class_level=room.lesson.class_level,
        title=sheet.title if sheet else "",
        theme=sheet.theme if sheet else None,
        steps=[
            StepRow(
                kind=it.kind,
                title=it.title,
                minutes=it.minutes,
                rules=it.rules.title if it.rules else None,
                silent=it.silent,
                tables=it.tables,
                secret_sets=len(it.all_rules) if it.others else 0,
                table_decides=it.table_decides,
                together=it.together,
                quiet=it.quiet,
                fixed=it.fixed,
                left_out=it.left_out,
            )
            for it in room.workshop.steps
        ],
        timing=sheet.timing if sheet else None,
        planned_minutes=sheet.planned_minutes() if sheet else 0,
        step=room.workshop.step_number,
        next_step=room.workshop.next_step,
        step_left_ms=None if room.play.ends_at is None else max(0, room.play.ends_at - now),
        class_round=class_round_panel(room),
        slide=room.workshop.slide,
        question=room.workshop.question,
        page=room.workshop.page,
        voting=room.workshop.voting,
        guesses_first=room.workshop.guesses_first,
        slides_shown=room.workshop.stopwatch.slides_shown[-_SLIDES_REMEMBERED:],
        started=room.play.started_at is not None,
        moves=room.current_moves,
        lone_children=[
            LoneChildRow(child.id, level, others, their_level, child.lesson.lone_plan)
            for child, others, their_level in lone_children(room)
            if (level := room.level_of(child))
        ],
        quick_sums=quick_sums_panel(room, directory, now) if room.settings.is_lesson else None,
        revision=room.workshop.revision,
        longest=longest_rounds(room),
        typed_longest=dict(room.workshop.typed_longest),
        asked=asked,
        returning=list(returning(room, directory, asked, present)),
        newcomers=len(newcomers(room, directory, present)),
        waiting_devices=len(waiting_room.waiting(directory)),
        needs=need_rows(room, directory) if room.settings.is_lesson else [],
    )


def _is_still_listed(room: Room, directory: Directory, person: Person) -> bool:
    """True if the console still lists a person who is not here."""
    is_cleared = person.status == "removed" and not directory.short_name(person.id)
    is_cleared |= person.id in room.tickets.guests and not person.play.results
    is_cleared |= bool(person.chair and room.tickets.runs)
    return not (person.role == "bot" or person.id in directory.merged or is_cleared)


def _person_row(room: Room, directory: Directory, person: Person, present: bool) -> PersonRow:
    label = directory.labels.get(person.id)
    needs_device = person.is_human and room.way_of(person).uses_devices and room.takes_part(person)
    if label is None:
        name = whole_name = bot_name(person.id) if person.role == "bot" else ""
    else:
        name, whole_name = label.name, directory.whole_names.get(person.id, label.name)
    return PersonRow(
        id=person.id,
        name=name,
        role=person.role,
        status=person.status,
        table=person.table,
        calls=person.play.calls,
        right=person.play.right,
        quick_sums=len(person.lesson.quick.answers) + len(person.lesson.quick.set_aside),
        offline=needs_device and not present,
        stand_in=needs_device and person.away,
        slipping=person.play.recent.bit_count() >= REPEATED_SLIPS,
        experienced=person.play.experienced,
        remote=person.play.remote,
        automatic_draws=person.lesson.supports.automatic_draws,
        no_own_sums=not person.lesson.supports.own_sums,
        spoken=person.lesson.supports.spoken,
        untimed=person.lesson.supports.untimed,
        language=person.lesson.supports.language,
        level=person.lesson.level,
        is_a_chair=bool(person.chair),
        short=directory.short_name(person.id),
        told_apart="" if whole_name == name else whole_name,
        unlisted=directory.class_id is not None and directory.is_guest(person.id),
    )


def _is_stalled(room: Room, table: Table, awaited: int | None, now: int) -> bool:
    waited_ms = now - table.since
    if awaited is None:
        return table.way.table_device and room.play.stage == "playing" and waited_ms > UNDEALT_MS
    patience_ms = STALLED_WITH_REAL_CARDS_MS if table.way.real_cards else STALLED_MS
    return waited_ms > patience_ms


def _table_row(room: Room, table: Table, coming: TableRules, now: int) -> TableRow:
    round, tally, awaited = table.round, table.tally, table.awaited
    # Her draw has no time limit, so it is she who holds the table up.
    if table.draw is not None and room.people[table.draw.person].lesson.supports.untimed:
        awaited = table.draw.person
    count = round.count if round else None
    if table.settling:
        # The last call awaits a second try or checks, so the count before it is still shown.
        count = table.settling.sum.count
    timed = table.in_play or (not table.way.records_calls and room.play.stage == "playing")
    # A lesson has a `ladder` of rule sets if its tables play at different levels.
    next_rules = room.rules_for(table) if room.lesson.ladder else coming.at(table.number)
    rules = round.rules if round and table.in_play else next_rules
    level = level_of_rules(rules) if room.lesson.ladder else None
    return TableRow(
        number=table.number,
        members=table.members,
        way=table.way,
        phase=table.phase,
        rules=LEVEL_TITLES[level] if level else rules.title,
        count=None if table.opening else count,
        awaited=awaited,
        stalled=_is_stalled(room, table, awaited, now),
        turn_ms=now - table.since,
        rounds=table.rounds,
        rounds_in_step=table.rounds_in_step,
        round_ms=now - tally.started_at - tally.waited_ms if timed else 0,
        mean_round_ms=table.rounds_ms // table.rounds if table.rounds else None,
        turn_pace_ms=tally.turn_ms // tally.turns if tally.turns else None,
        pace_ms=room.settings.pace_ms(
            is_recorded=table.way.records_calls, real_cards=table.way.real_cards
        ),
        may_undo=table.last_tap is not None,
        listening=listening_view(room, table),
    )
