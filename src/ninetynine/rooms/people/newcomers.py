"""Clearing out, in one step, the people with whom an intruder has flooded a room.

Only guests are removed: they typed a name that is no pupil's. A `waiting` name is one that the host
has yet to accept, and `present` are the people who are connected.
"""

from collections.abc import Container
from itertools import chain

from ninetynine.rooms.people import naming
from ninetynine.rooms.people.directory import Assignment, Directory, Label
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room


def newcomers(room: Room, directory: Directory, present: Container[int]) -> list[Person]:
    """The guests to clear: with a class, the unaccepted, and otherwise all who have not played."""
    held = {it.person for it in chain.from_iterable(directory.assignments.values())}
    joined = (it for it in room.people.values() if it.id in held and it.status != "removed")
    guests = (it for it in joined if it.role == "player" and directory.is_guest(it.id))
    if directory.class_id is not None:
        return [it for it in guests if directory.labels[it.id].waiting]

    def is_playing(person: Person) -> bool:
        """True also if she is seated, and her first call is yet to come or is not recorded."""
        was_seated = person.identity.taken_at < room.play.seated_at
        has_no_device = not room.way_of(person).uses_devices
        return bool(person.play.results) or (was_seated and (has_no_device or person.id in present))

    return [it for it in guests if not is_playing(it)]


def clear_newcomers(transaction: Transaction, present: Container[int]) -> None:
    """Remove the newcomers. Whoever has made no call leaves no name behind, and can join again.

    Devices that are waiting for a name, or for a table, are turned away as well. The class forgets
    them all.
    """
    directory = transaction.directory
    leaving = newcomers(transaction.room, directory, present)
    forgotten = {person.id for person in leaving if not person.play.results}
    before = dict(directory.assignments)
    _free_idle_names(transaction, present)
    for device, assignments in list(directory.assignments.items()):
        for it in assignments:
            # An empty assignment is a shared device that has not chosen its table.
            if it.pending or it.person in forgotten or it == Assignment():
                transaction.unassign(device, it.person)
    for person in leaving:
        transaction.remove(person.id)
    for number in forgotten:
        transaction.label(number, Label(""))
    cleared = {it for it, its in before.items() if its != directory.assignments_of(it)}
    transaction.shut_out(cleared.union(*(directory.devices_of(it.id) for it in leaving)))
    transaction.close_empty_tables()


def _free_idle_names(transaction: Transaction, present: Container[int]) -> None:
    """Free each pupil's name that was taken by a device which has gone and made no call."""
    room, directory = transaction.room, transaction.directory
    for seat in directory.seats_of_pupils.values():
        person = room.people[seat]
        if not room.way_of(person).own_devices:
            continue
        is_idle = seat not in present and not (
            person.identity.device_calls or person.identity.by_card
        )
        if is_idle and person.status == "here" and directory.devices_of(seat):
            transaction.take_away(seat)
            claimants = directory.devices_of(seat, pending=True)
            # A single device that waits for the name gets it. Of several, none can be trusted.
            for device in claimants if len(claimants) > 1 else ():
                transaction.unassign(device, seat)
            naming.free_name(transaction, seat)
