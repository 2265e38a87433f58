"""A screen, which is one open page of a room, and the people and the table that it plays for.

A device is a browser, which may have several screens. Its assignments say whom it plays for, and
one is `pending` while it claims a name that another device has. A shared device is passed round a
table, so it shows nothing that is private to one player.
"""

from dataclasses import dataclass
from typing import Literal

from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

ScreenKind = Literal["player", "console", "projector", "watch", "assist"]
"""The kinds of page. A host has the `console`, and may `watch` a table or `assist` a player with
her turn.
"""

OF_THE_WHOLE_ROOM: tuple[ScreenKind, ...] = ("console", "projector")


@dataclass(slots=True, eq=False)
class Screen:
    kind: ScreenKind
    device: str
    asked_for: int | None = None
    """The person, or for `watch` the table, that the page's address names."""
    language: str = "en"
    is_hosts: bool = False
    """True if the device is signed in as the room's host."""
    is_private: bool = True
    """False if what the page is sent crosses a network unencrypted."""
    person: int | None = None
    table: int | None = None
    """This is set only if the screen follows a table, and no person."""
    only_projects: bool = False
    """True if the device has a link for a projector, and no right to run the room."""
    is_spare: bool = False
    """True if the device joined only to be passed on for quick sums."""
    doing_sums: int | None = None
    """The person who has tapped her name on the device, to do her quick sums."""

    @classmethod
    def of_player(cls, device: str, asked_for: int | None, directory: Directory) -> "Screen":
        """The screen of a device's page, for a request that comes outside its connection."""
        screen = Screen("player", device, asked_for)
        screen.bind(directory)
        return screen

    def bind(self, directory: Directory) -> None:
        """Find the person, or else the table, that the screen shows."""
        self.person = self.table = self.doing_sums = None
        self.is_spare = False
        if self.kind == "assist":
            self.person = self.asked_for
        elif self.kind == "watch":
            self.table = self.asked_for
        elif self.kind == "player" and (assignments := directory.assignments_of(self.device)):
            # A claim may end in another person than the one that the address names.
            named = (it for it in assignments if it.person == self.asked_for)
            assignment = next(named, assignments[-1])
            if not assignment.pending:
                self.person, self.table = assignment.person, assignment.table
                self.is_spare = assignment.spare
                self.doing_sums = next((it.doing_sums for it in assignments if it.doing_sums), None)


def person_of(room: Room, screen: Screen) -> Person | None:
    return None if screen.person is None else room.people.get(screen.person)


def is_shared(room: Room, screen: Screen) -> bool:
    """True if the screen's device is shared by a table."""
    if not room.way.shared_device or screen.kind != "player" or screen.is_spare:
        return False
    person = person_of(room, screen)
    return person is None or person.role != "host"


def has_own_screen(room: Room, screen: Screen) -> bool:
    """True if one person holds the screen, so that it may show what is private to her."""
    return screen.kind == "player" and screen.person is not None and not is_shared(room, screen)


def has_own_account(room: Room, screen: Screen) -> bool:
    """True if play is over and the screen is one person's, so that she may be told how she did."""
    return (room.is_debriefing or room.play.stage == "ended") and has_own_screen(room, screen)


def table_of(room: Room, screen: Screen) -> Table | None:
    if screen.person in room.people:
        return room.table_of(room.people[screen.person])
    if screen.table is not None and (screen.kind == "watch" or is_shared(room, screen)):
        return room.tables.get(screen.table)
    return None


def people_of(room: Room, screen: Screen) -> list[int]:
    """The people for whom this screen may make moves."""
    if is_shared(room, screen) and (table := table_of(room, screen)) is not None:
        return [it for it in table.members if plays_on_its_device(table, room.people[it])]
    return [] if screen.person is None else [screen.person]


def plays_on_its_device(table: Table, person: Person) -> bool:
    """True if this person takes her turns on the table's shared device.

    Only that device can follow real cards, so there a teacher does, and so can a simulated child.
    """
    return person.role == "player" or (table.way.real_cards and person.role != "bot")


def people_on(room: Room, directory: Directory, device: str) -> list[Person]:
    """The people whose names a device has, or is waiting for."""
    numbers = (assignment.person for assignment in directory.assignments_of(device))
    return [room.people[number] for number in numbers if number in room.people]


def host_seat(room: Room, directory: Directory, device: str) -> int | None:
    """The person as whom a host plays on this device."""
    people = people_on(room, directory, device)
    return next((person.id for person in people if person.role == "host"), None)
