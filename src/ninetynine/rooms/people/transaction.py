"""A transaction: changes to a room's log, names and devices, stored together or not at all.

The log changes through `decide`, which takes a command. Names (labels) and whom each device plays
for (assignments) are in the `directory`, outside the log, so that they can be erased. A seat, or
person, is a number in the room. A saved class remembers the devices that it has admitted, and shows
its names to those without asking the host.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.directory import Admission, Assignment, Directory, Label
from ninetynine.rosters.names import BadNameError, clean_name


class Transaction:
    """The means by which a piece of work changes a room. `append` gathers what is to be stored.

    If another server writes first, the work is run again on a fresh room. So it must change nothing
    except through its transaction.
    """

    __slots__ = ("_came", "append", "asleep", "batch", "decide", "directory", "room")

    def __init__(
        self, room_id: int, batch: Batch, directory: Directory, *, asleep: bool = False
    ) -> None:
        self.asleep = asleep
        self.batch = batch
        self.room = batch.room
        self.decide = batch.decide
        self.directory = directory
        self.append = Append(
            room=room_id,
            entries=batch.entries,
            calls=batch.changes.calls,
            rounds=batch.changes.rounds,
            moved=batch.changes.moved,
            undone_rounds=batch.changes.undone_rounds,
        )
        self._came = self._count_who_came()

    def note_who_came(self) -> None:
        """Have the number of children who came to a lesson stored, if it has changed."""
        if (came := self._count_who_came()) != self._came:
            self.append.came = came

    def _count_who_came(self) -> int:
        """A child came if she did a sum, or joined or was seated and was not then marked absent."""
        if not self.room.settings.is_lesson:
            return 0
        merged = {it.source for it in self.room.identity.corrections if it.merged and not it.undone}
        return sum(
            it.is_child
            for it in self.room.people.values()
            if it.play.results or ((it.status == "here" or it.table) and it.id not in merged)
        )

    def join(
        self, name: str, command: cmd.Join, pupil: int | None = None, *, waiting: bool = False
    ) -> int:
        """Add a person with this name, and return her id."""
        name, person = checked_name(name), self.room.next_person
        self.decide(command)
        self.label(person, Label(name, pupil, waiting=waiting, host=command.role == "host"))
        return person

    def arrive(self, person: int) -> int:
        """Mark a person as here, unless the host has removed her, and return her id."""
        if self.room.play.stage != "ended" and self.room.people[person].status != "removed":
            self.decide(cmd.Arrive(person))
        return person

    def remove(self, person: int) -> None:
        if self.room.play.stage != "ended":
            self.decide(cmd.Remove(person))

    def close_empty_tables(self) -> None:
        if self.room.play.stage != "ended":
            self.decide(cmd.CloseEmptyTables())

    def label(self, person: int, label: Label) -> None:
        was_waiting = person in self.directory.labels and self.directory.labels[person].waiting
        self.directory.set_label(person, label)
        self.append.labels[person] = label
        if was_waiting and label.name:
            self.introduce(self.directory.devices_of(person))

    def introduce(self, devices: Iterable[str]) -> None:
        """Have the lesson's class remember those of these devices that have been admitted."""
        if self.directory.class_id is not None and not self.room.settings.alone:
            self.append.remembered.devices |= self.directory.introductions(devices)

    def shut_out(self, devices: Iterable[str]) -> None:
        """Have the class forget each of these devices with no place left, so that it asks again."""
        remembered = self.append.remembered
        for device in devices:
            seats = (it.person for it in self.directory.assignments_of(device))
            if all(it and self.room.people[it].status == "removed" for it in seats):
                remembered.strangers.add(device)
                remembered.devices = {it for it in remembered.devices if it[0] != device}
                self.set_admission(device, None)

    def set_admission(self, device: str, state: Admission | None) -> None:
        if state is None:
            self.directory.admissions.pop(device, None)
        else:
            self.directory.admissions[device] = state
        self.append.admissions[device] = state

    def label_of(self, person: int) -> Label:
        """A person's label. Raises RefusalError if she is not in the room or has been merged."""
        label = self.directory.labels.get(person)
        if label is None or label.same_as or person not in self.room.people:
            raise RefusalError("invalid", "That player is not in this room.")
        return label

    def assign(self, device: str, assignment: Assignment) -> None:
        """Give a device its newest assignment, in place of any to the same person or to a table."""
        earlier = self.directory.assignments_of(device)
        kept = (it for it in earlier if it.person != assignment.person)
        if any(it.by_host and it.person == assignment.person for it in earlier):
            assignment = replace(assignment, by_host=True)
        self._set(device, (*kept, assignment))
        self.introduce([device])
        if device in self.directory.admissions and self.directory.admitted_as(device):
            self.set_admission(device, None)

    def unassign(self, device: str, person: int | None) -> None:
        earlier = self.directory.assignments_of(device)
        self._set(device, tuple(it for it in earlier if it.person != person))

    def take_away(self, person: int, *, disputed: bool = False) -> None:
        """Take a seat from its device. If `disputed`, the host is asked who made its calls."""
        holders = self.directory.devices_of(person)
        self.decide(cmd.HandOver(person, disputed=disputed and bool(holders)))
        for holder in holders:
            self.unassign(holder, person)

    def give(self, device: str, person: int) -> None:
        """Give a seat to another child's device. The calls so far stay with the name."""
        self.take_away(person)
        self.assign(device, Assignment(person))

    def move_to(self, device: str, person: int) -> None:
        """Move a seat to another device of the same child, whose calls so far remain her own."""
        for holder in self.directory.devices_of(person):
            self.unassign(holder, person)
        self.assign(device, Assignment(person))

    def player(self, person: int) -> int:
        """Return `person`, or raise RefusalError if she is not someone for whom calls can count."""
        if self.label_of(person).host:
            raise RefusalError("invalid", "That is the host's seat, and not a player's.")
        return person

    def exchange_claims(self, one: int, other: int) -> None:
        """After two seats swap names, move each waiting device to the name that it wants."""
        directory = self.directory
        waiting = [(it, one, other) for it in directory.devices_of(one, pending=True)]
        waiting += [(it, other, one) for it in directory.devices_of(other, pending=True)]
        for device, was, now in waiting:
            self.unassign(device, was)
            if device not in directory.devices_of(now):
                self.assign(device, Assignment(now, pending=True))

    def link_class(self, class_id: int | None) -> None:
        self.directory.class_id = self.append.class_id = class_id

    def _set(self, device: str, assignments: tuple[Assignment, ...]) -> None:
        self.directory.assignments[device] = self.append.assignments[device] = assignments


def checked_name(name: str) -> str:
    try:
        return clean_name(name)
    except BadNameError as error:
        raise RefusalError("invalid", error.message) from None
