"""A device that is passed round a table stays there when someone who joined on it moves on."""

from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.transaction import Transaction


def leave_devices_behind(transaction: Transaction) -> None:
    room, directory = transaction.room, transaction.directory
    if not room.way.shared_device:
        return
    for move in room.current_moves:
        for mover in move.people:
            for device in directory.devices_of(mover):
                is_mover_alone = len(directory.assignments_of(device)) == 1
                if is_mover_alone and _has_a_device(transaction, move.source):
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
