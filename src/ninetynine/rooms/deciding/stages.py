"""Decides how a room moves from its lobby, through play and any run sheet's steps, to its end.

A run sheet is a workshop's plan, as a list of steps. A silent step changes the rules without
telling the players, so nothing here may give it away. To abandon a round is to break it off. Where
tables have no device, the host taps a button for each round that they finish.
"""

import dataclasses

from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import (
    abandon,
    abandon_all,
    deal,
    dismiss,
    may_deal,
    redeal,
    seat_latecomer,
)
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.rotation import move_on
from ninetynine.rooms.deciding.tickets import share_out
from ninetynine.rooms.equipment import chosen
from ninetynine.rooms.rules_in_force import RulesInForce
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.rooms.ways import way_named
from ninetynine.words.messages import Message
from ninetynine.words.phrases import phrase

DOUBLE_TAP_MS = 5_000
MOST_TYPED_PLAYS = 999


def start_play(decision: Decision) -> None:
    room = decision.room
    number = room.workshop.step_to_play
    is_under_way = number == room.workshop.step_number and room.play.started_at is not None
    if number is not None and (room.time_is_up or not is_under_way):
        decision.emit(ev.StepBegun(number))
    _deal_everywhere(decision)


def _deal_everywhere(decision: Decision) -> None:
    room = decision.room
    if room.play.paused:
        decision.emit(ev.Paused(False))
    if room.play.stage != "playing":
        # Where the host taps the rounds, this starts each table's stopwatch afresh.
        for table in room.tables.values():
            if not table.way.records_calls:
                abandon(decision, table)
        decision.emit(ev.Staged("playing"))
    # The smallest first, so that whoever is merged into another table is in its deal.
    for table in sorted(room.tables.values(), key=lambda table: len(table.members)):
        if may_deal(room, table):
            deal(decision, table)


def go_to_step(decision: Decision, number: int) -> None:
    room = decision.room
    step = room.workshop.step_at(number)
    if step is None:
        raise RefusalError("invalid", "The run sheet has no such step.")
    is_between = step.kind in ("plan", "move")
    if (step.played or is_between) and not room.tables:
        raise RefusalError("invalid", "Seat the players first.")
    if number == room.workshop.step_number and room.play.stage in ("playing", "between"):
        return
    unnoticed = step.played and step.silent and room.play.stage == "playing"
    # `at_limit` says whether rounds stop at once when a step ends, or may be played out.
    if not unnoticed and (not step.played or room.settings.at_limit == "now"):
        abandon_all(decision)
    decision.emit(ev.StepBegun(number))
    if is_between:
        decision.emit(ev.Staged("between"))
        if step.kind == "move":
            move_on(decision)
    elif not step.played:
        decision.emit(ev.Staged("debrief" if step.kind == "debrief" else "lobby"))
    elif unnoticed:
        _replace_outdated_rounds(decision)
    else:
        for table in room.tables.values():
            if table.in_play and (table.tally.warm_up or _is_outdated(room, table)):
                abandon(decision, table)
        _deal_everywhere(decision)


def _is_outdated(room: Room, table: Table) -> bool:
    """True if the table's round must be dealt again to follow the present step.

    In a silent step a round may finish under the old rules, unless that would show.
    """
    if table.round is None:
        return False
    way = room.table_decides(table), room.workshop.plays_together
    if (table.round.table_decides, table.together) != way:
        return True
    if table.round.rules is room.rules_for(table):
        return bool(table.taught) != room.play.rules.played.is_secret(table.round.rules)
    is_silent = room.workshop.step is not None and room.workshop.step.silent
    return not is_silent or table.announced is not room.announced_for(table)


def _replace_outdated_rounds(decision: Decision) -> None:
    """Deal again wherever a table's round is not what the room is being told."""
    room = decision.room
    for table in list(room.tables.values()):
        if _is_outdated(room, table):
            (redeal if room.play.stage == "playing" else abandon)(decision, table)


def choose_rules(decision: Decision, rules: Rules, *, recalled: bool = False) -> None:
    """Change the room's rules. A workshop's go into its run sheet, so that they have one home."""
    room = decision.room
    if room.workshop.run_sheet is None or room.workshop.step_to_play is None:
        decision.emit(ev.RulesSet(rules, recalled))
    else:
        steps = list(room.workshop.run_sheet.steps)
        step = steps[room.workshop.step_to_play]
        steps[room.workshop.step_to_play] = replace(
            step, rules=rules, tables=(), others=(), silent=False
        )
        decision.emit(ev.RunSheetSet(replace(room.workshop.run_sheet, steps=tuple(steps))))
    _replace_outdated_rounds(decision)


def start_afresh(decision: Decision, sheet: RunSheet) -> None:
    room = decision.room
    if (
        room.workshop.run_sheet is None
        or room.play.stage != "lobby"
        or room.play.started_at is not None
    ):
        raise RefusalError(
            "invalid", "Choose a run sheet and its minutes before play. Now it can only be edited."
        )
    set_run_sheet(decision, sheet, step=0)


def set_run_sheet(
    decision: Decision,
    sheet: RunSheet,
    step: int | None = None,
    questions: tuple[int | None, ...] | None = None,
) -> None:
    room = decision.room
    if room.play.stage in ("playing", "stopped", "between") and step is not None:
        _refuse_change_of_inherited_rules(room, sheet, step)
    decision.emit(ev.RunSheetSet(sheet, step, questions))
    _replace_outdated_rounds(decision)


def _refuse_change_of_inherited_rules(room: Room, sheet: RunSheet, number: int) -> None:
    """Refuse an edit to an earlier step that would change the rules being played now."""
    before, after = room.workshop.step, sheet.steps[number]
    if before is None or (before.all_rules, before.tables) != (after.all_rules, after.tables):
        return
    now = room.rules_in_step(room.workshop.step_number).played
    then = RulesInForce.after(room.play.chosen_rules, sheet.steps[: number + 1]).played
    if any(now.at(table).name != then.at(table).name for table in room.tables):
        raise RefusalError(
            "invalid",
            Message(
                "“{title}” is under way with the rules of an earlier step that you have "
                "changed or dropped. Leave that step as it was, or give this one rules of its"
                " own.",
                title=after.title,
            ),
        )


def renew_rules(decision: Decision, command: cmd.RenewRules) -> None:
    """Replace the room's copies of rule sets with the host's edited ones of the same names."""
    room, latest = decision.room, {rules.name: rules for rules in command.rules}
    if room.workshop.run_sheet is None:
        choose_rules(decision, latest.get(room.play.chosen_rules.name, room.play.chosen_rules))
    else:
        set_run_sheet(decision, room.workshop.run_sheet.with_rules(latest))


def pause(decision: Decision, paused: bool) -> None:
    room = decision.room
    if paused and room.play.stage in ("lobby", "between", "debrief"):
        raise stale()
    if paused != room.play.paused:
        decision.emit(ev.Paused(paused))


def end_step_if_due(decision: Decision) -> None:
    """When a step's time is up, stop play, or go straight on if the next step is silent."""
    room = decision.room
    if room.play.stage != "playing" or not room.time_is_up:
        return
    following = room.workshop.step_at(room.workshop.step_number + 1)
    if following is not None and following.played and following.silent and room.tables:
        go_to_step(decision, room.workshop.step_number + 1)
        return
    if room.settings.at_limit == "now":
        abandon_all(decision)
    decision.emit(ev.Staged("stopped"))


def add_time(decision: Decision, seconds: int) -> None:
    room = decision.room
    if room.play.ends_at is None or room.play.stage not in ("playing", "stopped", "between"):
        raise RefusalError("invalid", "No clock is counting down.")
    decision.emit(ev.TimeSet(max(room.play.ends_at, room.at) + seconds * 1000))
    if room.play.stage == "stopped":
        _deal_everywhere(decision)


def _equipment(settings: Settings) -> tuple[object, ...]:
    return settings.decks, settings.device_count, settings.plan


def _as_planned(room: Room, settings: Settings) -> Settings:
    """The settings with the way of playing that a lesson's decks and devices call for.

    Once children are seated it changes only with those, and not because a child has come or gone.
    """
    plans = room.plans_under(settings)
    if plans is None:
        return settings
    if room.tables and _equipment(settings) == _equipment(room.settings):
        return replace(settings, devices=room.settings.devices)
    plan = chosen(plans, settings.plan)
    return replace(settings, devices=plan.way if plan else "none" if settings.decks else "table")


def replan(decision: Decision) -> None:
    """Follow the best plan for the children who are now listed, unless they have been seated."""
    room = decision.room
    settings = _as_planned(room, room.settings)
    if room.play.stage == "lobby" and not room.tables and settings != room.settings:
        configure(decision, settings)


def configure(decision: Decision, settings: Settings) -> None:
    room, settings = decision.room, _as_planned(decision.room, settings)
    way = way_named(settings.devices)
    if way.table_device and not settings.is_lesson and room.workshop.run_sheet is None:
        raise RefusalError(
            "invalid", "A device in the middle of real cards is for lessons and workshops."
        )
    if way.by_ticket and room.workshop.run_sheet is None:
        raise RefusalError("invalid", "That way of playing is for workshops.")
    coming = dataclasses.replace(room, settings=settings)
    goes_over_to_tickets = way.by_ticket and not room.way.by_ticket
    for table in room.tables.values():
        was, will_be = table.way, coming.way_for(table.number)
        if was is not will_be and (was.real_cards or will_be.real_cards):
            abandon(decision, table)
    has_other_equipment = _equipment(settings) != _equipment(room.settings)
    decision.emit(ev.Configured(settings))
    if has_other_equipment and room.play.stage == "lobby" and _has_the_wrong_tables(room):
        decision.emit(ev.Seated(()))
    if has_other_equipment or goes_over_to_tickets:
        share_out(decision)
    for person in list(room.people.values()):
        if person.chair and person.status == "here" and not way.real_cards:
            # Whoever sat there will join on a screen, under her name.
            dismiss(decision, person, "removed")
        elif room.takes_part(person):
            seat_latecomer(decision, person)
        elif person.table is not None:
            decision.emit(ev.Placed(person.id, None))


def _has_the_wrong_tables(room: Room) -> bool:
    """True if groups have been made, and the room's plan is for another number of them."""
    return bool(room.tables) and room.plan is not None and room.plan.tables != len(room.tables)


def tap_round(decision: Decision, command: cmd.TapRound) -> None:
    room, table = decision.room, decision.table(command.table)
    if table.way.records_calls or room.play.stage not in ("playing", "stopped"):
        raise RefusalError("invalid", "Rounds are tapped only while a table plays with no device.")
    # The command names the count that the host saw, so that two hosts' taps count once.
    if table.rounds != command.rounds or (command.undo and table.last_tap is None):
        raise stale()
    if table.last_tap and not command.undo and room.at - table.since < DOUBLE_TAP_MS:
        raise stale()
    decision.emit((ev.TapUndone if command.undo else ev.RoundTapped)(table.number))


def type_longest(decision: Decision, command: cmd.TypeLongest) -> None:
    room, number = decision.room, command.table
    typed = room.workshop.typed_longest.get(number, 0)
    if not typed:
        decision.table(number)
    if not any(step.together for step in room.workshop.steps):
        raise RefusalError("invalid", "No step of this run sheet has one goal for the table.")
    if command.plays > MOST_TYPED_PLAYS:
        most = Message("Type a whole number of cards, up to {most}.", most=MOST_TYPED_PLAYS)
        raise RefusalError("invalid", most)
    if command.plays == typed:
        return
    if command.was != typed:
        raise RefusalError(
            "invalid",
            Message(
                "Another host has just changed table {table} to {plays}. Type yours again if that "
                "is wrong.",
                table=number,
                plays=typed,
            ),
        )
    decision.emit(ev.LongestTyped(number, command.plays))


def show(decision: Decision, command: cmd.Show) -> None:
    sheet = decision.room.workshop.run_sheet
    if command.question is not None and command.question >= len(sheet.questions if sheet else ()):
        raise RefusalError("invalid", "The run sheet has no such question.")
    decision.emit(
        ev.Shown(
            command.slide, command.question, command.page, command.voting, command.stops_guessing
        )
    )


def end(decision: Decision) -> None:
    abandon_all(decision)
    decision.emit(ev.Staged("ended"))


def may_finish(room: Room, person: Person) -> bool:
    """True if the player may end the room herself, because only bots have played with her."""
    if not room.settings.alone or room.play.stage == "ended":
        return False
    return [it for it in room.people.values() if it.is_human and it.status == "here"] == [person]


def finish(decision: Decision, person: Person) -> None:
    if not may_finish(decision.room, person):
        raise RefusalError("forbidden", phrase("That is not yours to do."))
    end(decision)
