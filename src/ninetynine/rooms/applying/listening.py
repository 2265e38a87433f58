"""Applies a teacher's notes from a table with real cards and no device, where she listens in.

The engine says what each card makes of the count, and whose turn is next. Her calls are stored like
any others, with `NO_ROUND` for their round.
"""

from ninetynine.game.cards import Card
from ninetynine.game.moves import Play
from ninetynine.game.round import CountSet, Round
from ninetynine.game.rules import FEWEST_PLAYERS
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.measuring import call_row, count_call
from ninetynine.rooms.log import LogError
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.real_cards import LastMove, Listening
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table


def play_heard(
    room: Room, table: Table, now: Listening, card: Card, choice: int | None
) -> Listening | None:
    """Where play stands after this card, or None if it wins. Raises IllegalMoveError."""
    rules = room.rules_for(table)
    order = [it for it in table.members if it in table.order or it == now.person or not table.order]
    seat, seats = order.index(now.person), max(FEWEST_PLAYERS, len(order))
    # No card was seen to be turned up, and the count is set in any case.
    round = Round.with_real_cards(rules, seats, next(iter(rules.cards)) if rules.turn_up else None)
    round.set_count(CountSet(now.count, seat, now.direction))
    # Where the card lets its player choose who is next, the teacher taps that name afterwards.
    is_choosing = rules.has_card(card) and rules.effects[card].choose_next
    round.make(Play(seat, card, choice, next=round.next_in(seat) if is_choosing else None))
    if round.turn is None:
        return None
    return Listening(round.count, order[round.turn % len(order)], round.direction, is_choosing)


def apply_listened(room: Room, table: Table, event: ev.Listened) -> None:
    direction = table.real.listening.direction if table.real.listening else 1
    table.real.listening = Listening(event.count, event.person, event.direction or direction)
    table.turn = room.next_number()


def apply_heard(room: Room, table: Table, event: ev.Heard, changes: Changes) -> None:
    now, rules = table.real.listening, room.rules_for(table)
    if now is None:
        raise LogError("a call was heard at a table that nobody was listening to")
    person, sum = room.people[now.person], Sum.under(rules, now.count, event.card, event.choice)
    table.real.last_move = LastMove(person.id, now, sum, event.call)
    if person.is_child:
        row = call_row(
            room,
            person,
            "play",
            rules,
            sum,
            event.call,
            source="heard",
            table=table.number,
            fingers=event.fingers,
        )
        count_call(room, person, row, changes, last_move=table.real.last_move)
    table.real.listening = play_heard(room, table, now, event.card, event.choice)
    table.turn = room.next_number()
