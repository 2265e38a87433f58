"""Keeps a table's shared device at that table when a workshop moves people to other tables."""

from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.transaction import Transaction


def leave_devices_behind(transaction: Transaction) -> None:
    """Part each person who is moving from the device that she joined on.

    Someone who was alone on it takes it along, unless her old table would then have none, or
    it may be the one that lies in the middle of real cards.
    """
    room, directory = transaction.room, transaction.directory
    for move in room.current_moves:
        if not (way := room.way_at(move.source)).shared_device:
            continue
        for mover in move.people:
            for device in directory.devices_of(mover):
                is_mover_alone = len(directory.assignments_of(device)) == 1
                is_spare = not way.table_device and _has_a_device(transaction, move.source)
                if is_mover_alone and is_spare:
                    continue
                transaction.unassign(device, mover)
                if is_mover_alone:
                    transaction.assign(device, Assignment(table=move.source))


def _has_a_device(transaction: Transaction, number: int) -> bool:
    table = transaction.room.tables.get(number)
    return table is None or any(
        assignment.table == number or assignment.person in table.members
        for assignments in transaction.directory.assignments.values()
        for assignment in assignments
    )
