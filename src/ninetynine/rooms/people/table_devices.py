"""Keeps the room's log told which tables have a device, where others have real cards or a ticket.

A table's way of playing follows from that, and devices are kept outside the log.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people import class_sync
from ninetynine.rooms.people.directory import Assignment, Label
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.room import Room


def _table_served(room: Room, assignments: tuple[Assignment, ...]) -> int | None:
    """The table that a device shows: the one that it chose, or that of the child who has it."""
    if not assignments or (latest := assignments[-1]).pending:
        return None
    person = room.people.get(latest.person or 0)
    return latest.table if person is None else person.table if person.is_child else None


def note_table_devices(transaction: Transaction) -> None:
    room = transaction.room
    matters = room.way.table_device or (room.way.shared_device and room.tickets.are_used)
    if not matters or room.play.stage == "ended":
        return
    served = {_table_served(room, it) for it in transaction.directory.assignments.values()}
    tables = tuple(sorted(filter(None, served)))
    if tables != room.play.table_devices:
        transaction.decide(cmd.SetTableDevices(tables))


def name_chairs(transaction: Transaction) -> None:
    """Give each player who joined with no name her chair for one, until she is removed."""
    if not transaction.batch.changes.relabelled:
        return
    for person in (it for it in transaction.room.people.values() if it.chair):
        label = transaction.directory.labels.get(person.id)
        if label is None:
            transaction.label(person.id, Label(person.chair))
        elif person.status == "removed" and label.name == person.chair:
            # Somebody else may now be given the same chair.
            transaction.label(person.id, Label(""))


def take_device_away(transaction: Transaction, table: int) -> None:
    """Let a table play on without its device, which asks for a table again if it comes back."""
    room = transaction.room
    for device, assignments in list(transaction.directory.assignments.items()):
        if room.way.shared_device and _table_served(room, assignments) == table:
            transaction.assign(device, Assignment())


def give_creatures(transaction: Transaction, people: tuple[int, ...]) -> None:
    """Give a creature to each child who has none, since a shared device shows her turn by it."""
    for person in people:
        label = transaction.directory.labels.get(person)
        if label is None or label.creature or not transaction.room.people[person].is_child:
            continue
        if free := class_sync.creatures_for(transaction, person, ()):
            creature = transaction.batch.chance.of("creature", person).choice(free)
            class_sync.pick_creature(transaction, person, creature, ())
