"""What falls due at a table without anyone asking: bots' moves, time limits and the next deal.

`next_deadline` works a deadline out from the state alone, and its action ends that state. So
nothing is stored or cancelled, and it takes effect once however many servers notice it.

A call is the running count as a player announces it. It is `settling` while it waits for a second
try or for others' checks, and `open` while it can be challenged. The server moves for bots, for
people who are offline, and for a rehearsal's simulated players, who alone have a `profile`.
"""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ninetynine.bots.strategies import STRENGTHS, Bot, careful, helpful, random_bot
from ninetynine.game.moves import Play
from ninetynine.game.round import Round
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding import challenges, draws, own_sums, stages, stalls, turns
from ninetynine.rooms.deciding.bot_calls import above_the_floor, vote_of, work_out
from ninetynine.rooms.deciding.dealing import deal, is_done, may_deal
from ninetynine.rooms.deciding.decision import Decision
from ninetynine.rooms.rehearsal import simulated_call
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import OpenCall, OpenChallenge, OpenDraw, Settling, Sum, Table

BOT_THINKS_MS = 1_400
BOT_DRAWS_MS = 600
HURRIED_BOT_MS = 150
LONG_ROUND = 60
ENDLESS_ROUND = 600
"""Numbers of plays. Bots that are left alone hurry after `LONG_ROUND`, and give up after
`ENDLESS_ROUND`.
"""
WORD_OF_A_DRAW_MS = 3_000
"""How long the server waits, after the time to draw, for the device to say that the draw was
forgotten. If it hears nothing, the player is given her card.
"""
LOOKS_UP_MS = 2_000
"""How long a simulated player watches the table between her own sums."""
GATHER_MS = 3_000
"""How long a table that was opened for a latecomer waits for others."""
LAST_ROUND_SHOWN_MS = 5_000
BOT_CHALLENGES_MS = 1_200
TIME_TO_CHALLENGE_MS = 2_500
"""Extra time that a bot takes over its turn if a person might challenge the call before it."""


class Deadline(NamedTuple):
    """What the server will do at the room time `at`, and for which person."""

    at: int
    action: Literal[
        "deal", "move", "retry-or-check", "settle", "draw", "lapse", "hand-over",
        "own-sum", "challenge", "vote", "close-challenge", "stand", "end",
    ]  # fmt: skip
    person: int = 0


def next_deadline(room: Room, table: Table) -> Deadline | None:
    if room.play.paused:
        return None
    if table.open_call is not None:
        return _with_a_call_open(room, table, table.open_call)
    deadline = _for_the_round(room, table)
    if not (room.rehearsal and room.settings.own_sums) or table.way.table_device:
        return deadline
    return min(filter(None, (deadline, *_for_own_sums(room, table))), default=None)


def _with_a_call_open(room: Room, table: Table, call: OpenCall) -> Deadline | None:
    if table.challenge is not None:
        return min(_while_challenged(room, table, table.challenge), default=None)
    if call.planned_challenge is not None and call.planned_challenge[0] in challenges.challengers(
        room, table
    ):
        return Deadline(call.since + BOT_CHALLENGES_MS, "challenge", call.planned_challenge[0])
    if table.phase == "closing":
        return Deadline(challenges.closes_at(room, table, call), "stand")
    deadline = _for_the_round(room, table)
    people = map(room.people.__getitem__, challenges.challengers(room, table))
    if deadline and deadline.action == "move" and any(it.is_human for it in people):
        return deadline._replace(at=deadline.at + TIME_TO_CHALLENGE_MS)
    return deadline


def _while_challenged(room: Room, table: Table, challenge: OpenChallenge) -> Iterator[Deadline]:
    voters = [room.people[it] for it in challenges.voters(room, table)]
    challenger = room.people[challenge.person]
    is_awaited = bool(voters) or (challenge.count is None and not _is_played_for(table, challenger))
    limit = challenges.limit_of(room, table, challenge) if is_awaited else challenge.since
    if limit is not None:
        yield Deadline(limit, "close-challenge")
    for person in voters:
        if not (person.is_human or table.way.table_device):
            yield Deadline(challenge.since + _thinking_ms(person, table) // 2, "vote", person.id)


def _for_own_sums(room: Room, table: Table) -> Iterator[Deadline]:
    """When simulated players answer the sums that a child does alone between her turns."""
    for person in map(room.people.__getitem__, table.members):
        if person.profile and own_sums.sum_on_offer(room, table, person):
            wait_ms = LOOKS_UP_MS + person.profile.think_ms
            yield Deadline(person.lesson.own.since + wait_ms, "own-sum", person.id)


def _for_the_round(room: Room, table: Table) -> Deadline | None:
    if table.settling is not None:
        return _while_settling(room, table, table.settling)
    if table.draw is not None and not table.draw.lapsed:
        return _while_drawing(room, table, table.draw)
    awaited = table.awaited
    if awaited is None:
        return _between_rounds(room, table)
    person = room.people[awaited]
    if not _is_played_for(table, person):
        return None
    # Stand-ins do not play among themselves.
    if person.is_human and room.is_cut_off(table) and not table.way.table_device:
        return None
    if _are_bots_dragging_on(room, table):
        return Deadline(table.since + HURRIED_BOT_MS, "move", awaited)
    reading = draws.reading_ms(room, table)
    return Deadline(table.since + _thinking_ms(person, table) + reading, "move", awaited)


def _are_bots_dragging_on(room: Room, table: Table) -> bool:
    """True if the round is long and only bots are left in it, so that people can only watch."""
    if table.tally.plays <= LONG_ROUND or table.round is None:
        return False
    still_in = (it for seat, it in enumerate(table.playing) if seat not in table.round.out)
    return all(room.people[it].role == "bot" for it in still_in)


def _is_played_for(table: Table, person: Person) -> bool:
    """True if the server moves for this person: she is no human, is offline, or has left.

    It cannot play real cards, and so only takes someone who has left out of their round.
    """
    if table.way.table_device:
        return person.table != table.number
    return not person.is_human or person.away or person.table != table.number


def _thinking_ms(person: Person, table: Table) -> int:
    """How long a bot or a simulated player takes. It varies by up to half from turn to turn."""
    usual = person.profile.think_ms if person.profile else BOT_THINKS_MS
    # The turn's number stands in for chance, since a deadline must follow from the state alone.
    return usual + usual * (table.turn * 7 % 11) // 20


def _between_rounds(room: Room, table: Table) -> Deadline | None:
    if is_done(room, table):
        return Deadline(table.since + LAST_ROUND_SHOWN_MS, "end")
    if not may_deal(room, table):
        return None
    people = [room.people[member] for member in table.members if room.people[member].is_human]
    if any(room.people[member].profile for member in table.members):
        # Simulated players go on without someone who is offline.
        people = [person for person in people if not person.away]
    if people and all(person.away for person in people):
        return None
    if table.round is None:
        return Deadline(table.since + GATHER_MS, "deal")
    # A `deal_after` of 0 leaves the deal to a player, but a table with no humans cannot ask.
    seconds = room.settings.deal_after or (0 if people else 8)
    return Deadline(table.since + seconds * 1000, "deal") if seconds else None


def _while_settling(room: Room, table: Table, settling: Settling) -> Deadline | None:
    deadlines = []
    for number in (*settling.checkers, *([settling.person] if settling.retry else [])):
        person = room.people[number]
        if _is_played_for(table, person) and (person.profile or number == settling.person):
            deadlines.append(
                Deadline(settling.since + _thinking_ms(person, table), "retry-or-check", number)
            )
    if not settling.retry:
        checkers = (room.people[checker] for checker in settling.checkers)
        awaited = [it for it in checkers if not it.away and it.table == table.number]
        if not awaited:
            return Deadline(settling.since, "settle")
        if room.settings.check_seconds and not any(it.lesson.supports.untimed for it in awaited):
            deadlines.append(
                Deadline(settling.since + room.settings.check_seconds * 1000, "settle")
            )
    return min(deadlines, default=None)


def _while_drawing(room: Room, table: Table, draw: OpenDraw) -> Deadline | None:
    person = room.people[draw.person]
    grace_ms = draws.grace_ms(room, table, person)
    if person.profile is not None and draw.offered:
        return Deadline(draw.since + grace_ms, "lapse", person.id)
    if _is_played_for(table, person) or draws.draws_automatically(room, person.id):
        return Deadline(draw.since + BOT_DRAWS_MS, "draw", person.id)
    if not grace_ms:
        return None
    return Deadline(draw.since + grace_ms + WORD_OF_A_DRAW_MS, "hand-over", person.id)


def do_what_is_due(decision: Decision, table: Table) -> None:
    room = decision.room
    deadline = next_deadline(room, table)
    if deadline is None or deadline.at > room.at:
        return
    if deadline.action == "deal" or table.round is None:
        deal(decision, table)
        return
    round = table.round
    match deadline.action:
        case "end":
            stages.end(decision)
        case "settle":
            turns.settle(decision, table)
        case "challenge" | "vote":
            _challenge_or_vote_for(decision, table, round, room.people[deadline.person])
        case "close-challenge":
            challenges.close_challenge(decision, table)
        case "stand":
            decision.emit(ev.Stood(table.number))
        case "move":
            stalls.discount_since(decision, table, ready_at=deadline.at)
            move_for(decision, table, round, room.people[deadline.person])
        case "retry-or-check":
            if deadline.person == table.awaited:
                stalls.discount_since(decision, table, ready_at=deadline.at)
            _retry_or_check_for(decision, table, round, room.people[deadline.person])
        case "own-sum":
            _own_sum_for(decision, table, round, room.people[deadline.person])
        case "draw":
            _draw_for(decision, table, round, room.people[deadline.person])
        case "lapse":
            draws.forget(decision, table, round, room.people[deadline.person])
        case "hand-over":
            draws.draw(decision, table, round, "unconfirmed", late_ms=room.at - table.since)


def _draw_for(decision: Decision, table: Table, round: Round, person: Person) -> None:
    room, rng = decision.room, decision.chance.at(table, "forgetting")
    if draws.draws_automatically(room, person.id):
        draws.draw(decision, table, round, "automatic")
    elif person.profile and rng.random() < person.profile.forget_rate:
        # She forgets: the offer starts her time to draw, which she then lets run out.
        decision.emit(ev.Offered(table.number))
    else:
        late_ms = room.at - table.since if person.away else 0
        draws.draw(decision, table, round, _mover(person), late_ms=late_ms)


def _mover(person: Person) -> ev.Mover:
    """Who the log says made the move. A simulated player's is recorded as a person's."""
    if person.profile:
        return "person"
    return "bot" if person.role == "bot" else "stand-in"


def move_for(decision: Decision, table: Table, round: Round, person: Person) -> None:
    """Take the turn for a bot, a simulated player, or someone who is not there."""
    mover, ms = _mover(person), _thinking_ms(person, table)
    if table.tally.plays >= ENDLESS_ROUND and _are_bots_dragging_on(decision.room, table):
        decision.emit(ev.Abandoned(table.number))
        return
    if table.opening:
        call = work_out(
            decision, table, round, person, Sum(0, round.discards[0], None, round.start)
        )
        opening = cmd.CallOpening(person.id, turn=table.turn, call=call, ms=ms)
        turns.call(decision, table, round, opening, mover)
        return
    if table.draw is not None and table.draw.person == person.id:
        draws.draw(decision, table, round, mover)
    rng = decision.chance.at(table, "move")
    strategy = _strategy(decision.room, table, person, rng)
    rules = table.rules_of(person.id, round)
    move = strategy(replace(round.view(table.playing.index(person.id)), rules=rules), rng)
    if not isinstance(move, Play):
        turns.say_stuck(decision, table, round, cmd.CantPlay(person.id, table.turn), mover)
        return
    sum = Sum.under(rules, round.count, move.card, move.choice)
    call = work_out(decision, table, round, person, sum)
    if round.table_decides:
        call = min(above_the_floor(round, call), rules.limit)
    play = cmd.Call(
        person.id,
        turn=table.turn,
        call=call,
        ms=ms,
        card=move.card,
        choice=move.choice,
        next=move.next,
    )
    turns.call(decision, table, round, play, mover)


def _strategy(room: Room, table: Table, person: Person, rng: Random) -> Bot:
    is_careless = person.profile is not None and rng.random() < 0.3
    if table.together:
        return helpful
    if person.role == "bot":
        return STRENGTHS[room.settings.bot_strength]
    return random_bot if is_careless else careful


def _challenge_or_vote_for(decision: Decision, table: Table, round: Round, person: Person) -> None:
    call, challenge = table.open_call, table.challenge
    command: cmd.Challenge | cmd.Vote
    if call and challenge and challenge.count is not None:
        count = vote_of(decision, table, round, person, call, challenge.count)
        command = cmd.Vote(person.id, call.turn, count)
    elif call and call.planned_challenge:
        command = cmd.Challenge(person.id, call.turn, call.planned_challenge[1])
    else:
        return
    challenges.decide_challenge(decision, table, round.rules, command)


def _own_sum_for(decision: Decision, table: Table, round: Round, person: Person) -> None:
    offered = own_sums.sum_on_offer(decision.room, table, person)
    if offered is None or person.profile is None:
        return
    number, own = offered
    rules = own.rules_at(round.rules)
    if own.stage == "steps":
        call = own_sums.steps_for(rules, own)[own.step].answer
    else:
        rng = decision.chance.of("own call", person.id, number)
        call = simulated_call(
            person.profile,
            rng,
            rules,
            own.count,
            own.card,
            own.choice,
            old_result=None,
            calls_since_change=0,
        )
    answer = cmd.AnswerOwnSum(person.id, number=number, call=call, ms=_thinking_ms(person, table))
    own_sums.answer_or_help(decision, round.rules, answer)


def _retry_or_check_for(decision: Decision, table: Table, round: Round, person: Person) -> None:
    if table.settling is None:
        return
    kind = cmd.Retry if person.id == table.settling.person else cmd.Check
    call = work_out(decision, table, round, person, table.settling.sum)
    command = kind(person.id, turn=table.turn, call=call, ms=_thinking_ms(person, table))
    turns.retry_or_check(decision, table, command, _mover(person))
