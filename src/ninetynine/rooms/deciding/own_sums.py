"""Decides own sums, which a child does while she waits: who gets them, which, and what follows.

A sum is a card played on a count. After two wrong answers the child works it out in steps along a
number line. Most sums are chosen for her, but two kinds come from her table: a check, which is
working out another player's card, that she had no time for, and a call of her own that stayed
wrong.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ninetynine.game.cards import Card, rank_of
from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Rules
from ninetynine.learning.choosing import next_sum, trial_sum
from ninetynine.learning.follow_up import follow_up_sum
from ninetynine.learning.levels import USUAL_LEVEL, Level
from ninetynine.learning.probing import is_in_doubt, telling_sum
from ninetynine.learning.proposals import level_to_try
from ninetynine.learning.sum_pools import sum_pools
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.deciding.decision import Decision, stale
from ninetynine.rooms.state.own_sums import TURNS_FIRST, OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.play import Feedback
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Settling, Table
from ninetynine.sums.skills import amount_of
from ninetynine.sums.steps import SumStep, steps_of

SUMS_EACH, MOST_SUMS_EACH = 4, 8
"""The own sums that a table device gives a child between two rounds, and while one is in doubt."""
WARM_UP_SUMS = 2
"""The number in place of `SUMS_EACH` before the first deal, for a child who has played before."""


def has_own_sums(room: Room, person: Person) -> bool:
    settings, table, way = room.settings, room.table_of(person), room.way_of(person)
    return (
        settings.own_sums
        and (way.own_devices or way.table_device)
        and room.takes_sums
        and not (table and table.round and table.round.table_decides)
        and person.lesson.supports.own_sums
        and person.is_child
    )


def sum_on_offer(room: Room, table: Table, person: Person) -> tuple[int, OwnSum] | None:
    """The own sum to show, with its number. None while the table needs her turn, draw or check."""
    work = person.lesson.own
    rules = room.rules_at_seat(person)
    if not has_own_sums(room, person) or rules is None or work.rules is not rules:
        return None
    if table.way.table_device:
        # The whole table waits for her steps, and any other sum is given only between rounds.
        shown = (it for it in reversed(work.to_do.items()) if it[1].source == "table")
        return next(shown if table.in_play else reversed(work.to_do.items()), None)
    return None if table.needs(person.id) else work.on_top()


def child_with_a_sum(room: Room, table: Table) -> Person | None:
    """The child who has a table device to herself just now, for an own sum or for her steps."""
    if not table.way.table_device:
        return None
    people = (room.people[member] for member in table.members)
    return next(
        (it for it in people if it.lesson.own.to_do and sum_on_offer(room, table, it)), None
    )


def _next_for_a_sum(room: Room, table: Table) -> Person | None:
    """The child whose own sum a table device is to show next, while the dealer shuffles."""
    if table.in_play or room.play.stage != "playing" or child_with_a_sum(room, table):
        return None
    for number, given in table.real.sums_given.items():
        child = room.people[number]
        is_here = child.table == table.number and child.lesson.quick.station_calls is None
        if is_here and given < _sums_due(room, table, child) and has_own_sums(room, child):
            return child
    return None


def _sums_due(room: Room, table: Table, child: Person) -> int:
    evidence = child.lesson.evidence
    if table.round is None and not (evidence.earlier or room.tickets.has_sums):
        # In her first lesson she starts with the cards.
        return 0
    if is_in_doubt(evidence.model) or child.lesson.follow_up.taught:
        return MOST_SUMS_EACH
    return WARM_UP_SUMS if table.round is None else SUMS_EACH


def is_behind_with_a_check(room: Room, table: Table, person: Person) -> bool:
    """True if she is still on an earlier check. Given more, a slow child would finish none."""
    offered = sum_on_offer(room, table, person)
    return offered is not None and offered[1].source == "check"


def steps_for(rules: Rules, own: OwnSum) -> Sequence[SumStep]:
    """The steps in which the sum is worked out. There are none if a card's rule makes the count."""
    amount = amount_of(rules, own.count, own.card, own.choice)
    is_a_sum = own.count + amount == rules.count_after(own.count, own.card, own.choice)
    return steps_of(own.count, amount) if is_a_sum else ()


def does_the_steps(room: Room, person: Person, feedback: Feedback) -> bool:
    """True if, after this wrong call, she works the sum out in steps and is not shown how."""
    own = OwnSum(feedback.sum.count, feedback.sum.card, feedback.sum.choice)
    takes_part = room.settings.second_try and has_own_sums(room, person)
    return takes_part and bool(steps_for(feedback.rules, own))


def top_up(decision: Decision, people: Iterable[int]) -> None:
    """Choose a sum for each of these people who should have one, and has none."""
    room = decision.room
    for person in map(room.people.__getitem__, people):
        work, rules = person.lesson.own, room.rules_at_seat(person)
        if rules is None or (work.to_do and work.rules is rules):
            continue
        table = room.table_of(person)
        if table and table.way.table_device:
            is_due = person is _next_for_a_sum(room, table)
        else:
            is_due = work.turns >= TURNS_FIRST and has_own_sums(room, person)
        if is_due and (own := choose_sum(decision, person, room.level_of(person), rules)):
            decision.emit(ev.OwnSumSet(person.id, own))


def choose_sum(
    decision: Decision, person: Person, level: Level | None, tables_rules: Rules | None
) -> OwnSum | None:
    """A sum at a child's own level, whatever her table plays, or a trial of the next level."""
    evidence = person.lesson.evidence
    # Only a class's pupil can be moved up, so nobody else is tried. A ticket does not say who is.
    tried = None
    if level and (evidence.earlier is not None or decision.room.tickets.is_a_run):
        was_due = person.id in decision.room.tickets.trials
        tried = level_to_try(evidence.model, level, evidence.sums.values(), was_due=was_due)
    level = tried or level
    rules = (tables_rules if level is None else None) or shipped_rules(level or USUAL_LEVEL)
    pools = sum_pools(frozenset(rules.cards_adding), rules.limit)
    if not pools:
        return None
    rng = decision.chance.of("own sum", person.id, person.lesson.own.numbered)
    does_few, taught = not decision.room.way_of(person).own_devices, person.lesson.follow_up.taught
    today = list(evidence.sums.values()) if taught else ()
    if tried:
        count, amount = trial_sum(evidence.model, pools, tried, rng)
    elif followed := follow_up_sum(evidence.model, pools, rng, taught, today, in_a_row=does_few):
        count, amount = followed
    elif does_few:
        count, amount = telling_sum(evidence.model, pools, rng)
    else:
        count, amount = next_sum(evidence.model, pools, rng, so_far=person.lesson.own.chosen)
    cards = rules.cards_adding[amount]
    # The rank is drawn first, so that each is as likely however many of its cards add this amount.
    rank = rng.choice(list(dict.fromkeys(map(rank_of, cards))))
    card: Card = rng.choice([it for it in cards if rank_of(it) == rank])
    choice = amount if amount in rules.choices(card) else None
    return OwnSum(count, card, choice, level=None if rules == tables_rules else level)


def carry_on_from_table(decision: Decision, table: Table, settling: Settling) -> None:
    """Give a child an own sum for a check that she had no time for, or a call that stayed wrong."""
    room, sum = decision.room, settling.sum
    own = OwnSum(sum.count, sum.card, sum.choice)
    for number in (*settling.checkers, *settling.calls):
        person = room.people[number]
        if person.away or person.table != table.number or not has_own_sums(room, person):
            continue
        feedback = person.play.feedback
        if number in settling.checkers:
            decision.emit(ev.OwnSumSet(number, replace(own, source="check")))
        elif feedback and feedback.call != sum.result and does_the_steps(room, person, feedback):
            steps = replace(own, source="table", stage="steps", wrong=feedback.call)
            decision.emit(ev.OwnSumSet(number, steps))


def answer_or_help(
    decision: Decision, rules: Rules, command: cmd.AnswerOwnSum | cmd.AskForSteps
) -> None:
    """Take an answer, or break a sum into steps.

    Any of her open sums is accepted, since a new one may have been set while the command was on its
    way.
    """
    person = decision.person(command.person)
    own = person.lesson.own.to_do.get(command.number)
    if (
        own is None
        or person.lesson.own.rules is not rules
        or not has_own_sums(decision.room, person)
    ):
        raise stale()
    following, solved = work_on(decision, own.rules_at(rules), own, command)
    decision.emit(ev.OwnSumClosed(person.id, command.number, solved))
    if following is not None:
        decision.emit(ev.OwnSumSet(person.id, following))


def work_on(
    decision: Decision, rules: Rules, own: OwnSum, command: cmd.AnswerOwnSum | cmd.AskForSteps
) -> tuple[OwnSum | None, bool]:
    """Return the sum's next stage, or None if it is finished, and whether she has solved it."""
    steps = steps_for(rules, own)
    if isinstance(command, cmd.AnswerOwnSum):
        return _answer(decision, rules, own, steps, command)
    if own.stage == "steps" or not steps or not decision.room.settings.offer_help:
        raise stale()
    return replace(own, stage="steps", wrong=None), False


def _answer(
    decision: Decision,
    rules: Rules,
    own: OwnSum,
    steps: Sequence[SumStep],
    command: cmd.AnswerOwnSum,
) -> tuple[OwnSum | None, bool]:
    call = command.call
    is_right = call == rules.count_after(own.count, own.card, own.choice)
    if own.stage != "steps":
        decision.emit(ev.OwnCalled(command.person, command.number, call, ms=command.ms))
        if is_right:
            return None, True
        if own.stage == "first":
            return replace(own, stage="second", wrong=call), False
        return (replace(own, stage="steps", wrong=call) if steps else None), False
    is_last = own.step == len(steps) - 1
    if not is_last and call == steps[own.step].answer:
        return replace(own, step=own.step + 1, misses=0, wrong=None), False
    # She may leave out steps if she sees the answer, but not by copying it from the table.
    is_solved = is_right and (is_last or own.source != "table")
    if is_solved or is_last:
        is_first_try = not is_last or own.misses == 0
        if is_first_try:
            decision.emit(ev.OwnCalled(command.person, command.number, call, helped=True))
    return (None, True) if is_solved else (replace(own, misses=own.misses + 1, wrong=call), False)
