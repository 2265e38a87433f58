"""Finds the players who are plainly back on a new device, so that the host can let them all in.

That is the whole class when the laptop's address has changed, since every cookie is then lost.

Each such player shows up as one of the host's open questions in `questions.py`. `present` are the
people who are connected, and a claim is a device's wait for a name that another has.
"""

from collections import Counter
from collections.abc import Container
from itertools import chain

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people import correcting
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.questions import (
    DisputedCalls,
    Namesakes,
    OpenQuestion,
    TwoDevices,
    open_questions,
)
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.room import Room
from ninetynine.rosters.names import name_key

Return = TwoDevices | Namesakes | DisputedCalls


def returning(
    room: Room, directory: Directory, asked: list[OpenQuestion], present: Container[int]
) -> dict[int, Return]:
    """The open questions, by seat, where the old device has gone and one child must be meant."""
    if not asked:
        return {}
    assignments = chain.from_iterable(directory.assignments.values())
    claims = Counter(it.person for it in assignments if it.pending)
    names = Counter(name_key(it.name) for it in directory.labels.values() if not it.same_as)
    disputes = Counter(it.person for it in room.identity.disputes.values())
    found: dict[int, Return] = {}
    for question in asked:
        match question:
            case TwoDevices(person=seat):
                is_plain = claims[seat] == 1 and seat not in present and not disputes[seat]
            case Namesakes(newcomer=newcomer, earlier=seat):
                # Only these two have the name, and the old seat fell silent before she joined.
                is_plain = (
                    newcomer in present
                    and seat not in present
                    and names[name_key(directory.labels[seat].name)] == 2
                    and room.people[seat].identity.called_at
                    < room.people[newcomer].identity.taken_at
                )
            case DisputedCalls(dispute=dispute, person=seat):
                came_by_card = (
                    room.people[seat].identity.by_card and room.identity.disputes[dispute].was_away
                )
                is_plain = came_by_card and disputes[seat] == 1 and not claims[seat]
            case _:
                continue
        if is_plain and room.people[seat].status != "removed":
            found[seat] = question
    return found


def let_back_in(transaction: Transaction, people: Container[int], present: Container[int]) -> None:
    """Let in each of the `people` shown to the host whose case is still as plain as it was."""
    room, directory = transaction.room, transaction.directory
    asked = open_questions(room, directory, present)
    for seat, question in returning(room, directory, asked, present).items():
        if seat not in people:
            continue
        match question:
            case TwoDevices():
                correcting.resolve_claim(transaction, cmd.ResolveClaim(seat, "new-device"))
            case Namesakes():
                correcting.merge_seats(transaction, question.newcomer, seat, present=present)
            case DisputedCalls():
                correcting.settle_dispute(transaction, cmd.SettleDispute(question.dispute, seat))
    transaction.close_empty_tables()
