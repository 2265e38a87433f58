"""The questions that a host is asked wherever two children could be meant.

They are worked out from the room's state, so each lasts until it is answered. `likely` lists the
people whom the console offers first.

A call is one answer to a sum. A guest typed a name that is no pupil's. A device's assignment is
`pending` while it waits for a name that another device has.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import chain

from msgspec import Struct

from ninetynine.rooms.commands.base import kebab
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room, pair_of
from ninetynine.rooms.ticket_jobs import AT_A_TABLE
from ninetynine.rosters.names import name_key, without_accents


class _Asked(Struct, tag_field="about", tag=kebab):
    pass


class TwoDevices(_Asked):
    """Asks who has been playing under a name that a second device wants."""

    person: int
    likely: list[int]


class DisputedCalls(_Asked):
    """Asks who made the calls under this name, on a device that has since lost it."""

    dispute: int
    person: int
    calls: int
    likely: list[int]
    by_a_guest: bool = False
    """True if they were made on a ticket, by a child whom it did not name."""


class Namesakes(_Asked):
    """Asks whether two people with one name are one child who joined again."""

    newcomer: int
    earlier: int


class Unlisted(_Asked):
    """Asks whether a typed name may go on the projector, or is really one of the pupils."""

    person: int
    likely: list[int]


OpenQuestion = TwoDevices | DisputedCalls | Namesakes | Unlisted


def open_questions(room: Room, directory: Directory, present: Container[int]) -> list[OpenQuestion]:
    """The questions that are open now. `present` are the people who are connected."""
    assignments = list(chain.from_iterable(directory.assignments.values()))
    held = {it.person for it in assignments if not it.pending}
    claimed = {it.person for it in assignments if it.pending}
    names = directory.whole_names
    players = [it for it in room.people.values() if it.role == "player" and names.get(it.id)]
    free = [it.id for it in players if it.id not in held and it.status != "removed"]
    questions: list[OpenQuestion] = [
        TwoDevices(person=person, likely=free) for person in room.people if person in claimed
    ]
    for number, dispute in room.identity.disputes.items():
        # Whoever lost the name has probably joined again since, under her own.
        came_since = [
            it.id for it in players if it.id in held and it.identity.taken_at > dispute.raised
        ]
        likely = [person for person in (*came_since, *free) if person != dispute.person]
        if room.tickets.are_used:
            likely = _likely_on_a_ticket(room, dispute.person, players)
        questions.append(
            DisputedCalls(
                dispute=number,
                person=dispute.person,
                calls=len(dispute.calls),
                likely=likely,
                by_a_guest=dispute.person in room.tickets.guests,
            )
        )
    guests = [
        it for it in players if directory.is_guest(it.id) and it.id not in room.tickets.guests
    ]
    namesakes = list(_namesakes(room, directory, guests, held, present))
    if room.play.stage == "ended":
        return [*questions, *(namesakes if room.settings.teaching else ())]
    asked = {it.newcomer for it in namesakes}
    others = [it.id for it in guests if it.status != "removed" and it.id not in asked]
    return [*questions, *namesakes, *_unlisted(directory, others)]


def _likely_on_a_ticket(room: Room, name: int, players: list[Person]) -> list[int]:
    """Whoever was found to have used this name before, and then those whom no table has seen."""
    identity = room.identity
    before = [it.to for it in identity.corrections if it.source == name and not it.undone]
    before += [it for pair in identity.exchanges if name in pair for it in pair]
    unseen = (it for it in players if it.status == "absent" or not _is_on_a_list(room, it))
    missed = [it.id for it in unseen if it.status != "removed" and not it.play.results]
    found = dict.fromkeys((*reversed(before), *missed))
    return [it for it in found if it != name and it not in room.tickets.guests]


def _is_on_a_list(room: Room, person: Person) -> bool:
    """False for a child who came to her table after the ticket on which it has handed in."""
    runs = room.tickets.runs.values()
    hers = [it for it in runs if it.job in AT_A_TABLE and it.number == person.table]
    return not hers or any(person.id in it.people for it in hers)


def _namesakes(
    room: Room,
    directory: Directory,
    guests: list[Person],
    held: Container[int | None],
    present: Container[int],
) -> Iterator[Namesakes]:
    """The pairs with one name to ask about. Two who are both connected are two people."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for guest in guests:
        if not guest.play.results and (guest.id not in held or guest.status == "removed"):
            continue
        others = by_name[name_key(directory.labels[guest.id].name)]
        for earlier in reversed(others):
            both_here = earlier in present and guest.id in present
            if not both_here and pair_of(earlier, guest.id) not in room.identity.told_apart:
                yield Namesakes(newcomer=guest.id, earlier=earlier)
                break
        others.append(guest.id)


def _unlisted(directory: Directory, guests: list[int]) -> list[Unlisted]:
    def first_name(person: int) -> str:
        return without_accents(name_key(directory.labels[person].name)).partition(" ")[0]

    waiting = [guest for guest in guests if directory.labels[guest].waiting]
    pupils: dict[str, list[int]] = defaultdict(list)
    for person in directory.seats_of_pupils.values() if waiting else ():
        pupils[first_name(person)].append(person)
    return [Unlisted(person=guest, likely=pupils[first_name(guest)]) for guest in waiting]
