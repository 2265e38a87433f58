"""The ways in which people and their devices come into a room."""

from collections.abc import Iterable, Sequence

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.directory import Assignment, Label
from ninetynine.rooms.people.screens import Screen, host_seat, people_on
from ninetynine.rooms.people.transaction import Transaction, checked_name
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.names import name_key
from ninetynine.rosters.people import ListedPerson
from ninetynine.words.phrases import phrase

MOST_PEOPLE_A_DEVICE = 60


def check_open(transaction: Transaction, device: str) -> None:
    if transaction.room.stage == "ended":
        raise RefusalError("invalid", phrase("This room has ended."))
    if transaction.room.locked:
        raise RefusalError("invalid", phrase("This room is locked. Ask the host to let you in."))
    assignments = transaction.directory.assignments_of(device)
    if len(assignments) >= MOST_PEOPLE_A_DEVICE:
        raise RefusalError("invalid", phrase("Too many people have joined on this device."))
    people = people_on(transaction.room, transaction.directory, device)
    if assignments and sum(person.status == "removed" for person in people) == len(assignments):
        raise RefusalError("invalid", phrase("The host has taken you out of the game."))


def names_to_tap(transaction: Transaction) -> dict[int, str]:
    """The short names of the class, but only while joining is open."""
    if transaction.room.locked or transaction.room.stage == "ended":
        return {}
    listed = {
        number: transaction.directory.short_name(number)
        for number, label in transaction.directory.labels.items()
        if label.pupil and number in transaction.room.people
    }
    return dict(sorted(listed.items(), key=lambda pair: name_key(pair[1])))


def listed_as(transaction: Transaction, name: str) -> int | None:
    """The one pupil whose full or short name was typed."""
    found = [
        number
        for number, short in names_to_tap(transaction).items()
        if name_key(name) in (name_key(short), name_key(transaction.directory.labels[number].name))
    ]
    return found[0] if len(found) == 1 else None


def join_by_name(transaction: Transaction, device: str, name: str) -> int:
    """The same name on the same device is the same seat, so a double tap joins once."""
    name, earlier = checked_name(name), None
    for assignment in transaction.directory.assignments_of(device):
        if assignment.person is None or assignment.pending:
            continue
        label = transaction.directory.labels.get(assignment.person)
        if label is None:
            continue
        if name_key(label.name) == name_key(name):
            return _arrive(transaction, assignment.person)
        earlier = transaction.room.people.get(assignment.person)
    check_open(transaction, device)
    person = transaction.join(name, cmd.Join())
    transaction.assign(device, Assignment(person))
    room = transaction.room
    if room.settings.devices == "table" and room.stage != "sample" and earlier and earlier.table:
        transaction.decide(cmd.Place(person, earlier.table))
    return person


def tap_name(transaction: Transaction, device: str, person: int) -> int:
    """If another device has the name, this one waits for the host to say who is who."""
    if Assignment(person) in transaction.directory.assignments_of(device):
        return _arrive(transaction, person)
    check_open(transaction, device)
    if person not in names_to_tap(transaction):
        raise RefusalError("invalid", phrase("That name is not on the list."))
    for assignment in transaction.directory.assignments_of(device):
        if assignment.pending and assignment.person is not None:
            transaction.unassign(device, assignment.person)
    taken = bool(transaction.directory.devices_of(person))
    transaction.assign(device, Assignment(person, pending=taken))
    transaction.decide(cmd.Relabel())
    return person if taken else _arrive(transaction, person)


def show_card(transaction: Transaction, device: str, pupil: Pupil) -> int:
    """A personal card proves who it is, so it opens a locked room and moves a seat in use."""
    if transaction.room.stage == "ended":
        raise RefusalError("invalid", phrase("This room has ended."))
    enrol(transaction, pupil.class_id, [pupil])
    person = next(n for n, label in transaction.directory.labels.items() if label.pupil == pupil.id)
    transaction.give(device, person)
    return _arrive(transaction, person)


def join_as_table(transaction: Transaction, device: str) -> None:
    check_open(transaction, device)
    if transaction.room.settings.devices != "table":
        raise RefusalError("invalid", phrase("In this room, each player has a device."))
    transaction.assign(device, Assignment())
    transaction.decide(cmd.Relabel())


def choose_table(
    transaction: Transaction, device: str, table: int, screens: Iterable[Screen]
) -> None:
    """A table is free again once its device's page is closed, so that another can take over."""
    for other in screens:
        if other.kind == "player" and other.table == table and other.device != device:
            raise RefusalError("invalid", phrase("That table already has a device."))
    transaction.assign(device, Assignment(table=table))


def take_seat(transaction: Transaction, device: str, command: cmd.TakeSeat) -> int:
    """A host joins in, as the same person each time on this device."""
    person = host_seat(transaction.room, transaction.directory, device)
    if person is None:
        person = transaction.join(command.name, cmd.Join("host"))
    transaction.assign(device, Assignment(person))
    transaction.decide(cmd.Arrive(person))
    if command.table is not None:
        try:
            transaction.decide(cmd.Place(person, command.table, redeal=True))
        except RefusalError:
            transaction.decide(cmd.Remove(person, absent=True))
            raise
    return person


def fill_with_simulated_players(transaction: Transaction) -> None:
    rng = transaction.batch.chance.of("profiles")
    profiles = rehearsal.mixed_profiles(len(rehearsal.NAMES), rng)
    for name, profile in zip(rehearsal.NAMES, profiles, strict=True):
        transaction.join(name, cmd.Join("simulated", profile=profile))


def _arrive(transaction: Transaction, person: int) -> int:
    if transaction.room.stage != "ended" and transaction.room.people[person].status != "removed":
        transaction.decide(cmd.Arrive(person))
    return person


def enrol(transaction: Transaction, class_id: int, pupils: Sequence[Pupil]) -> None:
    """Give each pupil a person: one who has already joined under their name, or a new one."""
    labels = transaction.directory.labels
    linked = {label.pupil for label in labels.values()}
    new = [pupil for pupil in pupils if pupil.id not in linked]
    guests = {
        number: ListedPerson(label.name)
        for number, label in labels.items()
        if label.name and not label.pupil and transaction.room.people[number].role == "player"
    }
    matches = match_pupils(guests, [ListedPerson(pupil.name) for pupil in new]).pupils
    transaction.link_class(class_id)
    transaction.decide(cmd.Relabel())
    for pupil, guest in zip(new, matches, strict=True):
        if guest is None:
            transaction.join(pupil.name, cmd.Join(expected=True), pupil.id)
        else:
            transaction.label(guest, Label(pupil.name, pupil.id))
