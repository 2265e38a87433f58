"""A recorded round as steps that a teacher can go through, from one pupil's seat."""

from collections.abc import Sequence

import msgspec

from ninetynine.game.cards import Card
from ninetynine.game.moves import Draw, Play
from ninetynine.game.record import Record, deal_of, steps
from ninetynine.rooms.people.directory import Directory, bot_name
from ninetynine.rooms.report_rows import CallRow, RoundRow


class RoundStep(msgspec.Struct, frozen=True):
    player: str
    own: bool
    played_for: bool
    """A stand-in or the host made the move."""
    count: int
    card: Card | None
    """None for `I can't play`."""
    call: int | None
    result: int
    check: int | None
    """The pupil's own count for another player's card."""
    hand: tuple[Card, ...]
    """The pupil's, before the move."""


def round_steps(
    row: RoundRow, calls: Sequence[CallRow], directory: Directory, person: int
) -> list[RoundStep]:
    """The record knows seats. Its `calls` say who was in each, which the teacher can change."""
    record = msgspec.json.decode(row.record or "", type=Record)
    main = directory.merged.get(person, person)
    own = [call for call in calls if directory.merged.get(call.person, call.person) == main]
    checks = {call.move: call.call for call in own if call.kind == "check"}
    callers = {call.move + 1: call.person for call in calls if call.kind == "play"}
    # For a move that is no call, it is whoever called last in that seat, or else first.
    sitting = {call.seat: call.person for call in reversed(calls)}
    own_seat = next((call.seat for call in own if call.seat in row.people), person)
    seat = row.people.index(own_seat) if own_seat in row.people else None
    round, found = deal_of(record), []
    hand = () if seat is None else tuple(round.hands[seat])
    for number, move, before in steps(record, round):
        if not isinstance(move, Draw):
            card, call = (move.card, move.call) if isinstance(move, Play) else (None, None)
            place = row.people[move.seat]
            player = sitting[place] = callers.get(number) or sitting.get(place, place)
            is_bot = place in row.bots
            found.append(
                RoundStep(
                    player=bot_name(place) if is_bot else directory.short_name(player) or "Someone",
                    own=directory.merged.get(player, player) == main,
                    played_for=number in row.others_moves and not is_bot,
                    count=before,
                    card=card,
                    call=call,
                    result=round.count,
                    check=checks.get(number),
                    hand=hand,
                )
            )
        hand = () if seat is None else tuple(round.hands[seat])
    return found
