"""How the run sheet, its steps and the host's choice change the rules in force."""

from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.table import start_tally
from ninetynine.rooms.log import LogError
from ninetynine.rooms.rules_in_force import Lived, RulesInForce
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.state.room import Room


def choose_rules(room: Room, rules: Rules) -> None:
    _remember_rules(room)
    room.chosen_rules = room.shared(rules)
    room.rules = RulesInForce.after(room.chosen_rules)


def adopt_run_sheet(room: Room, sheet: RunSheet) -> None:
    steps = [step.with_each_rules(room.shared) for step in sheet.steps]
    room.run_sheet = replace(sheet, steps=tuple(steps))
    room.rules = room.rules_in_step(room.step_number)


def change_run_sheet(room: Room, event: ev.RunSheetSet) -> None:
    if room.run_sheet and room.run_sheet.questions != event.run_sheet.questions:
        room.slide = room.question = None
    before, played, rotation = room.step, room.rules.played, room.rotation
    number = room.step_number if event.step is None else event.step
    _renumber_steps(room, by=number - room.step_number)
    room.step_number = min(number, len(event.run_sheet.steps) - 1)
    adopt_run_sheet(room, event.run_sheet)
    room.rotations = {at + room.rotation - rotation: it for at, it in room.rotations.items()}
    has_played = any(person.lived for person in room.people.values())
    if room.rules.played != played and has_played and not room.earlier_rules:
        # In a later step, what is old is what the earlier steps had.
        room.earlier_rules.append((room.step_number, played))
    room.showings += 1
    after = room.step
    if room.stage in ("playing", "between") and before and after and after.timed:
        longer = round((after.minutes - before.minutes) * 60_000)
        room.ends_at = (room.ends_at or room.at) + longer if after.minutes else None


def _renumber_steps(room: Room, by: int) -> None:
    """All that was played keeps its place before or after the step in hand."""
    room.earlier_rules = [(step + by, rules) for step, rules in room.earlier_rules]
    for table in room.tables.values():
        table.tally.step += by
    for person in room.people.values():
        person.lived = [Lived(it.step + by, it.rules) for it in person.lived]


def begin_step(room: Room, number: int) -> None:
    step = room.step_at(number)
    if step is None:
        raise LogError(f"the run sheet has no step {number}")
    _remember_rules(room)
    if step.together and not step.silent:
        room.longest = {}
    room.step_number = number
    room.rules = room.rules_in_step(number)
    timed = step.timed and step.minutes
    room.ends_at = room.at + round(step.minutes * 60_000) if timed else None
    for table in room.tables.values():
        table.rounds_in_step = 0
        if table.round is None and not step.silent:
            start_tally(room, table)


def _remember_rules(room: Room) -> None:
    """The rules in force are about to go. Those who made no call on a screen knew them too."""
    if room.stage not in ("playing", "stopped") or (room.step and room.step.kind != "play"):
        return
    room.earlier_rules.append((room.step_number, room.rules.played))
    for person in room.people.values():
        knew_them = room.real_cards or (person.dealt_under is not None and not person.lived)
        if person.table is not None and knew_them:
            played = room.rules.played
            own = person.taught if played.is_secret(person.taught) else None
            person.lived.append(Lived(room.step_number, own or played.at(person.table)))


def teach_the_untaught(room: Room) -> None:
    """Secret rules are taught once, at the first table where someone sits after play begins."""
    played = room.rules.played
    if not played.taught or room.started_at is None:
        return
    by_name = {rules.name: rules for rules in played.taught}
    for person in room.people.values():
        if person.taught is not None and person.taught.name in by_name:
            # House rules may have been updated since.
            person.taught = by_name[person.taught.name]
        elif person.table is not None and played.is_secret(rules := played.at(person.table)):
            person.taught, person.taught_at = rules, person.table
