"""The ways in which people and their devices get a place in a room. Each may raise RefusalError.

A `wrong` argument is a seat that the same child took on this device under the wrong name. She keeps
the seat, and it gets the new name.

A seat, or person, is a number in the room. A child types a name, taps one on her class's list, or
shows her personal card, which has a secret code. A device that taps a name which another has makes
a claim, and is `pending` until the host settles it. `Relabel` notes in the log that names or
devices have changed.
"""

from collections.abc import Iterable

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import following, naming
from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.enrolling import add_pupils
from ninetynine.rooms.people.screens import Screen, host_seat, people_on
from ninetynine.rooms.people.transaction import Transaction, checked_name
from ninetynine.rooms.pupils import Pupil
from ninetynine.rosters.names import name_key
from ninetynine.words.phrases import phrase

MOST_PEOPLE_A_DEVICE = 60
MOST_CLAIMS_A_NAME = 5
MOST_TABLE_DEVICES = 500
_TO_PLAYERS = {
    "asleep": phrase("This room is asleep until its host comes back."),
    "locked": phrase("This room is locked. Ask the host to let you in."),
    "removed": phrase("The host has taken you out of the game."),
}
_TO_PUPILS = {
    "asleep": phrase("This room is asleep until your teacher comes back."),
    "locked": phrase("This room is locked. Ask your teacher to let you in."),
    "removed": phrase("Your teacher has taken you out of the game."),
}


def check_open(transaction: Transaction, device: str) -> None:
    """Raise RefusalError unless this device may take another place in the room."""
    why = _TO_PUPILS if transaction.room.settings.teaching else _TO_PLAYERS
    if transaction.room.play.stage == "ended":
        raise RefusalError("invalid", phrase("This room has ended."))
    if transaction.asleep:
        raise RefusalError("invalid", why["asleep"])
    if transaction.room.identity.locked:
        raise RefusalError("invalid", why["locked"])
    assignments = transaction.directory.assignments_of(device)
    if len(assignments) >= MOST_PEOPLE_A_DEVICE:
        raise RefusalError("invalid", phrase("Too many people have joined on this device."))
    people = people_on(transaction.room, transaction.directory, device)
    if assignments and sum(person.status == "removed" for person in people) == len(assignments):
        raise RefusalError("invalid", why["removed"])


def names_to_tap(transaction: Transaction) -> dict[int, str]:
    """The short names of the class's pupils, by person. It is empty unless joining is open."""
    if (
        transaction.room.identity.locked
        or transaction.asleep
        or transaction.room.play.stage == "ended"
    ):
        return {}
    directory = transaction.directory
    listed = {
        person: directory.short_name(person)
        for person in directory.seats_of_pupils.values()
        if person in transaction.room.people
    }
    return dict(sorted(listed.items(), key=lambda pair: name_key(pair[1])))


def listed_as(transaction: Transaction, name: str) -> int | None:
    """The person of the one pupil whose full or short name was typed."""
    return transaction.directory.pupil_named(name) if names_to_tap(transaction) else None


def seats_of(transaction: Transaction, device: str) -> list[int]:
    assignments = transaction.directory.assignments_of(device)
    return [it.person for it in assignments if it.person is not None and not it.pending]


def seat_called(transaction: Transaction, device: str, name: str) -> int | None:
    labels = transaction.directory.labels
    seats = (seat for seat in seats_of(transaction, device) if seat in labels)
    return next((seat for seat in seats if name_key(labels[seat].name) == name_key(name)), None)


def names_in_question(transaction: Transaction, device: str) -> dict[int, str]:
    """A device's names, by seat. If it takes another, one of them may have been a mistake."""
    room, directory = transaction.room, transaction.directory
    if room.way.shared_device:
        return {}
    people = (room.people[seat] for seat in seats_of(transaction, device))
    players = (it.id for it in people if it.role == "player" and it.status != "removed")
    return {seat: name for seat in players if (name := directory.short_name(seat))}


def join_by_name(transaction: Transaction, device: str, name: str, wrong: int | None = None) -> int:
    """Join under a typed name, and return the seat.

    The same name on the same device is the same seat, so a double tap joins once.
    """
    name, room = checked_name(name), transaction.room
    if (seat := seat_called(transaction, device, name)) is not None:
        return transaction.arrive(seat)
    check_open(transaction, device)
    _drop_claims(transaction, device)
    # In a lesson, a typed name stays off the projector until the host accepts it.
    waiting = transaction.directory.class_id is not None or room.settings.is_lesson
    if wrong in names_in_question(transaction, device):
        naming.really_is_called(transaction, wrong, name, waiting=waiting)
        return _resume_seat(transaction, device, wrong)
    earlier = seats_of(transaction, device)
    person = transaction.join(name, cmd.Join(), waiting=waiting)
    transaction.assign(device, Assignment(person))
    following.rejoin_devices(transaction)
    # People who share a device must sit at one table.
    table = room.people[earlier[-1]].table if earlier else None
    if table and room.way.shared_device:
        transaction.decide(cmd.Place(person, table))
    return person


def tap_name(transaction: Transaction, device: str, person: int, wrong: int | None = None) -> int:
    """Take a name from the class's list. If another device has it, this one waits for the host."""
    if person in seats_of(transaction, device):
        return transaction.arrive(person)
    check_open(transaction, device)
    if person not in names_to_tap(transaction):
        raise RefusalError("invalid", phrase("That name is not on the list."))
    claimants = transaction.directory.devices_of(person, pending=True)
    if device not in claimants and len(claimants) >= MOST_CLAIMS_A_NAME:
        raise RefusalError("invalid", phrase("Too many devices want that name. Ask your teacher."))
    _drop_claims(transaction, device)
    is_taken = bool(transaction.directory.devices_of(person))
    is_free = not is_taken and transaction.room.people[person].status != "removed"
    if wrong in names_in_question(transaction, device):
        if is_free:
            naming.really_is(transaction, wrong, person)
            return _resume_seat(transaction, device, wrong)
        following.leave_with_device(transaction, wrong, was_wrong=True)
        following.keep_for_guest(transaction, wrong, person)
        transaction.take_away(wrong, disputed=True)
        naming.free_name(transaction, wrong)
    if is_taken:
        transaction.assign(device, Assignment(person, pending=True))
        transaction.decide(cmd.Relabel())
        return person
    transaction.give(device, person)
    following.rejoin_devices(transaction)
    return transaction.arrive(person)


def show_card(transaction: Transaction, device: str, pupil: Pupil, wrong: int | None = None) -> int:
    """Join with a personal card. As proof, it opens a locked room and takes over her seat."""
    if transaction.room.play.stage == "ended" or transaction.directory.class_id != pupil.class_id:
        raise RefusalError("invalid", phrase("This room has ended."))
    add_pupils(transaction, [pupil])
    person = transaction.directory.seats_of_pupils[pupil.id]
    _drop_claims(transaction, device)
    if person not in seats_of(transaction, device):
        is_removed = transaction.room.people[person].status == "removed"
        if wrong in names_in_question(transaction, device) and not is_removed:
            naming.really_is(transaction, wrong, person)
            person = wrong
        else:
            naming.take_disputed(transaction, person)
        transaction.decide(cmd.HandOver(person, by_card=True))
    return _resume_seat(transaction, device, person)


def withdraw_card(transaction: Transaction, pupil: int) -> None:
    """Take a pupil's seat from whoever used her old card, and have the host asked who that was."""
    person = transaction.directory.seats_of_pupils.get(pupil)
    if person is not None and transaction.room.people[person].identity.by_card:
        transaction.take_away(person, disputed=True)
        naming.free_name(transaction, person)


def _resume_seat(transaction: Transaction, device: str, seat: int) -> int:
    transaction.assign(device, Assignment(seat))
    following.rejoin_devices(transaction)
    transaction.decide(cmd.Relabel())
    return transaction.arrive(seat)


def _drop_claims(transaction: Transaction, device: str) -> None:
    """Stop the device waiting for any name that another device has."""
    for assignment in transaction.directory.assignments_of(device):
        if assignment.pending and assignment.person is not None:
            transaction.unassign(device, assignment.person)


def join_as_table(transaction: Transaction, device: str) -> None:
    """Join as a device that a whole table will share."""
    check_open(transaction, device)
    if not transaction.room.way.shared_device:
        raise RefusalError("invalid", phrase("In this room, each player has a device."))
    check_space_for_a_shared_device(transaction, device)
    transaction.assign(device, Assignment())
    transaction.decide(cmd.Relabel())


def check_space_for_a_shared_device(transaction: Transaction, device: str) -> None:
    others = (its for other, its in transaction.directory.assignments.items() if other != device)
    if sum(it.person is None for its in others for it in its) >= MOST_TABLE_DEVICES:
        raise RefusalError("invalid", phrase("This room is full: it holds 500 people."))


def give_device_to_table(transaction: Transaction, device: str, table: int | None) -> None:
    """Give the host's own device to a table. If it is unclear which, its page asks."""
    if not transaction.room.way.shared_device:
        raise RefusalError("invalid", "The tables in this room do not share a device.")
    if len(transaction.room.tables) == 1:
        [table] = transaction.room.tables
    transaction.assign(device, Assignment(table=table, by_host=True))
    transaction.decide(cmd.Relabel())


def drop_hosts_places(transaction: Transaction, device: str) -> None:
    """Take away the seat or table that a device had only because it ran the room."""
    for it in transaction.directory.assignments_of(device):
        if it.by_host:
            transaction.unassign(device, it.person)
    transaction.decide(cmd.Relabel())


def choose_table(
    transaction: Transaction, device: str, table: int, screens: Iterable[Screen]
) -> None:
    """Put a shared device at a table. A table is free again once its device's page is closed."""
    for other in screens:
        if other.kind == "player" and other.table == table and other.device != device:
            raise RefusalError("invalid", phrase("That table already has a device."))
    transaction.assign(device, Assignment(table=table))


def take_seat(transaction: Transaction, device: str, command: cmd.TakeSeat) -> int:
    """Let a host join in the game, as the same person each time on this device."""
    person = host_seat(transaction.room, transaction.directory, device)
    if person is None:
        person = transaction.join(command.name, cmd.Join("host"))
    transaction.assign(device, Assignment(person, by_host=True))
    transaction.decide(cmd.Arrive(person))
    if command.table is not None:
        try:
            transaction.decide(cmd.Place(person, command.table, redeal=True))
        except RefusalError:
            transaction.decide(cmd.Remove(person, absent=True))
            raise
    return person


def fill_with_simulated_players(
    transaction: Transaction, people: int = len(rehearsal.NAMES)
) -> None:
    rng = transaction.batch.chance.of("profiles")
    profiles = rehearsal.mixed_profiles(people, rng)
    for name, profile in zip(rehearsal.simulated_names(people), profiles, strict=True):
        transaction.join(name, cmd.Join("simulated", profile=profile))
