"""Takes back the last thing that was tapped at a table with real cards.

A mis-tapped card says nothing about the child, so its calls are struck out of the room and its
reports. Only the log remembers them.
"""

from collections import deque
from dataclasses import replace

from ninetynine.game.round import Round
from ninetynine.rooms.applying.measuring import drop_round, uncount_round
from ninetynine.rooms.log import LogError
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.evidence import Evidence
from ninetynine.rooms.state.identity import MovedCalls
from ninetynine.rooms.state.real_cards import BeforeAMove, LastMove, Listening
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table


def remember_move(table: Table, round: Round, person: int, sum: Sum | None = None) -> None:
    """Keep what Undo will need, just before a move with real cards changes the table."""
    table.real.last_move, table.real.taken_back = (
        LastMove(person, _as_it_is(table, round), sum),
        None,
    )


def remember_challenge(table: Table, round: Round, person: int) -> None:
    """Keep what Undo will need, just before a challenge stops a table with real cards."""
    table.real.last_move = LastMove(
        person, _as_it_is(table, round), challenged=table.real.last_move
    )


def _as_it_is(table: Table, round: Round) -> BeforeAMove:
    tally = table.tally
    return BeforeAMove(
        round=round,
        moves=len(round.moves),
        tally=replace(tally, others_moves=list(tally.others_moves), decided=list(tally.decided)),
        happenings=tuple(table.happenings),
        last_plays=tuple(table.last_plays),
        last_sum=table.last_sum,
        open_call=table.open_call,
    )


def take_back(room: Room, table: Table, changes: Changes) -> None:
    last, table.real.last_move = table.real.last_move, None
    if last is None:
        raise LogError("there was no move to take back")
    strike_calls(room, last.calls, last.right_sums, changes)
    table.turn = room.next_number()
    if isinstance(last.before, Listening):
        table.real.listening = last.before
        return
    for member in table.playing:
        room.people[member].lesson.own.to_do, room.people[member].play.feedback = {}, None
    table.settling = table.rejection = table.open_call = table.challenge = None
    table.opening, table.since, table.broken = False, room.at, True
    if last.before is None or table.round is None:
        table.round, table.last_sum, table.playing = None, None, []
        return
    table.real.taken_back = None if last.sum is None else (last.person, last.sum)
    if last.ended is not None:
        table.match, row = last.ended
        uncount_round(room, table, row)
        drop_round(room, changes, row)
        for member in table.playing:
            room.people[member].play.rounds -= 1
        wins = room.play.wins
        room.play.wins = deque((it for it in wins if it.round != row.round), wins.maxlen)
        table.real.sums_given, changes.everyone = {}, True
    before = last.before
    table.round, table.tally = before.round.as_it_was(before.moves), before.tally
    table.happenings = deque(before.happenings, table.happenings.maxlen)
    table.last_plays = deque(before.last_plays, table.last_plays.maxlen)
    table.last_sum, table.real.last_move = before.last_sum, last.challenged
    if before.open_call is not None:
        table.open_call = replace(before.open_call, since=room.at)


def strike_calls(room: Room, calls: list[int], right_sums: int, changes: Changes) -> None:
    """Take a move's calls from whoever has them, since the host may have moved them already.

    `right_sums` of them had counted towards the class's goal.
    """
    struck = set(calls)
    if not struck:
        return
    changes.moved.append(MovedCalls(tuple(calls), None))
    room.lesson.right_sums -= right_sums
    for person in room.people.values():
        if struck.isdisjoint(person.play.results):
            continue
        results, evidence = person.play.results, person.lesson.evidence
        person.play.replace_results({n: it for n, it in results.items() if n not in struck})
        kept = {n: it for n, it in evidence.sums.items() if n not in struck}
        person.lesson.evidence = Evidence(kept, evidence.earlier)
        person.identity.device_calls = [n for n in person.identity.device_calls if n not in struck]
    for correction in room.identity.corrections:
        correction.calls = tuple(n for n in correction.calls if n not in struck)
        correction.device_calls = [n for n in correction.device_calls if n not in struck]
        correction.disputed = [n for n in correction.disputed if n not in struck]
    room.identity.end_disputes(struck)
