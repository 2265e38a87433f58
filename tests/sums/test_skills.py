import pytest

from kit.games import house
from ninetynine import load_rules
from ninetynine.sums.skills import skill_of


@pytest.mark.parametrize(
    ("name", "count", "card", "choice", "skill"),
    [
        ("classroom", 42, "5H", None, "add-within-ten"),
        ("classroom", 40, "8H", None, "add-within-ten"),
        ("classroom", 47, "3H", None, "make-ten"),
        ("classroom", 47, "8H", None, "cross-ten"),
        ("classroom", 95, "8H", None, "cross-ten"),
        ("classroom", 47, "QH", None, "add-ten"),
        ("classroom", 47, "10H", None, "subtract-ten"),
        ("classroom", 10, "10H", None, "subtract-ten"),
        ("classroom", 4, "10H", None, "card-rule"),
        ("classroom", 47, "9H", None, "card-rule"),
        ("workshop", 47, "KH", None, "card-rule"),
        ("new-99", 95, "8H", None, "subtract-digit"),
        ("new-99", 95, "JH", None, "subtract-ten"),
        ("standard", 49, "AH", 11, "make-ten"),
        ("twenty", 12, "KH", None, "subtract-digit"),
    ],
)
def test_a_play_is_classed_by_the_sum_that_it_asks_for(name, count, card, choice, skill):
    assert skill_of(load_rules(name), count, card, choice) == skill


def test_below_zero_a_ten_is_still_crossed_or_made():
    rules = house(floor="none")
    skills = [skill_of(rules, -3, card) for card in ("2H", "3H", "5H", "10H")]
    assert skills == ["add-within-ten", "make-ten", "cross-ten", "subtract-ten"]
