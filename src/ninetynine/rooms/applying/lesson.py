"""What follows from a room's settings, its rules and who is in it: its levels and its goal."""

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import LADDER, level_of_rules
from ninetynine.rooms.goal import sized_goal
from ninetynine.rooms.state.room import Changes, Room


def settle_levels(room: Room, changes: Changes) -> None:
    room.class_level = None if room.run_sheet else level_of_rules(room.chosen_rules)
    is_by_level = (
        room.settings.by_level
        and room.settings.teaching
        and room.class_level is not None
        and any(person.level for person in room.people.values())
    )
    if is_by_level != bool(room.ladder):
        room.ladder = {it: room.shared(shipped_rules(it)) for it in LADDER} if is_by_level else {}
        changes.everyone = True


def settle_goal(room: Room, changes: Changes) -> None:
    """A sized goal follows the children who come and go, until it has been reached."""
    if room.settings.goal is not None:
        room.goal = room.settings.goal
    elif not room.goal_reached:
        children = sum(it.is_child and room.takes_part(it) for it in room.people.values())
        room.goal = sized_goal(room.settings, room.term, children)
    note_if_goal_reached(room, changes)


def note_if_goal_reached(room: Room, changes: Changes) -> None:
    if not room.goal_reached and 0 < room.goal <= room.right_sums:
        room.goal_reached = changes.goal_reached = True
