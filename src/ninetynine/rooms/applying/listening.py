"""Applies a teacher's notes from a table with real cards and no device, where she listens in.

The engine says what each card makes of the count, and whose turn is next. Her calls are stored like
any others, with `NO_ROUND` for their round.
"""

from dataclasses import replace

from msgspec import structs

from ninetynine.game.cards import Card
from ninetynine.game.moves import Play, Stuck
from ninetynine.game.round import CountSet, Round
from ninetynine.game.rules import FEWEST_PLAYERS
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.measuring import call_row, count_call
from ninetynine.rooms.log import LogError
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.real_cards import LastMove, Listening
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table


def _at_stations(room: Room, table: Table) -> frozenset[int]:
    """The children of this table who have a sum before them at a station just now."""
    work = {it: room.people[it].lesson.quick for it in table.members}
    return frozenset(it for it, her in work.items() if her.station_calls is not None and her.open)


def is_in_doubt(room: Room, table: Table, now: Listening) -> bool:
    """True if the teacher must say whose turn it is, as when a child has gone or come back."""
    return now.is_guessed or now.at_stations != _at_stations(room, table)


def _round_at(room: Room, table: Table, now: Listening) -> tuple[Round, list[int]]:
    """A round that stands where play does, and the children who are in it, by seat."""
    rules, playing = room.rules_for(table), set(table.order or table.members)
    playing -= now.out | now.at_stations
    order = [it for it in table.members if it in playing or it == now.person]
    # No card was seen to be turned up, and the count is set in any case.
    turned_up = next(iter(rules.cards)) if rules.turn_up else None
    round = Round.with_real_cards(rules, max(FEWEST_PLAYERS, len(order)), turned_up)
    round.set_count(CountSet(now.count, order.index(now.person), now.direction))
    return round, order


def _going_on(now: Listening, round: Round, order: list[int]) -> Listening | None:
    if round.turn is None:
        return None
    person = order[round.turn % len(order)]
    return replace(now, count=round.count, person=person, direction=round.direction)


def play_heard(
    room: Room, table: Table, now: Listening, card: Card, choice: int | None
) -> Listening | None:
    """Where play stands after this card, or None if it wins. Raises IllegalMoveError."""
    round, order = _round_at(room, table, now)
    seat, rules = order.index(now.person), round.rules
    # Where the card lets its player choose who is next, the teacher taps that name afterwards.
    is_choosing = rules.has_card(card) and rules.effects[card].choose_next
    round.make(Play(seat, card, choice, next=round.next_in(seat) if is_choosing else None))
    return _going_on(replace(now, is_guessed=is_choosing), round, order)


def apply_listened(room: Room, table: Table, event: ev.Listened) -> None:
    before = table.real.listening or Listening(event.count, event.person)
    # After another count, the table may be in a new round, with everyone back in.
    out = before.out - {event.person} if event.count == before.count else frozenset()
    direction, away = event.direction or before.direction, _at_stations(room, table)
    now = Listening(event.count, event.person, direction, out=out, at_stations=away)
    table.real.listening = now
    if event.is_out:
        round, order = _round_at(room, table, now)
        round.make(Stuck(order.index(now.person)))
        table.real.listening = _going_on(replace(now, out=out | {now.person}), round, order)
    table.turn = room.next_number()


def apply_heard(room: Room, table: Table, event: ev.Heard, changes: Changes) -> None:
    now, rules = table.real.listening, room.rules_for(table)
    if now is None:
        raise LogError("a call was heard at a table that nobody was listening to")
    person, sum = room.people[now.person], Sum.under(rules, now.count, event.card, event.choice)
    table.real.last_move = LastMove(person.id, now, sum, event.call)
    if person.is_child:
        row = structs.replace(
            call_row(room, person, "play", rules, sum, event.call),
            source="heard",
            table=table.number,
            fingers=event.fingers,
        )
        count_call(room, person, row, changes, last_move=table.real.last_move)
    table.real.listening = play_heard(room, table, now, event.card, event.choice)
    table.turn = room.next_number()
