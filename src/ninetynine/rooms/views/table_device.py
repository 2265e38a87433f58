"""The views of a device that a table shares: who sits where, and the real cards.

A table device is one in the middle of a table that holds real cards. It has a key for each rank in
place of a hand.
"""

from msgspec import Struct

from ninetynine.game.cards import RANKS, Card
from ninetynine.game.rules import Rules
from ninetynine.rooms.deciding.challenges import voters
from ninetynine.rooms.deciding.dealing import dealt_in, must_sit_in_order, sitters
from ninetynine.rooms.deciding.table_device import (
    awaits_a_deal,
    cards_to_turn_up,
    may_come_over,
    may_sit_in_order,
    may_take_back,
)
from ninetynine.rooms.people.directory import Directory, Label
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.views.table import CardView, Face, card_views, face_of
from ninetynine.rosters.names import name_key


class SeatingView(Struct, gc=False):
    """The children who may tap themselves in the order in which they sit, between rounds."""

    is_due: bool
    """True if there can be no deal until they have."""
    here: list[Face]
    others: list[Face]
    """The children who are thought to be absent or elsewhere."""


class DealView(Struct, gc=False):
    """What to do with the real cards before the next round."""

    dealer: Face
    hand_size: int
    turn_up: bool
    cards: list[CardView]
    left_out: list[Card]
    """The ranks to take out of the deck."""
    only_these: bool
    """True if cards are to be turned up until one of `cards` comes."""


class SeatChange(Struct, gc=False):
    """People who leave for another table, or come from one. There are no `names` if not known."""

    table: int
    names: list[str]


class TableDeviceView(Struct, omit_defaults=True, gc=False):
    deal: DealView | None = None
    may_undo: bool = False
    solved: int = 0
    """How many own sums have been solved on the device, so that the page can tell when to cheer."""
    may_reverse: bool = False
    """True if play can change direction, so that setting the count asks for that too."""
    hands: dict[int, int | None] = {}
    """In a show of hands, the count that each voter's seat is for, or None until it is tapped."""
    leaving: SeatChange | None = None
    coming: SeatChange | None = None


def card_keys(room: Room, rules: Rules) -> list[CardView]:
    """A key for each rank, and for each single card that does something else."""
    return card_views(room, rules, rules.card_names)


def seating_view(room: Room, directory: Directory, table: Table) -> SeatingView | None:
    if not may_sit_in_order(room, table):
        return None

    def faces(people: list[Person]) -> list[Face]:
        return [face_of(directory, it.id) for it in people]

    # A name that the host has yet to accept, or has merged into another, is offered to no table.
    listed = (it for it in may_come_over(room, table) if it.id not in directory.merged)
    others = faces([it for it in listed if not directory.labels.get(it.id, Label("")).waiting])
    return SeatingView(
        is_due=must_sit_in_order(room, table),
        here=faces(sitters(room, table)),
        others=sorted((it for it in others if it.name), key=lambda it: name_key(it.name)),
    )


def table_device_view(room: Room, directory: Directory, table: Table) -> TableDeviceView:
    view = TableDeviceView(may_undo=may_take_back(room, table), solved=table.real.solved)
    if table.round is not None:
        view.may_reverse = table.round.rules.may_reverse
    if table.challenge is not None:
        hands = dict.fromkeys(voters(room, table)) | table.challenge.votes
        view.hands = {table.playing.index(person): count for person, count in hands.items()}
    for move in room.current_moves:
        names = [directory.short_name(it) for it in move.people]
        if move.source == table.number:
            view.leaving = SeatChange(move.to, names)
        elif move.to == table.number:
            view.coming = SeatChange(move.source, names)
    if awaits_a_deal(room, table):
        rules, (playing, seat) = room.rules_for(table), dealt_in(room, table)
        only = cards_to_turn_up(room, rules)
        view.deal = DealView(
            dealer=face_of(directory, playing[seat]),
            hand_size=rules.hand_size,
            turn_up=rules.turn_up,
            cards=card_views(room, rules, only) or card_keys(room, rules),
            only_these=bool(only),
            left_out=[rank for rank in RANKS if rank not in rules.cards],
        )
    return view
