"""Applies the events that change the rules in force: the host's choice, and a run sheet's steps."""

from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.table import start_tally
from ninetynine.rooms.log import LogError
from ninetynine.rooms.rules_in_force import RulesInForce, RulesPlayed
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.state.room import Room
from ninetynine.words.messages import Message


def choose_rules(room: Room, rules: Rules) -> None:
    _remember_rules(room)
    room.play.chosen_rules = room.play.shared(rules)
    room.play.rules = RulesInForce.after(room.play.chosen_rules)


def adopt_run_sheet(room: Room, sheet: RunSheet) -> None:
    steps = [step.with_each_rules(room.play.shared) for step in sheet.steps]
    room.workshop.run_sheet = replace(sheet, steps=tuple(steps))
    room.play.rules = room.rules_in_step(room.workshop.step_number)


def change_run_sheet(room: Room, event: ev.RunSheetSet) -> None:
    """Take an edited run sheet, keeping the room's place in it and its countdown."""
    if room.workshop.run_sheet and room.workshop.run_sheet.questions != event.run_sheet.questions:
        room.workshop.slide = room.workshop.question = None
    before, played, rotation = room.workshop.step, room.play.rules.played, room.workshop.rotation
    number = room.workshop.step_number if event.step is None else event.step
    _renumber_steps(room, by=number - room.workshop.step_number)
    room.workshop.step_number = min(number, len(event.run_sheet.steps) - 1)
    adopt_run_sheet(room, event.run_sheet)
    room.workshop.rotations = {
        at + room.workshop.rotation - rotation: it for at, it in room.workshop.rotations.items()
    }
    has_played = any(person.workshop.rules_played for person in room.people.values())
    if room.play.rules.played != played and has_played and not room.workshop.earlier_rules:
        # Only the first change needs this. After that, `begin_step` has noted the old rules.
        room.workshop.earlier_rules.append((room.workshop.step_number, played))
    room.workshop.showings += 1
    after = room.workshop.step
    if room.play.stage in ("playing", "between") and before and after and after.timed:
        longer = round((after.minutes - before.minutes) * 60_000)
        room.play.ends_at = (room.play.ends_at or room.at) + longer if after.minutes else None


def _renumber_steps(room: Room, by: int) -> None:
    """Shift the stored indexes of steps, after steps before the current one were added or
    removed.
    """
    room.workshop.earlier_rules = [
        (step + by, rules) for step, rules in room.workshop.earlier_rules
    ]
    for table in room.tables.values():
        table.tally.step += by
    for person in room.people.values():
        person.workshop.rules_played = [
            RulesPlayed(it.step + by, it.rules) for it in person.workshop.rules_played
        ]


def begin_step(room: Room, number: int) -> None:
    step = room.workshop.step_at(number)
    if step is None:
        raise LogError(Message("the run sheet has no step {number}", number=number))
    _remember_rules(room)
    if step.together and not step.silent:
        room.workshop.longest = {}
    room.workshop.step_number = number
    room.play.rules = room.rules_in_step(number)
    timed = step.timed and step.minutes
    room.play.ends_at = room.at + round(step.minutes * 60_000) if timed else None
    for table in room.tables.values():
        table.rounds_in_step = 0
        if table.round is None and not step.silent:
            start_tally(room, table)


def _remember_rules(room: Room) -> None:
    """Note who has played the rules that are about to change, even if they made no recorded
    call.
    """
    if room.play.stage not in ("playing", "stopped") or (
        room.workshop.step and room.workshop.step.kind != "play"
    ):
        return
    room.workshop.earlier_rules.append((room.workshop.step_number, room.play.rules.played))
    for person in room.people.values():
        knew_them = not room.way_of(person).records_calls or (
            person.play.dealt_under is not None and not person.workshop.rules_played
        )
        if person.table is not None and knew_them:
            played = room.play.rules.played
            own = person.workshop.taught if played.is_secret(person.workshop.taught) else None
            person.workshop.rules_played.append(
                RulesPlayed(room.workshop.step_number, own or played.at(person.table))
            )


def teach_the_untaught(room: Room) -> None:
    """Give each person the secret rules of the first table at which she sits after play begins."""
    played = room.play.rules.played
    if not played.taught or room.play.started_at is None:
        return
    by_name = {rules.name: rules for rules in played.taught}
    for person in room.people.values():
        if person.workshop.taught is not None and person.workshop.taught.name in by_name:
            # House rules may have been updated since.
            person.workshop.taught = by_name[person.workshop.taught.name]
        elif person.table is not None and played.is_secret(rules := played.at(person.table)):
            person.workshop.taught, person.workshop.taught_at = rules, person.table
