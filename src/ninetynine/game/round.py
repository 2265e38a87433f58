"""One round of Ninety-Nine, from the deal to its end. This is the project's only game engine.

On her turn a player plays a card, calls the new count (the running total), and may then draw. A
player who has no card that keeps the count within the limit is stuck.

With real cards the players hold the deck, so the round knows no hands and follows no draws.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, IllegalMoveError, MalformedMoveError, Move, Play, Stuck
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.game.saved_text import quoted
from ninetynine.game.view import View
from ninetynine.words.messages import Message, either


class Outcome(Struct, frozen=True):
    """How a round ended. Under `last-at-limit` the winner can be the loser too."""

    reason: Literal["made-limit", "last-in", "stuck"]
    winner: int | None
    loser: int | None
    next_dealer: int


class CountSet(Struct, frozen=True):
    """The count, turn and direction that a table with real cards set, after losing its place."""

    count: int
    seat: int
    direction: int = 1


Referee = Literal["software", "table"]
"""Who judges a move. If the table does, any call becomes the count and any player may be stuck."""

WonBy = Literal["last-in", "last-at-limit", "first-at-limit"]


def won_by(rules: Rules, outcome: Outcome) -> WonBy | None:
    """The way in which the round was won, or None if nobody won it."""
    if outcome.winner is None:
        return None
    if outcome.reason == "made-limit":
        return "first-at-limit"
    return "last-at-limit" if rules.winner == "last-at-limit" else "last-in"


class Round:
    """A round in play. Seats are numbered clockwise from 0."""

    def __init__(
        self,
        rules: Rules,
        dealer: int,
        hands: Sequence[Sequence[Card]],
        draw_pile: Sequence[Card],
        rng: Random | None = None,
        referee: Referee = "software",
    ) -> None:
        """Start from a known deal, with the pile top first. `rng` shuffles an emptied pile."""
        if referee not in ("software", "table"):
            raise ValueError(f'the referee is "software" or "table", not {referee!r}')
        self.rules = rules
        self.referee = referee
        self.table_decides = referee == "table"
        self.real_cards = False
        self.dealer = dealer
        self.dealt_hands = tuple(map(tuple, hands))
        self.dealt_pile = tuple(draw_pile)
        self.hands = [list(hand) for hand in hands]
        self.pile = list(reversed(draw_pile))
        self.discards: list[Card] = []
        self.count = 0
        self.direction = 1
        self.turn: int | None = dealer if rules.first == "dealer" else (dealer + 1) % len(hands)
        self.drawer: int | None = None
        """The seat that has just played and may still draw. The chance ends at the next play."""
        self.out: tuple[int, ...] = ()
        self.outcome: Outcome | None = None
        self.moves: list[Move] = []
        self.reshuffles: list[tuple[Card, ...]] = []
        self.counts_set: dict[int, CountSet] = {}
        """What `set_count` was given, by the number of moves that had been made."""
        self._out_before_setting: tuple[int, ...] = ()
        self._hand_sizes = [len(hand) for hand in hands]
        self._rng = rng
        self._planned: list[tuple[Card, ...]] = []
        self._last_at_limit: int | None = None
        if rules.turn_up:
            self.discards.append(self.pile.pop())
            self.count = rules.count_after(0, self.discards[0])
            if self.count == rules.limit:
                self._last_at_limit = dealer
        self.start = self.count

    @classmethod
    def deal(
        cls, rules: Rules, players: int, rng: Random, dealer: int = 0, referee: Referee = "software"
    ) -> Self:
        """Shuffle and deal. Raises ValueError unless there are 2 to 8 players."""
        if not isinstance(rules, Rules):
            raise TypeError(f"deal takes what load_rules returns, not {rules!r}")
        _check_seats(players, dealer)
        deck = _shuffled(list(rules.effects) * rules.decks(players), rng)
        size = rules.hand_size
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
        return cls(rules, dealer, hands, deck[players * size :], rng, referee)

    @classmethod
    def with_real_cards(
        cls,
        rules: Rules,
        players: int,
        turned_up: Card | None,
        dealer: int = 0,
        referee: Referee = "software",
    ) -> Self:
        """Follow a round whose players hold real cards. Raises ValueError for an impossible deal.

        Any card of the rules can be played any number of times, and whoever is stuck is believed.
        """
        _check_seats(players, dealer)
        if rules.turn_up != (turned_up is not None):
            raise ValueError(f"these rules turn {'one' if rules.turn_up else 'no'} card up")
        if turned_up is not None and not rules.has_card(turned_up):
            raise ValueError(f"{turned_up!r} is not in the deck of these rules")
        round = cls(rules, dealer, [()] * players, [turned_up] if turned_up else [], None, referee)
        round.real_cards = True
        return round

    def set_count(self, to: CountSet) -> None:
        """Go on from another count and turn, with real cards. Raises as `make` does.

        A player who is given the turn is back in, if she was out. A second setting before the next
        move takes the place of the first, since a record holds one for each move.
        """
        self._check_in_play(to.seat)
        if not self.real_cards:
            raise IllegalMoveError("call", "only a table with real cards can set the count")
        if to.direction not in (1, -1):
            raise MalformedMoveError("the direction is 1 or -1")
        if not self.rules.allows_count(to.count):
            raise IllegalMoveError("call", Message("the count cannot be {count}", count=to.count))
        if len(self.moves) not in self.counts_set:
            self._out_before_setting = self.out
        self.count, self.turn, self.direction = to.count, to.seat, to.direction
        self.out = tuple(seat for seat in self._out_before_setting if seat != to.seat)
        self.counts_set[len(self.moves)] = to

    def plan_reshuffles(self, piles: Iterable[Sequence[Card]]) -> None:
        """Fix the next draw piles, each top first, as a record or a log gives them."""
        self._planned.extend(map(tuple, piles))

    def view(self, seat: int) -> View:
        """Everything that this seat may know. Raises ValueError if there is no such seat."""
        if not 0 <= seat < len(self.hands):
            raise ValueError(f"the seats are 0 to {len(self.hands) - 1}, not {seat}")
        return View(
            self.rules,
            seat,
            tuple(self.hands[seat]),
            self.count,
            self.discards[-1] if self.discards else None,
            self.turn,
            self.direction,
            tuple(self._hand_sizes),
            self.out,
            self.drawer == seat,
        )

    def make(self, move: Move) -> None:
        """Make a move, or raise IllegalMoveError or MalformedMoveError with the round untouched."""
        if type(move) is Play:
            if move.call is not None and type(move.call) is not int:
                raise MalformedMoveError(
                    Message("a call is a whole number, not {call}", call=repr(move.call))
                )
            self._play(move, self.check_play(move))
        elif type(move) is Draw:
            self._draw(move.seat)
        elif type(move) is Stuck:
            self.check_stuck(move.seat)
            self._go_out(move.seat)
        else:
            raise MalformedMoveError(
                Message("{move} is not a Play, a Draw or a Stuck", move=repr(move))
            )
        self.moves.append(move)

    def check_play(self, play: Play) -> int:
        """The count that the play would make. Raises as `make` does, and changes nothing."""
        seat, card, choice, rules = play.seat, play.card, play.choice, self.rules
        self._check_turn(seat)
        if card not in self.hands[seat]:
            self._check_real_card(seat, card)
        effect = rules.effects[card]
        amounts = effect.add
        if len(amounts) > 1 if choice is None else choice not in amounts:
            raise IllegalMoveError("choice", _bad_choice(card, amounts, choice))
        if effect.choose_next or play.next is not None:
            self._check_next(play)
        if self.table_decides:
            return self._check_call(play)
        if play.accepted is not None:
            raise IllegalMoveError("call", "only a table that decides can accept another count")
        count = rules.count_after(self.count, card, choice)
        if count > rules.limit:
            raise IllegalMoveError(
                "passes-limit",
                Message(
                    "{card} on {count} would pass {limit}",
                    card=card,
                    count=self.count,
                    limit=rules.limit,
                ),
            )
        return count

    def _check_real_card(self, seat: int, card: Card) -> None:
        """Check a card that is in no hand that the round knows, as only a real one can be."""
        if not self.real_cards:
            reason = Message("seat {seat} does not hold {card}", seat=seat, card=str(card))
            raise IllegalMoveError("not-in-hand", reason)
        if not self.rules.has_card(card):
            reason = Message("{card} is not in the deck of these rules", card=str(card))
            raise IllegalMoveError("not-in-hand", reason)

    def _check_next(self, play: Play) -> None:
        """Check the seat that is named to go next. With one other player in, none need be named."""
        card, named, others = play.card, play.next, self.view(play.seat).others_in()
        if not self.rules.effects[card].choose_next:
            raise IllegalMoveError(
                "next", Message("{card} does not let its player choose who goes next", card=card)
            )
        if named is None and len(others) == 1:
            return
        if type(named) is not int or named not in others:
            raise IllegalMoveError("next", _bad_next_seat(card, others, named))

    def _check_call(self, play: Play) -> int:
        """The count that a play makes in a round with no referee: its call, or the table's vote."""
        floor, limit = self.rules.floor, self.rules.limit
        if play.call is None:
            raise IllegalMoveError("call", "where the table decides, a play needs its call")
        if play.call > limit:
            raise IllegalMoveError(
                "call", Message("a call of {call} passes {limit}", call=play.call, limit=limit)
            )
        count = play.call if play.accepted is None else play.accepted
        if type(count) is not int:
            raise MalformedMoveError(
                Message("a count is a whole number, not {count}", count=repr(count))
            )
        if self.rules.is_below_floor(lowest := min(play.call, count)):
            raise IllegalMoveError(
                "call",
                Message(
                    "a count of {lowest} is below the floor of {floor}", lowest=lowest, floor=floor
                ),
            )
        return count

    def from_the_deal(self) -> "Round":
        """A copy of this round before its first move, which will reshuffle as this one did."""
        round = Round(
            self.rules, self.dealer, self.dealt_hands, self.dealt_pile, self._rng, self.referee
        )
        round.plan_reshuffles(self.reshuffles)
        round.real_cards = self.real_cards
        return round

    def as_it_was(self, moves: int) -> "Round":
        """A copy of this round from just before its move with this index, to take moves back."""
        round = self.from_the_deal()
        for at in range(moves + 1):
            if at in self.counts_set:
                round.set_count(self.counts_set[at])
            if at < moves:
                round.make(self.moves[at])
        return round

    def with_accepted(self, count: int) -> "Round":
        """The round as it stands if the table puts this count in place of its last call.

        Anyone who has been stuck since gets their turn again. The caller keeps a card drawn since,
        unless the round ends or the card did not fit.
        Raises as `make` does.
        """
        plays = [(at, move) for at, move in enumerate(self.moves) if type(move) is Play]
        if not plays:
            raise IllegalMoveError("call", "no card has been played")
        at, play = plays[-1]
        round = self.as_it_was(at)
        round.make(replace(play, accepted=count))
        if round.drawer is not None and Draw(play.seat) in self.moves[at:]:
            round.make(Draw(play.seat))
        round._planned = list(self._planned)
        return round

    def check_stuck(self, seat: int) -> None:
        """Raise as `make` would for this seat's `Stuck`, and change nothing."""
        self._check_turn(seat)
        if self.drawer == seat:
            raise IllegalMoveError(
                "draw-open", Message("seat {seat} must draw before being stuck", seat=seat)
            )
        move = self.view(seat).legal_moves()[0]
        if isinstance(move, Play) and not self.table_decides:
            raise IllegalMoveError(
                "card-fits",
                Message("seat {seat} is not stuck: {card} fits", seat=seat, card=move.card),
            )

    def _check_turn(self, seat: int) -> None:
        if seat != self.turn or type(seat) is not int:
            self._check_in_play(seat)
            raise IllegalMoveError(
                "out-of-turn",
                Message("it is seat {turn}'s turn, not {seat}'s", turn=self.turn, seat=seat),
            )

    def _check_in_play(self, seat: int) -> None:
        if type(seat) is not int or not 0 <= seat < len(self.hands):
            raise MalformedMoveError(
                Message("there is no seat {seat} at this table", seat=repr(seat))
            )
        if self.outcome is not None:
            raise IllegalMoveError("round-over", "the round is over")

    def _play(self, play: Play, count: int) -> None:
        seat, rules = play.seat, self.rules
        if not self.real_cards:
            self.hands[seat].remove(play.card)
            self._hand_sizes[seat] -= 1
            self.drawer = seat
        self.discards.append(play.card)
        if count > rules.limit:
            self.drawer = None
            self._go_out(seat)
            return
        self.count = count
        if count == rules.limit:
            self._last_at_limit = seat
            if rules.winner == "first-at-limit":
                self._end("made-limit", seat)
                return
        effect = rules.effects[play.card]
        if effect.reverse:
            self.direction = -self.direction
        turn = self.next_in(seat) if play.next is None else play.next
        self.turn = self.next_in(turn) if effect.skip else turn

    def _draw(self, seat: int) -> None:
        if seat != self.drawer or type(seat) is not int:
            self._check_in_play(seat)
            if self.real_cards:
                raise IllegalMoveError("no-draw", "a round with real cards has no draws")
            raise IllegalMoveError("no-draw", Message("seat {seat} has no draw open", seat=seat))
        if not self.pile:
            self._reshuffle()
        self.hands[seat].append(self.pile.pop())
        self._hand_sizes[seat] += 1
        self.drawer = None

    def _reshuffle(self) -> None:
        under = self.discards[:-1]
        if self._planned:
            if sorted(self._planned[0]) != sorted(under):
                raise IllegalMoveError(
                    "reshuffle", "the new draw pile is not the discards under the top one"
                )
            order = self._planned.pop(0)
        elif self._rng is not None:
            order = tuple(_shuffled(under, self._rng))
        else:
            raise IllegalMoveError("reshuffle", "the draw pile is empty and no reshuffle is given")
        self.reshuffles.append(order)
        self.pile = list(reversed(order))
        del self.discards[:-1]

    def _go_out(self, seat: int) -> None:
        self.out += (seat,)
        rules = self.rules
        one_left = len(self.out) == len(self.hands) - 1
        if rules.stuck == "out" and not one_left:
            self.turn = self.next_in(seat)
            return
        winner = None
        if rules.winner == "last-at-limit":
            winner = self._last_at_limit
        elif rules.winner != "nobody" and one_left:
            winner = self.next_in(seat)
        self._end("last-in" if rules.stuck == "out" else "stuck", winner)

    def next_in(self, seat: int) -> int:
        """The first seat after this one, in the direction of play, that is still in."""
        while True:
            seat = (seat + self.direction) % len(self.hands)
            if seat not in self.out:
                return seat

    def _end(self, reason: Literal["made-limit", "last-in", "stuck"], winner: int | None) -> None:
        next_dealer = (self.dealer + 1) % len(self.hands)
        if self.rules.next_dealer == "loser" and self.out:
            next_dealer = self.out[0]
        elif self.rules.next_dealer == "winner" and winner is not None:
            next_dealer = winner
        loser = self.out[0] if reason == "stuck" else None
        self.outcome = Outcome(reason, winner, loser, next_dealer)
        self.turn = self.drawer = None


def _check_seats(players: int, dealer: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise ValueError(f"a round needs 2 to 8 players, not {players}")
    if not 0 <= dealer < players:
        raise ValueError(f"the dealer must be a seat from 0 to {players - 1}, not {dealer}")


def _bad_choice(card: Card, amounts: tuple[int, ...], choice: int | None) -> Message:
    if len(amounts) < 2:
        return Message("{card} offers no choice: not {choice}", card=card, choice=str(choice))
    offer = either(amounts)
    if choice is None:
        return Message("{card} offers {amounts}: none was made", card=card, amounts=offer)
    return Message(
        "{card} offers {amounts}: not {choice}", card=card, amounts=offer, choice=str(choice)
    )


def _bad_next_seat(card: Card, others: list[int], named: object) -> Message:
    seats = either(sorted(others))
    if named is None:
        return Message(
            "after {card}, seat {seats} may go next: none was named", card=card, seats=seats
        )
    return Message(
        "after {card}, seat {seats} may go next: not {named}",
        card=card,
        seats=seats,
        named=quoted(named),
    )


def _shuffled(cards: list[Card], rng: Random) -> list[Card]:
    # Faster than `shuffle`, and only `random` is promised to repeat on every version of Python.
    return sorted(cards, key=lambda _: rng.random())
