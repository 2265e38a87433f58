"""The state that real cards add to a table: what Undo needs, and what the teacher has heard."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ninetynine.game.match import Match
from ninetynine.game.round import Round
from ninetynine.rooms.report_rows import RoundRow

if TYPE_CHECKING:
    from ninetynine.rooms.state.table import Happening, OpenCall, RoundTally, Sum


@dataclass(slots=True, frozen=True)
class Listening:
    """Where play has got to at a table with no device, as far as the teacher has noted it."""

    count: int
    person: int
    """The person whose turn it is."""
    direction: int = 1
    is_guessed: bool = False
    """True if the last player chose who is next, and the teacher has yet to say who."""
    out: frozenset[int] = frozenset()
    """The children who the teacher has said are out of this round."""
    at_stations: frozenset[int] = frozenset()
    """The children who were away at a station when this turn was worked out."""


@dataclass(slots=True)
class BeforeAMove:
    """The parts of a table that a move changes, as they were."""

    round: Round
    moves: int
    """How many of the moves of `round` had been made."""
    tally: "RoundTally"
    happenings: "tuple[Happening, ...]"
    last_plays: "tuple[Happening, ...]"
    last_sum: "Sum | None"
    open_call: "OpenCall | None"


@dataclass(slots=True)
class LastMove:
    """What is needed to take back a move, a challenge with its votes, a deal or a heard call."""

    person: int
    before: BeforeAMove | Listening | None
    """None for a deal, before which there was no round."""
    sum: "Sum | None" = None
    call: int | None = None
    calls: list[int] = field(default_factory=list)
    """The numbers of the calls that it has led to, with any second try and steps."""
    right_sums: int = 0
    """How many of those calls have counted towards the class's goal."""
    ended: tuple[Match, RoundRow] | None = None
    """The match as it was, and the round's row, if the move ended the round."""
    challenged: "LastMove | None" = None
    """For a challenge, the move before it, which can be taken back in its turn."""


@dataclass(slots=True)
class RealCards:
    last_move: LastMove | None = None
    taken_back: "tuple[int, Sum] | None" = None
    """The person and the sum of a call that has just been taken back."""
    sums_given: dict[int, int] = field(default_factory=dict)
    """The children who have own sums in turn while the dealer shuffles, and how many so far."""
    sums_since: int = 0
    """The room time at which the child who has the device was given the first of those."""
    plays_since_sums: int | None = None
    """The cards that have been played since the table device last gave own sums, if it has."""
    solved: int = 0
    """How many own sums and steps have been solved on the table device."""
    listening: Listening | None = None
