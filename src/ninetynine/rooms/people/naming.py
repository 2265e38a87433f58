"""The host's ways to put names right."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people.directory import Label
from ninetynine.rooms.people.transaction import Transaction, checked_name


def add_names(transaction: Transaction, command: cmd.AddNames) -> None:
    # All are checked first, so that one bad name adds nobody.
    for name in [checked_name(name) for name in command.names]:
        transaction.join(name, cmd.Join(expected=True))


def rename(transaction: Transaction, command: cmd.Rename) -> None:
    pupil = transaction.label_of(command.person).pupil
    transaction.label(command.person, Label(checked_name(command.name), pupil))


def swap_names(transaction: Transaction, one: int, other: int) -> None:
    first, second = transaction.label_of(one), transaction.label_of(other)
    transaction.decide(cmd.Swap((one, other)))
    transaction.label(one, second)
    transaction.label(other, first)


def give_seat_back(transaction: Transaction, command: cmd.SamePerson) -> None:
    transaction.label_of(command.earlier)
    devices = transaction.directory.devices_of(command.newcomer)
    if not devices or command.earlier == command.newcomer:
        raise stale()
    transaction.decide(cmd.Remove(command.newcomer))
    transaction.label(command.newcomer, Label(""))
    transaction.unassign(devices[0], command.newcomer)
    transaction.give(devices[0], command.earlier)
    transaction.decide(cmd.Arrive(command.earlier))


def resolve_claim(transaction: Transaction, command: cmd.ResolveClaim) -> None:
    claimants = transaction.directory.devices_of(command.person, pending=True)
    if not claimants or transaction.room.stage == "ended":
        raise stale()
    person = command.person
    if command.how == "someone-else":
        if command.other is not None and transaction.directory.devices_of(command.other):
            raise RefusalError("invalid", "That name is in use too. Swap the two names first.")
        person = command.other or transaction.join(command.name, cmd.Join(expected=True))
        # The seat keeps its hand and its results, and gets its true name.
        swap_names(transaction, command.person, person)
    transaction.unassign(claimants[0], command.person)
    if command.how != "turn-away":
        transaction.give(claimants[0], person)
        transaction.decide(cmd.Arrive(person))
