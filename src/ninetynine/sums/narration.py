"""The narration of a round: what happened in each move, as facts that need only be put into words.

`ninety-nine play`, `ninety-nine replay` and the teacher's page for a round all read these facts.
Each chooses its own words, and none works out again what a move did.
"""

from collections.abc import Iterator

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Move, Play
from ninetynine.game.record import Record, replay_moves
from ninetynine.game.round import Outcome, Round, won_by
from ninetynine.game.rules import Rules
from ninetynine.sums.slips import Slip, slips_of


class NarratedMove(Struct, gc=False):
    """One move and what it did. A field that does not apply to the move keeps its default."""

    number: int
    """The move's place in the round, counting from 1."""
    move: Move
    before: int
    """The count, which is the running total, before the move."""
    after: int
    """The count after the move. With no referee, it may not be what the rules give."""
    went_out: bool
    """True if the player was stuck, or played a card that the table found not to fit."""
    was_set: bool = False
    """True if a table with real cards had just set the count to `before`, and the turn."""
    by_the_rules: int | None = None
    """The count that the rules give for the card that was played."""
    slips: tuple[Slip, ...] = ()
    """The kinds of mistake that would explain the count that the player called, if it was wrong."""
    reversed: bool = False
    """True if the card turned the direction of play round."""
    skipped: int | None = None
    """The seat that the card made miss a turn."""
    chosen: int | None = None
    """The seat that the player chose to go next."""
    missed_draw: int | None = None
    """The seat that had not drawn before this play, and so is a card short."""
    drawn: Card | None = None
    reshuffled: bool = False
    """True if the discards were shuffled into a new pile for this draw."""


class Narrator:
    """Follows one round, and says what each move did. It must be shown every move."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._note_state()

    def make(self, move: Move) -> NarratedMove:
        """Make a move and narrate it. Raises as `Round.make` does."""
        self._round.make(move)
        return self.last_move()

    def last_move(self) -> NarratedMove:
        """Narrate the move that has just been made on the round. Call this once for each move."""
        round, move = self._round, self._round.moves[-1]
        if count_set := round.counts_set.get(len(round.moves) - 1):
            self._count = count_set.count
        narrated = NarratedMove(
            len(round.moves),
            move,
            self._count,
            round.count,
            went_out=move.seat in round.out,
            was_set=count_set is not None,
        )
        if isinstance(move, Play):
            self._add_play(narrated, move)
        elif isinstance(move, Draw):
            narrated.drawn = round.hands[move.seat][-1]
            narrated.reshuffled = len(round.reshuffles) > self._reshuffles
        self._note_state()
        return narrated

    def _add_play(self, narrated: NarratedMove, play: Play) -> None:
        round, rules = self._round, self._round.rules
        narrated.by_the_rules = rules.count_after(self._count, play.card, play.choice)
        narrated.missed_draw = self._drawer
        if play.call is not None:
            narrated.slips = slips_of(rules, self._count, play.card, play.choice, play.call)
        if round.outcome is None and not narrated.went_out:
            effect = rules.effects[play.card]
            narrated.reversed = effect.reverse
            narrated.skipped = round.next_in(play.seat) if effect.skip else None
            narrated.chosen = round.turn if effect.choose_next else None

    def _note_state(self) -> None:
        round = self._round
        self._count = round.count
        self._drawer = round.drawer
        self._reshuffles = len(round.reshuffles)


def narrate(record: Record, round: Round) -> Iterator[NarratedMove]:
    """Make and narrate a record's moves on `round`, which must come from `deal_of(record)`.

    Raises RecordError at the first move that is malformed or against the rules.
    """
    narrator = Narrator(round)
    return (narrator.last_move() for _ in replay_moves(record, round))


def why_won(rules: Rules, outcome: Outcome) -> str:
    """The English words that follow "wins" or "won", or nothing if nobody won."""
    match won_by(rules, outcome):
        case "first-at-limit":
            return f"by making exactly {rules.limit}"
        case "last-at-limit":
            return f"as the last to make {rules.limit}"
        case "last-in":
            return "as the last one in"
        case None:
            return ""
