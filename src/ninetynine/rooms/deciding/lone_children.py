"""Finds a child who is alone at the lowest level of her table, and decides what is done about it.

A table plays the lowest level among its children, so she would bring all the others down to hers.
"""

from random import Random
from typing import NamedTuple

from ninetynine.learning.levels import LADDER, Level
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import grouping
from ninetynine.rooms.deciding.dealing import rung_of, seat_latecomer
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.state.lesson import LonePlan
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room


class LoneChild(NamedTuple):
    person: Person
    others: int
    """How many other children are at her table."""
    their_level: Level | None
    """The level that those others would play without her."""


def lone_children(room: Room) -> list[LoneChild]:
    """The children who bring a table down alone, and those for whom the teacher has another plan.

    Until groups are made, the tables are those that the deal would make.
    """
    if not room.lesson.ladder or room.play.stage in ("sample", "ended"):
        return []
    found = []
    for table in _tables(room):
        children = [room.people[it] for it in table if room.people[it].is_child]
        for child in children:
            others = [it for it in children if it is not child]
            lowest = min((rung_of(room, it) for it in others), default=None)
            is_lowest = lowest is not None and rung_of(room, child) < lowest
            if child.lesson.lone_plan != "down" or (is_lowest and _is_sure(room, child)):
                their_level = None if lowest is None else LADDER[lowest]
                found.append(LoneChild(child, len(others), their_level))
    return sorted(found, key=lambda it: it.person.id)


def _tables(room: Room) -> list[list[int]]:
    if room.tables:
        return [table.members for table in room.tables.values()]
    return grouping.planned_tables(room, cmd.Seat(), grouping.to_be_seated(room), Random(0))


def _is_sure(room: Room, child: Person) -> bool:
    """True unless the groups are still to be drawn, and may put her with another of her level."""
    if room.tables or room.settings.grouping == "level":
        return True
    others = (it for it in grouping.to_be_seated(room) if it.is_child and it is not child)
    return all(rung_of(room, it) > rung_of(room, child) for it in others)


def plan_for(decision: Decision, person: Person, plan: LonePlan) -> None:
    """Note the teacher's plan, and move the child at once if the groups have been made."""
    room, was = decision.room, person.lesson.lone_plan
    if not person.is_child or not room.lesson.ladder or room.play.stage == "sample":
        raise RefusalError("invalid", "That is only for a child, while tables play by level.")
    if plan == was:
        return
    decision.emit(ev.LonePlanSet(person.id, plan))
    table = room.table_of(person)
    if table is None:
        return
    if plan == "apart":
        grouping.place(decision, cmd.Place(person.id, table=None))
    elif was == "apart" and len(room.tables) > 1:
        decision.emit(ev.Placed(person.id, None))
        grouping.close_if_empty(decision, table)
        seat_latecomer(decision, person)
