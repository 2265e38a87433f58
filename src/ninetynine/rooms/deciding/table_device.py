"""Decides what a table asks of its shared device, other than a player's own moves.

That is who sits there, in which order, and, with real cards, the deal, Undo and setting the
count. A table device is the one in the middle of a table that holds real cards.
"""

from ninetynine.game.cards import Card
from ninetynine.game.moves import IllegalMoveError
from ninetynine.game.round import CountSet
from ninetynine.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import grouping, listening
from ninetynine.rooms.deciding.chairs import add_chairs
from ninetynine.rooms.deciding.dealing import (
    abandon,
    deal,
    dealt,
    dealt_in,
    dismiss,
    has_warmed_up,
    is_agreed,
    may_deal,
    must_sit_in_order,
    sitters,
)
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.own_sums import child_with_a_sum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.words.phrases import phrase


def decide_for_table(decision: Decision, command: cmd.TableCommand) -> None:
    """Decide any command that is sent for a whole table. Raises RefusalError."""
    room, table = decision.room, decision.table(command.table)
    if room.play.paused and not isinstance(command, cmd.SitInOrder | cmd.SetChairs):
        raise RefusalError("paused", phrase("The game is paused."))
    match command:
        case cmd.SitInOrder():
            _sit_in_order(decision, table, command.people)
        case cmd.SetChairs():
            _set_chairs(decision, table, command.people)
        case cmd.TurnUp():
            _turn_up(decision, table, command.card)
        case cmd.TakeBack():
            if table.turn != command.turn or not may_take_back(room, table):
                raise stale()
            decision.emit(ev.TakenBack(table.number))
        case cmd.SetCount():
            _set_count(decision, table, command)
        case cmd.BreakOff():
            if not (table.way.table_device and table.in_play and table.round_id == command.round):
                raise stale()
            abandon(decision, table)
        case cmd.SkipSums():
            child = child_with_a_sum(room, table)
            if child is None or child.id != command.person:
                raise stale()
            decision.emit(ev.SumsSkipped(table.number, child.id))
        case cmd.Listen():
            listening.listen(decision, table, command)
        case cmd.Hear():
            listening.hear(decision, table, command)


def may_sit_in_order(room: Room, table: Table) -> bool:
    """True between the rounds of a table with a table device, or a lesson's that shares one."""
    asks = table.way.shared_device if room.settings.is_lesson else table.way.table_device
    return asks and room.play.stage != "ended" and not table.in_play


def _set_chairs(decision: Decision, table: Table, people: int) -> None:
    room, here = decision.room, sitters(decision.room, table)
    if room.workshop.run_sheet is None or not table.way.real_cards:
        raise stale()
    if people < len(here) or len(table.members) - len(here) + people > MOST_PLAYERS:
        raise stale()
    add_chairs(decision, table, people - len(here))


def may_come_over(room: Room, table: Table) -> list[Person]:
    """The children who are not at this table, and may say that they are.

    They are those thought to be absent, and those who are in no round at the table they were given.
    """

    def is_free(child: Person) -> bool:
        hers = room.table_of(child)
        return hers is None or not (hers is table or (hers.in_play and child.id in hers.playing))

    children = (it for it in room.people.values() if it.is_child and it.status != "removed")
    return [it for it in children if is_free(it) and room.may_sit(it.id, table.members)]


def _sit_in_order(decision: Decision, table: Table, order: tuple[int, ...]) -> None:
    room, here = decision.room, sitters(decision.room, table)
    known = {it.id for it in (*here, *may_come_over(room, table))}
    is_valid = len(set(order)) == len(order) >= FEWEST_PLAYERS and known.issuperset(order)
    if not (is_valid and may_sit_in_order(room, table)):
        raise stale()
    missing = [it for it in here if it.id not in order]
    # A child who is at a station will be back, and so keeps a place.
    absent = [it for it in missing if it.lesson.quick.station_calls is None]
    if len({*table.members, *order}) - len(absent) > MOST_PLAYERS:
        raise RefusalError("invalid", phrase("This table is full."))
    for person in absent:
        # A chair that nobody has played in was a miscount, and its letter is free again.
        is_miscount = person.chair and person.play.dealt_under is None
        dismiss(decision, person, "removed" if is_miscount else "absent")
    for person in map(decision.person, order):
        if person.status != "here":
            decision.emit(ev.StatusSet(person.id, "here"))
        if person.table != table.number:
            grouping.place(decision, cmd.Place(person.id, table.number))
    away = (it.id for it in missing if it.table == table.number)
    decision.emit(ev.SatInOrder(table.number, (*order, *away)))
    if may_deal(room, table):
        deal(decision, table)


def awaits_a_deal(room: Room, table: Table) -> bool:
    """True if a table with a table device is to deal its real cards now."""
    return (
        table.way.table_device
        and room.play.stage == "playing"
        and not table.in_play
        and not must_sit_in_order(room, table)
        and not has_warmed_up(room, table)
    )


def _turn_up(decision: Decision, table: Table, card: str | None) -> None:
    room = decision.room
    if not awaits_a_deal(room, table) or child_with_a_sum(room, table):
        raise stale()
    rules = room.rules_for(table)
    if rules.turn_up != (card is not None) or (card is not None and not rules.has_card(card)):
        raise stale()
    if card is not None and (only := cards_to_turn_up(room, rules)) and card not in only:
        raise stale()
    playing, dealer = dealt_in(room, table)
    decision.emit(dealt(room, table, playing, dealer, (), () if card is None else (card,)))


def cards_to_turn_up(room: Room, rules: Rules) -> list[Card]:
    """The only cards that may start a round under secret rules. It is empty if any may.

    The sets agree on them, or the first count would tell a newcomer the table's rules. They are
    number cards if possible, so that those left out do not point to the ones that differ.
    """
    played = room.play.rules.played
    if not played.is_secret(rules):
        return []
    agreed = [it for it in rules.card_names if is_agreed(it, played.taught)]
    return [it for it in agreed if it in tuple("23456789")] or agreed


def may_take_back(room: Room, table: Table) -> bool:
    """True if there is something to undo. A round of an earlier step is not taken up again."""
    is_current = table.in_play or table.tally.step == room.workshop.step_number
    is_live = room.play.stage in ("playing", "stopped")
    return table.real.last_move is not None and is_current and is_live


def _set_count(decision: Decision, table: Table, command: cmd.SetCount) -> None:
    round = table.round
    if round is None or not round.real_cards or table.phase != "choosing":
        raise stale()
    if table.turn != command.turn or command.person not in table.playing:
        raise stale()
    to = CountSet(command.count, table.playing.index(command.person), command.direction)
    try:
        round.as_it_was(len(round.moves)).set_count(to)
    except IllegalMoveError as error:
        raise RefusalError("mistyped", phrase("No count could be that. Type it again.")) from error
    decision.emit(ev.CountCorrected(table.number, to))


def set_table_devices(decision: Decision, tables: tuple[int, ...]) -> None:
    """Note which tables have a device. One that has lost its device plays on unseen."""
    for table in decision.room.tables.values():
        needs_it = table.way.table_device or decision.room.tickets.are_used
        if table.way.shared_device and needs_it and table.number not in tables:
            abandon(decision, table)
    decision.emit(ev.TableDevicesSet(tables))
