"""Keeps a lesson's levels and its goal in step with its settings, rules and people.

A level is a shipped rule set of a certain difficulty. The `ladder` maps each level to its rules,
and is empty unless tables play at different levels. The goal is a number of right sums that the
whole room tries to reach together.
"""

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import LADDER, level_of_rules
from ninetynine.rooms.goal import sized_goal
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room


def settle_levels(room: Room, changes: Changes) -> None:
    """Work out the class's level, and whether tables are to play at different levels."""
    room.lesson.class_level = (
        None if room.workshop.run_sheet else level_of_rules(room.play.chosen_rules)
    )
    is_by_level = (
        room.settings.by_level
        and room.settings.teaching
        and room.lesson.class_level is not None
        and any(person.lesson.level for person in room.people.values())
    )
    if is_by_level != bool(room.lesson.ladder):
        room.lesson.ladder = (
            {it: room.play.shared(shipped_rules(it)) for it in LADDER} if is_by_level else {}
        )
        changes.everyone = True


def settle_goal(room: Room, changes: Changes) -> None:
    """Set the goal. An automatic one follows the number of children until it has been reached."""
    if room.settings.goal is not None:
        room.lesson.goal = room.settings.goal
    elif not room.lesson.goal_reached:
        children = sum(it.is_child and room.takes_part(it) for it in room.people.values())
        share = plan.share_with_devices if (plan := room.plan) else 1
        room.lesson.goal = sized_goal(room.settings, room.lesson.term, children * share)
    note_if_goal_reached(room, changes)


def note_if_goal_reached(room: Room, changes: Changes) -> None:
    if not room.lesson.goal_reached and 0 < room.lesson.goal <= room.lesson.right_sums:
        room.lesson.goal_reached = changes.goal_reached = True
