"""The state of a room: what its events add up to."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from ninetynine.game.rules import Rules
from ninetynine.rooms.commands import Role
from ninetynine.rooms.events import Stage, Status
from ninetynine.rooms.evidence import CallRow, RoundRow
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.table import Sum, Table

MOST_PEOPLE = 500


@dataclass(slots=True)
class Feedback:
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
    automatic_draws: bool = False
    rounds: int = 0
    """Rounds played to the end, the sample game aside."""
    calls: int = 0
    right: int = 0
    recent: int = 0
    """The last five first calls as bits, set where the call was wrong."""
    feedback: Feedback | None = None

    @property
    def has_device(self) -> bool:
        return self.role in ("player", "host")


@dataclass(slots=True)
class Changes:
    """What some events touched, and the evidence that they gave."""

    everyone: bool = False
    relabelled: bool = False
    tables: set[int] = field(default_factory=set)
    people: set[int] = field(default_factory=set)
    calls: list[CallRow] = field(default_factory=list)
    rounds: list[RoundRow] = field(default_factory=list)


@dataclass(slots=True)
class Room:
    settings: Settings
    rules: Rules
    announced: Rules
    """The last rules that the room was told about."""
    run_sheet: RunSheet | None = None
    rehearsal: bool = False
    old_rules: Rules | None = None
    known_rules: list[Rules] = field(default_factory=list)

    seq: int = 0
    at: int = 0
    wall: int = 0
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
    showings: int = 0

    people: dict[int, Person] = field(default_factory=dict)
    tables: dict[int, Table] = field(default_factory=dict)
    apart: set[tuple[int, int]] = field(default_factory=set)
    right_sums: int = 0
    numbered: int = 0

    @property
    def next_person(self) -> int:
        return len(self.people) + 1

    @property
    def step(self) -> Step | None:
        return self.step_at(self.step_number)

    @property
    def real_cards(self) -> bool:
        return self.settings.devices == "none"

    @property
    def running(self) -> bool:
        """Room time matters just now."""
        if self.stage == "stopped":
            return not self.paused and any(table.in_play for table in self.tables.values())
        return not self.paused and self.stage in ("sample", "playing")

    def table_of(self, person: Person) -> Table | None:
        return None if person.table is None else self.tables[person.table]

    def step_at(self, number: int) -> Step | None:
        steps = self.run_sheet.steps if self.run_sheet else ()
        return steps[number] if 0 <= number < len(steps) else None

    def rules_for(self, table: Table) -> Rules:
        """Of the table's next deal."""
        return table.own_rules or self.rules

    def may_sit(self, person: int, others: Iterable[int]) -> bool:
        return not any((min(person, it), max(person, it)) in self.apart for it in others)

    def is_cut_off(self, table: Table) -> bool:
        """Everyone at the table has lost the connection."""
        return bool(table.members) and all(self.people[it].away for it in table.members)

    def takes_part(self, person: Person) -> bool:
        """Where people have no device of their own, being on the class list is enough."""
        return person.status == "here" or (
            person.status == "expected" and self.settings.devices != "own"
        )

    def next_number(self) -> int:
        """Numbers turns, rounds, happenings and calls, the same on every replay."""
        self.numbered += 1
        return self.numbered

    def shared(self, rules: Rules) -> Rules:
        """One copy of equal rules for all tables, however many deals stored them."""
        for known in self.known_rules:
            if known is rules or known == rules:
                return known
        self.known_rules.append(rules)
        return rules
