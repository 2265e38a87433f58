"""Enrolling a saved class in a room: each pupil gets a person, whose name a child can then tap.

A pupil is a member of the class, and a person is a numbered seat in one room. A guest is someone
who joined by typing a name, and is not known to be a pupil.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import class_sync, naming
from ninetynine.rooms.people.directory import Directory, Label
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import ClassList, Pupil
from ninetynine.rosters.names import name_key


def choose_class(transaction: Transaction, klass: ClassList | None) -> None:
    """Change the room's class. Raises RefusalError if the old one has played."""
    room, directory = transaction.room, transaction.directory
    if room.play.stage == "ended":
        raise RefusalError("invalid", "Start a new lesson for that class.")
    if directory.class_id not in (None, klass and klass.id):
        if room.play.started_at is not None or any(it.play.results for it in room.people.values()):
            raise RefusalError(
                "invalid", "This class has played. End its lesson, and start another."
            )
        _leave_class(transaction)
    if klass is not None:
        enrol(transaction, klass)


def _leave_class(transaction: Transaction) -> None:
    """Take the class out of the room. Children who had tapped a name must choose again."""
    for person in list(transaction.directory.seats_of_pupils.values()):
        naming.erase(transaction, person)
    transaction.decide(cmd.SetClassPairs(()))
    class_sync.start_afresh(transaction)
    transaction.link_class(None)
    transaction.directory.set_classmates({})


def enrol(transaction: Transaction, klass: ClassList) -> None:
    """Give the room its class, or bring later changes to the class into the room."""
    is_first = transaction.directory.class_id is None
    transaction.link_class(klass.id)
    transaction.decide(cmd.Relabel())
    if is_first:
        class_sync.start_as_last_time(transaction, klass)
    for pupil in klass.pupils:
        if pupil.id in transaction.directory.seats_of_pupils:
            class_sync.recall_pupil(transaction, pupil)
    _drop_leavers(transaction, klass)
    add_pupils(transaction, klass.pupils, by_short_name=is_first)
    if is_first:
        _ask_about_guests(transaction)
        transaction.introduce(transaction.directory.assignments)
    transaction.decide(cmd.Replan())
    seats = transaction.directory.seats_of_pupils
    transaction.decide(cmd.SetClassPairs(tuple((seats[a], seats[b]) for a, b in klass.apart)))


def _drop_leavers(transaction: Transaction, klass: ClassList) -> None:
    """Take off the list those who have left the class. One who is in this lesson may finish it."""
    room, directory = transaction.room, transaction.directory
    directory.set_classmates({it.id: it.name for it in klass.leavers})
    if room.tickets.are_used and (room.lesson.offers_quick_sums or room.play.seatings):
        # She may have done sums on a ticket that has yet to be handed in.
        return
    for pupil in klass.leavers:
        if (seat := directory.seats_of_pupils.get(pupil.id)) is not None:
            person = room.people[seat]
            if not (person.play.results or person.table is not None or directory.devices_of(seat)):
                naming.erase(transaction, seat)


def add_pupils(
    transaction: Transaction, pupils: Sequence[Pupil], *, by_short_name: bool = False
) -> None:
    """Give each new pupil a person. A guest who typed her name is her, unless two could be meant.

    With `by_short_name`, the short name that players see is a match too.
    """
    new = [pupil for pupil in pupils if pupil.id not in transaction.directory.seats_of_pupils]
    if not new:
        return
    # A directory of the new pupils alone, keyed by pupil id, serves to look names up.
    listed = Directory({pupil.id: Label(pupil.name, pupil.id) for pupil in new})
    typed_by: dict[int, list[int]] = defaultdict(list)
    for guest in _guests(transaction):
        name = transaction.directory.labels[guest].name
        meant = listed.pupil_named(name)
        if meant and (by_short_name or name_key(name) == name_key(listed.labels[meant].name)):
            typed_by[meant].append(guest)
    for pupil in new:
        if len(typed_by[pupil.id]) == 1:
            [guest] = typed_by[pupil.id]
            whole = class_sync.with_what_she_had(transaction, pupil, guest, pupils)
            transaction.label(guest, listed.labels[pupil.id])
            class_sync.recall_pupil(transaction, whole)
        else:
            transaction.join(pupil.name, cmd.Join(expected=True), pupil.id)
            class_sync.recall_pupil(transaction, pupil)


def _guests(transaction: Transaction) -> list[int]:
    players = (it.id for it in transaction.room.people.values() if it.role == "player")
    return [person for person in players if transaction.directory.is_guest(person)]


def _ask_about_guests(transaction: Transaction) -> None:
    """Have the host asked about people who joined before the class, under names not on its list.

    Names that she typed herself have no device, and need no accepting.
    """
    directory = transaction.directory
    for guest in _guests(transaction):
        if directory.devices_of(guest):
            transaction.label(guest, replace(directory.labels[guest], waiting=True))
