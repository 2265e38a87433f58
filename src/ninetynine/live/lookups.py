"""Finds in the database what a command of the console needs before the room can decide it."""

from sqlalchemy import Connection

from ninetynine.insight.lesson.diagnosis import level_of
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.store.classes import apart_pairs, class_by_id, pupils_of
from ninetynine.store.log import read_directory
from ninetynine.store.results import Scope, skill_scores
from ninetynine.store.rooms import RoomRecord, rooms_of_class
from ninetynine.store.rule_choices import rule_choices

_LESSONS_FOR_LEVELS = 8


def completed(
    c: Connection, room: RoomRecord, command: cmd.LookupCommand
) -> cmd.RoomCommand | cmd.PeopleCommand:
    """The command to carry out in its place. Raises RefusalError."""
    match command:
        case cmd.ChooseRules():
            rules = rule_choices(c, room.host).get(command.name)
            if rules is None:
                raise RefusalError("invalid", "There are no rules of that name.")
            return cmd.SetRules(rules)
        case cmd.ChooseClass():
            return _enrolment(c, room, command.class_id)
        case cmd.SeatPlayers():
            return _seating(c, room, command)


def _enrolment(c: Connection, room: RoomRecord, class_id: int) -> cmd.Enrol:
    klass = class_by_id(c, class_id)
    if klass is None or klass.host != room.host:
        raise RefusalError("invalid", "There is no such class.")
    if room.rehearsal:
        raise RefusalError("invalid", "A rehearsal never mixes with a real class.")
    return cmd.Enrol(class_id, tuple(pupils_of(c, class_id)))


def _seating(c: Connection, room: RoomRecord, command: cmd.SeatPlayers) -> cmd.Seat:
    directory = read_directory(c, room.id)
    class_id = directory.class_id
    seats = {label.pupil: number for number, label in directory.labels.items() if label.pupil}
    pairs = [] if class_id is None else apart_pairs(c, class_id)
    by_results = command.method in ("mixed", "alike")
    return cmd.Seat(
        method=command.method,
        deal=command.deal,
        levels=_levels(c, room, class_id, seats) if by_results else None,
        apart=tuple((seats[one], seats[two]) for one, two in pairs if {one, two} <= seats.keys()),
        tables=command.tables,
    )


def _levels(
    c: Connection, room: RoomRecord, class_id: int | None, seats: dict[int, int]
) -> dict[int, float]:
    """By person: a pupil's from the class's latest lessons, and anyone else's from this one."""
    scores = skill_scores(c, Scope([room.id]))
    if class_id is not None:
        lessons = rooms_of_class(c, class_id)[:_LESSONS_FOR_LEVELS]
        of_pupils = skill_scores(c, Scope([lesson.id for lesson in lessons], by_pupil=True))
        scores |= {seats[pupil]: found for pupil, found in of_pupils.items() if pupil in seats}
    return {person: level_of(found) for person, found in scores.items()}
