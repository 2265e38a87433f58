"""What a workshop's round shows about how its table worked together. The debrief reads this."""

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules


class DecidedCall(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One call at a table with no referee, and what the table made of it."""

    person: int
    by_player: bool = True
    """False if a bot, a stand-in or a host made the call."""
    call: int
    right: int
    """The true count, by the rules that the caller was taught. It may be over the limit."""
    accepted: int
    """The count from which the table went on."""
    sets_count: bool = False
    """True if the card sets the count, or the table had just set it on its device, so that earlier
    calls do not matter."""
    challenger: int | None = None
    against: int | None = None
    """The challenger's count. Rows of earlier releases lack it."""
    votes: dict[int, int] = {}
    """The count that each person voted for. The caller and the challenger do not vote."""
    votes_after_a_tie: dict[int, int] = {}
    """The votes in the second vote that follows a tie, the caller's and challenger's among them."""
    readings: dict[int, int] = {}
    """The count by each person's own rules. It is empty if they all agree."""
    by_table: int | None = None
    """The count by the rules that this table was taught, if there are `readings`."""


class Teamwork(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: str
    plays: int
    together: bool = False
    could_spare: bool | None = None
    """The result of the function `could_spare`."""
    calls: tuple[DecidedCall, ...] = ()
    """Empty unless the round had no referee."""
    secret: bool = False
    """True if each person went by the secret rules that she had been taught."""
    newcomers: tuple[int, ...] = ()
    """The people who were taught their rules at another table."""


class TableMove(Struct, frozen=True):
    """The people who move from table `source` to table `to`. It names none if they never joined."""

    source: int
    to: int
    people: tuple[int, ...]


def could_spare(round: Round, rules_by_seat: list[Rules]) -> bool | None:
    """Whether the player before the first stuck one held a card that would have let her go on.

    Returns None if nobody was stuck after another player's card, or if she gave up while holding a
    card that fitted. With real cards no hand is known, so it is always None.
    """
    if round.real_cards:
        return None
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
