"""Chooses the sums for a child's printed worksheet, by what she seems to find hard.

Teachers see a worksheet as a "practice sheet". If she has something to learn, its first sums are
drawn, with less help in each row. Sums come from pools, each of which holds the sums of one kind,
and the model of a child in `learning` weights the pools.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

from ninetynine.game.cards import Card, rank_of
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.lesson.drawings import Drawing, can_be_drawn, drawing_of
from ninetynine.insight.lesson.learners import Learner
from ninetynine.learning.choosing import weakness_at
from ninetynine.learning.done import DoneSum
from ninetynine.learning.focus import Focus
from ninetynine.learning.levels import LEVEL_RANGES, Level, is_in_reach
from ninetynine.learning.sum_pools import SumPool, sum_pools
from ninetynine.learning.verdicts import Verdicts
from ninetynine.sums.skills import ADDING, TAKING

SUMS_A_SHEET = 20

DrawnHelp = Literal["worked", "guided", "started"]
"""How much of a sum is drawn: all of it with its answer, all but the answer, or only its start."""
FADING: tuple[DrawnHelp, ...] = ("worked", *("guided",) * 3, *("started",) * 4)

_USUAL_AMOUNTS = frozenset({*range(2, 11), -10})
_EVERY_AMOUNT = frozenset(range(-10, 11))
_BASE_WEIGHT = 0.002
"""The weight that every kind of sum has, so that a child with no weakness gets some of each."""
_FOR_SPEED = 0.5
"""The weight that is added for a skill in which she is slow, or still counts on in ones."""
_NAMED_COUNTS_FOR = 5
"""How many times more a need weighs once her teacher is told of it than while it is suspected."""


class Exercise(Struct, frozen=True):
    """One sum on a worksheet."""

    count: int
    amount: int | None
    result: int
    card: Card | None = None
    """The card to show in place of the amount, where the point is the card's rule."""


class DrawnExercise(NamedTuple):
    sum: Exercise
    drawing: Drawing
    help: DrawnHelp


class Worksheet(NamedTuple):
    drawn: list[DrawnExercise]
    bare: list[Exercise]

    @property
    def sums(self) -> list[Exercise]:
        return [*(it.sum for it in self.drawn), *self.bare]


def worksheet(
    learner: Learner, rng: Random, level: Level | None, taught: Focus | None
) -> Worksheet:
    """A child's sheet: some sums that she got wrong, and more of the kinds that she needs.

    It keeps to what her group is `taught`, if she is in one. Otherwise it draws her first need, and
    goes on to the others.
    """
    verdicts = learner.verdicts
    level = level or verdicts.level
    behind_a_need = [done for need in verdicts.needs for done in reversed(need.wrong)]
    missed = behind_a_need or verdicts.trusted(learner.stray_wrong)[::-1]
    missed = [done for done in missed if is_in_reach(done.skill, done.within, level)]
    # A lesson for everyone may be on sums that are beyond her level.
    taught = taught if taught and _suits(taught, level) else None
    focus = taught or next((it.focus for it in verdicts.to_teach), None)
    if taught:
        missed = [done for done in missed if taught.shows_in(done)]
    own = _asked_again(missed, verdicts.level)[: SUMS_A_SHEET // 4]
    fresh = sums_for(focus, rng, level) if focus else []
    hers = _asked_again(focus.among(missed), verdicts.level) if focus else []
    # The worked sum is given with its answer, so it is not one that she is to put right.
    worked = [it for it in fresh if it not in own and it not in hers][:1]
    if focus and focus.topic == "wrong-operation":
        fresh = with_both_signs(focus, fresh, rng, level)
    drawable = (it for it in (*hers, *fresh) if can_be_drawn(it.count, it.amount))
    to_draw = dict.fromkeys([*worked, *drawable])
    drawn = [
        DrawnExercise(it, drawing_of(focus, it.count, it.amount), help)
        for it, help in zip(to_draw, FADING, strict=False)
        if focus and it.amount
    ]
    if taught and taught.topic == "card-rule" and level:
        fresh = _on_other_counts(own, level, rng)[: SUMS_A_SHEET // 2]
    sheet = list(dict.fromkeys([*(it.sum for it in drawn), *own, *(fresh if taught else ())]))
    bare = _filled(sheet[:SUMS_A_SHEET], learner, rng, level)[len(drawn) :]
    rng.shuffle(bare)
    return Worksheet(drawn, bare)


def _suits(focus: Focus, level: Level | None) -> bool:
    return any(is_in_reach(skill, focus.within, level) for skill in focus.skills)


def sums_for(focus: Focus, rng: Random, level: Level | None = None) -> list[Exercise]:
    """Every sum that practises a focus and suits the level, in a random order.

    A card's rule is practised by no bare sum. Sums that only add or take one come last.
    """
    found = [
        Exercise(count, amount, count + amount)
        for pool in sum_pools(_EVERY_AMOUNT, focus.within)
        if focus.concerns(pool.kind) and is_in_reach(pool.kind.skill, pool.kind.within, level)
        for amount, counts in pool.counts
        for count in counts
        if focus.topic != "card-rule"
    ]
    rng.shuffle(found)
    return sorted(found, key=lambda it: it.amount in (1, -1))


def with_both_signs(
    focus: Focus, sums: Sequence[Exercise], rng: Random, level: Level | None = None
) -> list[Exercise]:
    """The sums in turn with some that go the other way, so that a child has to read each sign."""
    takes = [it in TAKING for it in focus.skills]
    if any(takes) and not all(takes):
        return list(sums)
    other_way = ADDING if all(takes) else TAKING
    others = sums_for(Focus(focus.topic, focus.within, other_way), rng, level)
    # With the same amounts, only the sign tells the two sorts apart.
    sizes = {abs(it.amount or 0) for it in sums}
    others.sort(key=lambda it: abs(it.amount or 0) not in sizes)
    return [it for pair in zip_longest(sums, others[: len(sums)]) for it in pair if it]


def _on_other_counts(missed: Iterable[Exercise], level: Level, rng: Random) -> list[Exercise]:
    """The cards of these sums on other counts. Under house rules, no other card is known."""
    rules = shipped_rules(level)
    cards = {rank_of(it.card): it.card for it in missed if it.card in rules.effects and it.card}
    found = [
        Exercise(count, None, result, card)
        for card in cards.values()
        for count in range(1, rules.limit + 1)
        if (result := rules.count_after(count, card)) <= rules.limit
    ]
    rng.shuffle(found)
    return found


def _asked_again(sums: Iterable[DoneSum], level: Level | None) -> list[Exercise]:
    """These sums as exercises, once each. A card is shown only if it does the same at the level."""
    return list(dict.fromkeys(filter(None, (_again(done, level) for done in sums))))


def _filled(
    begun: Sequence[Exercise], learner: Learner, rng: Random, level: Level | None
) -> list[Exercise]:
    """The sums, followed by enough that she needs. Every fourth is of any kind, for relief."""
    sheet, pools = list(begun), _pools_for(learner, level)
    needed = [_size_of(pool) * _need_of(learner.verdicts, pool) for pool in pools]
    any_kind = list(map(_size_of, pools))
    is_for_relief = False
    while len(sheet) < SUMS_A_SHEET:
        [pool] = rng.choices(pools, any_kind if is_for_relief else needed)
        count, amount = pool.pick(rng)
        exercise = Exercise(count, amount, count + amount)
        # A small pool may have no sum left, so a repeat is followed by one of any kind.
        is_for_relief = exercise in sheet or len(sheet) % 4 == 2
        if exercise not in sheet:
            sheet.append(exercise)
    return sheet


def _again(done: DoneSum, level: Level | None) -> Exercise | None:
    is_a_rule = done.skill == "card-rule"
    if (is_a_rule or "card-rule" in done.slips) and _has_the_same_rule(done, level):
        return Exercise(done.count, None, done.result, done.card)
    return None if is_a_rule else Exercise(done.count, done.amount, done.result)


def _has_the_same_rule(done: DoneSum, level: Level | None) -> bool:
    if level is None or done.card is None:
        return True
    rules = shipped_rules(level)
    return rules.has_card(done.card) and rules.count_after(done.count, done.card) == done.result


def _pools_for(learner: Learner, level: Level | None) -> list[SumPool]:
    """The sums that she may be asked. They take away single digits only if her game did."""
    takes_ones = "subtract-digit" in learner.verdicts.standings
    amounts = _USUAL_AMOUNTS | set(range(-9, -1)) if takes_ones else _USUAL_AMOUNTS
    highest = learner.results.highest
    met = 10 if 0 < highest <= 10 else 20 if 0 < highest <= 30 else 99
    pools = sum_pools(amounts, limit=min(LEVEL_RANGES[level], met) if level else met)
    return [pool for pool in pools if is_in_reach(pool.kind.skill, pool.kind.within, level)]


def _size_of(pool: SumPool) -> float:
    """A pool's weight before any need: its share of its skill, and less if its range is easy."""
    return pool.share * pool.kind.within**2


def _need_of(verdicts: Verdicts, pool: SumPool) -> float:
    skill, within = pool.kind.skill, pool.kind.within
    weakness = weakness_at(verdicts.diagnosis.model, pool)
    if any(skill in need.skills and within == need.within for need in verdicts.needs):
        return _NAMED_COUNTS_FOR * weakness
    standing = verdicts.standings.get(skill)
    is_too_slow = standing is not None and standing.name in ("counting", "slow")
    return weakness + (_FOR_SPEED if is_too_slow else _BASE_WEIGHT)
