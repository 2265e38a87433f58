"""Applies the events of a round at one table: the deal, calls, second tries, checks and draws.

A call is the new running count as a player announces it. It is `settling` while it waits for her
second try, or for the other players to check it by working it out too. Where the table decides, the
app is no referee, and a call stays open to challenge instead. A `seat` is an index in
`table.playing`, a happening is something for the table's screens to show, and the `tally` holds the
round's figures for reports.
"""

from copy import deepcopy
from typing import TypeVar

from ninetynine.game.cards import Card
from ninetynine.game.match import Match
from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.measuring import note_call, note_decided_call, note_round, undo_tap
from ninetynine.rooms.applying.sums_in_turn import drop_own_sums, offer_own_sums
from ninetynine.rooms.applying.undo import remember_move
from ninetynine.rooms.log import LogError
from ninetynine.rooms.rules_in_force import RulesPlayed, rules_before
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.play import Feedback, Win
from ninetynine.rooms.state.real_cards import LastMove
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import (
    Happening,
    HappeningKind,
    OpenCall,
    OpenDraw,
    Rejection,
    RoundTally,
    Settling,
    Sum,
    Table,
    Tap,
)
from ninetynine.sums.twists import twist_of
from ninetynine.words.messages import Message

T = TypeVar("T")


def apply_at_table(room: Room, event: ev.TableEvent, changes: Changes) -> None:
    table = room.tables[event.table]
    changes.tables.add(table.number)
    match event:
        case ev.Called():
            _call(room, table, event, changes)
        case ev.Drew():
            _draw(room, table, event)
        case ev.Dealt():
            _deal(room, table, event)
        case ev.Retried() | ev.Checked():
            _retry_or_check(room, table, event, changes)
        case ev.Settled():
            _settle(room, table, changes)
        case ev.Misfit():
            round = required(table.round)
            if round.real_cards:
                remember_move(table, round, event.person)
                table.broken = True
            note_call(room, table, changes, event, "misfit", _sum(round, event.card, event.choice))
            table.rejection = Rejection(
                room.next_number(), "passes-limit", event.card, event.choice
            )
            table.asked_again_at = room.at
        case ev.NotStuck():
            round = required(table.round)
            fits = round.view(table.playing.index(event.person)).legal_moves()[0]
            if isinstance(fits, Play):
                sum = _sum(round, fits.card, fits.choice)
                note_call(room, table, changes, event, "cant-play", sum)
            table.rejection = Rejection(room.next_number(), "card-fits")
            table.asked_again_at = room.at
        case ev.WentOut():
            seat = table.playing.index(event.person)
            if (round := required(table.round)).real_cards:
                remember_move(table, round, event.person)
            _make_move(room, table, Stuck(seat), event.mover)
            add_happening(room, table, "out", seat)
            is_over = round.outcome is not None
            if is_over and not event.waits:
                table.open_call = None
            if not (is_over and event.waits):
                next_turn(room, table, changes)
        case ev.Offered():
            draw = required(table.draw)
            draw.offered, draw.since = True, room.at
        case ev.Lapsed():
            required(table.draw).lapsed = True
            table.drawn_at = room.at - event.late_ms
        case ev.Stalled():
            table.since += event.ms
            table.tally.waited_ms += event.ms
        case ev.Released():
            table.turn = room.next_number()
        case ev.Abandoned():
            was_playing = room.play.stage == "playing" or event.after_time
            if table.in_play or (not table.way.records_calls and was_playing):
                note_round(room, table, changes, finished=False)
            table.round = table.settling = table.draw = table.rejection = table.last_sum = None
            table.open_call = table.challenge = None
            table.opening = False
            table.playing, table.taught = [], {}
            table.happenings.clear()
            table.real.last_move = table.real.listening = None
            if table.way.table_device:
                drop_own_sums(room, table)
            start_tally(room, table)
        case ev.RoundTapped():
            table.real.listening = table.real.last_move = None
            note_round(room, table, changes, finished=True)
            tap = Tap(table.tally, changes.rounds[-1])
            start_tally(room, table)
            table.last_tap = tap
        case ev.TapUndone():
            undo_tap(room, table, changes, required(table.last_tap))


def start_tally(room: Room, table: Table) -> None:
    """Start the figures and the stopwatch of the table's next round."""
    warm_up = room.workshop.step is not None and room.workshop.step.is_warm_up
    now = RulesPlayed(
        room.workshop.step_number, table.round.rules if table.round else room.rules_for(table)
    )
    history = [
        RulesPlayed(step, rules.at(table.number)) for step, rules in room.workshop.earlier_rules
    ]
    table.tally = RoundTally(
        started_at=room.at,
        step=room.workshop.step_number,
        warm_up=warm_up,
        changed=rules_before(history, now) is not None,
    )
    table.since, table.last_tap = room.at, None


def required(part: T | None) -> T:
    """Return a part of the state that an event presupposes. Raises LogError if it is missing."""
    if part is None:
        raise LogError("an event does not follow from those before it")
    return part


def _sum(round: Round, card: Card, choice: int | None) -> Sum:
    return Sum.under(round.rules, round.count, card, choice)


def add_happening(room: Room, table: Table, kind: HappeningKind, seat: int | None = None) -> None:
    """Add to the list of things that the table's screens show or announce."""
    table.happenings.append(Happening(room.next_number(), kind, seat))


def _make_move(room: Room, table: Table, move: Play | Stuck, mover: ev.Mover) -> None:
    round = required(table.round)
    round.make(move)
    if mover == "person":
        room.people[table.playing[move.seat]].lesson.own.turns += 1
    else:
        table.tally.others_moves.append(len(round.moves))


def _deal(room: Room, table: Table, event: ev.Dealt) -> None:
    rules = room.play.shared(event.rules)
    if table.rules is not rules:
        table.calls_since_change = 0
    if event.fresh_match:
        table.match = Match()
    is_news = event.news
    # An older log does not say whether the table is told that its rules are new.
    if is_news is None:
        is_news = not event.silent and table.announced not in (None, rules)
    # After a silent change, the table still believes in the rules that were last announced.
    table.announced = room.play.rules.announced.at(table.number) if event.silent else rules
    table.rules = rules
    table.deals += 1
    table.playing = list(event.people)
    table.match.begin(event.people, rules)
    table.round = _round_dealt(rules, event)
    table.round_id = room.next_number()
    table.turn = room.next_number()
    table.opening = rules.turn_up and rules.opening_call and event.referee == "software"
    table.broken = False
    table.rejection = table.last_sum = None
    start_tally(room, table)
    table.together = event.together
    _hand_out_secret_rules(room, table, rules)
    table.happenings.clear()
    table.last_plays.clear()
    for person in table.members:
        room.people[person].play.feedback = None
    for person in table.playing:
        room.people[person].play.dealt_under = rules
    if event.real_cards:
        # The first turn includes picking the cards up, so it is not timed.
        table.real.last_move, table.broken = LastMove(event.people[event.dealer], None), True
        table.real.taken_back = None
        drop_own_sums(room, table)
    if is_news:
        add_happening(room, table, "new-rules")
    add_happening(room, table, "deal", event.dealer)


def _round_dealt(rules: Rules, event: ev.Dealt) -> Round:
    if not event.real_cards:
        return Round(rules, event.dealer, event.hands, event.pile, referee=event.referee)
    turned_up = next(iter(event.pile), None)
    return Round.with_real_cards(rules, len(event.people), turned_up, event.dealer, event.referee)


def _hand_out_secret_rules(room: Room, table: Table, rules: Rules) -> None:
    table.taught = {}
    if room.play.rules.played.is_secret(rules):
        people = [room.people[number] for number in table.playing]
        table.taught = {person.id: person.workshop.taught or rules for person in people}
        table.tally.newcomers = tuple(
            it.id for it in people if it.workshop.taught_at_table != table.number
        )


def _could_win(rules: Rules, count: int, hand: list[Card]) -> bool:
    return rules.winner == "first-at-limit" and any(
        rules.count_after(count, card, choice) == rules.limit
        for card in hand
        for choice in rules.choices(card)
    )


def _call(room: Room, table: Table, event: ev.Called, changes: Changes) -> None:
    round = required(table.round)
    top, direction = round.discards[-1] if round.discards else None, round.direction
    right_sums = room.lesson.right_sums
    if round.real_cards and event.card is not None:
        remember_move(table, round, event.person, _sum(round, event.card, event.choice))
    if table.last_sum is None:
        # A round's pace runs from its first call: until then, people may be finding their seats.
        table.tally.waited_ms = room.at - table.tally.started_at
        _note_rules_played(room, table, round)
    if event.card is None:
        # The dealer's opening call is of the turned-up card, on a count of 0.
        sum = Sum(0, round.discards[0], None, round.start)
        table.tally.opening_call = event.call
        note_call(room, table, changes, event, "opening", sum)
    else:
        seat = table.playing.index(event.person)
        rules = table.rules_of(event.person, round)
        sum = Sum.under(rules, round.count, event.card, event.choice)
        could_win = _could_win(rules, round.count, round.hands[seat])
        note_call(room, table, changes, event, "play", sum, could_win)
        if table.draw is not None:
            # The previous player never drew, and loses that card now that another is played.
            table.tally.draws += 1
            table.tally.forgotten += 1
            add_happening(room, table, "forfeit", round.drawer)
            table.draw = None
        play = Play(seat, event.card, event.choice, event.call, next=event.next)
        _make_move(room, table, play, event.mover)
        table.tally.plays += 1
        if table.real.plays_since_sums is not None:
            table.real.plays_since_sums += 1
    table.calls_since_change += 1
    table.rejection = None
    if round.table_decides:
        _leave_to_the_table(room, table, event, sum, changes)
        return
    if sum.result != event.count:
        raise LogError(
            Message(
                "the log has a count of {logged} where the rules give {result}",
                logged=event.count,
                result=sum.result,
            )
        )
    table.settling = Settling(
        person=event.person,
        sum=sum,
        opening=event.card is None,
        top=top,
        direction=direction,
        since=room.at,
        answered_at=room.at,
        calls={event.person: event.call},
        retry=event.retry,
        checkers=list(event.checkers),
        private=event.retry,
        has_counted=room.lesson.right_sums > right_sums,
    )
    if event.retry:
        table.asked_again_at = room.at
    elif not event.checkers:
        _settle(room, table, changes)


def _leave_to_the_table(
    room: Room, table: Table, event: ev.Called, sum: Sum, changes: Changes
) -> None:
    """With no referee, make the call the count. Nobody is told whether it was right."""
    round, seat = required(table.round), table.playing.index(event.person)
    note_decided_call(table, round, event, sum)
    number = room.next_number()
    play = Happening(
        n=number,
        kind="play",
        seat=seat,
        card=sum.card,
        count=event.call,
        choice=sum.choice,
        next=event.next,
        before=sum.count,
        reached_limit=sum.count != event.call == round.rules.limit,
    )
    table.happenings.append(play)
    table.last_plays.append(play)
    table.last_sum = sum
    table.open_call = OpenCall(
        person=event.person,
        turn=table.turn,
        sum=sum,
        call=event.call,
        since=room.at,
        happening=number,
    )
    if round.outcome is None:
        take_effect(room, table, event.person, sum.card)
        next_turn(room, table, changes)


def _note_rules_played(room: Room, table: Table, round: Round) -> None:
    if table.tally.warm_up or room.play.stage == "sample":
        return
    for number in table.playing:
        now = RulesPlayed(table.tally.step, table.rules_of(number, round))
        history = room.people[number].workshop.rules_played
        if not history or history[-1].step != now.step or history[-1].rules is not now.rules:
            history.append(now)


def _retry_or_check(
    room: Room, table: Table, event: ev.Retried | ev.Checked, changes: Changes
) -> None:
    settling = required(table.settling)
    if isinstance(event, ev.Retried):
        note_call(room, table, changes, event, "retry", settling.sum)
        settling.retry, settling.answered_at = False, room.at
    else:
        note_call(room, table, changes, event, "check", settling.sum)
        settling.checkers.remove(event.person)
    settling.calls[event.person] = event.call


def _settle(room: Room, table: Table, changes: Changes) -> None:
    """Show the table a call that has had any second try and checks, and start the next turn."""
    round, settling = required(table.round), required(table.settling)
    sum, seat = settling.sum, table.playing.index(settling.person)
    table.settling, table.opening, table.last_sum = None, False, sum
    table.tally.waited_ms += room.at - settling.answered_at
    for person, call in settling.calls.items():
        feedback = Feedback(table.turn, sum, call, round.rules)
        room.people[person].play.feedback = None if room.people[person].away else feedback
    call = settling.calls[settling.person]
    wrong = None if settling.private or call == sum.result else call
    play = Happening(
        n=room.next_number(),
        kind="opening" if settling.opening else "play",
        seat=seat,
        card=sum.card,
        choice=sum.choice,
        next=None if settling.opening else _named_next(round),
        count=sum.result,
        wrong=wrong,
        twist=twist_of(round.rules, sum.count, sum.card, sum.choice),
    )
    table.happenings.append(play)
    if not settling.opening:
        table.last_plays.append(play)
        if round.outcome is None:
            take_effect(room, table, settling.person, sum.card)
    next_turn(room, table, changes)


def _named_next(round: Round) -> int | None:
    """The seat that the last card's player named to go next, if any."""
    if not round.rules.lets_players_choose_next:
        return None
    return next(it.next for it in reversed(round.moves) if isinstance(it, Play))


def take_effect(room: Room, table: Table, person: int, card: Card) -> None:
    """Show what the card does to the order of play, and open its player's draw."""
    round, seat = required(table.round), table.playing.index(person)
    effect = round.rules.effects[card]
    if effect.reverse:
        add_happening(room, table, "reverse", seat)
    if effect.skip:
        add_happening(room, table, "skip", round.next_in(seat))
    if effect.choose_next:
        add_happening(room, table, "chosen", round.turn)
    if not round.real_cards:
        table.draw = OpenDraw(person, table.turn, room.at)


def _draw(room: Room, table: Table, event: ev.Drew) -> None:
    round = required(table.round)
    seat = table.playing.index(required(table.draw).person)
    if event.reshuffle is not None:
        round.plan_reshuffles([event.reshuffle])
    round.make(Draw(seat))
    if not required(table.draw).lapsed:
        table.drawn_at = room.at - event.late_ms
    table.draw = None
    # Only draws that a player had to remember count. A "reminder" is one that she forgot, and was
    # handed because she is a beginner.
    table.tally.draws += event.by in ("person", "reminder")
    table.tally.forgotten += event.by == "reminder"
    add_happening(room, table, "handed" if event.by == "reminder" else "draw", seat)


def next_turn(room: Room, table: Table, changes: Changes) -> None:
    """Start the next turn or, if the round is over, score it."""
    round = required(table.round)
    table.turn, table.since, table.broken = room.next_number(), room.at, False
    table.rejection = None
    if round.outcome is None:
        return
    table.draw = None
    match_before = deepcopy(table.match) if round.real_cards else table.match
    table.match.score(table.playing, round)
    note_round(room, table, changes, finished=True)
    if table.real.last_move is not None:
        table.real.last_move.ended = match_before, changes.rounds[-1]
        offer_own_sums(table, round.outcome.next_dealer)
        # Stations may now call these children.
        changes.everyone = True
    for person in table.playing:
        room.people[person].play.rounds += room.play.stage != "sample"
    add_happening(room, table, "over", None if table.together else round.outcome.winner)
    if (winner := table.celebrated) is not None and room.play.stage != "sample":
        room.play.wins.append(Win(round=table.round_id, table=table.number, person=winner))
