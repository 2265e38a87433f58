"""Applies the events that only a table with real cards has, other than its deals and moves."""

from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.listening import apply_heard, apply_listened
from ninetynine.rooms.applying.table import required
from ninetynine.rooms.applying.undo import take_back
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room


def apply_with_real_cards(room: Room, event: ev.RealCardsEvent, changes: Changes) -> None:
    table = room.tables[event.table]
    changes.tables.add(table.number)
    match event:
        case ev.TakenBack():
            take_back(room, table, changes)
        case ev.CountCorrected():
            required(table.round).set_count(event.to)
            table.turn, table.since, table.broken = room.next_number(), room.at, True
            table.real.last_move = table.rejection = table.open_call = None
            table.happenings.clear()
            for member in table.playing:
                room.people[member].play.feedback = None
        case ev.SumsSkipped():
            room.people[event.person].lesson.own.to_do = {}
            table.real.sums_given.pop(event.person, None)
        case ev.Listened():
            apply_listened(room, table, event)
        case ev.Heard():
            apply_heard(room, table, event, changes)
