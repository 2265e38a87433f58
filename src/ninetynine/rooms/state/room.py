"""A room: one gathering of people at tables, as the events in its log have left it.

`rooms/applying` changes this state, and everything else only reads it. The methods of `Room`
answer questions that need more than one of its parts.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import LADDER, Level
from ninetynine.rooms.equipment import Plan, chosen, plans_for
from ninetynine.rooms.pupils import LessonSetup
from ninetynine.rooms.rules_in_force import RulesInForce
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.identity import RoomIdentity
from ninetynine.rooms.state.lesson import RoomLesson
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.play import RoomPlay
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.state.tickets import RoomTickets
from ninetynine.rooms.state.workshop import RoomWorkshop
from ninetynine.rooms.teamwork import TableMove
from ninetynine.rooms.ticket_steps import carried
from ninetynine.rooms.ways import WayOfPlaying, by_ticket, way_named

MOST_PEOPLE = 500


@dataclass(slots=True)
class LogPosition:
    """How far a room has got through its log. A `wall` is a time of day, in ms since 1970."""

    seq: int = 0
    """The number of the latest entry, and so the length of the log."""
    wall: int = 0
    """The time of the latest entry."""
    used_seq: int = 0
    """The latest entry in which a person did something. A page left open does not count."""
    used_wall: int = 0
    """The time of the entry `used_seq`."""
    done_commands: dict[int, deque[str]] = field(default_factory=dict)
    """The ids of each sender's latest commands, so that one sent twice takes effect once."""
    numbered: int = 0
    """The last number that `Room.next_number` gave out."""


@dataclass(slots=True)
class Room:
    settings: Settings
    play: RoomPlay
    lesson: RoomLesson = field(default_factory=RoomLesson)
    workshop: RoomWorkshop = field(default_factory=RoomWorkshop)
    identity: RoomIdentity = field(default_factory=RoomIdentity)

    tickets: RoomTickets = field(default_factory=RoomTickets)
    people: dict[int, Person] = field(default_factory=dict)
    tables: dict[int, Table] = field(default_factory=dict)
    way: WayOfPlaying = field(init=False)
    """The way of playing that the settings name. Ask a table's own `way` about that table."""
    rehearsal: bool = False
    """True if the room was filled with simulated players, so its results are not real."""

    log: LogPosition = field(default_factory=LogPosition)
    at: int = 0
    """The room time of the latest entry, in ms. Room time stands still in pauses and outages."""

    def __post_init__(self) -> None:
        self.way = way_named(self.settings.devices)

    def next_number(self) -> int:
        """Give out the next number for a turn, a round, a happening or a call.

        Stored events name calls by these numbers, so an event must use up just as many of them
        in every later version.
        """
        self.log.numbered += 1
        return self.log.numbered

    # The stage and the clock.

    @property
    def running(self) -> bool:
        """True if something is being timed, so that room time must be kept up to date."""
        play = self.play
        if play.stage == "stopped":
            return not play.paused and any(table.in_play for table in self.tables.values())
        if play.stage == "between":
            return not play.paused and play.ends_at is not None and not self.time_is_up
        return not play.paused and play.stage in ("sample", "playing")

    @property
    def time_is_up(self) -> bool:
        return self.play.ends_at is not None and self.play.ends_at <= self.at

    @property
    def takes_sums(self) -> bool:
        """True while children may work at sums away from their turn.

        A host stops them when she chooses. A ticket's minutes run out at any moment, so what a
        child has begun is finished.
        """
        stage = self.play.stage
        return stage == "playing" or (stage == "stopped" and self.tickets.is_a_run)

    @property
    def is_debriefing(self) -> bool:
        """True if the room is a workshop whose play is over."""
        return self.workshop.run_sheet is not None and self.play.stage in ("debrief", "ended")

    # People and tables.

    @property
    def next_person(self) -> int:
        """The id that the next person to join will get."""
        return len(self.people) + 1

    def table_of(self, person: Person) -> Table | None:
        return None if person.table is None else self.tables[person.table]

    def way_at(self, number: int | None) -> WayOfPlaying:
        """The way of playing at the table with this number, or the room's if there is none."""
        return self.tables[number].way if number in self.tables else self.way

    def way_for(self, number: int) -> WayOfPlaying:
        """The way that the table with this number is to have.

        Tables are given the decks in order, and any that is left over has the app's cards. A stored
        log's sample game had no table device.
        """
        if self.way.by_ticket:
            can_run = number in self.tickets.tables and carried(self.workshop.steps)
            return self.way if can_run else way_named("none")
        if not self.way.shared_device:
            return self.way
        decks, is_sample = self.settings.decks, self.play.stage == "sample"
        has_a_deck = self.way.table_device and (decks is None or number <= decks)
        has_a_device = number in self.play.table_devices and not is_sample
        has_a_ticket = number in self.tickets.tables if has_a_deck else self.tickets.are_used
        if has_a_ticket and not (has_a_device or is_sample):
            return by_ticket(real_cards=has_a_deck)
        if not has_a_deck:
            return way_named("table")
        return self.way if has_a_device else way_named("none")

    def way_of(self, person: Person) -> WayOfPlaying:
        """The way of playing at the person's table, or the room's while she has no table."""
        return self.way_at(person.table)

    def takes_part(self, person: Person) -> bool:
        """True if the person is to be seated. With no device of her own, being listed is enough."""
        if person.status == "expected":
            return not self.way_of(person).own_devices
        return person.status == "here"

    def is_teacher(self, person: Person) -> bool:
        """True for a host who may sit in with pupils, but is never seated along with them."""
        return person.role == "host" and self.settings.teaching

    def is_staff(self, person: Person) -> bool:
        """True for a host whose calls are left out of reports: in any room but a casual game."""
        return person.role == "host" and (
            self.settings.teaching or self.workshop.run_sheet is not None
        )

    def may_sit(self, person: int, others: Iterable[int]) -> bool:
        """True unless the person is to be kept apart from one of the others."""
        pairs = {pair_of(person, other) for other in others}
        return pairs.isdisjoint(self.play.apart) and pairs.isdisjoint(self.lesson.class_apart)

    def is_cut_off(self, table: Table) -> bool:
        """True if everyone at the table has lost the connection."""
        return bool(table.members) and all(self.people[it].away for it in table.members)

    @property
    def current_moves(self) -> tuple[TableMove, ...]:
        """Who is to change tables now, less anyone whom the host has since put elsewhere."""
        if self.play.stage != "between":
            return ()
        step = self.workshop.step
        if step is None or step.kind != "move":
            return ()
        moves = self.workshop.rotations.get(self.workshop.rotation, ())
        return tuple(filter(None, map(self._still_to_make, moves)))

    def _still_to_make(self, move: TableMove) -> TableMove | None:
        people = tuple(it for it in move.people if self.people[it].table == move.to)
        return TableMove(move.source, move.to, people) if people or not move.people else None

    # Decks and devices.

    def plans_under(self, settings: Settings) -> list[Plan] | None:
        """The plans for a lesson's decks and devices, or None if its teacher has not said."""
        if settings.decks is None or not settings.is_lesson:
            return None
        came = ("here", "expected") if self.play.started_at is None else ("here",)
        children = sum(
            it.is_child and (it.status in came or it.table is not None)
            for it in self.people.values()
        )
        plans = plans_for(settings.decks, settings.device_count, children, settings.table_size)
        return [it for it in plans if not (it.own_devices and self.tickets.are_used)]

    @property
    def plan(self) -> Plan | None:
        """The plan that the room follows, if it has one that seats everyone."""
        plans = self.plans_under(self.settings) or []
        return chosen([it for it in plans if it.way == self.settings.devices], self.settings.plan)

    @property
    def most_tables(self) -> int | None:
        """How many tables the teacher has decks or devices for, or None if there is no limit."""
        decks, devices = self.settings.decks, self.settings.device_count
        if decks is None or self.way.own_devices or not self.settings.is_lesson:
            return None
        if not self.way.real_cards:
            return devices
        return decks + (plan.passed_round if (plan := self.plan) else 0)

    # Rules.

    @property
    def setup(self) -> LessonSetup:
        """The settings and rules that the room's class would keep for its next lesson."""
        rules = self.play.chosen_rules if self.lesson.rules_were_chosen else None
        return LessonSetup(self.settings, rules)

    def rules_in_step(self, number: int) -> RulesInForce:
        return RulesInForce.after(self.play.chosen_rules, self.workshop.steps[: number + 1])

    def rules_for(self, table: Table) -> Rules:
        """The rules of the table's next deal."""
        return self._rules_by_level(table) or self.play.rules.played.at(table.number)

    def announced_for(self, table: Table) -> Rules:
        """The rules that the table has been told of. A silent change makes them out of date."""
        return self._rules_by_level(table) or self.play.rules.announced.at(table.number)

    def _rules_by_level(self, table: Table) -> Rules | None:
        """The rules of the lowest level among the table's children, if tables play by level.

        A child whom the teacher lets play `up` does not count.
        """
        if not self.lesson.ladder:
            return None
        people = (self.people[member] for member in table.members)
        children = [person for person in people if person.is_child]
        deciding = [child for child in children if child.lesson.lone_plan != "up"] or children
        levels = set(map(self.level_of, deciding))
        return next((self.lesson.ladder[level] for level in LADDER if level in levels), None)

    def level_of(self, person: Person) -> Level | None:
        return person.lesson.level or self.lesson.class_level

    def table_decides(self, table: Table) -> bool:
        """True if the table's next deal has no referee, so that its players judge the calls."""
        step = self.workshop.step
        is_secret = self.play.rules.played.is_secret(self.rules_for(table))
        return is_secret or (step is not None and step.table_decides)

    def rules_at_seat(self, person: Person) -> Rules | None:
        """The rules of the round at the person's table, or of a table device's first, or None."""
        table = self.table_of(person)
        if table and table.round:
            return table.round.rules
        return self.rules_for(table) if table and table.way.table_device else None


def pair_of(one: int, other: int) -> tuple[int, int]:
    """Two people's ids in the order in which sets of pairs hold them."""
    return min(one, other), max(one, other)
