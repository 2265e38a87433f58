"""Decides what a teacher notes while she listens in at a table with real cards and no device.

She may start at any count and leave at any time, so her notes are single calls, and no round.
"""

from ninetynine.game.moves import IllegalMoveError
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.listening import is_in_doubt, play_heard
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.words.messages import Message


def may_listen(room: Room, table: Table) -> bool:
    """True if the teacher can note the calls of this table, which nothing else records."""
    is_playing = room.settings.is_lesson and room.play.stage in ("playing", "stopped")
    has_children = any(room.people[it].is_child for it in table.members)
    return is_playing and has_children and not table.way.records_calls


def listen(decision: Decision, table: Table, command: cmd.Listen) -> None:
    room, order = decision.room, command.order
    are_here = set(table.members).issuperset((command.person, *order))
    if not (may_listen(room, table) and are_here and len(set(order)) == len(order)):
        raise stale()
    if not room.rules_for(table).allows_count(command.count):
        raise RefusalError(
            "invalid", Message("The count at this table cannot be {count}.", count=command.count)
        )
    if order:
        decision.emit(ev.SatInOrder(table.number, order))
    decision.emit(
        ev.Listened(table.number, command.count, command.person, command.direction, command.is_out)
    )


def hear(decision: Decision, table: Table, command: cmd.Hear) -> None:
    room, now = decision.room, table.real.listening
    if not may_listen(room, table) or now is None or table.turn != command.turn:
        raise stale()
    if now.person not in table.members:
        raise RefusalError("invalid", "That child has left this table. Tap whose turn it is.")
    if is_in_doubt(room, table, now):
        raise RefusalError("invalid", "Tap whose turn it is.")
    try:
        play_heard(room, table, now, command.card, command.choice)
    except IllegalMoveError as error:
        raise RefusalError(
            "invalid",
            Message("That card cannot be played on {count}. Check the count.", count=now.count),
        ) from error
    decision.emit(
        ev.Heard(table.number, command.card, command.call, command.choice, command.fingers)
    )
