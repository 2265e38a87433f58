"""The console's view of a table at which the teacher can listen in, and note each call."""

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.rooms.applying.listening import is_in_doubt
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.deciding.listening import may_listen
from ninetynine.rooms.state.real_cards import Listening
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table


class SumToHear(Struct, omit_defaults=True, gc=False):
    """A card on a count, with the answer that the teacher is listening for."""

    count: int
    card: Card
    amount: int | None
    result: int
    choice: int | None = None


class HeardCall(Struct, gc=False):
    person: int
    sum: SumToHear
    call: int


class ListeningView(Struct, omit_defaults=True, gc=False):
    turn: int
    """The number by which commands name the call that is to come."""
    limit: int | None
    """The highest count, or None where it would show a child's level to the network."""
    order: list[int]
    """The children as they sit. It is empty until the teacher has tapped all of them."""
    count: int | None = None
    """None until she says what the count is, and again when a round has finished."""
    person: int | None = None
    """Whose call is next, or None if the teacher must say."""
    passed_over: list[int] = []
    """The children who miss their turns, because they are out or at a station."""
    direction: int | None = None
    """Which way play goes round `order`, 1 or -1. None if the rules never turn it round."""
    sums: list[SumToHear] = []
    """What each card would make of the count. A result past `limit` does not fit."""
    last: HeardCall | None = None
    """The last call that she noted, while it can be taken back."""


def listening_view(room: Room, table: Table) -> ListeningView | None:
    if not may_listen(room, table):
        return None
    rules, now, last = room.rules_for(table), table.real.listening, table.real.last_move

    def to_hear(sum: Sum) -> SumToHear:
        amount = amount_of(rules, sum) if rules.has_card(sum.card) else None
        return SumToHear(sum.count, sum.card, amount, sum.result, sum.choice)

    order = [it for it in table.order if it in table.members]
    view = ListeningView(table.turn, rules.limit, order)
    if rules.may_reverse:
        view.direction = now.direction if now else 1
    if now is not None:
        view.count = now.count
        if now.person in order and not is_in_doubt(room, table, now):
            view.person = now.person
        view.passed_over = [it for it in order if it in (now.out | now.at_stations) - {now.person}]
        view.sums = [
            to_hear(Sum.under(rules, now.count, card, choice))
            for card in rules.card_names
            for choice in rules.choices(card)
        ]
    if last and isinstance(last.before, Listening) and last.sum and last.call is not None:
        view.last = HeardCall(last.person, to_hear(last.sum), last.call)
    return view
