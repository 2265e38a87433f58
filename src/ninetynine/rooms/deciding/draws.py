"""Decides the draw that follows a card, which a player may have to remember.

Only her own device can say that she forgot it, so that a slow network never costs her a card.

Her page confirms that it has offered the draw (`ConfirmOffer`), which starts her time. It then
sends `DrawCard` if she draws, or `LeaveDraw` if the time runs out. `late_ms` is how long the
network delayed that message.
"""

from ninetynine.game.round import Round
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import own_sums, stalls
from ninetynine.rooms.deciding.decision import Decision, stale
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

NUMBER_LINE_MS = 6_000
"""Extra time to draw after a wrong second try, while the child looks at the number line."""


def decide_draw(
    decision: Decision,
    table: Table,
    round: Round,
    command: cmd.DrawCard | cmd.ConfirmOffer | cmd.LeaveDraw,
    mover: ev.Mover,
    *,
    by_host: bool,
) -> None:
    room, open_draw = decision.room, table.draw
    if open_draw is None or (open_draw.person, open_draw.turn) != (command.person, command.turn):
        raise stale()
    if round.outcome is not None:
        raise stale()
    match command:
        case cmd.DrawCard():
            late_ms = stalls.late_ms(room, table, command.seen_ms)
            draw(decision, table, round, mover, late_ms=late_ms)
        case cmd.ConfirmOffer():
            if not open_draw.offered and not by_host:
                decision.emit(ev.Offered(table.number))
        case cmd.LeaveDraw():
            # A pause or a vote since then has taken the offer back.
            is_on_offer = open_draw.offered and not open_draw.lapsed
            person = room.people[command.person]
            if not is_on_offer or not grace_ms(room, table, person):
                raise stale()
            late_ms = stalls.late_ms(room, table, command.seen_ms)
            forget(decision, table, round, person, late_ms=late_ms)


def draws_automatically(room: Room, person: int) -> bool:
    return room.settings.draws == "automatic" or room.people[person].lesson.supports.automatic_draws


def draw_if_automatic(decision: Decision, table: Table) -> None:
    if table.draw and table.round and draws_automatically(decision.room, table.draw.person):
        draw(decision, table, table.round, "automatic")


def draw(
    decision: Decision, table: Table, round: Round, by: ev.DrawnBy, *, late_ms: int = 0
) -> None:
    """Give the player her card, reshuffling the discards if the pile is empty."""
    reshuffle = None
    if not round.pile:
        # The top discard stays on the table.
        under = round.discards[:-1]
        decision.chance.at(table, "reshuffle").shuffle(under)
        reshuffle = tuple(under)
    decision.emit(ev.Drew(table.number, by, reshuffle, late_ms))


def forget(
    decision: Decision, table: Table, round: Round, person: Person, *, late_ms: int = 0
) -> None:
    """The player forgot to draw. She loses the card, unless she is handed it in her first round."""
    if decision.room.settings.first_round_reminder and person.play.rounds == 0:
        draw(decision, table, round, "reminder", late_ms=late_ms)
    else:
        decision.emit(ev.Lapsed(table.number, late_ms))


def grace_ms(room: Room, table: Table, person: Person) -> int:
    """How long the person has to draw, or 0 if there is no limit."""
    if person.lesson.supports.untimed or not room.settings.draw_grace:
        return 0
    return room.settings.draw_grace * 1000 + reading_ms(room, table)


def reading_ms(room: Room, table: Table) -> int:
    """How long to wait for a child at this table to read the correction of her wrong call."""
    if not room.settings.second_try:
        return 0
    for member in table.members:
        person = room.people[member]
        feedback = person.play.feedback
        if feedback and feedback.sum is table.last_sum and feedback.call != feedback.sum.result:
            is_shown = person.is_human and not own_sums.does_the_steps(room, person, feedback)
            return NUMBER_LINE_MS if is_shown else 0
    return 0
