"""What a workshop's round shows of how its table worked together."""

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules


class DecidedCall(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A play with no referee. People are the seats in which they sat."""

    person: int
    by_player: bool = True
    """Not by a bot, a stand-in or a host."""
    call: int
    right: int
    """By the rules that the caller was taught. It may be over the limit."""
    accepted: int
    sets_count: bool = False
    """The count before the card does not matter to the one after."""
    challenger: int | None = None
    votes: dict[int, int] = {}
    """The counts that people voted for, the caller and the challenger aside."""
    readings: dict[int, int] = {}
    """What each person's rules make of the card, if they do not all agree."""
    by_table: int | None = None
    """With `readings`: what the rules that this table was taught make of it."""


class Teamwork(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: str
    plays: int
    together: bool = False
    could_spare: bool | None = None
    """Another card would have let the first stuck player go on. None if there was none."""
    calls: tuple[DecidedCall, ...] = ()
    """Where the table decided."""
    secret: bool = False
    """People went by the rules that each was taught."""
    newcomers: tuple[int, ...] = ()
    """Those who were taught at another table."""


class TableMove(Struct, frozen=True):
    """Who moves on from one table to the next. With real cards they may have no names."""

    source: int
    to: int
    people: tuple[int, ...]


def could_spare(round: Round, rules_by_seat: list[Rules]) -> bool | None:
    """Whether the player before the first stuck one held a card that would have let them play.

    None if nobody was stuck after another player's card, or if they gave up with one that fitted.
    """
    stuck_at = next((at for at, move in enumerate(round.moves) if isinstance(move, Stuck)), 0)
    before = [move for move in round.moves[:stuck_at] if not isinstance(move, Draw)]
    if not before or before[-1].seat == (stuck := round.moves[stuck_at].seat):
        return None
    last, again = before[-1], round.from_the_deal()
    for move in round.moves:
        if move is last:
            break
        again.make(move)
    hand, rules = round.hands[stuck], rules_by_seat[last.seat]
    view = replace(again.view(last.seat), rules=rules)
    counts = [
        rules.count_after(view.count, play.card, play.choice)
        for play in view.legal_moves()
        if isinstance(play, Play)
    ]
    again.make(last)
    if _has_a_fit(rules_by_seat[stuck], again.count, hand):
        return None
    return any(_has_a_fit(rules_by_seat[stuck], count, hand) for count in counts)


def _has_a_fit(rules: Rules, count: int, hand: list[Card]) -> bool:
    return any(count <= ceiling for card in hand for _, ceiling in rules.ceilings[card])
