"""Replays a run through the engine, apart from the host's room, before any of it is taken in.

Whoever holds a ticket can sign anything with it. So besides what applying an event checks, this
checks what a room takes on trust from its own decisions, such as that a deal is one of its deck.
"""

import re
from typing import NamedTuple

from ninetynine.game.moves import IllegalMoveError
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.room import apply
from ninetynine.rooms.applying.tickets import note_round_in_play, room_for
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.log import LogError
from ninetynine.rooms.report_rows import CallRow
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.quick_sums import rules_of
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ticket_jobs import AT_A_STATION
from ninetynine.tickets.results import RunResults

_MOST_PEOPLE = 100
_LARGEST_CALL = 99_999


class Replayed(NamedTuple):
    room: Room
    """The run's room as its log leaves it."""
    took_part: set[int]
    """The run's people who made a call or were dealt in."""


def replayed(results: RunResults) -> Replayed:
    """Replay a run in a room of its own. Raises RefusalError if it could not have been played."""
    opening, *entries = results.entries
    room, changes = room_for(opening), Changes()
    try:
        for event in opening.events:
            apply(room, event, changes)
        for entry in entries:
            room.at = entry.at
            for event in entry.events:
                if not _could_happen(room, event, results):
                    raise LogError("an event does not follow from those before it")
                apply(room, event, changes)
        note_round_in_play(room, changes)
        if not all(_is_possible(room, it) for it in changes.calls):
            raise LogError("a call could not have been made")
    except (LogError, IllegalMoveError, LookupError, ValueError):
        raise RefusalError(
            "invalid", "These results hold play that the rules do not allow, so none was taken in."
        ) from None
    dealt_in = (it.id for it in room.people.values() if it.play.dealt_under)
    return Replayed(room, {*dealt_in, *(it.person for it in changes.calls)})


def _could_happen(room: Room, event: ev.Event, results: RunResults) -> bool:
    is_station, is_workshop = results.terms.job in AT_A_STATION, results.terms.job == "workshop"
    match event:
        case ev.Dealt():
            return not is_station and _is_a_deal(room, event)
        case ev.Called() | ev.Misfit() | ev.WentOut() | ev.NotStuck() | ev.Retried():
            return _is_her_move(room, event)
        case ev.OwnSumSet():
            return is_station == (event.sum.source == "quick") and _is_a_sum(room, event)
        case ev.Joined():
            is_next = event.person == room.next_person <= _MOST_PEOPLE
            if is_workshop:
                is_a_chair = re.fullmatch(rf"[A-Z]{{1,4}}{results.terms.number}", event.chair)
                return is_next and event.role == "player" and bool(is_a_chair) and not event.profile
            return is_next and event.role == "bot" and event.profile is None
        case ev.Placed():
            return event.table is None or event.table in room.tables
        case ev.SatInOrder():
            return set(event.people) <= set(room.tables[event.table].members)
        case ev.Staged():
            is_a_break = is_workshop and event.stage in ("lobby", "between")
            return is_a_break or event.stage in ("playing", "stopped", "ended")
        case ev.Challenged() | ev.Voted():
            table = room.tables[event.table]
            return event.person in table.playing and abs(event.count or 0) <= _LARGEST_CALL
        case ev.Accepted():
            call, challenge = room.tables[event.table].open_call, room.tables[event.table].challenge
            return bool(call and challenge and event.count in (call.call, challenge.count))
        case ev.AtStationSet():
            return is_station and (event.visit_ms is None or event.visit_ms > 0)
        case ev.Stalled():
            return 0 <= event.ms <= room.at - room.tables[event.table].since
        case _:
            return True


def _is_a_deal(room: Room, event: ev.Dealt) -> bool:
    table, rules, players = room.tables[event.table], event.rules, len(event.people)
    referee = "table" if room.table_decides(table) else "software"
    if table.in_play or event.referee != referee or event.real_cards != table.way.real_cards:
        return False
    if event.together != room.workshop.plays_together:
        return False
    are_here = len(set(event.people) & set(table.members)) == players
    if not (are_here and FEWEST_PLAYERS <= players <= MOST_PLAYERS and 0 <= event.dealer < players):
        return False
    if event.real_cards:
        return not event.hands and len(event.pile) <= 1
    dealt = sorted([*event.pile, *(card for hand in event.hands for card in hand)])
    is_the_deck = dealt == sorted(list(rules.effects) * rules.decks(players))
    return is_the_deck and [len(it) for it in event.hands] == [rules.hand_size] * players


def _is_her_move(
    room: Room, event: ev.Called | ev.Misfit | ev.WentOut | ev.NotStuck | ev.Retried
) -> bool:
    table = room.tables[event.table]
    if table.round is None or table.awaited != event.person:
        return False
    if isinstance(event, ev.Retried):
        return table.settling is not None and table.settling.retry
    if isinstance(event, ev.Called):
        return table.phase == ("choosing" if event.card else "opening") and not event.checkers
    if isinstance(event, ev.Misfit):
        rules = table.round.rules
        result = rules.count_after(table.round.count, event.card, event.choice)
        return event.choice in rules.choices(event.card) and result > rules.limit
    return table.phase == "choosing"


def _is_a_sum(room: Room, event: ev.OwnSumSet) -> bool:
    own: OwnSum = event.sum
    at_seat = room.rules_at_seat(room.people[event.person])
    if own.source != "quick" and at_seat is None:
        return False
    rules = own.rules_at(at_seat) if at_seat and own.source != "quick" else rules_of(own)
    result = rules.count_after(own.count, own.card, own.choice)
    is_offered = own.choice is None or own.choice in rules.choices(own.card)
    return is_offered and rules.allows_count(own.count) and rules.allows_count(result)


def _is_possible(room: Room, call: CallRow) -> bool:
    is_timed_forwards = (call.ms or 0) >= 0 and (call.turn_ms or 0) >= 0
    is_a_childs = room.people[call.person].is_child
    return is_a_childs and is_timed_forwards and abs(call.call or 0) <= _LARGEST_CALL
