"""Makes the rows for reports, as calls are made and rounds end, and updates the running totals.

A call is a player's answer to a sum, which is a card played on the running count. In a workshop the
rules change between steps, so each row also holds what the old rules would have given: a call that
matches it suggests habit. A table's `tally` holds the figures of its current round.
"""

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
    if old is None or sum.card not in old.effects:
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
    person, number = room.people[event.person], room.next_number()
    rules = own_rules or table.rules_of(person.id, table.round)
    old = old_rules(table, person)
    call, ms, helped = (
        (None, None, False) if isinstance(event, NotStuck) else (event.call, event.ms, event.helped)
    )
    # A pause or a lost connection has spoiled this turn's timing.
    if table.broken and not isinstance(event, OwnCalled):
        ms = None
    sample = room.play.stage == "sample"
    turn_ms = room.at - table.since if kind == "play" and ms is not None and not sample else None
    if turn_ms is not None:
        table.tally.turns += 1
        table.tally.turn_ms += turn_ms
    right = call == sum.result
    # With no referee, a tally of right calls on any screen would give them away.
    is_judged = not table.round.table_decides
    person.play.add_result(number, right if kind in FIRST_CALLS and is_judged else None)
    person.identity.device_calls.append(number)
    person.identity.called_at = room.log.seq
    # A misfit is a card that would pass the limit, and was handed back.
    if right and kind != "misfit" and is_judged:
        room.lesson.right_sums += 1
        note_if_goal_reached(room, changes)
    changes.calls.append(
        CallRow(
            number=number,
            at=room.at,
            table=table.number,
            round=table.round_id,
            warm_up=table.tally.warm_up,
            person=event.person,
            kind=kind,
            count=sum.count,
            card=sum.card,
            amount=amount_of(rules, sum),
            result=sum.result,
            call=call,
            skill=skills.skill_of(rules, sum.count, sum.card, sum.choice),
            slips=()
            if right or call is None
            else slips_of(rules, sum.count, sum.card, sum.choice, call),
            # The sample game is played on the projector, in front of the whole class.
            helped=helped or sample,
            ms=ms,
            turn_ms=turn_ms,
            old_result=old_result(old, sum),
            could_win=could_win,
            won=could_win and sum.result == rules.limit,
            seat=person.id,
            move=len(table.round.moves),
            step=table.tally.step,
            rules=(own_rules or table.round.rules).name,
            old_rules=old.name if old else None,
            changed=table.tally.changed,
            taught=rules.name if table.taught else None,
        )
    )
    is_modelled = room.settings.teaching or room.settings.own_sums
    if is_modelled and is_judged and kind in FIRST_CALLS and not (helped or sample):
        person.lesson.evidence.sums[number] = changes.calls[-1].as_done()


def note_decided_call(table: Table, round: Round, event: Called, sum: Sum) -> None:
    """Record a call at a table with no referee, with what each person's rules would make of it."""
    readings = {
        person: rules.count_after(sum.count, sum.card, sum.choice)
        for person, rules in table.taught.items()
    }
    readings_differ = len(set(readings.values())) > 1
    by_table = round.rules.count_after(sum.count, sum.card, sum.choice)
    table.tally.decided.append(
        DecidedCall(
            person=event.person,
            by_player=event.mover == "person",
            call=event.call,
            right=sum.result,
            accepted=event.call,
            sets_count=table.rules_of(event.person, round).effects[sum.card].set is not None,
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


def note_round(room: Room, table: Table, changes: Changes, finished: bool) -> None:
    """Record the end of the table's round, which may be one that the host only tapped."""
    round, tally = table.round, table.tally
    # A table that plays with real cards has no `round`: the host taps when it finishes one.
    people = table.playing if round else table.members
    play_ms = room.at - tally.started_at - tally.waited_ms
    if finished:
        room.play.rounds += room.play.stage != "sample"
        table.rounds += 1
        table.rounds_in_step += tally.step == room.workshop.step_number
        table.rounds_ms += play_ms
    changes.rounds.append(
        RoundRow(
            round=table.round_id if round else room.next_number(),
            table=table.number,
            warm_up=tally.warm_up,
            sample=room.play.stage == "sample",
            real_cards=round is None,
            finished=finished,
            changed=tally.changed,
            started_at=tally.started_at,
            play_ms=play_ms,
            pace_ms=room.settings.pace_ms(round is None),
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
            teamwork=_teamwork(table, round) if round and room.workshop.run_sheet else None,
        )
    )


def take_back(room: Room, table: Table, changes: Changes, tap: Tap) -> None:
    """Undo the host's tap: the round was not finished after all, and its clock runs on."""
    room.play.rounds -= 1
    table.rounds -= 1
    table.rounds_in_step -= table.rounds_in_step > 0
    table.rounds_ms -= tap.row.play_ms
    table.tally, table.last_tap = tap.tally, None
    changes.rounds.append(replace(tap.row, round=room.next_number(), undoes=tap.row.round))
