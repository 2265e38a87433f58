"""What applying some events to a room has changed."""

from msgspec import Struct

from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.rooms.state.identity import MovedCalls


class Changes(Struct):
    """Says which screens need a new view, and gathers the rows to store for reports."""

    everyone: bool = False
    """True if every screen needs a new view."""
    tables: set[int] = set()
    """The tables whose screens need a new view."""
    people: set[int] = set()
    """The people whose own screens need a new view."""
    relabelled: bool = False
    """True if names or devices, which are stored outside the log, may have changed."""
    urgent_for_hosts: bool = False
    """False if only own sums changed, for which the host's screens can wait a moment."""
    goal_reached: bool = False
    """True if these events reached the room's goal for the first time."""
    calls: list[CallRow] = []
    rounds: list[RoundRow] = []
    moved: list[MovedCalls] = []
    undone_rounds: list[int] = []
    """The numbers of rounds whose rows are stored already, and are to be deleted."""

    def undo_round(self, number: int) -> None:
        """Withdraw the row of a round whose last move has been taken back."""
        kept = [it for it in self.rounds if it.round != number]
        if len(kept) == len(self.rounds):
            self.undone_rounds.append(number)
        self.rounds[:] = kept
