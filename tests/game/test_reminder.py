from hypothesis import given

from kit.games import any_rules, house, seeded
from ninetynine import load_rules
from ninetynine.game.reminder import CardLine, reminder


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
