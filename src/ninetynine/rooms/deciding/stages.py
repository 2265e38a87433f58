"""Decides how a room moves from the lobby through play and the run sheet to its end."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.dealing import (
    abandon,
    abandon_all,
    deal,
    may_deal,
    redeal,
    seat_latecomer,
)
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.room import Room
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.table import Table

DOUBLE_TAP_MS = 5_000


def start_play(decision: Decision) -> None:
    room = decision.room
    number = room.step_to_play
    is_under_way = number == room.step_number and room.started_at is not None
    if number is not None and (room.time_is_up or not is_under_way):
        decision.emit(ev.StepBegun(number))
    _deal_everywhere(decision)


def _deal_everywhere(decision: Decision) -> None:
    room = decision.room
    if room.paused:
        decision.emit(ev.Paused(False))
    if room.stage != "playing":
        if room.real_cards:
            abandon_all(decision)
        decision.emit(ev.Staged("playing"))
    # The smallest first, so that whoever is merged into another table is in its deal.
    for table in sorted(room.tables.values(), key=lambda table: len(table.members)):
        if may_deal(room, table):
            deal(decision, table)


def go_to_step(decision: Decision, number: int) -> None:
    room = decision.room
    step = room.step_at(number)
    if step is None:
        raise RefusalError("invalid", "The run sheet has no such step.")
    if step.played and not room.tables:
        raise RefusalError("invalid", "Seat the players first.")
    if number == room.step_number and room.stage == "playing":
        return
    unnoticed = step.played and step.silent and room.stage == "playing"
    if not unnoticed and (not step.played or room.settings.at_limit == "now"):
        abandon_all(decision)
    decision.emit(ev.StepBegun(number))
    if not step.played:
        decision.emit(ev.Staged("debrief" if step.kind == "debrief" else "lobby"))
    elif not unnoticed:
        for table in room.tables.values():
            if table.in_play and (table.tally.practice or _is_outdated(room, table)):
                abandon(decision, table)
        _deal_everywhere(decision)


def _is_outdated(room: Room, table: Table) -> bool:
    return table.round is not None and table.round.rules is not room.rules_for(table)


def change_rules(decision: Decision, change: ev.RulesSet | ev.RunSheetSet) -> None:
    """What the room is told must be what its tables play, so those that differ are dealt afresh."""
    room = decision.room
    decision.emit(change)
    if room.stage == "ended" or (room.step and room.step.silent):
        return
    for table in list(room.tables.values()):
        if _is_outdated(room, table):
            is_dealing = room.stage in ("playing", "sample")
            (redeal if is_dealing else abandon)(decision, table)


def renew_rules(decision: Decision, command: cmd.RenewRules) -> None:
    room, latest = decision.room, {rules.name: rules for rules in command.rules}
    if room.run_sheet is None:
        rules = latest.get(room.chosen_rules.name, room.chosen_rules)
        change_rules(decision, ev.RulesSet(rules))
    else:
        change_rules(decision, ev.RunSheetSet(room.run_sheet.with_rules(latest)))


def pause(decision: Decision, paused: bool) -> None:
    room = decision.room
    if paused and room.stage in ("lobby", "debrief"):
        raise stale()
    if paused != room.paused:
        decision.emit(ev.Paused(paused))


def end_step_if_due(decision: Decision) -> None:
    room = decision.room
    if room.stage != "playing" or not room.time_is_up:
        return
    following = room.step_at(room.step_number + 1)
    if following is not None and following.played and following.silent and room.tables:
        go_to_step(decision, room.step_number + 1)
        return
    if room.settings.at_limit == "now":
        abandon_all(decision)
    decision.emit(ev.Staged("stopped"))


def add_time(decision: Decision, seconds: int) -> None:
    room = decision.room
    if room.ends_at is None or room.stage not in ("playing", "stopped"):
        raise RefusalError("invalid", "No clock is counting down.")
    decision.emit(ev.TimeSet(max(room.ends_at, room.at) + seconds * 1000))
    if room.stage == "stopped":
        _deal_everywhere(decision)


def configure(decision: Decision, settings: Settings) -> None:
    room = decision.room
    if (settings.devices == "none") != room.real_cards and room.stage != "sample":
        abandon_all(decision)
    decision.emit(ev.Configured(settings))
    for person in list(room.people.values()):
        if room.takes_part(person):
            seat_latecomer(decision, person)
        elif person.table is not None:
            decision.emit(ev.Placed(person.id, None))


def tap_round(decision: Decision, command: cmd.TapRound) -> None:
    room, table = decision.room, decision.table(command.table)
    if not room.real_cards or room.stage not in ("playing", "stopped"):
        raise RefusalError("invalid", "Rounds are tapped only while tables play with real cards.")
    if table.rounds != command.rounds or (command.undo and table.last_tap is None):
        raise stale()
    if table.last_tap and not command.undo and room.at - table.since < DOUBLE_TAP_MS:
        raise stale()
    decision.emit((ev.TapUndone if command.undo else ev.RoundTapped)(table.number))


def show(decision: Decision, command: cmd.Show) -> None:
    sheet = decision.room.run_sheet
    if command.question is not None and command.question >= len(sheet.questions if sheet else ()):
        raise RefusalError("invalid", "The run sheet has no such question.")
    decision.emit(ev.Shown(command.slide, command.question))


def end(decision: Decision) -> None:
    abandon_all(decision)
    decision.emit(ev.Staged("ended"))
