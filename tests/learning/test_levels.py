from random import Random
from statistics import median

import pytest
from msgspec.structs import replace

from kit.sums import done, guesses, missed_carries, on_her_fingers, right_sums
from ninetynine.bots.strategies import BOTS
from ninetynine.game.moves import Draw, Play
from ninetynine.game.round import Round
from ninetynine.game.rulebook import make_rules, shipped_rules
from ninetynine.learning.child import ChildModel
from ninetynine.learning.history import Sitting
from ninetynine.learning.levels import LADDER, level_of_rules, level_of_sum
from ninetynine.learning.objectives import objectives_for
from ninetynine.learning.proposals import level_to_try
from ninetynine.learning.sum_pools import sum_pools
from ninetynine.learning.verdicts import Arrival, judge


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("bot", ["random", "careful"])
def test_every_count_of_ten_is_within_10_and_its_median_round_has_twelve_plays(bot, players):
    rng, counts, lengths = Random(1), set(), []
    for _ in range(200):
        round = Round.deal(shipped_rules("ten"), players, rng)
        while round.turn is not None:
            counts.add(round.count)
            round.make(BOTS[bot](round.view(round.turn), rng))
            if round.drawer is not None:
                round.make(Draw(round.drawer))
        lengths.append(sum(isinstance(move, Play) for move in round.moves))
    assert counts == set(range(11))
    assert median(lengths) >= 12


@pytest.mark.parametrize("level", LADDER)
def test_a_level_asks_sums_of_its_own_and_none_of_a_higher_one(level):
    rules = shipped_rules(level)
    pools = sum_pools(frozenset(rules.cards_adding), rules.limit)
    sums = [done(count, it) for pool in pools for it, counts in pool.counts for count in counts]
    assert max(map(level_of_sum, sums), key=LADDER.index) == level == level_of_rules(rules)


def test_house_rules_are_no_level_whatever_they_are_called():
    assert level_of_rules(make_rules({"extends": "classroom", "limit": 30}, "ten")) is None


def proposed(sums, level="classroom", helped=(), arrival=None):
    proposal = judge([Sitting(1, sums, helped)], level).proposal(level, arrival)
    return proposal and (proposal.to, len(proposal.sums))


def trial(answers):
    """Sums of the level above `classroom`, right for each + and wrong for each -."""
    return [done(41 + at, -7, 3 * (it == "-")) for at, it in enumerate(answers)]


def past_twenty(how_many, **options):
    sums = [it for it in right_sums(2 * how_many, **options) if level_of_sum(it) == "classroom"]
    return sums[:how_many]


def test_with_no_trial_a_move_up_takes_eighteen_right_and_six_more_for_each_wrong():
    assert proposed(past_twenty(17)) is None
    assert proposed(past_twenty(18)) == ("take-away", 18)
    assert proposed([done(47, 8, -10), *past_twenty(23)]) is None
    assert proposed([done(47, 8, -10), *past_twenty(24)]) == ("take-away", 25)


def test_a_child_who_has_lately_got_there_is_judged_on_that_stretch():
    learning = [
        done(it.count, it.amount, 3 * (at % 6 == 5)) for at, it in enumerate(past_twenty(120))
    ]
    assert proposed(learning) is None
    assert proposed(learning + past_twenty(33)) is None
    assert proposed(learning + past_twenty(34)) == ("take-away", 30)


def test_a_child_who_is_lost_moves_down_one_level_and_nobody_leaves_the_ladder():
    assert proposed([done(47, 8, -10)] * 5 + [done(47, 8)] * 3) == ("twenty", 8)
    assert proposed([done(47, 8, -10)] * 5 + [done(47, 8)] * 4) is None
    assert proposed([done(47, 8, -10)] * 7) is None
    assert proposed([done(4, 5, 1)] * 30, "ten") is None
    assert proposed([done(52, -7)] * 60, "take-away") is None


def test_a_child_who_has_just_come_up_is_given_longer():
    bad_start = [done(47, 8, -10)] * 7 + [done(47, 8)] * 3
    assert proposed(bad_start)[0] == "twenty"
    assert proposed(bad_start, arrival=Arrival(0, 0, came_up=True)) is None
    assert proposed(bad_start * 2, arrival=Arrival(0, 0, came_up=True))[0] == "twenty"


def test_easy_sums_help_and_counting_move_nobody_up():
    assert proposed([done(4, 5)] * 60) is None
    assert proposed(past_twenty(60), helped=past_twenty(25)) is None
    assert proposed(past_twenty(60, seconds=on_her_fingers)) is None
    assert proposed(past_twenty(60, seconds=lambda amount: 9)) == ("take-away", 30)


def test_a_child_who_is_slow_or_guessing_or_has_a_need_is_not_moved_up():
    assert proposed(past_twenty(66, seconds=lambda amount: 20)) is None
    assert proposed(past_twenty(60) + trial("+" * 9) + guesses(10))[0] == "twenty"
    wrong_way = [done(count, -10, 20) for count in (35, 47, 62, 58)]
    others = [it for it in past_twenty(90) if it.skill != "subtract-ten"]
    assert (proposed(others), proposed(wrong_way + others)) == (("take-away", 30), None)


@pytest.mark.parametrize(
    ("answers", "is_proposed"),
    [("+" * 4, False), ("+" * 5, True), ("+-+-+--+", False), ("-" * 6 + "+" * 10, True)],
)
def test_a_child_who_has_been_tried_moves_up_only_if_she_held_her_own(answers, is_proposed):
    assert bool(proposed(past_twenty(60) + trial(answers))) == is_proposed


def test_only_sums_since_her_last_move_count_even_in_the_same_lesson():
    def lost(wall):
        return [replace(it, wall=wall) for it in missed_carries(9)]

    moved = Arrival(room=1, wall=500, came_up=False)
    assert proposed(lost(400), arrival=moved) is None
    assert proposed(lost(400) + lost(600), arrival=moved) == ("twenty", 9)


@pytest.mark.parametrize(
    ("before", "answers", "is_tried"),
    [
        (past_twenty(15), "", False),
        (past_twenty(16), "", True),
        (past_twenty(40) + missed_carries(2), "", False),
        (past_twenty(40), "+---", True),
        (past_twenty(40), "----", False),
        (past_twenty(40), "+" * 10, False),
    ],
)
def test_a_trial_follows_mastery_and_stops_when_it_has_its_answer(before, answers, is_tried):
    today = [*trial(answers), done(40, 10)] if answers else []
    tried = level_to_try(ChildModel(before + today), "classroom", today)
    assert tried == ("take-away" if is_tried else None)


def test_a_trial_that_failed_is_made_again_in_the_next_lesson_but_never_twice_in_a_row():
    sums = past_twenty(40) + trial("----")
    assert level_to_try(ChildModel(sums), "classroom", today=[]) is None
    assert level_to_try(ChildModel([*sums, done(40, 10)]), "classroom", today=[]) == "take-away"


def test_mistakes_above_her_level_do_not_move_her_down():
    assert proposed(missed_carries(30)[:10] + [done(8, 6)] * 10, "twenty") is None


@pytest.mark.parametrize(
    ("skill", "past_20", "common_core", "england"),
    [
        ("add-within-ten", False, ["1.OA.6"], ["Year 1: to 20", "Year 2: facts"]),
        ("make-ten", False, ["1.OA.6"], ["Year 1: to 20", "Year 1: bonds", "Year 2: facts"]),
        ("cross-ten", True, ["1.NBT.4", "2.NBT.5"], ["Year 2: ones"]),
        ("subtract-ten", True, ["1.NBT.5"], ["Year 2: tens"]),
        ("subtract-digit", True, ["2.NBT.5"], ["Year 2: ones"]),
        ("card-rule", True, [], []),
    ],
)
def test_objectives_go_by_the_skill_and_the_size_of_its_numbers(
    skill, past_20, common_core, england
):
    assert [
        [it.name for it in objectives_for(curriculum, [(skill, past_20)])]
        for curriculum in ("common-core", "england")
    ] == [common_core, england]
