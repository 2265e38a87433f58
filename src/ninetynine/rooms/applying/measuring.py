"""Makes the rows for reports, as calls are made and rounds end, and updates the running totals.

A call is a player's answer to a sum, which is a card played on the running count. In a workshop the
rules change between steps, so each row also holds what the old rules would have given: a call that
matches it suggests habit. A table's `tally` holds the figures of its current round.
"""

from typing import Literal

from msgspec.structs import replace

from ninetynine.game.record import to_record
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms.applying.lesson import note_if_goal_reached
from ninetynine.rooms.events import Attempted, Called, NotStuck, OwnCalled
from ninetynine.rooms.report_rows import FIRST_CALLS, CallKind, CallRow, RoundRow
from ninetynine.rooms.rules_in_force import RulesPlayed, rules_before
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.real_cards import LastMove
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table, Tap
from ninetynine.rooms.teamwork import DecidedCall, Teamwork, could_spare
from ninetynine.sums import skills
from ninetynine.sums.slips import slips_of


def amount_of(rules: Rules, sum: Sum) -> int | None:
    """What the card really added, or None if it does not add. A card that bounced off the limit
    took its amount away.
    """
    if not rules.effects[sum.card].add:
        return None
    return skills.amount_of(rules, sum.count, sum.card, sum.choice)


def old_rules(table: Table, person: Person) -> Rules | None:
    """The rules that this person played before the present ones, and may still follow by habit."""
    if table.rules is None:
        return None
    rules = table.taught.get(person.id, table.rules)
    return rules_before(person.workshop.rules_played, RulesPlayed(table.tally.step, rules))


def old_result(old: Rules | None, sum: Sum) -> int | None:
    """The count that the old rules would have given, or None if the card would not have fitted."""
    if old is None or not old.has_card(sum.card):
        return None
    choice = sum.choice if sum.choice in old.choices(sum.card) else None
    result = old.count_after(sum.count, sum.card, choice)
    return result if result <= old.limit else None


def note_call(
    room: Room,
    table: Table,
    changes: Changes,
    event: Attempted | NotStuck | OwnCalled,
    kind: CallKind,
    sum: Sum,
    could_win: bool = False,
    own_rules: Rules | None = None,
) -> None:
    """Record one attempt at a sum, unless a bot or a host made it.

    `own_rules` are given for an own sum, which a child does alone and at her own level.
    """
    if table.round is None or not (isinstance(event, OwnCalled) or event.mover == "person"):
        return
    person, round, is_own = room.people[event.person], table.round, isinstance(event, OwnCalled)
    rules = own_rules or table.rules_of(person.id, round)
    old = old_rules(table, person)
    call, ms, helped = (
        (None, None, False) if isinstance(event, NotStuck) else (event.call, event.ms, event.helped)
    )
    # A pause or a lost connection has spoiled this turn's timing.
    if table.broken and not is_own:
        ms = None
    sample = room.play.stage == "sample"
    turn_ms = room.at - table.since if kind == "play" and ms is not None and not sample else None
    if turn_ms is not None:
        table.tally.turns += 1
        table.tally.turn_ms += turn_ms
    row = replace(
        call_row(room, person, kind, rules, sum, call),
        source="table-device" if round.real_cards else "screen",
        table=table.number,
        round=table.round_id,
        warm_up=table.tally.warm_up,
        # The sample game is played on the projector, in front of the whole class.
        helped=helped or sample,
        ms=None if round.real_cards and not is_own else ms,
        turn_ms=turn_ms,
        old_result=old_result(old, sum),
        could_win=could_win,
        won=could_win and sum.result == rules.limit,
        move=len(round.moves),
        step=table.tally.step,
        old_rules=old.name if old else None,
        changed=table.tally.changed,
    )
    if table.taught:
        row = replace(row, rules=(own_rules or round.rules).name, taught=rules.name)
    # With no referee, a tally of right calls on any screen would give them away.
    is_judged = not round.table_decides
    count_call(room, person, row, changes, is_judged=is_judged, last_move=table.real.last_move)


def call_row(
    room: Room, person: Person, kind: CallKind, rules: Rules, sum: Sum, call: int | None
) -> CallRow:
    """The row for a call that is being made now. The caller adds where and how it was made."""
    is_wrong = call is not None and call != sum.result
    return CallRow(
        number=room.next_number(),
        at=room.at,
        person=person.id,
        seat=person.id,
        kind=kind,
        count=sum.count,
        card=sum.card,
        amount=amount_of(rules, sum),
        result=sum.result,
        call=call,
        skill=skills.skill_of(rules, sum.count, sum.card, sum.choice),
        slips=slips_of(rules, sum.count, sum.card, sum.choice, call or 0) if is_wrong else (),
        rules=rules.name,
    )


def count_call(
    room: Room,
    person: Person,
    row: CallRow,
    changes: Changes,
    *,
    is_judged: bool = True,
    is_in_play: bool = True,
    last_move: LastMove | None = None,
) -> None:
    """Store a call, and add it to its maker's results and the class's goal.

    The quick sums that find a level are not `is_in_play`, and count only as evidence about her.
    `last_move` is the move with real cards that would take the call with it if it were undone.
    """
    changes.calls.append(row)
    is_right, is_first = row.call == row.result, row.kind in FIRST_CALLS and is_judged
    person.play.add_result(row.number, is_right if is_first and is_in_play else None)
    if row.kind == "play" and row.source != "heard" and room.settings.teaching:
        room.lesson.plays.add(row.number)
    person.identity.called_at = room.log.seq
    # A call at a station goes with the name that was tapped there, and not with the seat's device.
    at_station = person.lesson.quick.station_calls if row.source == "station" else None
    (person.identity.device_calls if at_station is None else at_station).append(row.number)
    # A misfit is a card that would pass the limit, and was handed back.
    fills_the_goal = is_right and row.kind != "misfit" and is_judged and is_in_play
    if fills_the_goal:
        room.lesson.right_sums += 1
        note_if_goal_reached(room, changes)
    if last_move is not None:
        last_move.calls.append(row.number)
        last_move.right_sums += fills_the_goal
    if is_first and not row.helped and (room.settings.teaching or room.settings.own_sums):
        person.lesson.evidence.sums[row.number] = row.as_done()


def note_decided_call(table: Table, round: Round, event: Called, sum: Sum) -> None:
    """Record a call at a table with no referee, with what each person's rules would make of it."""
    readings = {
        person: rules.count_after(sum.count, sum.card, sum.choice)
        for person, rules in table.taught.items()
    }
    readings_differ = len(set(readings.values())) > 1
    by_table = round.rules.count_after(sum.count, sum.card, sum.choice)
    effect = table.rules_of(event.person, round).effects[sum.card]
    table.tally.decided.append(
        DecidedCall(
            person=event.person,
            by_player=event.mover == "person",
            call=event.call,
            right=sum.result,
            accepted=event.call,
            sets_count=effect.set is not None or len(round.moves) - 1 in round.counts_set,
            readings=readings if readings_differ else {},
            by_table=by_table if readings_differ else None,
        )
    )


def _teamwork(table: Table, round: Round) -> Teamwork:
    tally = table.tally
    return Teamwork(
        rules=round.rules.name,
        plays=tally.plays,
        together=table.together,
        could_spare=could_spare(round, [table.rules_of(it, round) for it in table.playing]),
        calls=tuple(tally.decided),
        secret=bool(table.taught),
        newcomers=tally.newcomers,
    )


def _kind_of_step(room: Room) -> Literal["together", "mixed"] | None:
    if room.workshop.plays_together:
        return "together"
    return "mixed" if room.workshop.rotation else None


def note_round(room: Room, table: Table, changes: Changes, finished: bool) -> None:
    """Record the end of the table's round, which may be one that the host only tapped."""
    round, tally = table.round, table.tally
    # A table with real cards and no device has no `round`: the host taps when it finishes one.
    people = table.playing if round else table.members
    real_cards = round is None or round.real_cards
    play_ms = room.at - tally.started_at - tally.waited_ms
    if finished:
        room.play.rounds += room.play.stage != "sample"
        table.rounds += 1
        table.rounds_in_step += tally.step == room.workshop.step_number
        table.rounds_ms += play_ms
    add_round(
        room,
        changes,
        RoundRow(
            round=table.round_id if round else room.next_number(),
            table=table.number,
            warm_up=tally.warm_up,
            sample=room.play.stage == "sample",
            real_cards=real_cards,
            finished=finished,
            changed=tally.changed,
            started_at=tally.started_at,
            play_ms=play_ms,
            pace_ms=room.settings.pace_ms(is_recorded=round is not None, real_cards=real_cards),
            turns=tally.turns,
            turn_ms=tally.turn_ms,
            draws=tally.draws,
            forgotten=tally.forgotten,
            people=tuple(people),
            bots=tuple(person for person in people if room.people[person].role == "bot"),
            hosts=tuple(person for person in people if room.is_staff(room.people[person])),
            seating=room.play.seatings,
            record=to_record(round, tally.opening_call).to_json() if round else None,
            others_moves=tuple(tally.others_moves),
            tapped_in=None if round else _kind_of_step(room),
            tapped_with_no_referee=round is None and room.table_decides(table),
            teamwork=_teamwork(table, round) if round and room.workshop.run_sheet else None,
        ),
    )


def add_round(room: Room, changes: Changes, row: RoundRow) -> None:
    """Store a round's row, and put it on the scoreboard if its table played as a team."""
    changes.rounds.append(row)
    if row.teamwork and row.teamwork.together and not row.warm_up:
        room.workshop.team_rounds[row.round] = row.table, row.teamwork.plays


def drop_round(room: Room, changes: Changes, row: RoundRow) -> None:
    """Take back what `add_round` did."""
    changes.undo_round(row.round)
    room.workshop.team_rounds.pop(row.round, None)


def uncount_round(room: Room, table: Table, row: RoundRow) -> None:
    """Take a round out of the running totals, since it was not finished after all."""
    room.play.rounds -= 1
    table.rounds -= 1
    table.rounds_in_step -= table.rounds_in_step > 0
    table.rounds_ms -= row.play_ms


def undo_tap(room: Room, table: Table, changes: Changes, tap: Tap) -> None:
    """Undo the host's tap on "Round finished". The round's clock runs on."""
    uncount_round(room, table, tap.row)
    table.tally, table.last_tap = tap.tally, None
    changes.rounds.append(replace(tap.row, round=room.next_number(), undoes=tap.row.round))
