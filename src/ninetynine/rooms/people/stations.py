"""Stations: devices that are passed from child to child for quick sums.

A station is a spare device that joined as one, or a table's shared device before the deal. Whose
sums it shows is kept in its assignment, so that a reload or a restart finds her again.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding import quick_sums
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people import following, joining
from ninetynine.rooms.people.directory import Assignment, Directory
from ninetynine.rooms.people.screens import Screen, is_shared, table_of
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rosters.names import name_key
from ninetynine.words.phrases import phrase


def is_station(room: Room, directory: Directory, screen: Screen) -> bool:
    """True if the screen offers quick sums to one child after another just now."""
    if screen.kind != "player" or not quick_sums.stations_are_open(room):
        return False
    if not (screen.is_spare or (room.play.stage == "lobby" and is_shared(room, screen))):
        return False
    return directory.may_list_children(screen.device)


def children_for(room: Room, directory: Directory, screen: Screen) -> list[Person]:
    """The children whom a station lists, in order of name: its table's, or else everyone."""
    table = table_of(room, screen)
    people = map(room.people.__getitem__, table.members) if table else room.people.values()
    listed = (it for it in people if quick_sums.may_do_them(it) and directory.short_name(it.id))
    return sorted(listed, key=lambda it: name_key(directory.short_name(it.id)))


def child_at(room: Room, directory: Directory, screen: Screen) -> Person | None:
    """The child who has tapped her name on this screen's station, and not yet passed it on."""
    person = room.people.get(screen.doing_sums or 0)
    if person is None or not quick_sums.may_do_them(person):
        return None
    return person if is_station(room, directory, screen) else None


def count_stations(directory: Directory) -> int:
    """How many devices have joined only for quick sums."""
    return sum(bool(its) and its[-1].spare for its in directory.assignments.values())


def may_join_as_station(room: Room) -> bool:
    """True if a spare device has quick sums to give, or will have once play begins."""
    return quick_sums.are_on(room) or (room.settings.is_lesson and room.way.shared_device)


def is_a_station_wanted(room: Room, directory: Directory) -> bool:
    """True if the next device to join had best be a station, since the tables have theirs."""
    if not room.way.shared_device:
        return room.way.real_cards
    if (plan := room.plan) is None or not plan.stations:
        return False
    others = sum(map(bool, directory.assignments.values())) - count_stations(directory)
    return others >= plan.table_devices + plan.passed_round


def join_as_station(transaction: Transaction, device: str, *, by_host: bool = False) -> None:
    if not by_host:
        joining.check_open(transaction, device)
    if not may_join_as_station(transaction.room):
        raise RefusalError("invalid", phrase("Quick sums have stopped."))
    joining.check_space_for_a_shared_device(transaction, device)
    if not any(it.spare for it in transaction.directory.assignments_of(device)):
        transaction.assign(device, Assignment(spare=True, by_host=by_host))
        transaction.decide(cmd.Relabel())


def take_station(
    transaction: Transaction, screen: Screen, number: int, screens: Iterable[Screen]
) -> None:
    """Give a station to the child who tapped her name, unless an open page shows her sums."""
    room, directory = transaction.room, transaction.directory
    person = next((it for it in children_for(room, directory, screen) if it.id == number), None)
    holders = _stations_with(directory, number)
    if screen.device in holders:
        return
    if person is None or quick_sums.has_been(room, person):
        raise stale()
    if any(_shows_sums_of(room, directory, it, person) for it in screens):
        raise RefusalError("invalid", phrase("That name is in use on another device."))
    for device in (*holders, screen.device):
        _vacate(transaction, device)
    latest = directory.assignments_of(screen.device)[-1]
    transaction.assign(screen.device, replace(latest, doing_sums=number))
    stations = max(1, count_stations(directory))
    transaction.decide(cmd.SetAtStation(number, is_there=True, stations=stations))
    following.take_station(transaction, number, screen.device)


def _shows_sums_of(room: Room, directory: Directory, screen: Screen, person: Person) -> bool:
    if is_station(room, directory, screen):
        return screen.device in _stations_with(directory, person.id)
    is_hers = screen.kind == "player" and screen.person == person.id
    return is_hers and quick_sums.has_them_at_her_seat(room, person)


def vacate_closed_stations(transaction: Transaction) -> None:
    """Take each child off a device that is no longer a station, as a table's is after the deal."""
    room, directory = transaction.room, transaction.directory
    if room.play.stage == "ended":
        return
    for device, its in list(directory.assignments.items()):
        if any(it.doing_sums for it in its):
            screen = Screen.of_player(device, None, directory)
            if not is_station(room, directory, screen):
                _vacate(transaction, device)


def leave_station(transaction: Transaction, device: str, command: cmd.LeaveStation) -> None:
    if device in _stations_with(transaction.directory, command.person):
        _vacate(transaction, device, disputed=command.not_me)


def _stations_with(directory: Directory, person: int) -> list[str]:
    assigned = directory.assignments.items()
    return [device for device, its in assigned if any(it.doing_sums == person for it in its)]


def _vacate(transaction: Transaction, device: str, *, disputed: bool = False) -> None:
    for it in transaction.directory.assignments_of(device):
        if it.doing_sums is not None:
            transaction.assign(device, replace(it, doing_sums=None))
            transaction.decide(cmd.SetAtStation(it.doing_sums, is_there=False, disputed=disputed))
            following.leave_station(transaction, it.doing_sums, device, was_wrong=disputed)
