"""Reads from the database what some of the console's commands need, since a room never does.

For example, the console chooses rules by name, and the room must be given the rules themselves.
"""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.insight.workshop.timing import USUAL_MINUTES, fitted
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.run_sheet import RunSheet, Theme
from ninetynine.rooms.state.room import Room
from ninetynine.store.classes.classes import apart_pairs, class_by_id, class_list
from ninetynine.store.classes.histories import peoples_verdicts
from ninetynine.store.classes.sharing import hosts_of_class
from ninetynine.store.hosts.rule_choices import rule_choices
from ninetynine.store.hosts.saved import LAST_USED, last_used_of, saved
from ninetynine.store.rooms.answers import answers_of
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.rooms import (
    RoomRecord,
    open_room_of_class,
)
from ninetynine.words.messages import Message

Resolved = cmd.RoomCommand | cmd.PeopleCommand | Callable[[Room], cmd.RoomCommand]
"""A command, or a function that makes one from the room as it is when its turn comes."""


def resolve_command(
    c: Connection, room: RoomRecord, command: cmd.LookupCommand, now: int
) -> Resolved:
    """Return the command that the room is to carry out for this one. Raises RefusalError."""
    match command:
        case cmd.ChooseRules():
            rules = rule_choices(c, room.host).get(command.name)
            if rules is None:
                raise RefusalError("invalid", "There are no rules of that name.")
            return cmd.SetRules(rules)
        case cmd.ChooseRunSheet():
            return partial(_picked, _run_sheet(c, room, command.theme), rule_choices(c, room.host))
        case cmd.FitRunSheet():
            return partial(_refitted, command.minutes)
        case cmd.UpdateRules():
            return cmd.RenewRules(tuple(rule_choices(c, room.host).values()))
        case cmd.ChooseClass():
            return _enrolment(c, room, command.class_id, now)
        case cmd.SeatPlayers():
            return _seating(c, room, command)


def _run_sheet(c: Connection, room: RoomRecord, theme: Theme) -> RunSheet:
    """Return the theme's run sheet as the host last edited it, or else the ready-made one."""
    if answers_of(c, room.id):
        raise RefusalError("invalid", "People have answered this run sheet's questions already.")
    kept = saved(c, room.host, RunSheet)
    last = kept.get(last_used_of(theme)) or kept.get(LAST_USED)
    return last if last is not None and last.theme == theme else ready_run_sheet(theme)


def _own_sheet(room: Room) -> RunSheet:
    if room.workshop.run_sheet is None:
        raise RefusalError("invalid", "This room is not a workshop, so it has no run sheet.")
    return room.workshop.run_sheet


def _picked(kept: RunSheet, rules: Mapping[str, Rules], room: Room) -> cmd.SetRunSheet:
    """Go over to the theme of `kept`, keeping the room's titles, its minutes and its edits."""
    own = _own_sheet(room)
    sheet = (room.workshop.set_aside | {own.theme: own}).get(kept.theme, kept)
    has_a_title = own.title != ready_run_sheet(own.theme).title
    sheet = replace(
        sheet.with_rules(rules),
        title=own.title if has_a_title else sheet.title,
        handout_title=own.handout_title or sheet.handout_title,
    )
    minutes = own.timing.minutes if own.timing else USUAL_MINUTES
    return cmd.SetRunSheet(fitted(sheet, minutes), afresh=True)


def _refitted(minutes: int, room: Room) -> cmd.SetRunSheet:
    return cmd.SetRunSheet(fitted(_own_sheet(room), minutes), afresh=True)


def _enrolment(c: Connection, room: RoomRecord, class_id: int | None, now: int) -> cmd.Enrol:
    if class_id is None:
        return cmd.Enrol(None)
    klass = class_by_id(c, class_id)
    if klass is None or room.host not in hosts_of_class(c, class_id):
        raise RefusalError("invalid", "There is no such class.")
    if klass.put_away is not None:
        raise RefusalError("invalid", "That class is put away.")
    if room.rehearsal:
        raise RefusalError("invalid", "A rehearsal never mixes with a real class.")
    running = open_room_of_class(c, class_id, now - IDLE_LIMIT_MS)
    if running is not None and running.id != room.id:
        question = Message("{name} has a lesson that is still running.", name=klass.name)
        raise RefusalError("confirm", question, about=int(running.code))
    return cmd.Enrol(class_list(c, class_id))


def _seating(c: Connection, room: RoomRecord, command: cmd.SeatPlayers) -> cmd.Seat:
    directory = read_directory(c, room.id)
    seats = directory.seats_of_pupils
    pairs = [] if directory.class_id is None else apart_pairs(c, directory.class_id)
    # A lesson has its own verdicts. Other rooms keep none, so their results are looked up.
    is_wanted = command.method in ("mixed", "alike") and not room.is_lesson
    known = peoples_verdicts(c, room, directory, levels={}) if is_wanted else {}
    return cmd.Seat(
        method=command.method,
        deal=command.deal,
        levels={person: it.attainment for person, it in known.items() if it.sittings},
        apart=tuple((seats[one], seats[two]) for one, two in pairs if {one, two} <= seats.keys()),
        tables=command.tables,
    )
