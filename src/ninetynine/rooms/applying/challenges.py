"""Applies the events of a challenge, at a table where players judge each other's calls and vote.

A call is the running count as a player announces it. `table.open_call` is the last one, while
another player may still challenge it with a count of her own. A happening is a line of the table's
recent history, which its screens show.
"""

from collections import deque

from msgspec.structs import replace

from ninetynine.game.cards import rank_of
from ninetynine.game.moves import Draw, Play
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.table import add_happening, next_turn, required, take_effect
from ninetynine.rooms.applying.undo import remember_challenge
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Happening, OpenCall, OpenChallenge, Table


def apply_challenge(room: Room, event: ev.ChallengeEvent, changes: Changes) -> None:
    table = room.tables[event.table]
    changes.tables.add(table.number)
    call = required(table.open_call)
    match event:
        case ev.ChallengePlanned():
            call.planned_challenge = event.person, event.count
        case ev.Challenged():
            if table.challenge is None and (round := required(table.round)).real_cards:
                remember_challenge(table, round, event.person)
            # This event may come twice: to stop the table, and then with the count.
            table.challenge = table.challenge or OpenChallenge(event.person, room.at, room.at)
            table.challenge.person = event.person
            table.challenge.count, table.challenge.since = event.count, room.at
            if event.count is not None:
                _add_to_last_call(table, challenger=event.person, against=event.count)
        case ev.Withdrawn():
            if (last := table.real.last_move) is None:
                call.withdrawn.add(required(table.challenge).person)
            else:
                # A table device does not yet know who stopped the table, and so bars nobody.
                table.real.last_move = last.challenged
            call.since = table.since = room.at
            # The interruption has spoiled this turn's timing.
            table.broken = True
            _resume(room, table)
        case ev.Voted():
            challenge = required(table.challenge)
            challenge.votes[event.person] = event.count
            if table.way.shared_device:
                # The device has to reach the next voter.
                challenge.since = room.at
        case ev.Tied():
            challenge = required(table.challenge)
            challenge.tied, challenge.votes, challenge.since = challenge.votes, {}, room.at
        case ev.Accepted():
            _accept(room, table, call, event.count, changes)
        case ev.Stood():
            table.open_call = None
            next_turn(room, table, changes)


def _add_to_last_call(table: Table, **facts: object) -> None:
    """Add facts to the record of the last call, for the debrief."""
    table.tally.decided[-1] = replace(table.tally.decided[-1], **facts)


def _resume(room: Room, table: Table) -> None:
    table.tally.waited_ms += room.at - required(table.challenge).opened_at
    table.challenge = None
    if table.draw is not None:
        table.draw.start_again(room.at)


def _note_whose_rules_won(room: Room, table: Table, call: OpenCall, count: int) -> None:
    """Note what a vote made of a disputed card, so that simulated players can go along with it."""
    readings = table.tally.decided[-1].readings
    winner = next((person for person, reading in readings.items() if reading == count), None)
    if winner is not None:
        for person in table.playing:
            room.people[person].workshop.voted_in[rank_of(call.sum.card)] = table.taught[winner]


def _accept(room: Room, table: Table, call: OpenCall, count: int, changes: Changes) -> None:
    """Go on from the count that won the vote. If the call was overturned, the round is replayed
    with that count.
    """
    round, seat = required(table.round), table.playing.index(call.person)
    had_ended = round.outcome is not None and isinstance(round.moves[-1], Play)
    stands = count == call.call
    challenge = required(table.challenge)
    votes = (challenge.votes, {}) if challenge.tied is None else (challenge.tied, challenge.votes)
    _add_to_last_call(table, accepted=count, votes=votes[0], votes_after_a_tie=votes[1])
    _note_whose_rules_won(room, table, call, count)
    _resume(room, table)
    table.open_call = None
    # The verdict replaces the challenged play, and all that was shown after it.
    earlier = (it for it in table.happenings if it.n < call.happening)
    table.happenings = deque(earlier, table.happenings.maxlen)
    table.happenings.append(
        Happening(
            n=room.next_number(),
            kind="upheld" if stands else "overturned",
            seat=seat,
            card=call.sum.card,
            choice=call.sum.choice,
            count=count,
            wrong=None if stands else call.call,
            past_limit=count > round.rules.limit,
        )
    )
    if not stands:
        round = table.round = round.with_accepted(count)
        table.last_plays[-1] = replace(table.last_plays[-1], count=round.count)
        # A draw that is kept may now have the number of a move that was taken back.
        kept = len(round.moves) - isinstance(round.moves[-1], Draw)
        table.tally.others_moves = [it for it in table.tally.others_moves if it <= kept]
    if count > round.rules.limit:
        table.draw = None
        add_happening(room, table, "out", seat)
    elif had_ended and round.outcome is None:
        # The call had ended the round, so its card's skip, reverse and draw were held back.
        take_effect(room, table, call.person, call.sum.card)
    next_turn(room, table, changes)
