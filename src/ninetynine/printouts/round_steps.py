"""A recorded round as steps that a teacher can go through, from one pupil's seat."""

from collections.abc import Sequence

import msgspec

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play
from ninetynine.game.record import Record, deal_of, steps
from ninetynine.rooms.evidence import RoundRow


class RoundStep(msgspec.Struct, frozen=True):
    player: str
    own: bool
    played_for: bool
    """A stand-in or the host made the move."""
    count: int
    card: Card | None
    """None for `I can't play`."""
    call: int | None
    result: int
    hand: tuple[Card, ...]
    """The pupil's, before the move."""


def round_steps(row: RoundRow, names: Sequence[str], person: int) -> list[RoundStep]:
    record = msgspec.json.decode(row.record or "", type=Record)
    round, found = deal_of(record), []
    seat = row.people.index(person) if person in row.people else None
    hand = () if seat is None else tuple(round.hands[seat])
    for number, move, before in steps(record, round):
        if not isinstance(move, Draw):
            card, call = (move.card, move.call) if isinstance(move, Play) else (None, None)
            played_for = number in row.others_moves and row.people[move.seat] not in row.bots
            found.append(
                RoundStep(
                    player=names[move.seat],
                    own=move.seat == seat,
                    played_for=played_for,
                    count=before,
                    card=card,
                    call=call,
                    result=round.count,
                    hand=hand,
                )
            )
        hand = () if seat is None else tuple(round.hands[seat])
    return found
