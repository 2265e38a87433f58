from random import Random

import pytest

from ninetynine import Play, Round, Stuck, load_rules
from ninetynine.game.match import Match

STANDARD = load_rules("standard")
WORKSHOP = load_rules("workshop")


def lose(match, players, rules, loser):
    """Play the next round so that the player before `loser` makes 99 and `loser` is stuck."""
    playing, dealer = match.line_up(players, rules)
    match.begin(playing, rules)
    seat = playing.index(loser)
    maker = (seat - 1) % len(playing)
    hands = [["KS"] if each == maker else ["2C"] for each in range(len(playing))]
    round = Round(rules, dealer, hands, ["3C", "5C"])
    round.turn = maker
    round.make(Play(maker, "KS"))
    round.make(Stuck(seat))
    match.score(playing, round)


def test_wins_and_losses_go_to_players_and_not_seats():
    match = Match()
    lose(match, [7, 8, 9], WORKSHOP, loser=9)
    lose(match, [9, 7, 8], WORKSHOP, loser=9)
    assert (match.wins, match.losses) == ({8: 2}, {9: 2})


def test_the_loser_deals_next_in_a_workshop():
    match = Match()
    lose(match, [7, 8, 9], WORKSHOP, loser=9)
    assert match.line_up([7, 8, 9], WORKSHOP) == ([7, 8, 9], 2)


def test_the_deal_passes_on_if_the_next_dealer_has_left():
    match = Match()
    lose(match, [6, 7, 8, 9], WORKSHOP, loser=7)
    assert match.line_up([6, 8, 9], WORKSHOP) == ([6, 8, 9], 1)


def test_the_loser_gives_up_a_token():
    match = Match()
    lose(match, [7, 8, 9], STANDARD, loser=8)
    assert [match.tokens(player, STANDARD) for player in (7, 8, 9)] == [3, 2, 3]


def test_a_player_with_no_token_is_neither_dealt_in_nor_deals():
    match = Match()
    for _ in range(3):
        lose(match, [7, 8, 9], STANDARD, loser=7)
    assert match.line_up([7, 8, 9], STANDARD) == ([8, 9], 0)
    assert match.champion is None


def test_the_last_with_a_token_wins_and_then_all_start_afresh():
    match = Match()
    for loser in 7, 7, 7, 9, 9, 9:
        lose(match, [7, 8, 9], STANDARD, loser)
    assert match.champion == 8
    lose(match, [7, 8, 9], STANDARD, loser=8)
    assert match.champion is None
    assert [match.tokens(player, STANDARD) for player in (7, 8, 9)] == [3, 2, 3]


def test_without_tokens_nobody_sits_out():
    match, rules = Match(), load_rules("ninety-eight")
    for _ in range(5):
        lose(match, [7, 8, 9], rules, loser=7)
    assert match.line_up([7, 8, 9], rules)[0] == [7, 8, 9]
    assert (match.losses[7], match.champion) == (5, None)


def test_an_unfinished_round_cannot_be_scored():
    with pytest.raises(ValueError, match="not over"):
        Match().score([1, 2], Round.deal(STANDARD, 2, Random(1)))
