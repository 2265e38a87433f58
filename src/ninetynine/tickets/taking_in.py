"""Adds checked results to their host's room: whatever is new in the run, and who was there.

A run is the room in which one device played on a ticket. A child whom the ticket did not name plays
in it as a guest. She gets a seat of her own here, and the host is asked who she was.

Sums go to the name that was tapped. A device never learns that the host has put a name right, so
she is also asked about any more sums under that name.
"""

from typing import NamedTuple

from msgspec.structs import replace

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import dismiss, seat_latecomer
from ninetynine.rooms.deciding.decision import Decision, RefusalError
from ninetynine.rooms.people.directory import Label
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ticket_jobs import AT_A_TABLE
from ninetynine.rooms.ticket_steps import carried
from ninetynine.tickets.checking import Replayed
from ninetynine.tickets.results import RunResults
from ninetynine.tickets.running import guests_of
from ninetynine.tickets.steps import for_table
from ninetynine.tickets.ticket import Terms

OLDER_THAN_THE_TICKET = "This lesson has been restored from a backup that is older than the ticket."


class Taken(NamedTuple):
    """What handing in has brought."""

    is_new: bool
    """False if the room had all of it already."""
    sums: int
    """How many more first tries at a sum the room now has."""
    guests: int
    """How many guests did those."""
    dropped: int
    """How many of the children who played have been erased."""
    doubted: int = 0
    """How many names that the host had put right were used again."""
    is_of_old_groups: bool = False
    """True for a table that has been regrouped since its ticket was made."""
    is_of_old_steps: bool = False
    """True for a workshop's table whose steps have been edited since its ticket was made."""


def take_in(transaction: Transaction, results: RunResults, played: Replayed, began: int) -> Taken:
    """Add what is new in a run to its host's room. Raises RefusalError.

    `began` is the time of day at which the run began, as far as can be told.
    """
    room, terms = transaction.room, results.terms
    run = room.tickets.runs.get(results.run)
    known = run.entries if run else []
    if any(one != other for one, other in zip(known, results.entries, strict=False)):
        raise RefusalError("invalid", "These results disagree with those handed in before.")
    if len(known) >= len(results.entries):
        return Taken(is_new=False, sums=0, guests=0, dropped=0)
    people = _people(transaction, results, played)
    named, guests = range(1, len(terms.places) + 1), guests_of(terms)
    labels = transaction.directory.labels
    erased = [it for it in (*named, *guests) if people[it - 1] and not labels[people[it - 1]].name]
    if named and set(named) <= set(erased):
        raise RefusalError(
            "stale",
            "The children on this ticket have been erased, or the lesson’s class has been changed "
            "since. Their sums were dropped.",
        )
    put_right = _put_right(transaction, terms)
    doubted = [it for it in named if people[it - 1] in put_right]
    had = {it: _sums_of(room, it) for it in room.people}

    def hand_in(decision: Decision) -> None:
        for own in sorted(played.took_part):
            if not people[own - 1]:
                people[own - 1] = (
                    _sitter_in(transaction, decision, chair)
                    if (chair := played.room.people[own].chair)
                    else _add_person(transaction, decision, results, own)
                )
        decision.emit(
            ev.HandedIn(
                run=results.run,
                job=terms.job,
                number=terms.number,
                began=began,
                people=tuple(people),
                entries=tuple(results.entries[len(known) :]),
                guests=tuple(guests),
                dropped=tuple(erased),
                doubted=tuple(doubted),
                seating=room.play.seatings if terms.job == "workshop" else terms.seating,
            )
        )
        for own in named if terms.job in AT_A_TABLE else ():
            if own not in doubted:
                _note_presence(decision, terms.number, played, own, people[own - 1])

    transaction.batch.emit(hand_in)
    more = {it: _sums_of(room, it) - had.get(it, 0) for it in people if it}
    return Taken(
        is_new=True,
        sums=max(0, sum(more.values())),
        guests=sum(more.get(people[it - 1], 0) > 0 for it in guests),
        dropped=len(played.took_part.intersection(erased)),
        doubted=sum(more[people[it - 1]] > 0 for it in doubted),
        is_of_old_groups=terms.job in AT_A_TABLE and terms.seating < room.play.seatings,
        is_of_old_steps=bool(terms.steps) and not _has_the_steps(room, terms),
    )


def _has_the_steps(room: Room, terms: Terms) -> bool:
    """True if the ticket has the steps of the room's run sheet, whatever their minutes."""
    steps, sets = for_table(carried(room.workshop.steps), terms.number, terms.rules)
    hers, its = ([replace(it, seconds=0) for it in either] for either in (steps, terms.steps))
    return hers == its and [it.name for it in sets] == [it.name for it in terms.all_rules]


def _put_right(transaction: Transaction, terms: Terms) -> set[int]:
    """The people under whose names, as the host has said, another child has played."""
    room, merged = transaction.room, transaction.directory.merged
    corrections = (it for it in room.identity.corrections if not (it.undone or it.source in merged))
    swapped = room.identity.exchanges[terms.exchanges :] if terms.job in AT_A_TABLE else []
    return {it.source for it in corrections}.union(*swapped)


def _sums_of(room: Room, number: int) -> int:
    person = room.people[number]
    quick = person.lesson.quick
    return person.play.calls + len(quick.answers) + len(quick.set_aside)


def _people(transaction: Transaction, results: RunResults, played: Replayed) -> list[int]:
    """This room's person for each of the run's, or 0 for a guest or a bot who has none yet."""
    room, terms = transaction.room, results.terms
    people = [it.person for it in terms.places]
    if not all(it in transaction.directory.labels for it in people):
        raise RefusalError("invalid", OLDER_THAN_THE_TICKET)
    for one, other in room.identity.exchanges[terms.exchanges :]:
        people = [{one: other, other: one}.get(it, it) for it in people]
    earlier = room.tickets.runs[results.run].people if results.run in room.tickets.runs else ()
    people += earlier[len(people) :]
    return people + [0] * (len(played.room.people) - len(people))


def _sitter_in(transaction: Transaction, decision: Decision, chair: str) -> int:
    """The person in a workshop's chair, who is the same on every phone that her table has had."""
    room = decision.room
    known = (it.id for it in room.people.values() if it.chair == chair and it.status != "removed")
    if person := next(known, 0):
        return person
    person = room.next_person
    decision.emit(ev.Joined(person, "player", "absent", chair=chair))
    transaction.label(person, Label(chair))
    return person


def _add_person(transaction: Transaction, decision: Decision, results: RunResults, own: int) -> int:
    """Add a guest or a bot. Neither is to be seated here."""
    person, guests = decision.room.next_person, guests_of(results.terms)
    if own not in guests:
        decision.emit(ev.Joined(person, "bot", "removed"))
        return person
    decision.emit(ev.Joined(person, "player", "absent"))
    name = f"Guest {guests.index(own) + 1} at table {results.terms.number}"
    transaction.label(person, Label(name))
    return person


def _note_presence(decision: Decision, table: int, played: Replayed, own: int, number: int) -> None:
    """Mark a child as here or absent, as her table's device would have done over a network."""
    person, status = decision.room.people[number], played.room.people[own].status
    if own in played.took_part and person.status in ("expected", "absent"):
        decision.emit(ev.StatusSet(number, "here"))
        hers = decision.room.tables.get(table)
        if person.table is None and hers and len(hers.members) < MOST_PLAYERS:
            decision.emit(ev.Placed(number, table))
        seat_latecomer(decision, person)
    elif status == "absent" and person.table == table and not person.play.results:
        dismiss(decision, person, "absent")
