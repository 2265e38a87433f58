"""Decides challenges and their votes, at a table where the players and not the app judge calls.

A call is the running count as a player announces it. Another player may challenge the last call:
she stops the table and gives her own count, and the others then vote between the two. Room time is
in milliseconds, and stands still in pauses.

At a table device the vote is a show of hands, and each hand is tapped in as a `Vote`.
"""

from collections import Counter

from ninetynine.game.rules import Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import OpenCall, OpenChallenge, Table
from ninetynine.words.phrases import phrase

_SHORTEST_CLOSING_MS = 4_000

TOO_LOW = phrase("The count cannot go that low.")


def closes_at(room: Room, table: Table, call: OpenCall) -> int:
    """The room time until which the end of a round waits for a challenge to its last call."""
    wait_ms = max(_SHORTEST_CLOSING_MS, room.settings.vote_seconds * 1000 // 2)
    # A challenger has to reach for a device that lies in the middle.
    return call.since + (2 * wait_ms if table.way.table_device else wait_ms)


def limit_of(room: Room, table: Table, challenge: OpenChallenge) -> int | None:
    """The room time by which the count, or the votes, must be in. None if there is no limit."""
    if table.way.table_device:
        return None
    allowed = room.settings.vote_seconds * 1000
    if challenge.count is None:
        # Working out and typing a count takes longer than a vote.
        allowed += allowed // 2
    if table.way.shared_device:
        # The device has to be passed round.
        allowed *= 2
    return challenge.since + allowed if allowed else None


def _others_in_the_round(table: Table, caller: int) -> list[int]:
    return [it for it in table.playing if it != caller and it in table.members]


def challengers(room: Room, table: Table) -> list[int]:
    """The people who may challenge now. A shared device stops the table, and then asks who."""
    call, challenge = table.open_call, table.challenge
    is_asking_who = table.way.shared_device and challenge and challenge.count is None
    if call is None or (challenge is not None and not is_asking_who):
        return []
    return [it for it in _others_in_the_round(table, call.person) if it not in call.withdrawn]


def voters(room: Room, table: Table) -> list[int]:
    """The people whose vote is still awaited. A bot that stands in for someone does not vote."""
    call, challenge = table.open_call, table.challenge
    if call is None or challenge is None or challenge.count is None:
        return []
    counted = {
        *challenge.votes,
        *((call.person, challenge.person) if challenge.tied is None else ()),
    }
    here = (it for it in table.playing if it in table.members and it not in counted)
    return [it for it in here if table.way.table_device or not room.people[it].away]


def decide_challenge(
    decision: Decision,
    table: Table,
    rules: Rules,
    command: cmd.Challenge | cmd.WithdrawChallenge | cmd.Vote,
) -> None:
    call, challenge = table.open_call, table.challenge
    if call is None or call.turn != command.turn:
        raise stale()
    owes_a_count = (
        challenge is not None and challenge.count is None and challenge.person == command.person
    )
    match command:
        case cmd.Challenge():
            gives_it = owes_a_count and command.count is not None
            if not gives_it and command.person not in challengers(decision.room, table):
                raise stale()
            if command.count == call.call:
                raise RefusalError("invalid", phrase("That is the count that was called."))
            if command.count is not None and rules.is_below_floor(command.count):
                raise RefusalError("invalid", TOO_LOW)
            decision.emit(ev.Challenged(table.number, command.person, command.count))
        case cmd.WithdrawChallenge():
            if not owes_a_count:
                raise stale()
            decision.emit(ev.Withdrawn(table.number))
        case cmd.Vote():
            if challenge is None or command.person not in voters(decision.room, table):
                raise stale()
            if command.count not in (call.call, challenge.count):
                raise RefusalError("invalid", phrase("Which count is right? Vote."))
            decision.emit(ev.Voted(table.number, command.person, command.count))
    is_voting = table.challenge is not None and table.challenge.count is not None
    if is_voting and not voters(decision.room, table):
        close_challenge(decision, table)


def close_challenge(decision: Decision, table: Table) -> None:
    """Count the votes, with the caller and the challenger for their own counts. A tie upholds the
    call.

    Under secret rules a tie would come back with every disputed card, so the table first votes once
    more, and then the caller and the challenger may give way too.
    """
    call, challenge = table.open_call, table.challenge
    if call is None or challenge is None:
        return
    if challenge.count is None:
        decision.emit(ev.Withdrawn(table.number))
        return
    sides = {call.person: call.call, challenge.person: challenge.count}
    votes = Counter((sides | challenge.votes).values())
    if votes[challenge.count] == votes[call.call] and table.taught and challenge.tied is None:
        decision.emit(ev.Tied(table.number))
        return
    is_overturned = votes[challenge.count] > votes[call.call]
    decision.emit(ev.Accepted(table.number, challenge.count if is_overturned else call.call))
