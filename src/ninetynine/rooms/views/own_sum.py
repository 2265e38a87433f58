"""The view of a child's own sum, which she does while she waits, and of a second try.

It holds the question and hints, and never the answer before she has tried.

A sum is a card played on the running count. A wrong answer gets a second try, and then the sum is
worked out in steps. Its `source` is `chosen` if it was picked for her. Otherwise it came from her
table, whose count may then be the answer, and must be covered.
"""

from collections.abc import Sequence

from msgspec import Struct

from ninetynine.game.reminder import equals_from
from ninetynine.game.rules import Rules
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.deciding.own_sums import does_the_steps, steps_for, sum_on_offer
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum, Table
from ninetynine.rooms.views.table import CardView, card_view
from ninetynine.sums.hints import Hint, hint_for
from ninetynine.sums.skills import skill_of
from ninetynine.sums.slips import slips_of
from ninetynine.sums.steps import StepAsks, SumStep
from ninetynine.sums.twists import twist_of

TOLD_AFTER = 2
"""After this many misses at one step she is told its answer, so that she is never stuck."""


class SecondTry(Struct, gc=False):
    call: int
    """The child's first answer."""
    hint: Hint


class StepView(Struct, omit_defaults=True, gc=False):
    """One step of a sum that is worked out as jumps along a number line."""

    asks: StepAsks
    jumps: list[int]
    """The jumps that she has made so far, starting from the count."""
    ten: int | None = None
    """The ten to jump to, if the step asks `to-ten`."""
    jump: int | None = None
    """The jump to make, if the step asks for its `landing`."""
    wrong: int | None = None
    told: int | None = None
    bounced: bool = False


class OwnSumView(Struct, omit_defaults=True, gc=False):
    number: int
    """The number by which commands name the sum. It changes with each try and step."""
    count: int
    card: CardView
    equals: bool = False
    """True if the sum may be written with its amount and an equals sign."""
    may_ask_for_steps: bool = False
    was_a_check: bool = False
    hides_card: bool = False
    """True if the card is not to be shown, because it does something else at her table than at her
    level.
    """
    covers_count: bool = False
    """True if the table's count is this sum's answer, so that her screen must cover it."""
    second_try: SecondTry | None = None
    step: StepView | None = None


def second_try(rules: Rules, sum: Sum, call: int, *, sees_card: bool = True) -> SecondTry:
    skill = skill_of(rules, sum.count, sum.card, sum.choice)
    slips = slips_of(rules, sum.count, sum.card, sum.choice, call)
    possible = [it for it in slips if sees_card or it != "card-rule"]
    twist = twist_of(rules, sum.count, sum.card, sum.choice)
    # Whoever has turned back at the limit has slipped in the subtraction, and knows the rule.
    has_turned_back = twist == "bounce" and call < sum.count
    return SecondTry(call, hint_for(skill, possible, None if has_turned_back else twist))


def own_sum_view(room: Room, table: Table, person: Person) -> OwnSumView | None:
    offered, rules = sum_on_offer(room, table, person), person.lesson.own.rules
    if offered is None or rules is None:
        return None
    number, own = offered
    hers = own.rules_at(rules)
    view = sum_view(room, person, number, own, hers)
    result = hers.count_after(own.count, own.card, own.choice)
    view.hides_card = rules.effects.get(own.card) != hers.effects[own.card]
    view.covers_count = own.source != "chosen" and _count_shown(table) == result
    return view


def sum_view(room: Room, person: Person, number: int, own: OwnSum, rules: Rules) -> OwnSumView:
    """The part of a sum's view that needs no table. `rules` are those that the sum follows."""
    sum, steps = Sum.under(rules, own.count, own.card, own.choice), steps_for(rules, own)
    amount = amount_of(rules, sum)
    view = OwnSumView(
        number=number,
        count=own.count,
        card=card_view(room, rules, own.card, own.choice),
        was_a_check=own.source == "check",
    )
    # A sum from the table shows its card as it was there, until she works it out in steps.
    if amount is not None and (own.source in ("chosen", "quick") or own.stage == "steps"):
        view.card = CardView(own.card, (amount,))
        view.equals = own.count + amount == sum.result
    else:
        lowest = equals_from(rules)
        view.equals = lowest is not None and own.count >= lowest
    if own.stage == "steps":
        view.step = _step_view(own, steps)
        view.step.bounced = twist_of(rules, own.count, own.card, own.choice) == "bounce"
    else:
        view.may_ask_for_steps = room.settings.offer_help and bool(steps)
        if own.wrong is not None:
            view.second_try = second_try(rules, sum, own.wrong, sees_card=not view.card.amounts)
    return view


def has_a_count_to_work_out(room: Room, table: Table, person: Person) -> bool:
    """True if she called the table's count wrongly twice, and will work it out after drawing."""
    feedback = person.play.feedback
    return (
        feedback is not None
        and feedback.call != feedback.sum.result == _count_shown(table)
        and does_the_steps(room, person, feedback)
    )


def is_working_out_the_count(room: Room, table: Table, person: Person) -> bool:
    """True if her own screen covers the table's count, so that the projector must too."""
    if (
        person.play.feedback is not None
        and table.draw is not None
        and table.draw.person == person.id
    ):
        return has_a_count_to_work_out(room, table, person)
    view = own_sum_view(room, table, person) if person.lesson.own.to_do else None
    return view is not None and view.covers_count


def _count_shown(table: Table) -> int | None:
    if table.settling is not None:
        return table.settling.sum.count
    return None if table.round is None else table.round.count


def _step_view(own: OwnSum, steps: Sequence[SumStep]) -> StepView:
    step = steps[own.step]
    return StepView(
        asks=step.asks,
        jumps=[it.jump for it in steps[: own.step] if it.asks != "rest"],
        ten=step.start + step.jump if step.asks == "to-ten" else None,
        jump=step.jump if step.asks == "landing" else None,
        # The answer that led to the steps was no answer to the first of them.
        wrong=own.wrong if own.misses else None,
        told=step.answer if own.misses >= TOLD_AFTER else None,
    )
