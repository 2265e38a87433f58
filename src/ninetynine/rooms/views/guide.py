"""Says whether a player's page is to guide her, because she is new.

A child is new until she has played a card with a device, in any of her class's rooms. That follows
from her calls, so it goes with her from one device to another, and when a wrong name is put right.
"""

from itertools import islice
from typing import Literal

from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

GuideKind = Literal["arrows", "full"]
"""An adult's first turn in a room has only `arrows`. A child's has a hand and a voice."""


def guide_at_table(room: Room, table: Table, person: Person, task: str | None) -> GuideKind | None:
    """The guide for her `task` or her draw, if she has either."""
    is_drawing = table.draw is not None and table.draw.person == person.id
    if table.round is None or not (task or is_drawing):
        return None
    if not (room.settings.teaching and person.is_child):
        has_called = person.play.results if table.round.table_decides else person.play.feedback
        is_first = task in ("opening", "choose") and not has_called and not person.play.rounds
        # On a table device an arrow would seem to point at the card to play.
        return "arrows" if is_first and not table.way.table_device else None
    if _has_played_before(room, person):
        return None
    plays = _plays_up_to_two(room, person)
    # The turn goes on after her card, with any second try and her draw.
    goes_on = plays == 1 and (task == "retry" or is_drawing)
    return "full" if plays == 0 or goes_on else None


def guide_at_own_sum(room: Room, person: Person, *, in_steps: bool) -> GuideKind | None:
    """The guide for the first sum that a child is ever asked, and for her first turn's steps."""
    if not room.settings.teaching or _has_played_before(room, person):
        return None
    has_answered = person.play.results or person.lesson.evidence.earlier or room.tickets.has_sums
    ends_her_turn = in_steps and _plays_up_to_two(room, person) == 1
    return "full" if ends_her_turn or not has_answered else None


def _plays_up_to_two(room: Room, person: Person) -> int:
    return len(list(islice((it for it in person.play.results if it in room.lesson.plays), 2)))


def _has_played_before(room: Room, person: Person) -> bool:
    """True if she played a card in an earlier room."""
    tickets = room.tickets
    if not tickets.is_a_run:
        return person.lesson.has_played_before
    # A ticket for practice is used again and again, and would make her new each time.
    return room.settings.alone or (tickets.has_sums and person.id not in tickets.newcomers)
