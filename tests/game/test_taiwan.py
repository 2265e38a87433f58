"""Rules for one card, and cards that let their player choose who goes next."""

import json

import pytest

from kit.games import house
from ninetynine import (
    Draw,
    IllegalMoveError,
    Play,
    RecordError,
    Round,
    RulesError,
    Stuck,
    load_rules,
    read_record,
    replay,
    to_record,
)
from ninetynine.game.reminder import reminder
from ninetynine.game.rulebook import read_rules, rules_to_toml
from ninetynine.sums.slips import slips_of
from ninetynine.sums.transcript import transcript

TAIWAN = load_rules("taiwan")


def with_cards(lines, extends="classroom", above=""):
    return read_rules(f'extends = "{extends}"\n{above}\n[cards]\n{lines}'.encode(), "mine")


def test_taiwan_is_as_the_rules_page_says():
    counts = {
        card: [TAIWAN.count_after(50, card, it) for it in TAIWAN.choices(card)]
        for card in ("AS", "AH", "2C", "4C", "5C", "9C", "10C", "JC", "QC", "KC")
    }
    assert counts == {
        **{"AS": [0], "AH": [51], "2C": [52], "4C": [50], "5C": [50], "9C": [59]},
        **{"10C": [60, 40], "JC": [50], "QC": [70, 30], "KC": [99]},
    }
    way = TAIWAN.hand_size, TAIWAN.turn_up, TAIWAN.first, TAIWAN.stuck, TAIWAN.winner
    assert way == (5, False, "left-of-dealer", "out", "last-in")


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        *((it, "AS") for it in ("AS", "aS", '"A♠"', '"ace of spades"', "Ace_of_Spades")),
        ("KS", "KS"),
        ("10H", "10H"),
        ("9s", "9C 9D 9H 9S"),
        ("Ks", "KC KD KH KS"),
        *((it, "AC AD AH AS") for it in ("As", "aces", "ACES", "A")),
    ],
)
def test_a_capital_suit_names_one_card_and_a_plural_names_all_four(name, changed):
    rules = with_cards(f'{name} = "set 90"')
    assert [card for card, it in rules.effects.items() if it.set == 90] == changed.split()
    assert read_rules(rules_to_toml(rules).encode(), "other") == rules


@pytest.mark.parametrize(
    ("above", "lines", "cause"),
    [
        ("", "Ah = 0", 'write its suit as a capital: "AH"'),
        ("", "A♠ = 0", "the capital of its suit, as in AS"),
        ("", 'AS = 0\n"A♠" = 1', "cards.AS: is given twice"),
        ("", 'AS = "set 100"', "cards.AS: sets the count above the limit"),
        ("", "5 = { skip = true, choose_next = true }", "cannot both skip a player and choose"),
        ("", "5 = { next = true }", 'Did you mean "choose_next"'),
        ('ranks = ["2", "3"]', "AS = 0", "cards.AS: is not in the deck"),
        ('ranks = ["AS", "2S"]', "", '"AS" is one card, and a deck has whole ranks'),
        ("AS = 0", "", 'the card "AS" belongs under'),
    ],
)
def test_a_mistake_about_one_card_names_its_cause(above, lines, cause):
    with pytest.raises(RulesError, match=cause):
        with_cards(lines, above=above)


def test_a_single_card_is_inherited_unless_its_rank_is_given_again_or_left_out():
    assert with_cards("2 = 3", "taiwan").count_after(50, "AS") == 0
    assert with_cards("A = 2", "taiwan").count_after(50, "AS") == 52
    assert "AS" not in with_cards("", "taiwan", 'ranks = "6 7 8"').effects
    assert with_cards('6 = "choose next"').effects["6D"] == TAIWAN.effects["5D"]


def test_the_reminder_and_the_slips_know_the_one_card():
    lines = {" ".join(it.ranks): it.text for it in reminder(TAIWAN).cards}
    assert (lines["A"], lines["AS"]) == ("Add 1", "The count becomes 0")
    assert lines["5"] == "The count stays the same, choose who goes next"
    assert slips_of(TAIWAN, 47, "AS", None, 48) == ("card-rule",)
    assert slips_of(TAIWAN, 47, "AH", None, 0) == ("card-rule",)


def test_rules_that_differ_in_what_one_card_adds_can_share_a_table():
    assert house(cards={"AS": "set 0"}).differs_only_in_counts(house())
    assert not house(cards={"AS": "choose next"}).differs_only_in_counts(house())


def four_players(referee="software"):
    hands = [["5C", "2C"], ["4C", "5D"], [], ["3C", "5H"]]
    return Round(TAIWAN, 0, hands, ["6C", "7C", "8C"], referee=referee)


def test_play_goes_on_from_the_chosen_player_in_the_same_direction():
    round, turns = four_players(), []
    for move in (Play(1, "4C"), Play(0, "5C", next=2), Stuck(2), Play(1, "5D", next=3)):
        round.make(move)
        turns.append(round.turn)
    assert turns == [0, 2, 1, 3]
    assert [it.next for it in round.view(3).legal_moves() if it.card == "5H"] == [1, 0]


@pytest.mark.parametrize(
    ("card", "named"), [*(("5H", it) for it in (None, 3, 2, 4, -1, True, "0")), ("3C", 0)]
)
def test_only_another_player_who_is_still_in_can_be_chosen_and_only_with_that_card(card, named):
    round = four_players()
    for move in (Play(1, "5D", next=2), Stuck(2)):
        round.make(move)
    with pytest.raises(IllegalMoveError, match="next"):
        round.make(Play(3, card, next=named))
    assert (round.turn, len(round.moves)) == (3, 2)


def test_with_one_other_player_nobody_need_be_named():
    round = Round(TAIWAN, 0, [["2C"], ["5D"]], ["6C"])
    round.make(Play(1, "5D"))
    assert round.turn == 0


def test_a_vote_keeps_the_choice():
    round = four_players("table")
    round.make(Play(1, "5D", call=5, next=0))
    round.make(Draw(1))
    assert round.with_accepted(0).turn == 0


def record(rules, first_move):
    hands = [[rank + suit for rank in "56789"[: load_rules(rules).hand_size]] for suit in "CDH"]
    deal = {"dealer": 0, "hands": hands, "draw_pile": ["2C", "3C"]}
    return read_record(json.dumps({"format": 1, "rules": rules, **deal, "moves": [first_move]}))


def test_a_record_has_who_was_chosen():
    written = record("taiwan", {"seat": 1, "play": "5D", "next": 0})
    assert (replay(written).turn, to_record(replay(written))) == (0, written)
    assert "Seat 0 is chosen to go next." in " ".join(transcript(written))
    with pytest.raises(RecordError, match="move 1: after 5D, seat 0 or 2 may go next"):
        replay(record("taiwan", {"seat": 1, "play": "5D"}))


def test_under_rules_with_no_such_card_a_records_next_is_ignored_as_it_always_was():
    assert replay(record("classroom", {"seat": 0, "play": "5C", "next": "Cy"})).turn == 1


@pytest.mark.parametrize(
    ("extends", "above"), [("taiwan", "hand_size = 8"), ("classroom", "hand_size = 8\nlimit = 999")]
)
def test_rules_that_do_not_end_at_an_ordinary_table_are_still_refused(extends, above):
    with pytest.raises(RulesError, match="did not end"):
        with_cards("", extends, above)
