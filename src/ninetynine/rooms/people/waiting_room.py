"""The waiting room, which keeps a class's names from a device that may have guessed the code.

A device that only typed the room's digits waits here until the host lets it in or turns it away.
"""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.directory import Admission, Directory
from ninetynine.rooms.people.joining import names_to_tap
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.words.phrases import phrase

MOST_WAITING = 500


def request_admission(
    transaction: Transaction, device: str, *, is_trusted: bool, again: bool
) -> Admission:
    """Say whether a device may see the names, and if not, ask the host. Raises RefusalError.

    A device is trusted if it came by a link, or if the class knows it. One that was turned away
    asks once more if it has typed the code `again`.
    """
    directory = transaction.directory
    state = directory.admissions.get(device)
    if is_trusted or not names_to_tap(transaction):
        if is_trusted and state == "waiting":
            _set(transaction, device, None)
        return "let-in"
    if state is not None and not (again and state == "turned-away"):
        return state
    if len(waiting(directory)) >= MOST_WAITING:
        raise RefusalError("invalid", phrase("This room is full: it holds 500 people."))
    _set(transaction, device, "waiting")
    return "waiting"


def _set(transaction: Transaction, device: str, state: Admission | None) -> None:
    """Store a device's state, and note the change in the log, so that the console shows it."""
    transaction.set_admission(device, state)
    transaction.decide(cmd.Relabel())


def waiting(directory: Directory) -> list[str]:
    return [device for device, state in directory.admissions.items() if state == "waiting"]


def answer(transaction: Transaction, *, let_in: bool) -> None:
    """Let in all who are waiting, or turn them all away."""
    for device in waiting(transaction.directory):
        transaction.set_admission(device, "let-in" if let_in else "turned-away")


def forget(transaction: Transaction) -> None:
    """Empty the waiting room, since no answer holds once the class or its link has changed."""
    for device in list(transaction.directory.admissions):
        transaction.set_admission(device, None)
    transaction.decide(cmd.Relabel())
