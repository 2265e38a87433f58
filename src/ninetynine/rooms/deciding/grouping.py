"""Decides who is in a room, and the groups in which they sit. `seating.py` has the algorithm.

A filler is a bot that sits in only while a table has too few players. Seating marks say that a
person is `experienced`, or `remote` on a video call. Supports are the ways in which a lesson is
adapted for one child. An `expected` person is on the list, and has not joined yet.
"""

from collections.abc import Iterable
from random import Random

from msgspec.structs import asdict

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import (
    abandon,
    abandon_all,
    add_bot,
    dismiss,
    free_table_number,
    may_open_a_table,
    plays_apart,
    redeal,
    rung_of,
    seat_latecomer,
)
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.deciding.seating import seat
from ninetynine.rooms.deciding.stages import start_play
from ninetynine.rooms.deciding.teaching_tables import teaching_tables
from ninetynine.rooms.deciding.tickets import share_out
from ninetynine.rooms.state.person import Person, Status
from ninetynine.rooms.state.room import MOST_PEOPLE, Room, pair_of
from ninetynine.rooms.state.table import Table
from ninetynine.words.messages import Message
from ninetynine.words.phrases import phrase

NO_MORE_TABLES = "There is no deck or device for another table."


def _need_space(decision: Decision) -> None:
    people = decision.room.people.values()
    if len(people) >= MOST_PEOPLE and (
        sum(person.status != "removed" and person.role != "host" for person in people)
        >= MOST_PEOPLE
    ):
        raise RefusalError("invalid", phrase("This room is full: it holds 500 people."))


def _need_chair(decision: Decision, table: int | None) -> None:
    if table is None and not may_open_a_table(decision.room):
        raise RefusalError("invalid", NO_MORE_TABLES)
    if table is not None and len(decision.table(table).members) >= MOST_PLAYERS:
        raise RefusalError(
            "invalid",
            Message("Table {table} is full: a table holds {most}.", table=table, most=MOST_PLAYERS),
        )


def join(decision: Decision, command: cmd.Join) -> None:
    if command.role != "host":
        _need_space(decision)
    person = decision.room.next_person
    status: Status = "expected" if command.expected else "here"
    decision.emit(ev.Joined(person, command.role, status, profile=command.profile))
    seat_latecomer(decision, decision.room.people[person])


def admit(decision: Decision, person: Person) -> None:
    if person.status == "removed":
        _need_space(decision)
    if person.status != "here":
        decision.emit(ev.StatusSet(person.id, "here"))
    seat_latecomer(decision, person)


def invite_bot(decision: Decision) -> None:
    _need_space(decision)
    bot = add_bot(decision)
    seat_latecomer(decision, decision.room.people[bot])


def mark(decision: Decision, command: cmd.Mark) -> None:
    person = decision.person(command.person)
    # A field that is None stays as it is. An empty level puts her back on the class's.
    experienced = person.play.experienced if command.experienced is None else command.experienced
    decision.emit(
        ev.Marked(
            person.id,
            experienced=experienced,
            remote=person.play.remote if command.remote is None else command.remote,
            level=person.lesson.level if command.level is None else command.level or None,
            **asdict(command.applied_to(person.lesson.supports)),
        )
    )


def support(decision: Decision, command: cmd.Support) -> None:
    """Set a person's supports and level, which go with her name. Seating marks stay put."""
    person = decision.person(command.person)
    if (person.lesson.supports, person.lesson.level) != (command.supports, command.level):
        decision.emit(
            ev.Marked(
                person.id,
                experienced=person.play.experienced,
                remote=person.play.remote,
                level=command.level,
                **asdict(command.supports),
            )
        )


def keep_apart(decision: Decision, pair: tuple[int, int], apart: bool) -> None:
    first, second = sorted(decision.person(number).id for number in pair)
    if first == second:
        raise RefusalError("invalid", "Choose two different people to keep apart.")
    decision.emit(ev.KeptApart((first, second), apart))


def part(decision: Decision, pair: tuple[int, int]) -> None:
    """If the pair share a table and no round is being played, swap one with someone else."""
    room = decision.room
    stays, goes = (decision.person(number) for number in pair)
    here = room.table_of(goes)
    playing = any(table.in_play for table in room.tables.values())
    if here is None or stays.table != goes.table or playing:
        return
    for there in room.tables.values():
        for other in (room.people[member] for member in there.members if there is not here):
            alike = (other.play.remote, other.play.experienced) == (
                goes.play.remote,
                goes.play.experienced,
            )
            if (
                alike
                and room.may_sit(goes.id, set(there.members) - {other.id})
                and room.may_sit(other.id, set(here.members) - {goes.id})
            ):
                decision.emit(ev.Placed(goes.id, there.number))
                decision.emit(ev.Placed(other.id, here.number))
                return


def swap(decision: Decision, pair: tuple[int, int]) -> None:
    """Swap all that belongs to two people's names: supports, levels, pairs kept apart and calls."""
    one, other = (decision.person(number) for number in pair)
    pairs = ((one, other), (other, one))
    for command in [cmd.Support(to.id, of.lesson.supports, of.lesson.level) for to, of in pairs]:
        support(decision, command)
    exchange = {one.id: other.id, other.id: one.id}
    moved = sorted(two for two in decision.room.play.apart if exchange.keys() & two)
    for two in moved:
        keep_apart(decision, two, False)
    for first, second in moved:
        keep_apart(decision, (exchange.get(first, first), exchange.get(second, second)), True)
    decision.emit(ev.Exchanged(pair))


def set_class_pairs(decision: Decision, pairs: Iterable[tuple[int, int]]) -> None:
    wanted = {pair_of(*pair) for pair in pairs}
    if wanted != decision.room.lesson.class_apart:
        decision.emit(ev.ClassPairsSet(tuple(sorted(wanted))))


def vacate(decision: Decision, person: Person) -> None:
    """Unseat a person who has lost her device. If players have their own, she is awaited."""
    is_awaited = decision.room.way_of(person).own_devices
    dismiss(decision, person, "expected" if is_awaited else "absent")


def place(decision: Decision, command: cmd.Place) -> None:
    room, person = decision.room, decision.person(command.person)
    if not room.takes_part(person):
        raise RefusalError("invalid", "Only someone who is here can be given a seat.")
    left = room.table_of(person)
    number = free_table_number(room) if command.table is None else command.table
    if number != person.table:
        _need_chair(decision, command.table)
        decision.emit(ev.Placed(person.id, number))
    if left is not None and not left.members and not _keeps_empty_tables(room):
        _close_table(decision, left)
    if command.redeal and room.play.stage == "playing":
        redeal(decision, room.tables[number])


def _keeps_empty_tables(room: Room) -> bool:
    """True if the host counts out the tables, so that one stays while nobody is listed at it."""
    return (room.way.table_device or room.way.by_ticket) and not room.settings.is_lesson


def close_empty_tables(decision: Decision) -> None:
    for table in list(decision.room.tables.values()):
        if table.way.records_calls and not _keeps_empty_tables(decision.room):
            close_if_empty(decision, table)


def close_if_empty(decision: Decision, table: Table) -> None:
    """Close a table that has nobody left but fillers."""
    people = [decision.room.people[member] for member in table.members]
    if all(person.filler for person in people):
        for filler in people:
            dismiss(decision, filler, "removed")
        _close_table(decision, table)


def _close_table(decision: Decision, table: Table) -> None:
    abandon(decision, table)
    decision.emit(ev.TableClosed(table.number))


def to_be_seated(room: Room) -> list[Person]:
    return [
        person
        for person in room.people.values()
        if room.takes_part(person) and not person.filler and not room.is_teacher(person)
    ]


def regroup(decision: Decision, command: cmd.Seat) -> None:
    """Seat everyone who takes part, at the old tables or at new ones, and deal if asked."""
    room = decision.room
    people = to_be_seated(room)
    if _has_only_chairs(room):
        _regroup_chairs(decision, command)
    else:
        _regroup_people(decision, command, people)
    if command.deal:
        start_play(decision)
    elif room.play.stage == "playing":
        decision.emit(ev.Staged("lobby" if room.play.started_at is None else "stopped"))


def _has_only_chairs(room: Room) -> bool:
    """True if the room's people are, or are to be, known only by their chairs."""
    people = to_be_seated(room)
    has_chairs = _keeps_empty_tables(room) or (room.way.real_cards and bool(people))
    return has_chairs and all(person.chair for person in people)


def lay_tables(decision: Decision) -> None:
    """In the lobby, open the tables that the host has counted, so that phones can choose them.

    No table that has people is closed, since "12" is "1" while she types it.
    """
    room, many = decision.room, decision.room.settings.table_count
    is_lobby = room.play.stage == "lobby" and not room.tickets.are_used
    if many and is_lobby and _keeps_empty_tables(room) and _has_only_chairs(room):
        taken = (number for number, table in room.tables.items() if table.members)
        _regroup_chairs(decision, cmd.Seat(tables=max([many, *taken])))


def _regroup_chairs(decision: Decision, command: cmd.Seat) -> None:
    """Open as many tables as the host says. Any method but `keep` mixes their people as well.

    Each table keeps its size, since only its own device can say how many sit there.
    """
    room = decision.room
    numbers = range(1, (command.tables or max(room.tables, default=0)) + 1)
    if not numbers:
        raise RefusalError("invalid", "Say how many tables there are.")
    if command.method == "keep" and sorted(room.tables) == list(numbers):
        return
    abandon_all(decision)
    for person in to_be_seated(room):
        if person.table not in numbers:
            dismiss(decision, person, "absent")
    tables = [room.tables[it].members if it in room.tables else [] for it in numbers]
    people = [person for table in tables for person in table]
    if command.method != "keep":
        decision.chance.of("seating", tables).shuffle(people)
    each = iter(people)
    decision.emit(ev.Seated(tuple(tuple(next(each) for _ in table) for table in tables)))
    share_out(decision)


def _regroup_people(decision: Decision, command: cmd.Seat, people: list[Person]) -> None:
    room = decision.room
    # Tables whose calls are not recorded can be opened with nobody listed at them.
    needs_no_names = not room.way.records_calls
    wanted = command.tables or room.settings.table_count or len(room.tables)
    unnamed_tables = wanted if needs_no_names and not people else 0
    keep = command.method == "keep" and bool(room.tables)
    # She may have typed another number since she made the tables.
    keep &= room.play.started_at is not None or unnamed_tables in (0, len(room.tables))
    # The teacher may since have found that she has fewer decks or devices.
    keep &= room.most_tables is None or len(room.tables) <= room.most_tables
    if (most := room.most_tables) is not None:
        unnamed_tables = most if needs_no_names and not people else 0
        if not most or (not keep and len(people) > most * MOST_PLAYERS):
            raise RefusalError(
                "invalid",
                Message(
                    "There are too few decks and devices: a table holds {most}.", most=MOST_PLAYERS
                ),
            )
    if not (people or unnamed_tables or (needs_no_names and keep)):
        if room.settings.is_lesson and room.way.shared_device:
            raise RefusalError("invalid", "Choose a class, or type the children’s names, first.")
        raise RefusalError("invalid", "Nobody has joined yet.")
    set_class_pairs(decision, command.apart)
    if keep:
        for person in people:
            seat_latecomer(decision, person)
    else:
        abandon_all(decision)
        for person in list(room.people.values()):
            if (
                person.status == "here"
                and (person.filler or person.role == "host")
                and person not in people
            ):
                dismiss(decision, person, "removed" if person.filler else "absent")
        rng = decision.chance.of("seating", [table.members for table in room.tables.values()])
        tables = planned_tables(room, command, people, rng) if people else [[]] * unnamed_tables
        decision.emit(ev.Seated(tuple(map(tuple, tables))))
        share_out(decision)


def planned_tables(
    room: Room, command: cmd.Seat, people: list[Person], rng: Random
) -> list[list[int]]:
    """Turn the room's settings and the command into wishes for `seat`, and return its tables."""
    own_tables = [[person.id] for person in people if plays_apart(room, person)]
    most = plan.tables if room.most_tables and (plan := room.plan) else room.most_tables
    if most is not None:
        # A child who plays apart has a deck or a device to herself, if the others can spare it.
        spare = (room.most_tables or 0) - len(own_tables)
        own_tables = own_tables if spare * MOST_PLAYERS >= len(people) - len(own_tables) else []
        most = min(most, (room.most_tables or 0) - len(own_tables))
    people = [person for person in people if [person.id] not in own_tables]
    tied = {it.id for it in people if it.play.remote}.union(*command.together)
    taught = teaching_tables(room, people, tied, most, rng)
    people = [person for person in people if not any(person.id in table for table in taught)]
    most = most and most - len(taught)
    ids = [person.id for person in people]
    groups = [[person for person in group if person in ids] for group in command.together]
    grouped = {person for group in groups for person in group}
    groups.append(
        [person.id for person in people if person.play.remote and person.id not in grouped]
    )
    size = room.settings.table_size
    if room.settings.stay_together and size < len(ids) < min(2 * size, MOST_PLAYERS + 1):
        size = len(ids)
    method = room.settings.grouping if command.method == "keep" else command.method
    rungs = {person.id: rung_of(room, person) for person in people}
    by_level = method == "level" and len(set(rungs.values())) > 1
    spread = method == "experienced"
    by_results = None
    if method in ("mixed", "alike"):
        by_results = command.levels or {
            person.id: person.lesson.evidence.judged(room.level_of(person))[0].attainment
            for person in people
            if person.lesson.evidence.model.sums
        }
    tables = seat(
        ids,
        rng,
        size=size,
        experienced=[person.id for person in people if spread and person.play.experienced],
        apart=[
            pair
            for pair in sorted(room.play.apart | room.lesson.class_apart)
            if set(pair) <= set(ids)
        ],
        together=[group for group in groups if group],
        levels=rungs if by_level else by_results,
        alike=method == "alike",
        banded=by_level,
        most_tables=most,
    )
    # The first tables are those that get devices, which a teaching group's follow-up needs.
    return taught + tables + own_tables
