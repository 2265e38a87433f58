import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.games import any_rules, seeded
from ninetynine import load_rules
from ninetynine.game.reminder import numeral
from ninetynine.sums.number_line import explain, number_line


@pytest.mark.parametrize(
    ("name", "count", "card", "jumps", "sentence"),
    [
        ("classroom", 47, "8H", (3, 5), "From 47, add 3 to reach 50, then 5 more to reach 55."),
        ("classroom", 47, "3H", (3,), "3 more than 47 is 50."),
        ("classroom", 47, "QH", (10,), "10 more than 47 is 57."),
        ("classroom", 47, "10H", (-10,), "10 less than 47 is 37."),
        ("classroom", 47, "9H", (), "This card keeps the count at 47."),
        ("classroom", 4, "10H", (-4,), "The count never goes below 0, so it stops at 0."),
        ("workshop", 47, "KH", (52,), "This card makes the count 99."),
        ("twenty", 12, "KH", (-2, -1), "From 12, go back 2 to 10, then 1 more to 9."),
        ("new-99", 95, "8H", (-5, -3), "Adding 8 would pass 99, so take it away: 95 becomes 87."),
    ],
)
def test_jumps_bridge_through_the_ten(name, count, card, jumps, sentence):
    assert number_line(load_rules(name), count, card).jumps == jumps
    assert explain(load_rules(name), count, card) == sentence


@seeded(60)
@given(any_rules, st.integers(0, 120))
def test_the_jumps_and_the_sentence_reach_the_true_count(rules, below_limit):
    count = max(rules.limit - below_limit, -99 if rules.floor is None else rules.floor)
    for card in (rank + "S" for rank in rules.cards):
        for choice in rules.choices(card):
            line = number_line(rules, count, card, choice)
            assert count + sum(line.jumps) == line.end == rules.count_after(count, card, choice)
            assert explain(rules, count, card, choice).endswith(f" {numeral(line.end)}.")
