"""Requests of the console that need the database before the room can decide them."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta
from sqlalchemy import Connection

from ninetynine.insight.lesson.diagnosis import level_of
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.joining import enrol
from ninetynine.rooms.people.naming import Text
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.classes import apart_pairs, class_by_id, pupils_of
from ninetynine.store.log import read_directory
from ninetynine.store.results import Scope, skill_scores
from ninetynine.store.rooms import RoomRecord, rooms_of_class
from ninetynine.store.rule_choices import rule_choices

_LESSONS_FOR_LEVELS = 8


class SeatPlayers(cmd.Request, frozen=True):
    method: cmd.Method = "keep"
    deal: bool = True
    tables: Annotated[int, Meta(ge=0, le=125)] = 0


class ChooseRules(cmd.Request, frozen=True):
    name: Text


class ChooseClass(cmd.Request, frozen=True):
    class_id: cmd.Number


Planned = SeatPlayers | ChooseRules | ChooseClass
Plan = Callable[[Transaction], cmd.Command]
"""Does what it must at the transaction, and gives the command that carries the request's id."""


def plan(c: Connection, room: RoomRecord, request: Planned) -> Plan:
    """Raises RefusalError."""
    match request:
        case ChooseRules():
            rules = rule_choices(c, room.host).get(request.name)
            if rules is None:
                raise RefusalError("invalid", "There are no rules of that name.")
            return lambda _: cmd.SetRules(rules)
        case ChooseClass():
            return _plan_class(c, room, request.class_id)
        case SeatPlayers():
            return _plan_seating(c, room, request)


def _plan_class(c: Connection, room: RoomRecord, class_id: int) -> Plan:
    klass, pupils = class_by_id(c, class_id), pupils_of(c, class_id)
    if klass is None or klass.host != room.host:
        raise RefusalError("invalid", "There is no such class.")
    if room.rehearsal:
        raise RefusalError("invalid", "A rehearsal never mixes with a real class.")

    def choose(transaction: Transaction) -> cmd.Command:
        if (
            transaction.directory.class_id not in (None, class_id)
            or transaction.room.stage == "ended"
        ):
            raise RefusalError("invalid", "Start a new lesson for that class.")
        enrol(transaction, class_id, pupils)
        return cmd.Relabel()

    return choose


def _plan_seating(c: Connection, room: RoomRecord, request: SeatPlayers) -> Plan:
    directory = read_directory(c, room.id)
    seats = {label.pupil: number for number, label in directory.labels.items() if label.pupil}
    pairs = apart_pairs(c, directory.class_id or 0)
    apart = tuple((seats[one], seats[two]) for one, two in pairs if {one, two} <= seats.keys())
    levels = None
    if request.method in ("mixed", "alike"):
        scores = skill_scores(c, Scope([room.id]))
        lessons = rooms_of_class(c, directory.class_id or 0)[:_LESSONS_FOR_LEVELS]
        of_pupils = skill_scores(c, Scope([lesson.id for lesson in lessons], by_pupil=True))
        scores |= {seats[pupil]: found for pupil, found in of_pupils.items() if pupil in seats}
        levels = {person: level_of(found) for person, found in scores.items()}

    def seat(transaction: Transaction) -> cmd.Command:
        shared = (
            transaction.directory.assignments.values()
            if transaction.room.settings.devices == "table"
            else ()
        )
        together = tuple(
            tuple(it.person for it in held if it.person and not it.pending) for held in shared
        )
        return cmd.Seat(request.method, request.deal, levels, apart, together, request.tables)

    return seat
