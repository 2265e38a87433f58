"""Applies the events that change which rules are played: the host's choice, and a workshop's steps.

A workshop follows a run sheet, which is a list of steps. A step may change the rules, for every
table or only some. It may do so silently, with no announcement, or teach each table different rules
in secret. The debrief asks who kept to old rules out of habit, so this module also records which
rules each person has played.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.table import start_tally
from ninetynine.rooms.log import LogError
from ninetynine.rooms.rules_in_force import RulesInForce, RulesPlayed
from ninetynine.rooms.run_sheet import RunSheet, question_slide
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.workshop import RoomWorkshop
from ninetynine.words.messages import Message


def choose_rules(room: Room, rules: Rules) -> None:
    """Give every table the rules that the host has chosen, in a room with no run sheet."""
    _record_outgoing_rules(room)
    room.play.chosen_rules = room.play.shared(rules)
    room.play.rules = RulesInForce.after(room.play.chosen_rules, steps=())


def adopt_run_sheet(room: Room, sheet: RunSheet) -> None:
    """Take a run sheet. Its rules become the room's own copies, which are compared by identity."""
    steps = [step.with_each_rules(room.play.shared) for step in sheet.steps]
    room.workshop.run_sheet = replace(sheet, steps=tuple(steps))
    room.play.rules = room.rules_in_step(room.workshop.step_number)


def change_run_sheet(room: Room, event: ev.RunSheetSet) -> None:
    """Take an edited run sheet, keeping the room's place in it and its countdown."""
    workshop, play = room.workshop, room.play
    if (old := workshop.run_sheet) and old.theme != event.run_sheet.theme:
        workshop.set_aside[old.theme] = old
    if event.questions is not None:
        _renumber_questions(workshop, event.questions)
    elif old and old.questions != event.run_sheet.questions:
        workshop.slide = workshop.question = None
    old_step, old_rules, old_rotation = workshop.step, play.rules.played, workshop.rotation
    number = workshop.step_number if event.step is None else event.step
    _renumber_steps(room, by=number - workshop.step_number)
    workshop.step_number = min(number, len(event.run_sheet.steps) - 1)
    adopt_run_sheet(room, event.run_sheet)
    # Past moves between tables are keyed by how many steps of moving came before them, and the
    # edit may have added or dropped such steps.
    shift = workshop.rotation - old_rotation
    workshop.rotations = {key + shift: moves for key, moves in workshop.rotations.items()}
    has_played = any(person.workshop.rules_played for person in room.people.values())
    if play.rules.played != old_rules and has_played and not workshop.earlier_rules:
        # This edit is the room's first change of rules. Had an earlier step been played, the
        # debrief would compare with that step's rules, which are recorded already.
        workshop.earlier_rules.append((workshop.step_number, old_rules))
    workshop.showings += 1  # Pages fetch the slide again when this counter changes.
    step = workshop.step
    if play.stage in ("playing", "between") and old_step and step and step.timed:
        longer = round((step.minutes - old_step.minutes) * 60_000)
        play.ends_at = (play.ends_at or room.at) + longer if step.minutes else None


def _renumber_questions(workshop: RoomWorkshop, places: Sequence[int | None]) -> None:
    """Keep the slide that is up, with its answering or voting, unless its question is dropped."""
    ids: dict[str | None, str | None] = {
        question_slide(was): None if now is None else question_slide(now)
        for was, now in enumerate(places)
    }
    watch = workshop.stopwatch
    workshop.slide, watch.slide = (ids.get(it, it) for it in (workshop.slide, watch.slide))
    watch.slides_shown = [now for was in watch.slides_shown if (now := ids.get(was, was))]
    if workshop.question is not None:
        workshop.question = places[workshop.question]
    if workshop.slide is None:
        workshop.page, workshop.voting = 0, False


def _renumber_steps(room: Room, by: int) -> None:
    """Shift the recorded indexes of steps, after an edit has added or dropped earlier steps."""
    workshop = room.workshop
    workshop.earlier_rules = [(step + by, rules) for step, rules in workshop.earlier_rules]
    for table in room.tables.values():
        table.tally.step += by
    for person in room.people.values():
        person.workshop.rules_played = [
            RulesPlayed(it.step + by, it.rules) for it in person.workshop.rules_played
        ]


def begin_step(room: Room, number: int) -> None:
    """Go to a step of the run sheet: bring in its rules, and start its countdown.

    A step that is announced also resets the tables' stopwatches. A silent step must not, or players
    would see that something had changed.
    """
    step = room.workshop.step_at(number)
    if step is None:
        raise LogError(Message("the run sheet has no step {number}", number=number))
    _record_outgoing_rules(room)
    room.workshop.step_number = number
    room.play.rules = room.rules_in_step(number)
    timed = step.timed and step.minutes
    room.play.ends_at = room.at + round(step.minutes * 60_000) if timed else None
    for table in room.tables.values():
        table.rounds_in_step = 0
        if table.round is None and not step.silent:
            start_tally(room, table)


def _record_outgoing_rules(room: Room) -> None:
    """Record the rules that are about to be replaced, if they were really being played.

    A person's own record is usually written at her round's first call. It is written here for those
    who knew the rules with no such call: calls at her table are not recorded, or she was dealt in
    and has no record yet.
    """
    step, number, outgoing = room.workshop.step, room.workshop.step_number, room.play.rules.played
    if room.play.stage not in ("playing", "stopped") or (step and step.kind != "play"):
        return
    room.workshop.earlier_rules.append((number, outgoing))
    for person in room.people.values():
        history, taught = person.workshop.rules_played, person.workshop.taught
        was_only_dealt_in = person.play.dealt_under is not None and not history
        # A phone that replaces a flat one is taken through the steps that its table has played.
        was_passed_through = room.tickets.is_a_run and person.play.dealt_under is None
        if person.table is not None and (
            was_only_dealt_in or was_passed_through or not room.way_of(person).records_calls
        ):
            secret = taught if outgoing.is_secret(taught) else None
            history.append(RulesPlayed(number, secret or outgoing.at(person.table)))


def assign_secret_rules(room: Room) -> None:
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
            person.workshop.taught, person.workshop.taught_at_table = rules, person.table
