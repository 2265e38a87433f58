"""Commands of a whole-class round, which the room plays together on the projector.

`sent_by` says who may send each. A lean is the need whose sums the round favours.
"""

from ninetynine.rooms.commands.base import BaseCommand, Count, Number, Word
from ninetynine.rooms.state.class_round import Opponent


class DealClassRound(BaseCommand, frozen=True):
    """Begin a whole-class round, or deal it again. Play at the tables is paused meanwhile."""

    sent_by = "presenter"
    lean: Word | None = None
    """A need's key, or an empty string for none. None keeps the last, or takes the commonest."""
    opponent: Opponent | None = None
    """None keeps the last, or takes the bot."""
    as_example: bool = False
    """True to begin with one of the sums of the group that has the need."""


class StepClassRound(BaseCommand, frozen=True):
    """Show the next beat, or the one before."""

    sent_by = "clicker"
    shown: Number
    """The `shown` of the view that the sender saw, so that two presses at once count as one."""
    back: bool = False
    card: Word | None = None
    """The card that was chosen from the hand. With None, one is chosen for the player."""
    choice: Count | None = None


class CloseClassRound(BaseCommand, frozen=True):
    """Take the round off the projector, and resume any play that it paused."""

    sent_by = "presenter"
