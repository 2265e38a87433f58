import pytest
from hypothesis import given

from kit.games import any_rules, house, seeded
from ninetynine import load_rules
from ninetynine.game.reminder import CardLine, label, reminder, sealed_reminder


def test_ranks_with_like_effects_share_a_line():
    cards = reminder(load_rules("workshop")).cards
    assert CardLine(["2", "3", "5", "6", "7", "8"], "Add the number") in cards
    assert CardLine(["J", "Q"], "Add 10") in cards


def test_labels_are_short_enough_to_print_on_a_card():
    labels = reminder(load_rules("standard")).labels
    shown = [labels[rank] for rank in ("A", "4", "7", "9", "10", "K")]
    assert shown == ["+1/+11", "reverse", "+7", "+0", "−10", "=99"]


def test_the_lines_follow_the_data():
    text = " ".join(reminder(house("new-99", limit=50, floor="none", tokens=2)).lines)
    for told in "past 50, take it away", "can go below 0", "exactly 50 wins", "each player: 2":
        assert told in text
    assert "99" not in text


@seeded(40)
@given(any_rules)
def test_every_rank_is_told_once_and_everything_is_translated(rules):
    told = reminder(rules, lambda text: f"<{text}>")
    named = sorted(rank for line in told.cards for rank in line.ranks)
    assert named == sorted([*rules.cards, *rules.single_cards])
    for text in told.title, *told.lines, *(line.text for line in told.cards):
        assert text.startswith("<")
        assert "{" not in text


def strip_of(rules):
    return {" ".join(line.ranks): line.text for line in reminder(rules).strip.cards}


def test_the_strip_leaves_out_the_cards_that_just_add_their_number():
    assert strip_of(load_rules("workshop")) == {
        "4": "skip", "9": "reverse", "10": "−10", "J Q": "+10", "K": "=99",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ({"K": {"add": 1}}, {"A K": "+1"}),
        ({"2": {"add": 1}}, {"A 2": "+1"}),
        ({"J": {"add": 11}}, {"J": "+11", "Q": "+10"}),
        ({"10": {"add": 10}}, {"10 J Q": "+10"}),
        ({"A": {"add": [1, 11]}}, {"A": "+1/+11"}),
        ({"7": {"add": 3}}, {"7": "+3"}),
        ({"AS": {"set": 0}}, {"AS": "=0"}),
        ({"3": {"subtract": 3}, "7": {"subtract": 7}}, {"3": "−3", "7": "−7"}),
        (
            {"3": {"add": 3, "skip": True}, "5": {"add": 5, "skip": True}},
            {"3": "+3 skip", "5": "+5 skip"},
        ),
    ],
)
def test_the_strip_shows_a_house_rule(cards, shown):
    assert shown.items() <= strip_of(house("workshop", cards=cards)).items()


@seeded(40)
@given(any_rules)
def test_a_card_is_on_the_strip_with_its_own_effect_unless_it_just_adds_its_number(rules):
    shown = {name: line.text for line in reminder(rules).strip.cards for name in line.ranks}
    for name, effect in rules.written_effects.items():
        assert shown.get(name, "+1" if name == "A" else f"+{name}") == label(effect)


def test_the_strip_says_what_happens_at_the_limit_and_how_to_win():
    assert reminder(house("new-99", limit=50)).strip.text == (
        "If a card would take the count past 50, take it away instead. "
        "The first player to make exactly 50 wins."
    )


def test_a_sealed_cards_strip_gives_no_effect_away():
    assert sealed_reminder(load_rules("workshop")).strip.cards == []
