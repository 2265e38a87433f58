"""Finds a child who is alone at the lowest level of her table, and decides what is done about it.

A table plays the lowest level among its children, so she would bring all the others down to hers.
"""

from random import Random
from typing import NamedTuple

from ninetynine.learning.levels import LADDER, Level
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import grouping
from ninetynine.rooms.deciding.dealing import may_open_a_table, plays_apart, rung_of, seat_latecomer
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.state.lesson import LonePlan
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room


class LoneChild(NamedTuple):
    person: Person
    others: int | None
    """How many other children are at her table, or None if that depends on the draw."""
    their_level: Level | None
    """The level that those others would play without her, or None if that is not known."""


def lone_children(room: Room) -> list[LoneChild]:
    """The children who bring a table down alone, and those for whom the teacher has another plan.

    Until groups are made, only what is true however they are drawn is said.
    """
    if not room.lesson.ladder or room.play.stage == "ended":
        return []
    tables = [
        [room.people[it] for it in table if room.people[it].is_child] for table in _tables(room)
    ]
    found = []
    for children in tables:
        for child in children:
            is_known = _is_her_table_known(room, child)
            met = children if is_known else [it for table in tables for it in table]
            others = [
                it for it in met if it is not child and (is_known or not plays_apart(room, it))
            ]
            if child.lesson.lone_plan == "down" and not _brings_down(room, child, others):
                continue
            rungs = {rung_of(room, it) for it in others if it.lesson.lone_plan != "up"}
            their_level = LADDER[min(rungs)] if rungs and (is_known or len(rungs) == 1) else None
            found.append(LoneChild(child, len(others) if is_known else None, their_level))
    return sorted(found, key=lambda it: it.person.id)


def _tables(room: Room) -> list[list[int]]:
    if room.tables:
        return [table.members for table in room.tables.values()]
    return grouping.planned_tables(room, cmd.Seat(), grouping.to_be_seated(room), Random(0))


def _is_her_table_known(room: Room, child: Person) -> bool:
    """True unless the draw of the groups may change her table's size or its children's levels."""
    if room.tables or plays_apart(room, child):
        return True
    pairs = room.play.apart | room.lesson.class_apart
    return room.settings.grouping == "level" and not any(child.id in pair for pair in pairs)


def _brings_down(room: Room, child: Person, others: list[Person]) -> bool:
    """True if she is alone at her level, and below all whose levels the table would follow."""
    hers = rung_of(room, child)
    followed = [rung_of(room, it) for it in others if it.lesson.lone_plan != "up"]
    return hers < min(followed, default=0) and all(rung_of(room, it) != hers for it in others)


def plan_for(decision: Decision, person: Person, plan: LonePlan) -> None:
    """Note the teacher's plan, and move the child at once if the groups have been made."""
    room, was = decision.room, person.lesson.lone_plan
    if not person.is_child or not room.lesson.ladder:
        raise RefusalError("invalid", "That is only for a child, while tables play by level.")
    if plan == was:
        return
    if plan == "apart" and person.table is not None and not may_open_a_table(room):
        raise RefusalError("invalid", grouping.NO_MORE_TABLES)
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
