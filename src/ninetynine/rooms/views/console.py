"""What the host is shown of the whole room."""

from collections.abc import Container

from msgspec import Struct

from ninetynine.rooms.commands import Role
from ninetynine.rooms.events import Status
from ninetynine.rooms.people.directory import Directory, bot_name
from ninetynine.rooms.room import Person, Room
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.table import Phase, Table
from ninetynine.rooms.views.projector import SampleView, sample_view
from ninetynine.rooms.views.room import RoomView, room_view
from ninetynine.words.phrases import english

STALLED_MS = 30_000
REPEATED_SLIPS = 3
"""Wrong first calls among the last five."""


class PersonRow(Struct, omit_defaults=True, gc=False):
    id: int
    name: str
    role: Role
    status: Status
    table: int | None
    calls: int
    right: int
    offline: bool = False
    stand_in: bool = False
    slipping: bool = False
    experienced: bool = False
    remote: bool = False
    automatic_draws: bool = False
    claimed: bool = False
    """Another device says that it is this person."""
    told_apart: str = ""
    """The name with a number, where it is shared."""
    unlisted: bool = False
    """Not a pupil of the room's class."""


class TableRow(Struct, gc=False):
    number: int
    members: list[int]
    phase: Phase
    rules: str
    count: int | None
    awaited: int | None
    stalled: bool
    turn_ms: int
    rounds: int
    rounds_in_step: int
    round_ms: int
    """The round in hand so far."""
    mean_round_ms: int | None
    turn_pace_ms: int | None
    """The mean turn of the round in hand."""
    may_undo: bool


class StepRow(Struct):
    kind: str
    title: str
    minutes: float
    rules: str | None
    silent: bool
    tables: tuple[int, ...]


class ConsoleView(Struct):
    room: RoomView
    settings: Settings
    locked: bool
    rules: str
    """The name of the room's rules."""
    class_id: int | None
    people: list[PersonRow]
    tables: list[TableRow]
    apart: list[tuple[int, int]]
    pace_ms: int
    right_sums: int
    title: str
    """The run sheet's, if there is one."""
    steps: list[StepRow]
    step: int
    step_left_ms: int | None
    """Of this step alone, where the room's clock hides a silent change."""
    sample: SampleView | None
    slide: str | None
    question: int | None


def console_view(
    room: Room, directory: Directory, present: Container[int], now: int
) -> ConsoleView:
    claimed = {it.person for held in directory.assignments.values() for it in held if it.pending}
    steps = room.run_sheet.steps if room.run_sheet else ()
    return ConsoleView(
        room_view(room, now),
        room.settings,
        room.locked,
        room.rules.name,
        directory.class_id,
        [
            _person_row(room, directory, person, person.id in present, person.id in claimed)
            for person in room.people.values()
            if person.role != "bot" or person.status == "here"
        ],
        [_table_row(room, table, now) for _, table in sorted(room.tables.items())],
        sorted(room.apart),
        room.settings.pace_ms(room.real_cards),
        room.right_sums,
        room.run_sheet.title if room.run_sheet else "",
        [
            StepRow(
                it.kind,
                it.title,
                it.minutes,
                it.rules.title if it.rules else None,
                it.silent,
                it.tables,
            )
            for it in steps
        ],
        room.step_number,
        None if room.ends_at is None else max(0, room.ends_at - now),
        sample_view(room, directory, now, english),
        room.slide,
        room.question,
    )


def _person_row(
    room: Room, directory: Directory, person: Person, present: bool, claimed: bool
) -> PersonRow:
    label = directory.labels.get(person.id)
    needs_device = person.has_device and not room.real_cards and room.takes_part(person)
    return PersonRow(
        person.id,
        label.name if label else bot_name(person.id) if person.role == "bot" else "",
        person.role,
        person.status,
        person.table,
        person.calls,
        person.right,
        needs_device and not present,
        needs_device and person.away,
        person.recent.bit_count() >= REPEATED_SLIPS,
        person.experienced,
        person.remote,
        person.automatic_draws,
        claimed,
        shown if label and (shown := directory.whole_names[person.id]) != label.name else "",
        bool(directory.class_id and label and label.name and not label.pupil),
    )


def _table_row(room: Room, table: Table, now: int) -> TableRow:
    round, tally, awaited = table.round, table.tally, table.awaited
    count = table.settling.sum.count if table.settling else round.count if round else None
    timed = table.in_play or (room.real_cards and room.stage == "playing")
    return TableRow(
        table.number,
        table.members,
        table.phase,
        (round.rules if round else room.rules_for(table)).title,
        None if table.opening else count,
        awaited,
        awaited is not None and room.stage != "sample" and now - table.since > STALLED_MS,
        now - table.since,
        table.rounds,
        table.rounds_in_step,
        now - tally.started_at - tally.waited_ms if timed else 0,
        table.rounds_ms // table.rounds if table.rounds else None,
        tally.turn_ms // tally.turns if tally.turns else None,
        table.last_tap is not None,
    )
