"""Putting names right, so that each seat has the name of the child who is in it.

A seat, or person, is a number in the room. Its label holds its name, and the pupil of the class for
whom its calls, or answers, count. A `waiting` name was typed, and stays off the projector until the
host accepts it. `same_as` marks a seat that was merged into another.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import following
from ninetynine.rooms.people.directory import Label
from ninetynine.rooms.people.transaction import Transaction, checked_name
from ninetynine.rooms.pupils import Supports
from ninetynine.rosters.names import name_key
from ninetynine.words.messages import Message


def add_names(transaction: Transaction, command: cmd.AddNames) -> None:
    # All are checked first, so that one bad name adds nobody.
    for name in [checked_name(name) for name in command.names]:
        transaction.join(name, cmd.Join(expected=True))
    transaction.decide(cmd.Replan())


def rename(transaction: Transaction, command: cmd.Rename) -> None:
    """Rename a person.

    A pupil's seat counts for that pupil whatever it is called, so this may raise a RefusalError
    that asks the host whether it is still the same child.
    """
    label, name = transaction.label_of(command.person), checked_name(command.name)
    # A question may go to a console that has only first names.
    short_name = transaction.directory.short_name
    now = short_name(command.person)
    if name_key(name) != name_key(label.name) and not label.host:
        listed = transaction.directory.pupil_named(name)
        if listed not in (None, command.person):
            question = Message(
                "{listed} is on the list. Is that who is playing as {now}?",
                listed=short_name(listed),
                now=now,
            )
            raise RefusalError("confirm", question, about=listed)
        if label.pupil and listed is None and not command.same_child:
            raise RefusalError(
                "confirm", Message("Is {name} the same child as {now}?", name=name, now=now)
            )
    transaction.label(command.person, replace(label, name=name, waiting=False))


def accept_names(transaction: Transaction, people: Iterable[int]) -> None:
    """Let typed names go on the projector, passing over anyone since merged or erased."""
    for person in people:
        label = transaction.directory.labels.get(person)
        if label is not None and label.waiting and not label.same_as:
            transaction.label(person, replace(label, waiting=False))


def swap_names(transaction: Transaction, one: int, other: int) -> None:
    """Swap two seats' names. Each keeps its hand, and its device with its calls and choices."""
    first, second = (transaction.label_of(transaction.player(seat)) for seat in (one, other))
    if one == other:
        raise RefusalError("invalid", "Choose two different people.")
    ones, others = (following.of_present_child(transaction, seat) for seat in (one, other))
    transaction.decide(cmd.Swap((one, other)))
    transaction.label(one, second)
    transaction.label(other, first)
    following.move(transaction, ones, source=other, to=one)
    following.move(transaction, others, source=one, to=other)
    transaction.exchange_claims(one, other)
    places = {one: other, other: one}
    for person, label in list(transaction.directory.labels.items()):
        if label.same_as in places:
            transaction.label(person, replace(label, same_as=places[label.same_as]))


def really_is(transaction: Transaction, seat: int, other: int) -> None:
    """Give the child in `seat` the name of `other`, from any device, and free her old name."""
    if transaction.player(seat) == transaction.player(other):
        return
    take_disputed(transaction, other)
    swap_names(transaction, seat, other)
    free_name(transaction, other)


def really_is_called(
    transaction: Transaction, seat: int, name: str, *, waiting: bool = False
) -> None:
    """Give the child in `seat` a name that is not on the class's list."""
    label, person = transaction.label_of(seat), transaction.room.people[seat]
    name = checked_name(name)
    # The seat can simply be renamed if it is no pupil's, and all its calls are this child's own.
    if label.pupil is None and len(person.play.results) == len(person.identity.device_calls):
        transaction.label(seat, replace(label, name=name, waiting=waiting))
        transaction.decide(cmd.Relabel())
    else:
        newcomer = transaction.join(name, cmd.Join(expected=True), waiting=waiting)
        really_is(transaction, seat, newcomer)


def take_disputed(transaction: Transaction, person: int) -> None:
    """Take a name from its device. Unless that came by card, the host is asked who was using it."""
    identity = transaction.room.people[person].identity
    if not (identity.by_card or identity.device_calls):
        # With no calls there is nothing to ask the host about.
        following.leave_with_device(transaction, person, was_wrong=False)
    transaction.take_away(person, disputed=not identity.by_card)


def free_name(transaction: Transaction, person: int) -> None:
    """Give a name that has lost its device to whoever waits for it, or take it off its table."""
    directory = transaction.directory
    if claimants := directory.devices_of(person, pending=True):
        transaction.give(claimants[0], person)
        transaction.arrive(person)
    elif directory.is_guest(person) and not transaction.room.people[person].play.results:
        erase(transaction, person)
    elif transaction.room.play.stage != "ended":
        transaction.decide(cmd.Vacate(person))


def erase(transaction: Transaction, person: int) -> None:
    """Erase a person's name and supports. Her seat, and any merged into it, stay unnamed."""
    directory = transaction.directory
    for seat in directory.with_merged(directory.merged.get(person, person)):
        for device in (*directory.devices_of(seat), *directory.devices_of(seat, pending=True)):
            transaction.unassign(device, seat)
        transaction.remove(seat)
        transaction.label(seat, Label(""))
        transaction.decide(cmd.Support(seat, Supports(), level=None))
    transaction.decide(cmd.Relabel())
