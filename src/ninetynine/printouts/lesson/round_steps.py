"""The steps of the teacher's page that goes through one recorded round from one pupil's seat.

`sums/narration.py` says what each move did. This module adds who made it, and what the pupil held.
"""

from collections.abc import Sequence

import msgspec

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play
from ninetynine.game.record import Record, deal_of
from ninetynine.rooms.people.directory import Directory, bot_name
from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.sums.narration import narrate


class RoundStep(msgspec.Struct, frozen=True):
    """One play, or one player's being stuck. Draws are left out."""

    player: str
    own: bool
    """True if the move was the pupil's."""
    played_for: bool
    """True if a stand-in bot or the host made the move for the player."""
    count: int
    """The running total before the move. `result` is the total after it."""
    was_set: bool
    """True if a table with real cards had lost its place, and just set the count or turn."""
    card: Card | None
    """The card that was played, or None if the player could not play."""
    call: int | None
    """The new count as the player first announced it."""
    result: int
    check: int | None
    """The count that the pupil gave when she was asked to check another player's card."""
    hand: tuple[Card, ...] | None
    """The pupil's hand before the move, or None if she held real cards."""


def round_steps(
    row: RoundRow, calls: Sequence[CallRow], directory: Directory, person: int
) -> list[RoundStep]:
    """The steps of a stored round, as the pupil numbered `person` saw it.

    The round's record knows only seats. Its `calls` say who was in each seat, which the teacher can
    correct afterwards.
    """
    record = msgspec.json.decode(row.record or "", type=Record)
    pupil = directory.merged.get(person, person)
    own_calls = [call for call in calls if directory.merged.get(call.person, call.person) == pupil]
    checks = {call.move: call.call for call in own_calls if call.kind == "check"}
    callers = {call.move + 1: call.person for call in calls if call.kind == "play"}
    # A move with no call is put down to whoever called last in that seat, or else first.
    sitting = {call.seat: call.person for call in reversed(calls)}
    own_seat = next((call.seat for call in own_calls if call.seat in row.people), person)
    seat = row.people.index(own_seat) if own_seat in row.people else None
    round, steps = deal_of(record), []
    hand = () if seat is None else tuple(round.hands[seat])
    for narrated in narrate(record, round):
        number, move = narrated.number, narrated.move
        if not isinstance(move, Draw):
            card, call = (move.card, move.call) if isinstance(move, Play) else (None, None)
            place = row.people[move.seat]
            player = sitting[place] = callers.get(number) or sitting.get(place, place)
            is_bot = place in row.bots
            steps.append(
                RoundStep(
                    player=bot_name(place) if is_bot else directory.short_name(player) or "Someone",
                    own=directory.merged.get(player, player) == pupil,
                    played_for=number in row.others_moves and not is_bot,
                    count=narrated.before,
                    was_set=narrated.was_set,
                    card=card,
                    call=call,
                    result=narrated.after,
                    check=checks.get(number),
                    hand=None if round.real_cards else hand,
                )
            )
        hand = () if seat is None else tuple(round.hands[seat])
    return steps
