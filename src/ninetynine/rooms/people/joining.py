"""The ways in which a device comes to hold a place in a room."""

from collections.abc import Sequence

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.directory import Holding, Label
from ninetynine.rooms.people.pupils import Pupil
from ninetynine.rooms.people.transaction import Desk, checked_name
from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.names import name_key
from ninetynine.rosters.people import Person
from ninetynine.words.phrases import phrase

MOST_PLACES_A_DEVICE = 60


def check_open(desk: Desk, device: str) -> None:
    if desk.room.stage == "ended":
        raise RefusalError("invalid", phrase("This room has ended."))
    if desk.room.locked:
        raise RefusalError("invalid", phrase("This room is locked. Ask the host to let you in."))
    held = [desk.room.people.get(it.person or 0) for it in desk.held(device)]
    if len(held) >= MOST_PLACES_A_DEVICE:
        raise RefusalError("invalid", phrase("Too many people have joined on this device."))
    if held and all(person and person.status == "removed" for person in held):
        raise RefusalError("invalid", phrase("The host has taken you out of the game."))


def names_to_tap(desk: Desk) -> dict[int, str]:
    """The short names of the class, but only while joining is open."""
    if desk.room.locked or desk.room.stage == "ended":
        return {}
    listed = {
        number: desk.directory.short_name(number)
        for number, label in desk.directory.labels.items()
        if label.pupil and number in desk.room.people
    }
    return dict(sorted(listed.items(), key=lambda pair: name_key(pair[1])))


def listed_as(desk: Desk, name: str) -> int | None:
    """The one pupil whose full or short name was typed."""
    found = [
        number
        for number, short in names_to_tap(desk).items()
        if name_key(name) in (name_key(short), name_key(desk.directory.labels[number].name))
    ]
    return found[0] if len(found) == 1 else None


def join_by_name(desk: Desk, device: str, name: str) -> int:
    """The same name on the same device is the same seat, so a double tap joins once."""
    name, earlier = checked_name(name), None
    for holding in desk.held(device):
        label = desk.directory.labels.get(holding.person or 0)
        if holding.person is None or holding.pending or label is None:
            continue
        if name_key(label.name) == name_key(name):
            return _arrive(desk, holding.person)
        earlier = desk.room.people.get(holding.person)
    check_open(desk, device)
    person = desk.join(name, cmd.Join())
    desk.hold(device, Holding(person))
    room = desk.room
    if room.settings.devices == "table" and room.stage != "sample" and earlier and earlier.table:
        desk.decide(cmd.Place(person, earlier.table))
    return person


def tap_name(desk: Desk, device: str, person: int) -> int:
    """If another device has the name, this one waits for the host to say who is who."""
    if Holding(person) in desk.held(device):
        return _arrive(desk, person)
    check_open(desk, device)
    if person not in names_to_tap(desk):
        raise RefusalError("invalid", phrase("That name is not on the list."))
    for holding in desk.held(device):
        if holding.pending and holding.person is not None:
            desk.release(device, holding.person)
    taken = bool(desk.directory.holders(person))
    desk.hold(device, Holding(person, pending=taken))
    desk.decide(cmd.Relabel())
    return person if taken else _arrive(desk, person)


def show_card(desk: Desk, device: str, pupil: Pupil) -> int:
    """A personal card proves who it is, so it opens a locked room and moves a held seat."""
    if desk.room.stage == "ended":
        raise RefusalError("invalid", phrase("This room has ended."))
    enrol(desk, pupil.class_id, [pupil])
    person = next(n for n, label in desk.directory.labels.items() if label.pupil == pupil.id)
    desk.give(device, person)
    return _arrive(desk, person)


def join_as_table(desk: Desk, device: str) -> None:
    check_open(desk, device)
    if desk.room.settings.devices != "table":
        raise RefusalError("invalid", phrase("In this room, each player has a device."))
    desk.hold(device, Holding())
    desk.decide(cmd.Relabel())


def _arrive(desk: Desk, person: int) -> int:
    if desk.room.stage != "ended" and desk.room.people[person].status != "removed":
        desk.decide(cmd.Arrive(person))
    return person


def enrol(desk: Desk, class_id: int, pupils: Sequence[Pupil]) -> None:
    """Give each pupil a participant: one who has already joined under their name, or a new one."""
    labels = desk.directory.labels
    linked = {label.pupil for label in labels.values()}
    new = [pupil for pupil in pupils if pupil.id not in linked]
    guests = {
        number: Person(label.name)
        for number, label in labels.items()
        if label.name and not label.pupil and desk.room.people[number].role == "player"
    }
    matches = match_pupils(guests, [Person(pupil.name) for pupil in new]).pupils
    desk.link_class(class_id)
    desk.decide(cmd.Relabel())
    for pupil, guest in zip(new, matches, strict=True):
        if guest is None:
            desk.join(pupil.name, cmd.Join(expected=True), pupil.id)
        else:
            desk.label(guest, Label(pupil.name, pupil.id))
