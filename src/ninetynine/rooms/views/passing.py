"""Says who should be holding a device that is passed round a table.

In order, that is a child with an own sum, a challenger who has yet to give her count, the next
voter on a challenge, a player who has yet to draw, the next dealer, or whoever has the turn.
"""

from ninetynine.rooms.deciding.challenges import voters
from ninetynine.rooms.deciding.own_sums import child_with_a_sum
from ninetynine.rooms.people.screens import plays_on_its_device
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table


def person_in_hand(room: Room, table: Table) -> Person | None:
    """The player who has something to do on the device, or None if a bot or a host has."""
    number: int | None
    if child := child_with_a_sum(room, table):
        number = child.id
    elif table.challenge is not None and table.challenge.count is None:
        number = table.challenge.person
    elif table.challenge is not None:
        number = next((it for it in voters(room, table) if room.people[it].role == "player"), None)
    elif table.draw is not None and not table.draw.lapsed:
        number = table.draw.person
    elif table.round is not None and table.phase == "over" and table.round.outcome:
        number = table.playing[table.round.outcome.next_dealer]
    else:
        number = table.awaited
    if number is None:
        return None
    person = room.people[number]
    return person if plays_on_its_device(table, person) and person.table == table.number else None
