from collections import Counter
from copy import copy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.games import any_move, careless_play, house, house_rules, seeded, seeds, state_of
from ninetynine import (
    Draw,
    IllegalMoveError,
    MalformedMoveError,
    Play,
    Round,
    Stuck,
    load_rules,
    read_record,
    replay,
    to_record,
)
from ninetynine.game.cards import deck_of
from ninetynine.game.rulebook import SHIPPED


def no_card_is_lost_or_doubled(round, rng):
    cards = [*round.pile, *round.discards, *(card for hand in round.hands for card in hand)]
    decks = round.rules.decks(len(round.hands))
    assert Counter(cards) == Counter(deck_of(round.rules.cards) * decks)


def the_count_stays_in_range(round, rng):
    assert round.count <= round.rules.limit
    assert round.rules.floor is None or round.count >= round.rules.floor


def the_turn_is_with_somebody_in_until_the_end(round, rng):
    assert (round.turn is None) == (round.outcome is not None)
    assert round.turn not in round.out


def a_refused_move_changes_nothing(round, rng):
    move = any_move(round, rng)
    before = state_of(round)
    legal = [legal for view in before[-1] for legal in view.legal_moves()]
    # A lone amount may be given, and a lone other player need not be named.
    alike = [it for it in legal if isinstance(move, Play) and getattr(it, "card", 0) == move.card]
    restated = any(
        it.seat == move.seat
        and it.choice in (None, move.choice)
        and (
            it.next == move.next
            or (move.next is None and len(round.view(it.seat).others_in()) == 1)
        )
        for it in alike
    )
    if move not in legal and not restated:
        with pytest.raises((IllegalMoveError, MalformedMoveError)):
            round.make(move)
        assert state_of(round) == before


def hidden_cards_never_change_a_view(round, rng):
    seat = rng.randrange(len(round.hands))
    other = copy(round)
    hidden = round.pile + [c for s, hand in enumerate(round.hands) if s != seat for c in hand]
    rng.shuffle(hidden)
    other.hands = [
        hand if s == seat else [hidden.pop() for _ in hand] for s, hand in enumerate(round.hands)
    ]
    other.pile, other.dealt_hands, other.dealt_pile = hidden, (), ()
    assert other.view(seat) == round.view(seat)
    assert other.view(seat).legal_moves() == round.view(seat).legal_moves()


LAWS = [
    no_card_is_lost_or_doubled,
    the_count_stays_in_range,
    the_turn_is_with_somebody_in_until_the_end,
    a_refused_move_changes_nothing,
    hidden_cards_never_change_a_view,
]


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("name", SHIPPED)
@seeded(2)
@given(seeds)
def test_under_shipped_rules_at_every_size_of_table(name, law, seed):
    rng = Random(seed)
    for players in range(2, 9):
        for round in careless_play(load_rules(name), players, seed + players):
            law(round, rng)


@pytest.mark.parametrize("law", LAWS)
@seeded(30)
@given(house_rules(), st.integers(2, 8), seeds)
def test_under_house_rules(law, rules, players, seed):
    rng = Random(seed)
    for round in careless_play(rules, players, seed, most_moves=120):
        law(round, rng)


@pytest.mark.parametrize("name", SHIPPED)
@seeded(5)
@given(seeds, st.integers(0, 400))
def test_a_record_replays_to_the_same_state(name, seed, moves):
    for players in range(2, 9):
        *_, round = careless_play(load_rules(name), players, seed, moves)
        assert state_of(replay(read_record(to_record(round).to_json()))) == state_of(round)


@pytest.mark.parametrize(("players", "cards"), [(2, 52), (6, 52), (7, 104), (8, 104)])
def test_seven_or_eight_players_use_two_decks(players, cards):
    round = Round.deal(load_rules("classroom"), players, Random(1))
    assert len(round.dealt_pile) + 3 * players == cards


@pytest.mark.parametrize("players", [1, 9])
def test_a_table_seats_two_to_eight(players):
    with pytest.raises(ValueError, match="2 to 8"):
        Round.deal(load_rules("classroom"), players, Random(1))


def test_without_a_floor_the_count_goes_negative():
    round = Round(house(floor="none", hand_size=1), 0, [["10C"], ["2C"]], ["4C", "5C"])
    round.make(Play(0, "10C"))
    assert round.count == -6


def test_a_card_that_skips_and_reverses_skips_in_the_new_direction():
    rules = house(hand_size=1, cards={"2": {"skip": True, "reverse": True}})
    round = Round(rules, 0, [["2C"], ["3C"], ["4C"], ["5C"], ["6C"]], ["7C", "8C"])
    round.make(Play(0, "2C"))
    assert round.turn == 3


def test_the_winner_deals_next_where_the_rules_say_so():
    rules = house(limit=10, hand_size=1, next_dealer="winner")
    round = Round(rules, 0, [["2C"], ["3C"]], ["8C", "4C"])
    for move in Play(0, "2C"), Draw(0), Stuck(1):
        round.make(move)
    assert (round.outcome.winner, round.outcome.next_dealer) == (0, 0)
