from random import Random
from statistics import median

import pytest

from kit.sums import done, missed_carries, on_her_fingers, right_sums
from ninetynine.bots.strategies import BOTS
from ninetynine.game.moves import Draw, Play
from ninetynine.game.round import Round
from ninetynine.game.rulebook import make_rules, shipped_rules
from ninetynine.learning.levels import LADDER, level_of_rules, level_of_sum
from ninetynine.learning.objectives import objectives_for
from ninetynine.learning.proposals import propose
from ninetynine.learning.sum_pools import sum_pools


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


def proposed(sums, level="classroom", leans_on_help=False):
    proposal = propose(level, sums, leans_on_help=leans_on_help)
    return proposal and (proposal.to, len(proposal.sums))


def past_twenty(how_many, **options):
    sums = [it for it in right_sums(2 * how_many, **options) if level_of_sum(it) == "classroom"]
    return sums[:how_many]


def test_a_move_up_takes_eighteen_right_and_six_more_for_each_wrong():
    assert proposed(past_twenty(17)) is None
    assert proposed(past_twenty(18)) == ("take-away", 18)
    assert proposed([done(47, 8, -10), *past_twenty(23)]) is None
    assert proposed([done(47, 8, -10), *past_twenty(24)]) == ("take-away", 25)


def test_a_child_who_has_lately_got_there_is_judged_on_that_stretch():
    learning = [done(47, 8, -10 * (at % 4 == 3)) for at in range(120)]
    assert proposed(learning) is None
    assert proposed(learning + past_twenty(33)) is None
    assert proposed(learning + past_twenty(34)) == ("take-away", 34)


def test_a_child_who_is_lost_moves_down_one_level_and_nobody_leaves_the_ladder():
    assert proposed([done(47, 8, -10)] * 5 + [done(47, 8)] * 3) == ("twenty", 8)
    assert proposed([done(47, 8, -10)] * 5 + [done(47, 8)] * 4) is None
    assert proposed([done(47, 8, -10)] * 7) is None
    assert proposed([done(4, 5, 1)] * 30, "ten") is None
    assert proposed([done(52, -7)] * 60, "take-away") is None


def test_a_child_who_has_just_come_up_is_given_longer():
    bad_start = [done(47, 8, -10)] * 7 + [done(47, 8)] * 3
    assert propose("classroom", bad_start, leans_on_help=False).to == "twenty"
    assert propose("classroom", bad_start, leans_on_help=False, came_up=True) is None
    assert propose("classroom", bad_start * 2, leans_on_help=False, came_up=True).to == "twenty"


def test_easy_sums_help_and_counting_move_nobody_up():
    assert proposed([done(4, 5)] * 60) is None
    assert proposed(past_twenty(60), leans_on_help=True) is None
    assert proposed(past_twenty(60, seconds=on_her_fingers)) is None
    assert proposed(past_twenty(60, seconds=lambda amount: 15)) == ("take-away", 60)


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
