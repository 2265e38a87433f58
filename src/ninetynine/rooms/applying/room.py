"""How events change a room, and how a log becomes one."""

from collections import deque
from collections.abc import Iterable

from ninetynine.game.moves import IllegalMoveError
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.table import apply_at_table, start_tally
from ninetynine.rooms.clock import wall_after
from ninetynine.rooms.log import Entry, LogError, decode_events
from ninetynine.rooms.room import Changes, Person, Room
from ninetynine.rooms.table import Table

REMEMBERED_SEAT_COMMANDS = 8
"""An older move, sent again, is refused as stale anyway."""
REMEMBERED_HOST_COMMANDS = 256


def load(entries: Iterable[Entry], changes: Changes | None = None) -> Room:
    """The room that a whole log adds up to. `changes` gathers its evidence. Raises LogError."""
    room = None
    for entry in entries:
        if room is None:
            opened = decode_events(entry)[0]
            if not isinstance(opened, ev.Opened):
                raise LogError("the room's log has lost its beginning")
            room = Room(opened.settings, opened.rules, opened.rules)
        replay(room, entry, changes or Changes())
    if room is None:
        raise LogError("the room's log is empty")
    return room


def replay(room: Room, entry: Entry, changes: Changes) -> None:
    """Add the next stored entry to a room."""
    if entry.seq != room.seq + 1:
        raise LogError(f"entry {room.seq + 1} is missing from the room's log")
    room.at = entry.at
    try:
        for event in decode_events(entry):
            apply(room, event, changes)
    except (IllegalMoveError, KeyError, ValueError) as error:
        raise LogError(f"entry {entry.seq} of the room's log does not replay: {error}") from error
    close_entry(room, entry)


def close_entry(room: Room, entry: Entry) -> None:
    room.seq, room.wall = entry.seq, wall_after(room, entry.wall)
    if entry.command is not None:
        if entry.sender not in room.done_commands:
            kept = REMEMBERED_SEAT_COMMANDS if entry.sender else REMEMBERED_HOST_COMMANDS
            room.done_commands[entry.sender] = deque(maxlen=kept)
        room.done_commands[entry.sender].append(entry.command)


def apply(room: Room, event: ev.Event, changes: Changes) -> None:
    if isinstance(event, ev.AtTable):
        apply_at_table(room, event, changes)
    elif isinstance(event, ev.PeopleEvent):
        _apply_to_people(room, event, changes)
    else:
        _apply_to_room(room, event, changes)


def _apply_to_room(room: Room, event: ev.RoomEvent, changes: Changes) -> None:
    match event:
        case ev.Ticked():
            return
        case ev.Locked():
            room.locked = event.locked
            return
        case ev.Relabelled():
            changes.relabelled = True
        case ev.Opened():
            room.rules = room.announced = room.shared(event.rules)
            room.run_sheet, room.rehearsal = event.run_sheet, event.rehearsal
        case ev.Configured():
            room.settings = event.settings
        case ev.RulesSet():
            room.rules = room.announced = room.shared(event.rules)
            for table in room.tables.values():
                table.own_rules = None
        case ev.RunSheetSet():
            _change_run_sheet(room, event)
        case ev.Staged():
            room.stage, room.slide, room.question = event.stage, None, None
            if event.stage == "playing" and room.started_at is None:
                room.started_at = room.at
        case ev.StepBegun():
            _begin_step(room, event.step)
        case ev.TimeSet():
            room.ends_at = event.ends
        case ev.Paused():
            room.paused = event.paused
            _break_turns(room)
        case ev.Interrupted():
            _break_turns(room)
        case ev.Shown():
            room.slide, room.question = event.slide, event.question
            room.showings += 1
    changes.everyone = True


def _break_turns(room: Room) -> None:
    """Nobody's time is measured across a break, and every grace starts again after it."""
    for table in room.tables.values():
        table.broken = True
        if table.draw is not None:
            table.draw.offered = table.draw.lapsed = False
            table.draw.since = room.at
        if table.settling is not None:
            table.settling.since = room.at


def _change_run_sheet(room: Room, event: ev.RunSheetSet) -> None:
    if room.run_sheet and room.run_sheet.questions != event.run_sheet.questions:
        room.slide = room.question = None
    before, room.run_sheet = room.step, event.run_sheet
    number = room.step_number if event.step is None else event.step
    for table in room.tables.values():
        table.tally.step += number - room.step_number
    room.step_number = min(number, len(event.run_sheet.steps) - 1)
    after = room.step
    if room.stage == "playing" and before and after and after.kind == "play":
        longer = round((after.minutes - before.minutes) * 60_000)
        room.ends_at = (room.ends_at or room.at) + longer if after.minutes else None


def _begin_step(room: Room, number: int) -> None:
    room.step_number = number
    step = room.step
    if step is None:
        raise LogError(f"the run sheet has no step {number}")
    timed = step.kind == "play" and step.minutes
    room.ends_at = room.at + round(step.minutes * 60_000) if timed else None
    rules = room.shared(step.rules) if step.rules else None
    if rules and not step.silent:
        room.announced = rules
    if rules and not step.tables:
        if rules is not room.rules and room.started_at is not None:
            room.old_rules = room.rules
        room.rules = rules
    for table in room.tables.values():
        table.rounds_in_step = 0
        if rules and (not step.tables or table.number in step.tables):
            table.own_rules = rules if step.tables else None
        if table.round is None and not step.silent:
            start_tally(room, table)


def _apply_to_people(room: Room, event: ev.PeopleEvent, changes: Changes) -> None:
    match event:
        case ev.Joined():
            room.people[event.person] = Person(
                id=event.person,
                role=event.role,
                status=event.status,
                filler=event.filler,
                profile=event.profile,
            )
            changes.relabelled = True
        case ev.StatusSet():
            _touch(room, event.person, changes).status = event.status
            changes.relabelled = True
        case ev.Marked():
            person = _touch(room, event.person, changes)
            person.experienced, person.remote = event.experienced, event.remote
            person.automatic_draws = event.automatic_draws
        case ev.KeptApart():
            (room.apart.add if event.apart else room.apart.discard)(event.pair)
        case ev.AwaySet():
            person = _touch(room, event.person, changes)
            table = room.table_of(person)
            if table is not None and table.phase == "choosing" and room.is_cut_off(table):
                table.tally.waited_ms += room.at - table.since
                table.since = room.at
            person.away = event.away
            if table is not None and table.awaited == person.id:
                table.broken = True
        case ev.Seated():
            told = {
                table.announced.name: table.announced
                for table in room.tables.values()
                if table.announced
            }
            room.tables = {}
            for person in room.people.values():
                person.table = person.feedback = None
            for number, members in enumerate(event.tables, 1):
                table = _open_table(room, number)
                table.members = list(members)
                # So that rules which changed meanwhile are announced at the new tables.
                table.announced = next(iter(told.values())) if len(told) == 1 else None
                for member in members:
                    room.people[member].table = number
            changes.everyone = True
        case ev.Placed():
            person = _touch(room, event.person, changes)
            if person.table is not None:
                room.tables[person.table].members.remove(person.id)
            person.table, person.feedback = event.table, None
            if event.table is not None:
                table = room.tables.get(event.table) or _open_table(room, event.table)
                table.members.append(person.id)
                changes.tables.add(table.number)
        case ev.TableClosed():
            del room.tables[event.table]
            changes.tables.add(event.table)


def _open_table(room: Room, number: int) -> Table:
    table = room.tables[number] = Table(number, [])
    step = room.step
    if step and step.rules and number in step.tables:
        table.own_rules = room.shared(step.rules)
    start_tally(room, table)
    return table


def _touch(room: Room, person_id: int, changes: Changes) -> Person:
    person = room.people[person_id]
    changes.people.add(person_id)
    if person.table is not None:
        changes.tables.add(person.table)
    return person
