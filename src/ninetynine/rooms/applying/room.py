"""Builds a room from its log, and applies each event or passes it to the module for its kind.

The log is a list of entries, each holding the events of one command. An entry has two times: `wall`
is the time of day, and `at` is room time, which stands still in pauses and outages. Its `sender` is
a player's id, or 0 for a host or the server. `Changes` gathers which screens need a new view, and
the rows to store for reports.
"""

from collections import deque
from collections.abc import Iterable, Sequence

from ninetynine.game.moves import IllegalMoveError
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying import steps
from ninetynine.rooms.applying.challenges import apply_challenge
from ninetynine.rooms.applying.class_round import apply_to_class_round
from ninetynine.rooms.applying.credit import apply_credit
from ninetynine.rooms.applying.lesson import settle_goal, settle_levels
from ninetynine.rooms.applying.own_sums import apply_to_own_sums
from ninetynine.rooms.applying.people import apply_to_people, settle_ways
from ninetynine.rooms.applying.quick_sums import apply_if_quick, apply_to_quick_sums
from ninetynine.rooms.applying.real_cards import apply_with_real_cards
from ninetynine.rooms.applying.stopwatch import keep_time
from ninetynine.rooms.applying.table import apply_at_table
from ninetynine.rooms.applying.ticket_times import note_steps_begun
from ninetynine.rooms.applying.tickets import apply_handed_in
from ninetynine.rooms.clock import wall_after
from ninetynine.rooms.log import Entry, LogError, decode_events
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.play import RoomPlay
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ways import way_named
from ninetynine.words.messages import Message

REMEMBERED_SEAT_COMMANDS = 8
"""How many ids of a player's commands are kept. An older move, sent again, is refused as stale
anyway.
"""
REMEMBERED_HOST_COMMANDS = 256

# A workshop's closing slides, its debrief, are cached until `workshop.revision` rises. These events
# leave it as it is.
_NO_EFFECT_ON_DEBRIEF = (ev.Shown, ev.Ticked, ev.Interrupted, ev.AwaySet)
# A page reports by itself that it has offered a player her draw, and that her time ran out.
_SENT_BY_THE_PAGE = (ev.Offered, ev.Lapsed)
# After these, a lesson works out again its levels of difficulty, or its goal of right sums.
_MAY_CHANGE_LEVELS = (ev.Opened, ev.Configured, ev.RulesSet, ev.RunSheetSet, ev.Marked)
_MAY_CHANGE_THE_GOAL = (ev.Opened, ev.Configured, ev.TermRecalled, ev.Joined, ev.StatusSet)


def load(entries: Iterable[Entry], changes: Changes | None = None) -> Room:
    """Replay a whole log. `changes` gathers the rows for reports. Raises LogError."""
    room = None
    for entry in entries:
        if room is None:
            opened = decode_events(entry)[0]
            if not isinstance(opened, ev.Opened):
                raise LogError("the room's log has lost its beginning")
            room = Room(opened.settings, RoomPlay(opened.rules))
        replay(room, entry, changes or Changes())
    if room is None:
        raise LogError("the room's log is empty")
    return room


def replay(room: Room, entry: Entry, changes: Changes) -> None:
    """Apply the next stored entry to a room. Raises LogError."""
    if entry.seq != room.log.seq + 1:
        raise LogError(
            Message("entry {number} is missing from the room's log", number=room.log.seq + 1)
        )
    room.at = entry.at
    try:
        events = decode_events(entry)
        for event in events:
            apply(room, event, changes)
    except (IllegalMoveError, KeyError, ValueError) as error:
        raise LogError(
            Message(
                "entry {number} of the room's log does not replay: {cause}",
                number=entry.seq,
                cause=error,
            )
        ) from error
    close_entry(room, entry, events)


def _shows_use(entry: Entry, events: Sequence[ev.Event]) -> bool:
    """True if a person caused this entry. A room that nobody uses for hours falls asleep.

    Bots, and pages that are left open, go on adding entries with nobody there.
    """
    # No page sent this command, so it counts only if the room opened or someone took a seat.
    if entry.command is None and not entry.sender:
        return any(
            isinstance(it, ev.Opened | ev.HandedOver)
            or (isinstance(it, ev.Joined) and it.role != "bot")
            for it in events
        )
    first = events[0]
    if isinstance(first, ev.Drew):
        # A "reminder" is a card handed to a beginner who let her time to draw run out.
        return first.by != "reminder"
    return not isinstance(first, _SENT_BY_THE_PAGE)


def close_entry(room: Room, entry: Entry, events: Sequence[ev.Event]) -> None:
    """Move the room's place in its log past an entry whose events have been applied."""
    if room.workshop.run_sheet is not None:
        keep_time(room, room.workshop.run_sheet, entry, events)
    room.log.seq, room.log.wall = entry.seq, wall_after(room, entry.wall)
    if not entry.sender and room.workshop.run_sheet is not None:
        note_steps_begun(room, events, entry.wall)
    if _shows_use(entry, events):
        room.log.used_wall, room.log.used_seq = entry.wall, entry.seq
    if entry.command is not None:
        if entry.sender not in room.log.done_commands:
            kept = REMEMBERED_SEAT_COMMANDS if entry.sender else REMEMBERED_HOST_COMMANDS
            room.log.done_commands[entry.sender] = deque(maxlen=kept)
        room.log.done_commands[entry.sender].append(entry.command)


def apply(room: Room, event: ev.Event, changes: Changes) -> None:
    if isinstance(event, ev.AtTable):
        changes.urgent_for_hosts = True
        room.workshop.revision += 1
        if isinstance(event, ev.AboutACall):
            apply_challenge(room, event, changes)
        elif isinstance(event, ev.WithRealCards):
            apply_with_real_cards(room, event, changes)
        else:
            apply_at_table(room, event, changes)
        return
    if isinstance(event, ev.OwnSumEvent):
        changes.people.add(event.person)
        if not apply_if_quick(room, event, changes):
            apply_to_own_sums(room, event, changes)
        return
    changes.urgent_for_hosts = True
    if isinstance(event, ev.ClassRoundEvent):
        apply_to_class_round(room, event)
        return
    if _takes_the_projector_back(event):
        room.play.class_round = None
    room.workshop.revision += not isinstance(event, _NO_EFFECT_ON_DEBRIEF)
    if isinstance(event, ev.PeopleEvent):
        apply_to_people(room, event, changes)
        steps.assign_secret_rules(room)
    elif isinstance(event, ev.CreditEvent):
        apply_credit(room, event, changes)
    elif isinstance(event, ev.QuickSumsEvent):
        apply_to_quick_sums(room, event, changes)
    elif isinstance(event, ev.HandedIn):
        apply_handed_in(room, event, changes, apply)
    else:
        _apply_to_room(room, event, changes)
        steps.assign_secret_rules(room)
    if isinstance(event, _MAY_CHANGE_LEVELS):
        settle_levels(room, changes)
    if isinstance(event, _MAY_CHANGE_THE_GOAL):
        settle_goal(room, changes)


def _takes_the_projector_back(event: ev.Event) -> bool:
    """True if the room goes on to something else, which ends any whole-class round."""
    resumes = isinstance(event, ev.Paused) and not event.paused
    return resumes or isinstance(event, ev.Staged | ev.StepBegun | ev.Seated | ev.Shown)


def _apply_to_room(room: Room, event: ev.RoomEvent, changes: Changes) -> None:
    match event:
        # These two return early: no player's view shows them, so not every screen needs a new one.
        case ev.Ticked():
            return
        case ev.Locked():
            room.identity.locked = event.locked
            return
        case ev.Relabelled():
            changes.relabelled = True
        case ev.Opened():
            room.rehearsal = event.rehearsal
            room.tickets.are_used, room.tickets.is_a_run = event.by_tickets, event.on_a_ticket
            if event.run_sheet is not None:
                steps.adopt_run_sheet(room, event.run_sheet)
        case ev.Configured():
            if event.settings.draw_grace != room.settings.draw_grace:
                _offer_draws_again(room)
            room.settings, room.way = event.settings, way_named(event.settings.devices)
            settle_ways(room)
        case ev.TermRecalled():
            room.lesson.term, room.lesson.setup_before_class = event.term, room.setup
        case ev.RulesSet():
            steps.choose_rules(room, event.rules)
            # Recalled rules came from the saved class, and were not chosen in this room.
            room.lesson.rules_were_chosen = not event.recalled
        case ev.RunSheetSet():
            steps.change_run_sheet(room, event)
            settle_ways(room)
        case ev.Staged():
            room.play.stage, room.workshop.slide, room.workshop.question = event.stage, None, None
            settle_ways(room)
            # The other stages have no Resume.
            room.play.paused &= event.stage in ("playing", "stopped")
            if event.stage == "playing" and room.play.started_at is None:
                room.play.started_at = room.at
        case ev.StepBegun():
            steps.begin_step(room, event.step)
        case ev.TimeSet():
            room.play.ends_at = event.ends
        case ev.LongestTyped():
            room.workshop.typed_longest[event.table] = event.plays
        case ev.Paused():
            room.play.paused = event.paused
            _break_turns(room)
        case ev.Interrupted():
            _break_turns(room)
        case ev.Shown():
            # Stored lessons may have left up a worked example, `slip:TOPIC`, which is no slide now.
            is_gone = (event.slide or "").partition(":")[0] == "slip"
            room.workshop.slide = None if is_gone else event.slide
            room.workshop.question = event.question
            room.workshop.page, room.workshop.voting = event.page, event.voting
            if room.workshop.guessing or event.stops_guessing:
                room.workshop.guesses_first = not event.stops_guessing
            room.workshop.showings += 1
    changes.everyone = True


def _break_turns(room: Room) -> None:
    """Note a break in play. No turn is timed across it, and every time limit starts again."""
    for table in room.tables.values():
        table.broken = True
        if table.draw is not None:
            table.draw.start_again(room.at)
        # A call is settling while it waits for a second try or for other players' checks.
        if table.settling is not None:
            table.settling.since = room.at
        if table.open_call is not None:
            table.open_call.since = room.at
        if table.challenge is not None:
            table.challenge.since = room.at


def _offer_draws_again(room: Room) -> None:
    for table in room.tables.values():
        if table.draw is not None and not table.draw.lapsed:
            table.draw.start_again(room.at)
