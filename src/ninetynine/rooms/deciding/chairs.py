"""Seats a workshop's people at real cards with no names, each known by her first chair.

A chair is a letter and a table's number: `B3` first sat second, clockwise, at table 3.
"""

from itertools import count
from string import ascii_uppercase

from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.state.room import MOST_PEOPLE
from ninetynine.rooms.state.table import Table
from ninetynine.words.phrases import phrase


def add_chairs(decision: Decision, table: Table, many: int) -> None:
    """Seat this many more people at the table. Raises RefusalError if the room is full."""
    room = decision.room
    here = [it for it in room.people.values() if it.status != "removed"]
    if many > 0 and len(here) + many > MOST_PEOPLE:
        raise RefusalError("invalid", phrase("This room is full: it holds 500 people."))
    taken = {it.chair for it in here}
    chairs = (f"{letter * times}{table.number}" for times in count(1) for letter in ascii_uppercase)
    free = (it for it in chairs if it not in taken)
    for _ in range(many):
        person = room.next_person
        decision.emit(ev.Joined(person, "player", chair=next(free)))
        decision.emit(ev.Placed(person, table.number))
