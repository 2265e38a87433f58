"""Decides a player's moves: her call, her second try, and other players' checks of her card.

A call is the new running count, which she announces as she plays a card. In a lesson a wrong call
may get a second try, and the others may check the card by working out the count too. The call is
`settling` until those are in. A command names its turn, and is refused as stale once that has
passed. `discount_stall` keeps network delays out of the table's pace.
"""

from ninetynine.game.moves import IllegalMoveError, Play
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.commands.moves import ABOUT_AN_OWN_SUM
from ninetynine.rooms.deciding import draws, quick_sums
from ninetynine.rooms.deciding.bot_calls import plan_challenge
from ninetynine.rooms.deciding.challenges import TOO_LOW, closes_at, decide_challenge
from ninetynine.rooms.deciding.dealing import deal, may_ask_for_deal
from ninetynine.rooms.deciding.decision import Decision, RefusalError, stale
from ninetynine.rooms.deciding.own_sums import (
    answer_or_help,
    carry_on_from_table,
    is_behind_with_a_check,
)
from ninetynine.rooms.deciding.stages import finish
from ninetynine.rooms.deciding.stalls import discount_stall
from ninetynine.rooms.deciding.stray_digits import (
    TypedAnswer,
    answer_to,
    as_meant,
    check_could_be_a_count,
)
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.words.phrases import phrase

_TOO_HIGH = phrase("That is over the limit. Choose another card, or say that you can't play.")


def decide_for_seat(decision: Decision, command: cmd.SeatCommand, by_host: bool) -> None:
    """Decide any command that is sent for a player. Raises RefusalError."""
    room, person = decision.room, decision.person(command.person)
    if isinstance(command, cmd.Finish):
        finish(decision, person)
        return
    if isinstance(command, ABOUT_AN_OWN_SUM) and (
        quick := person.lesson.quick.sum_numbered(command.number)
    ):
        quick_sums.answer(decision, quick, command)
        return
    table, rules = room.table_of(person), room.rules_at_seat(person)
    if table is None or rules is None:
        raise stale()
    if room.play.paused:
        raise RefusalError("paused", phrase("The game is paused."))
    if table.round is None:
        _before_the_deal(decision, rules, command)
        return
    mover: ev.Mover = "host" if by_host or room.is_staff(person) else "person"
    if isinstance(command, TypedAnswer) and mover == "person":
        command = as_meant(room, table, table.round, command)
    match command:
        case cmd.Call() | cmd.CallOpening() | cmd.CantPlay():
            phase = "opening" if isinstance(command, cmd.CallOpening) else "choosing"
            if (table.turn, table.phase, table.awaited) != (command.turn, phase, person.id):
                raise stale()
            if isinstance(command, cmd.CantPlay):
                say_stuck(decision, table, table.round, command, mover)
            else:
                call(decision, table, table.round, command, mover)
        case cmd.Retry() | cmd.Check():
            if table.turn != command.turn:
                raise stale()
            retry_or_check(decision, table, command, mover)
        case cmd.DrawCard() | cmd.ConfirmOffer() | cmd.LeaveDraw():
            draws.decide_draw(decision, table, table.round, command, mover, by_host=by_host)
        case cmd.DealNext():
            if table.round_id != command.round or not may_ask_for_deal(room, table, person.id):
                raise stale()
            deal(decision, table)
        case cmd.AnswerOwnSum() | cmd.AskForSteps():
            answer_or_help(decision, table.round.rules, command)
        case cmd.Challenge() | cmd.WithdrawChallenge() | cmd.Vote():
            decide_challenge(decision, table, table.round.rules, command)


def _before_the_deal(decision: Decision, rules: Rules, command: cmd.SeatCommand) -> None:
    """Decide a command at a table device that has no round yet, and so takes only own sums."""
    if not isinstance(command, ABOUT_AN_OWN_SUM):
        raise stale()
    own = decision.person(command.person).lesson.own.to_do.get(command.number)
    if own is not None and isinstance(command, cmd.AnswerOwnSum):
        check_could_be_a_count(rules, command.call, answer_to(own.rules_at(rules), own))
    answer_or_help(decision, rules, command)


def call(
    decision: Decision,
    table: Table,
    round: Round,
    command: cmd.Call | cmd.CallOpening,
    mover: ev.Mover,
) -> None:
    """Decide the first call of a turn. A card that would pass the limit is handed back."""
    room = decision.room
    # These are for the dealer's opening call, which is of the turned-up card and plays none.
    card, choice, named, count = None, None, None, round.start
    if isinstance(command, cmd.Call):
        card, choice, named = command.card, command.choice, command.next
        play = Play(table.playing.index(command.person), card, choice, command.call, next=named)
        try:
            count = round.check_play(play)
        except IllegalMoveError as error:
            if error.breach == "call":
                is_high = command.call > round.rules.limit
                raise RefusalError("invalid", _TOO_HIGH if is_high else TOO_LOW) from error
            if error.breach == "next":
                raise RefusalError("invalid", phrase("Choose who goes next.")) from error
            if error.breach != "passes-limit":
                raise RefusalError("invalid", phrase("You cannot play that card.")) from error
            discount_stall(decision, table, command.seen_ms)
            decision.emit(
                ev.Misfit(
                    table.number,
                    person=command.person,
                    mover=mover,
                    call=command.call,
                    ms=command.ms,
                    helped=command.helped,
                    card=card,
                    choice=choice,
                )
            )
            return
        if table.draw is not None and not table.draw.lapsed:
            raise RefusalError("wait", phrase("Waiting for a card to be drawn."))
    discount_stall(decision, table, command.seen_ms)
    is_refereed = not round.table_decides
    decision.emit(
        ev.Called(
            table.number,
            person=command.person,
            mover=mover,
            call=command.call,
            ms=command.ms,
            helped=command.helped or _has_been_told(table, command.person, round.count, count),
            card=card,
            count=count,
            choice=choice,
            next=named,
            retry=room.settings.second_try and command.call != count,
            checkers=_checkers(room, table, command.person) if card and is_refereed else (),
        )
    )
    if table.open_call is not None and not round.real_cards:
        plan_challenge(decision, table, round, table.open_call)
    draws.draw_if_automatic(decision, table)


def _has_been_told(table: Table, person: int, count: int, result: int) -> bool:
    """True if she has just had this very sum taken back, and so has been told how she did."""
    who, sum = table.real.taken_back or (None, None)
    return sum is not None and (who, sum.count, sum.result) == (person, count, result)


def _checkers(room: Room, table: Table, caller: int) -> tuple[int, ...]:
    """The other children at the table who are asked to work out the count too."""
    settings = room.settings
    if not settings.everyone_checks or not table.way.own_devices:
        return ()
    people = (room.people[member] for member in table.members if member != caller)
    playing = (it for it in people if it.is_child and not it.away)
    return tuple(it.id for it in playing if not is_behind_with_a_check(room, table, it))


def retry_or_check(
    decision: Decision, table: Table, command: cmd.Retry | cmd.Check, mover: ev.Mover
) -> None:
    settling = table.settling
    if settling is None:
        raise stale()
    retry = isinstance(command, cmd.Retry)
    if retry and not (settling.retry and settling.person == command.person):
        raise stale()
    if not retry and command.person not in settling.checkers:
        raise stale()
    if retry:
        discount_stall(decision, table, command.seen_ms)
    decision.emit(
        (ev.Retried if retry else ev.Checked)(
            table.number,
            person=command.person,
            mover=mover,
            call=command.call,
            ms=command.ms,
            helped=command.helped,
        )
    )
    if not settling.retry and not settling.checkers:
        settle(decision, table)


def settle(decision: Decision, table: Table) -> None:
    """Show the table a call that was waiting for a second try or for checks."""
    settling = table.settling
    decision.emit(ev.Settled(table.number))
    if settling is not None:
        carry_on_from_table(decision, table, settling)
    draws.draw_if_automatic(decision, table)


def say_stuck(
    decision: Decision, table: Table, round: Round, command: cmd.CantPlay, mover: ev.Mover
) -> None:
    """Decide "I can't play". The player goes out, unless one of her cards fits."""
    person = command.person
    try:
        round.check_stuck(table.playing.index(person))
    except IllegalMoveError as error:
        if error.breach == "draw-open":
            raise RefusalError("invalid", phrase("Draw your card first.")) from error
        event: ev.Event = ev.NotStuck(table.number, person, mover)
    else:
        call = table.open_call
        waits = call is not None and decision.room.at < closes_at(decision.room, table, call)
        event = ev.WentOut(table.number, person, mover, waits)
    discount_stall(decision, table, command.seen_ms)
    decision.emit(event)
