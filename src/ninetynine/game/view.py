"""What one seat may know of a round, and the moves that are legal for it.

Bots are given only this view, so they cannot see other hands or the draw pile.
"""

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Move, Play, Stuck
from ninetynine.game.rules import Rules


class View(Struct, frozen=True, gc=False):
    """A seat's own hand and what lies open on the table."""

    rules: Rules
    seat: int
    hand: tuple[Card, ...]
    count: int
    top: Card | None
    """The card on top of the discard pile, if there is one."""
    turn: int | None
    direction: int
    """The direction of play: 1 is clockwise, and -1 is the other way."""
    hand_sizes: tuple[int, ...]
    out: tuple[int, ...]
    may_draw: bool

    def legal_moves(self) -> list[Move]:
        """Every move that this seat could make now. If it may draw, the draw comes first."""
        seat = self.seat
        moves: list[Move] = [Draw(seat)] if self.may_draw else []
        if self.turn != seat:
            return moves
        count, ceilings = self.count, self.rules.ceilings
        for card in self.hand:
            for choice, ceiling in ceilings[card]:
                if count <= ceiling:
                    moves.append(Play(seat, card, choice))
        if self.rules.lets_players_choose_next:
            moves = [named for move in moves for named in self._with_each_next(move)]
        return moves or [Stuck(seat)]

    def others_in(self) -> list[int]:
        """The other seats that are still in, from this one on in the direction of play."""
        players = len(self.hand_sizes)
        seats = ((self.seat + step * self.direction) % players for step in range(1, players))
        return [seat for seat in seats if seat not in self.out]

    def _with_each_next(self, move: Move) -> list[Move]:
        """One play for each seat that the card may choose to go next, or else just the move."""
        if not isinstance(move, Play) or not self.rules.effects[move.card].choose_next:
            return [move]
        return [replace(move, next=seat) for seat in self.others_in()]
