"""Applies the events that say who is in a room, and at which table.

`changes` gathers the people and tables whose screens need a new view. Its `relabelled` flag says
that names or devices, which are stored outside the log, may have changed too.
"""

from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.sums_in_turn import offer_warm_up_sums
from ninetynine.rooms.applying.table import start_tally
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.identity import PersonIdentity
from ninetynine.rooms.state.lesson import FollowUp
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.real_cards import RealCards
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.ticket_steps import carried


def apply_to_people(room: Room, event: ev.PeopleEvent, changes: Changes) -> None:
    match event:
        case ev.Joined():
            room.people[event.person] = Person(
                id=event.person,
                role=event.role,
                status=event.status,
                filler=event.filler,
                profile=event.profile,
                chair=event.chair,
                identity=PersonIdentity(taken_at=room.log.seq),
            )
            changes.relabelled = True
        case ev.StatusSet():
            _changed_person(room, event.person, changes).status = event.status
            changes.relabelled = True
        case ev.Marked():
            person = _changed_person(room, event.person, changes)
            person.play.experienced, person.play.remote = event.experienced, event.remote
            if event.level != person.lesson.level:
                person.lesson.lone_plan = "down"
            person.lesson.supports, person.lesson.level = event.supports, event.level
        case ev.LonePlanSet():
            _changed_person(room, event.person, changes).lesson.lone_plan = event.plan
        case ev.KeptApart():
            (room.play.apart.add if event.apart else room.play.apart.discard)(event.pair)
        case ev.ClassPairsSet():
            room.lesson.class_apart = set(event.pairs)
        case ev.AwaySet():
            person = _changed_person(room, event.person, changes)
            table = room.table_of(person)
            # Time during which the whole table was offline does not count towards its pace.
            if table is not None and table.phase == "choosing" and room.is_cut_off(table):
                table.tally.waited_ms += room.at - table.since
                table.since = room.at
            person.away = event.away
            if table is not None and table.awaited == person.id:
                # The lost connection has spoiled this turn's timing.
                table.broken = True
        case ev.Seated():
            told = {
                table.announced.name: table.announced
                for table in room.tables.values()
                if table.announced
            }
            room.tables = {}
            room.play.seatings += 1
            room.play.seated_at = room.log.seq
            for person in room.people.values():
                person.table = person.play.feedback = None
            for number, members in enumerate(event.tables, event.first):
                table = _open_table(room, number)
                table.members = list(members)
                # The new tables know what the old ones did, so that a later change is announced.
                table.announced = next(iter(told.values())) if len(told) == 1 else None
                for member in members:
                    room.people[member].table = number
            changes.everyone = True
        case ev.Placed():
            person = _changed_person(room, event.person, changes)
            if person.table is not None:
                room.tables[person.table].members.remove(person.id)
            person.table, person.play.feedback = event.table, None
            if event.table is not None:
                table = room.tables.get(event.table) or _open_table(room, event.table)
                table.members.append(person.id)
                table.order = ()
                if table.way.table_device:
                    # The whole table would wait for any sum that she brought with her.
                    person.lesson.own.to_do = {}
                changes.tables.add(table.number)
        case ev.SatInOrder():
            table = room.tables[event.table]
            table.members = [*event.people, *(it for it in table.members if it not in event.people)]
            table.order = event.people
            offer_warm_up_sums(table)
            changes.tables.add(table.number)
        case ev.TableDevicesSet():
            room.play.table_devices, changes.everyone = event.tables, True
            settle_ways(room)
        case ev.TicketsShared():
            room.tickets.tables, room.tickets.stations = event.tables, event.stations
            changes.everyone = True
            settle_ways(room)
        case ev.TicketsIssued():
            room.tickets.issued_steps, changes.everyone = carried(room.workshop.steps), True
        case ev.Briefed():
            room.tickets.has_sums, room.tickets.trials = event.has_sums, event.trials
            room.tickets.newcomers = event.newcomers
            for number, focus in event.taught:
                lesson = room.people[number].lesson
                lesson.follow_up = FollowUp((*lesson.follow_up.taught, focus))
        case ev.MovedOn():
            room.workshop.rotations[event.rotation] = event.moves
            for move in event.moves:
                for mover in move.people:
                    room.people[mover].workshop.times_moved += 1
            changes.everyone = True
        case ev.TableClosed():
            del room.tables[event.table]
            changes.tables.add(event.table)


def settle_ways(room: Room) -> None:
    """Give each table the way of playing that follows from the room's, and from its device."""
    for table in room.tables.values():
        way = room.way_for(table.number)
        if way is not table.way and (way.real_cards or table.way.real_cards):
            table.real, table.last_tap = RealCards(), None
        table.way = way


def _open_table(room: Room, number: int) -> Table:
    table = room.tables[number] = Table(number, [], room.way_for(number))
    start_tally(room, table)
    return table


def _changed_person(room: Room, person_id: int, changes: Changes) -> Person:
    """Return the person, and note that her screens and her table's need a new view."""
    person = room.people[person_id]
    changes.people.add(person_id)
    if person.table is not None:
        changes.tables.add(person.table)
    return person
