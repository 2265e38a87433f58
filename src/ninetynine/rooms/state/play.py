"""The state of play that every kind of room has, for the room and for each person in it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.rules_in_force import RulesInForce
from ninetynine.rooms.state.class_round import ClassRound
from ninetynine.rooms.state.table import Sum

Stage = Literal["lobby", "sample", "playing", "stopped", "between", "debrief", "ended"]
"""What a room is doing. While play is `stopped` nothing is dealt, but a round that has begun may
finish. `between` is for the steps of a workshop in which tables plan or people move on. Only stored
logs have `sample`, in which one table played a sample game on the projector: see `Batch`."""


class Win(Struct, frozen=True, gc=False):
    round: int
    table: int
    person: int


@dataclass(slots=True)
class RoomPlay:
    """A room's stage, its rules and its seating. Times are room time, in milliseconds."""

    chosen_rules: Rules
    """The rules that the host chose, or that the room opened with."""
    known_rules: list[Rules] = field(default_factory=list)
    """The one copy of each rule set that `shared` has handed out."""
    rules: RulesInForce = field(init=False)
    """The rules of each table: `chosen_rules`, as changed by a workshop's steps so far."""

    stage: Stage = "lobby"
    paused: bool = False
    started_at: int | None = None
    """When play first began."""
    ends_at: int | None = None
    """When the countdown runs out, if there is one."""

    class_round: ClassRound | None = None
    """The whole-class round, while one is on the projector."""

    seatings: int = 0
    """How many times the room has been put into groups."""
    seated_at: int = 0
    """The length of the log at the latest seating."""
    apart: set[tuple[int, int]] = field(default_factory=set)
    """The pairs of people whom the host keeps at different tables in this room."""

    table_devices: tuple[int, ...] = ()
    """The numbers of the tables that have a device, in a room where some hold real cards."""
    rounds: int = 0
    """How many rounds have been played to their end, at all tables past and present."""
    wins: deque[Win] = field(default_factory=lambda: deque(maxlen=3))
    """The latest wins, oldest first."""

    def __post_init__(self) -> None:
        self.rules = RulesInForce.after(self.shared(self.chosen_rules))

    def shared(self, rules: Rules) -> Rules:
        """Return the room's one copy of these rules, so that rules can be compared with `is`."""
        for known in self.known_rules:
            if known is rules or known == rules:
                return known
        self.known_rules.append(rules)
        return rules


class Feedback(Struct, gc=False):
    """A person's latest call or check, with the sum that it answered."""

    turn: int
    sum: Sum
    call: int
    rules: Rules


@dataclass(slots=True)
class PersonPlay:
    """What one person has played, and how the host has marked her for seating."""

    experienced: bool = False
    """True if the person knows the game, so that seating spreads such people over the tables."""
    remote: bool = False
    """True if the person joins by video call, and so sits with others who do."""
    rounds: int = 0
    """How many rounds the person has played to the end, not counting the sample game."""
    dealt_under: Rules | None = None
    """The rules of the person's latest deal."""
    feedback: Feedback | None = None

    results: dict[int, bool | None] = field(default_factory=dict)
    """Every call that counts for the person, by its number: whether it was right, or None if it
    was not a first try or had no referee."""
    calls: int = 0
    """How many of `results` are True or False."""
    right: int = 0
    """How many of `results` are True."""
    recent: int = 0
    """The latest five of those calls as bits, with a 1 for each wrong one."""

    def add_result(self, number: int, right: bool | None) -> None:
        self.results[number] = right
        if right is not None:
            self.calls += 1
            self.right += right
            self.recent = (self.recent << 1 | (not right)) & 0b11111

    def replace_results(self, results: dict[int, bool | None]) -> None:
        self.results, self.calls, self.right, self.recent = {}, 0, 0, 0
        for number, right in sorted(results.items()):
            self.add_result(number, right)
