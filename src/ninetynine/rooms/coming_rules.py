"""The rules that a room is about to play, which a workshop shows before their step begins."""

from ninetynine.game.rules import Rules
from ninetynine.rooms.rules_in_force import RulesInForce
from ninetynine.rooms.state.room import Room


def coming_step(room: Room) -> int | None:
    """The index of the next step to play, before play or once a step's time is up, or None."""
    if room.play.stage in ("lobby", "between"):
        return room.workshop.step_to_play
    # A ticket's minutes may run out before the host's do.
    if room.play.stage != "stopped" or not room.time_is_up or room.tickets.is_a_run:
        return None
    if any(table.in_play for table in room.tables.values()):
        return None
    following = room.workshop.step_at(room.workshop.step_number + 1)
    return room.workshop.step_number + 1 if following and following.played else None


def coming_rules(room: Room) -> RulesInForce:
    """The rules of each table's next deal."""
    number = coming_step(room)
    return room.play.rules if number is None else room.rules_in_step(number)


def projected_rules(room: Room) -> tuple[Rules, tuple[int, ...]]:
    """The rules that the projector shows, and the tables that they are for, or () for all."""
    return coming_rules(room).announced.latest(room.tables)
