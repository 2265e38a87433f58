"""Decides challenges and their votes, at a table where the players and not the app judge calls.

A call is the running count as a player announces it. Another player may challenge the last call:
she stops the table and gives her own count, and the others then vote between the two. Room time is
in milliseconds, and stands still in pauses.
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


def closes_at(room: Room, call: OpenCall) -> int:
    """The room time until which the end of a round waits for a challenge to its last call."""
    return call.since + max(_SHORTEST_CLOSING_MS, room.settings.vote_seconds * 1000 // 2)


def limit_of(room: Room, table: Table, challenge: OpenChallenge) -> int | None:
    """The room time by which the count, or the votes, must be in. None if there is no limit."""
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
    return [
        person
        for person in _others_in_the_round(table, call.person)
        if person not in (challenge.person, *challenge.votes) and not room.people[person].away
    ]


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
    """Count the votes. The caller's and challenger's cancel out, and a tie upholds the call."""
    call, challenge = table.open_call, table.challenge
    if call is None or challenge is None:
        return
    if challenge.count is None:
        decision.emit(ev.Withdrawn(table.number))
        return
    votes = Counter(challenge.votes.values())
    is_overturned = votes[challenge.count] > votes[call.call]
    decision.emit(ev.Accepted(table.number, challenge.count if is_overturned else call.call))
