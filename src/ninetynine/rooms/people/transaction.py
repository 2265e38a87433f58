"""What a piece of work may do in a room: decide commands, and change names and holdings."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.people.directory import Directory, Holding, Label
from ninetynine.rosters.names import BadNameError, clean_name


class Desk:
    """Work may be run again after a lost race, so it must change nothing but through its desk."""

    __slots__ = ("append", "batch", "decide", "directory", "room")

    def __init__(self, room_id: int, batch: Batch, directory: Directory) -> None:
        self.batch = batch
        self.room = batch.room
        self.decide = batch.decide
        self.directory = directory
        self.append = Append(room_id, batch.entries, batch.changes.calls, batch.changes.rounds)

    def join(self, name: str, command: cmd.Join, pupil: int | None = None) -> int:
        name, person = checked_name(name), self.room.next_person
        self.decide(command)
        self.label(person, Label(name, pupil))
        return person

    def label(self, person: int, label: Label) -> None:
        self.directory.set_label(person, label)
        self.append.labels[person] = label

    def label_of(self, person: int) -> Label:
        if person not in self.directory.labels or person not in self.room.people:
            raise RefusalError("invalid", "That player is not in this room.")
        return self.directory.labels[person]

    def held(self, device: str) -> tuple[Holding, ...]:
        return self.directory.holdings.get(device, ())

    def hold(self, device: str, holding: Holding) -> None:
        """Make this the device's newest holding, in place of any on the same person or a table."""
        kept = (it for it in self.held(device) if it.person != holding.person)
        self._set(device, (*kept, holding))

    def release(self, device: str, person: int) -> None:
        self._set(device, tuple(it for it in self.held(device) if it.person != person))

    def give(self, device: str, person: int) -> None:
        """Take a participant from whichever device has them."""
        for holder in self.directory.holders(person):
            self.release(holder, person)
        self.hold(device, Holding(person))

    def link_class(self, class_id: int) -> None:
        self.directory.class_id = self.append.class_id = class_id

    def _set(self, device: str, held: tuple[Holding, ...]) -> None:
        self.directory.holdings[device] = self.append.holdings[device] = held


def checked_name(name: str) -> str:
    try:
        return clean_name(name)
    except BadNameError as error:
        raise RefusalError("invalid", str(error)) from None
