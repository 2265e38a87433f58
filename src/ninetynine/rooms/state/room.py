"""The state of a room: what its events add up to."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import LADDER, Level
from ninetynine.rooms.commands import Role
from ninetynine.rooms.events import Stage, Status
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import Supports, WayOfPlaying
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.rooms.rules_in_force import Lived, RulesInForce, TableRules
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.identity import Correction, Doubt, MovedCalls
from ninetynine.rooms.state.own_sums import OwnWork, Showing
from ninetynine.rooms.state.table import Sum, Table, Win
from ninetynine.rooms.teamwork import TableMove

MOST_PEOPLE = 500


class Feedback(Struct, gc=False):
    """How a person's own last call or check came out."""

    turn: int
    sum: Sum
    call: int
    rules: Rules


@dataclass(slots=True)
class Person:
    id: int
    role: Role
    status: Status
    filler: bool = False
    profile: Profile | None = None
    table: int | None = None
    away: bool = False
    experienced: bool = False
    remote: bool = False
    supports: Supports = field(default_factory=Supports)
    level: Level | None = None
    """None while it is the class's."""
    rounds: int = 0
    """Rounds played to the end, the sample game aside."""
    lived: list[Lived] = field(default_factory=list)
    """The rules that this person has played by, wherever they sat."""
    dealt_under: Rules | None = None
    """The rules of their last deal."""
    taught: Rules | None = None
    """The secret rules that they were taught, and keep wherever they sit."""
    taught_at: int | None = None
    times_moved: int = 0
    results: dict[int, bool | None] = field(default_factory=dict)
    """By number, all that counts for this person: whether right, or None if not a first call."""
    stretch: list[int] = field(default_factory=list)
    """Those made in this seat since its device took it. The rest belong to the name."""
    taken_at: int = 0
    """The length of the log when the device took the seat."""
    called_at: int = 0
    """The length of the log at the last call made in this seat."""
    by_card: bool = False
    """It did so with a personal card."""
    calls: int = 0
    right: int = 0
    recent: int = 0
    """The last five first calls as bits, set where the call was wrong."""
    feedback: Feedback | None = None
    showing: Showing = field(default_factory=Showing)
    """Kept only where it is used: in a lesson, or for own sums."""
    own: OwnWork = field(default_factory=OwnWork)

    @property
    def has_device(self) -> bool:
        return self.role in ("player", "host")

    @property
    def is_child(self) -> bool:
        """Neither a host nor a bot."""
        return self.role in ("player", "simulated")

    def add_result(self, number: int, right: bool | None) -> None:
        self.results[number] = right
        if right is not None:
            self.calls += 1
            self.right += right
            self.recent = (self.recent << 1 | (not right)) & 0b11111


class Changes(Struct):
    """What some events touched, and the evidence that they gave."""

    everyone: bool = False
    relabelled: bool = False
    beyond_own_sums: bool = False
    goal_reached: bool = False
    tables: set[int] = set()
    people: set[int] = set()
    calls: list[CallRow] = []
    rounds: list[RoundRow] = []
    moved: list[MovedCalls] = []


@dataclass(slots=True)
class Room:
    settings: Settings
    chosen_rules: Rules
    """By the host, or at the opening. A run sheet's steps go on from them."""
    rules: RulesInForce = field(init=False)
    earlier_rules: list[tuple[int, TableRules]] = field(default_factory=list)
    """What was played before, each with its step."""
    run_sheet: RunSheet | None = None
    rehearsal: bool = False
    known_rules: list[Rules] = field(default_factory=list)

    seq: int = 0
    at: int = 0
    wall: int = 0
    used_wall: int = 0
    """When somebody last did something here. A page that is only left open does nothing."""
    used_seq: int = 0
    """The entry that gave `used_wall`."""
    done_commands: dict[int, deque[str]] = field(default_factory=dict)
    """The ids of each sender's latest commands."""

    stage: Stage = "lobby"
    paused: bool = False
    locked: bool = False
    step_number: int = 0
    started_at: int | None = None
    ends_at: int | None = None
    slide: str | None = None
    question: int | None = None
    page: int = 0
    """Of the answers on the slide."""
    voting: bool = False
    showings: int = 0
    revision: int = 0
    """Counts the events that could change what a debrief finds."""
    seatings: int = 0
    seated_at: int = 0
    """The length of the log at the last of them."""
    rotations: dict[int, tuple[TableMove, ...]] = field(default_factory=dict)
    """Who moved on in the run sheet's first, second or later step of moving."""
    longest: dict[int, int] = field(default_factory=dict)
    """By table, the most plays in a round that it played together."""

    people: dict[int, Person] = field(default_factory=dict)
    tables: dict[int, Table] = field(default_factory=dict)
    apart: set[tuple[int, int]] = field(default_factory=set)
    class_apart: set[tuple[int, int]] = field(default_factory=set)
    """The pairs that the class keeps apart in every lesson."""
    doubts: dict[int, Doubt] = field(default_factory=dict)
    """By the number of the first call."""
    corrections: list[Correction] = field(default_factory=list)
    told_apart: set[tuple[int, int]] = field(default_factory=set)
    """Namesakes who, the host has said, are two people."""
    rules_were_chosen: bool = False
    """By the host, in this room."""
    way_before_class: WayOfPlaying | None = None
    class_level: Level | None = None
    """The chosen rules, if they are on the ladder."""
    ladder: dict[Level, Rules] = field(default_factory=dict)
    """Empty unless tables play by level, and somebody has one of their own."""
    term: Term = field(default_factory=Term)
    goal: int = 0
    goal_reached: bool = False
    """At any time, so that it counts once."""
    right_sums: int = 0
    rounds: int = 0
    """Played to their end, at any table that there has been."""
    wins: deque[Win] = field(default_factory=lambda: deque(maxlen=3))
    """The latest, oldest first."""
    numbered: int = 0

    def __post_init__(self) -> None:
        self.rules = RulesInForce.after(self.shared(self.chosen_rules))

    @property
    def next_person(self) -> int:
        return len(self.people) + 1

    @property
    def step(self) -> Step | None:
        return self.step_at(self.step_number)

    @property
    def way(self) -> WayOfPlaying:
        return WayOfPlaying(self.settings, self.chosen_rules if self.rules_were_chosen else None)

    @property
    def real_cards(self) -> bool:
        return self.settings.devices == "none"

    @property
    def running(self) -> bool:
        """Room time matters just now."""
        if self.stage == "stopped":
            return not self.paused and any(table.in_play for table in self.tables.values())
        if self.stage == "between":
            return not self.paused and self.ends_at is not None and not self.time_is_up
        return not self.paused and self.stage in ("sample", "playing")

    @property
    def is_debriefing(self) -> bool:
        """A workshop's play is over."""
        return self.run_sheet is not None and self.stage in ("debrief", "ended")

    @property
    def guessing(self) -> str | None:
        """The slide whose figure the room is being asked to guess."""
        kind, _, slide = (self.slide or "").partition(":")
        return slide if kind == "guess" else None

    @property
    def rotation(self) -> int:
        """How many steps of moving the run sheet has, up to and with the one in hand."""
        steps = self.run_sheet.steps[: self.step_number + 1] if self.run_sheet else ()
        return sum(step.kind == "move" for step in steps)

    @property
    def moves_in_hand(self) -> tuple[TableMove, ...]:
        if self.stage != "between" or self.step is None or self.step.kind != "move":
            return ()
        return tuple(filter(None, map(self._as_it_stands, self.rotations.get(self.rotation, ()))))

    def _as_it_stands(self, move: TableMove) -> TableMove | None:
        """Without those who have gone elsewhere since."""
        people = tuple(it for it in move.people if self.people[it].table == move.to)
        return TableMove(move.source, move.to, people) if people or not move.people else None

    def table_of(self, person: Person) -> Table | None:
        return None if person.table is None else self.tables[person.table]

    def step_at(self, number: int) -> Step | None:
        steps = self.run_sheet.steps if self.run_sheet else ()
        return steps[number] if 0 <= number < len(steps) else None

    @property
    def step_to_play(self) -> int | None:
        """The step in hand if it is played; or else the next that is, or else the last."""
        steps = self.run_sheet.steps if self.run_sheet else ()
        order = [*range(self.step_number, len(steps)), *reversed(range(self.step_number))]
        return next((number for number in order if steps[number].played), None)

    @property
    def time_is_up(self) -> bool:
        return self.ends_at is not None and self.ends_at <= self.at

    def rules_in_step(self, number: int) -> RulesInForce:
        steps = self.run_sheet.steps[: number + 1] if self.run_sheet else ()
        return RulesInForce.after(self.chosen_rules, steps)

    def rules_for(self, table: Table) -> Rules:
        """Of the table's next deal."""
        return self._rules_by_level(table) or self.rules.played.at(table.number)

    def announced_for(self, table: Table) -> Rules:
        """What the table takes those to be."""
        return self._rules_by_level(table) or self.rules.announced.at(table.number)

    def _rules_by_level(self, table: Table) -> Rules | None:
        """The sample game is on the projector, so it keeps to the class's."""
        if not self.ladder or self.stage == "sample":
            return None
        people = (self.people[member] for member in table.members)
        levels = {self.level_of(person) for person in people if person.is_child}
        return next((self.ladder[level] for level in LADDER if level in levels), None)

    def level_of(self, person: Person) -> Level | None:
        return person.level or self.class_level

    def table_decides(self, table: Table) -> bool:
        """In its next deal."""
        is_secret = self.rules.played.is_secret(self.rules_for(table))
        return is_secret or (self.step is not None and self.step.table_decides)

    @property
    def plays_together(self) -> bool:
        return self.step is not None and self.step.together

    def rules_at_seat(self, person: Person) -> Rules | None:
        """Of the round at this person's table."""
        table = self.table_of(person)
        return table.round.rules if table and table.round else None

    def may_sit(self, person: int, others: Iterable[int]) -> bool:
        pairs = {pair_of(person, other) for other in others}
        return pairs.isdisjoint(self.apart) and pairs.isdisjoint(self.class_apart)

    def is_cut_off(self, table: Table) -> bool:
        """Everyone at the table has lost the connection."""
        return bool(table.members) and all(self.people[it].away for it in table.members)

    def takes_part(self, person: Person) -> bool:
        """Where people have no device of their own, being on the class list is enough."""
        return person.status == "here" or (
            person.status == "expected" and self.settings.devices != "own"
        )

    def is_teacher(self, person: Person) -> bool:
        """A host who may sit in on a lesson, and is never one of its players."""
        return person.role == "host" and self.settings.teaching

    def is_staff(self, person: Person) -> bool:
        """A host whose calls count for nobody: in any room but a casual game."""
        return person.role == "host" and (self.settings.teaching or self.run_sheet is not None)

    def next_number(self) -> int:
        """Numbers turns, rounds, happenings and calls. Events name calls by number, so a stored
        event must use up the same numbers in every later version.
        """
        self.numbered += 1
        return self.numbered

    def shared(self, rules: Rules) -> Rules:
        """One copy of equal rules for all tables, however many deals stored them."""
        for known in self.known_rules:
            if known is rules or known == rules:
                return known
        self.known_rules.append(rules)
        return rules


def pair_of(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)
