import pytest

from ninetynine import load_rules
from ninetynine.sums.slips import slips_of


@pytest.mark.parametrize(
    ("name", "count", "card", "call", "slips"),
    [
        ("classroom", 47, "8H", 55, ""),
        ("classroom", 47, "8H", 54, "off-by-one"),
        ("classroom", 47, "8H", 56, "off-by-one"),
        ("classroom", 47, "8H", 45, "missed-carry"),
        ("classroom", 47, "3H", 40, "missed-carry"),
        ("classroom", 42, "5H", 37, "wrong-operation"),
        ("classroom", 42, "3H", 35, "other"),
        ("classroom", 47, "8H", 39, "wrong-operation"),
        ("classroom", 47, "6H", 35, "swapped-digits"),
        ("classroom", 47, "9H", 56, "card-rule"),
        ("classroom", 47, "QH", 59, "two-out card-rule"),
        ("classroom", 47, "8H", 53, "two-out"),
        ("classroom", 47, "8H", 57, "two-out"),
        ("classroom", 47, "6H", 5, "mistyped"),
        ("classroom", 47, "6H", 3, "mistyped"),
        ("classroom", 47, "6H", 533, "mistyped"),
        ("classroom", 2, "5H", 77, "mistyped"),
        ("classroom", 8, "5H", 3, "missed-carry wrong-operation"),
        ("classroom", 47, "JH", 58, "off-by-one card-rule"),
        ("classroom", 47, "10H", 57, "wrong-operation card-rule"),
        ("classroom", 47, "5H", 42, "missed-carry wrong-operation"),
        ("classroom", 4, "10H", -6, "card-rule"),
        ("classroom", 47, "8H", 12, "other"),
        ("workshop", 47, "4H", 51, "card-rule"),
        ("new-99", 47, "KH", 99, "card-rule"),
        ("new-99", 95, "8H", 103, "wrong-operation card-rule"),
        ("new-99", 95, "8H", 97, "missed-carry"),
    ],
)
def test_a_wrong_call_gets_every_explanation_that_fits(name, count, card, call, slips):
    assert slips_of(load_rules(name), count, card, None, call) == tuple(slips.split())
