from random import Random

import pytest
from msgspec.structs import replace

from ninetynine import Draw, Play, Round, Stuck, load_rules, simulate
from ninetynine.bots.strategies import BOTS, STRENGTHS, careful, random_bot
from ninetynine.game.rulebook import SHIPPED, make_rules

ODD_RULES = [
    {"extends": "classroom", "floor": "none", "hand_size": 5, "cards": {"5": [5, -5]}},
    {"extends": "new-99", "limit": 31, "cards": {"A": [1, 11], "K": "set 0"}},
    {"extends": "workshop", "limit": 50, "hand_size": 1},
]
EVERY_KIND = [*map(load_rules, SHIPPED), *(make_rules(keys, "odd") for keys in ODD_RULES)]


def view_of(rules, count, hand):
    view = Round.deal(rules, 4, Random(0)).view(0)
    return replace(view, count=count, hand=tuple(hand.split()), turn=0)


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: rules.name)
@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_a_bot_plays_legal_rounds_to_their_end_under_any_rules(rules, bot):
    result = simulate(rules, [bot] * 3, rounds=20)
    assert result.unfinished == 0


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: rules.name)
def test_a_bot_is_offered_exactly_the_plays_that_stay_within_the_limit(rules):
    for count in range(-30 if rules.floor is None else rules.floor, rules.limit + 1):
        fitting = [
            Play(0, card, choice, next=seat)
            for card, effect in rules.effects.items()
            for choice in rules.choices(card)
            if rules.count_after(count, card, choice) <= rules.limit
            for seat in ((1, 2, 3) if effect.choose_next else (None,))
        ]
        assert view_of(rules, count, " ".join(rules.effects)).legal_moves() == fitting


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
@pytest.mark.parametrize("turn", [0, 1])
def test_a_bot_whose_draw_is_open_draws(bot, turn):
    view = replace(view_of(load_rules("workshop"), 10, "2C 3C"), may_draw=True, turn=turn)
    assert {bot(view, Random(seed)) for seed in range(20)} == {Draw(0)}


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_a_bot_with_no_card_that_fits_says_so(bot):
    assert bot(view_of(load_rules("classroom"), 98, "2C 5D KH"), Random(0)) == Stuck(0)


def test_random_picks_among_all_the_cards_that_fit():
    view = view_of(load_rules("classroom"), 95, "2C 9D KH")
    assert {random_bot(view, Random(seed)).card for seed in range(30)} == {"2C", "9D"}


@pytest.mark.parametrize(
    ("rules", "count", "hand", "card"),
    [
        ("classroom", 40, "9C 10D 2H", "2H"),
        ("classroom", 40, "2C QD 7H", "QD"),
        ("workshop", 40, "KC 9D 5H", "KC"),
        ("workshop", 40, "KC 2D 5H", "5H"),
        ("new-99", 94, "KC 8D 5H", "5H"),
        ("new-99", 85, "6C 2D 8H", "2D"),
    ],
)
def test_careful_keeps_saving_cards_takes_wins_and_gives_none_away(rules, count, hand, card):
    assert careful(view_of(load_rules(rules), count, hand), Random(0)).card == card


@pytest.mark.parametrize(
    ("rules", "least"), [("classroom", 0.52), ("workshop", 0.27), ("new-99", 0.44)]
)
def test_careful_beats_three_random_bots(rules, least):
    assert simulate(rules, rounds=2000).bots[0].win_rate >= least


def test_careful_sends_the_turn_to_whoever_has_the_fewest_cards():
    view = replace(view_of(load_rules("taiwan"), 99, "5C 7D"), hand_sizes=(2, 5, 3, 0), out=(3,))
    assert careful(view, Random(0)) == Play(0, "5C", next=2)


@pytest.mark.parametrize("rules", ["classroom", "new-99"])
def test_each_strength_beats_the_one_below_it(rules):
    bots = simulate(rules, list(STRENGTHS.values()), rounds=450).bots
    easy, medium, hard = (it.win_rate for it in bots)
    assert easy + 0.04 < medium < hard - 0.04
