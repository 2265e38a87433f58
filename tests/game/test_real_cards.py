"""A round whose players hold real cards, in the engine."""

from random import Random

import pytest

from kit.games import state_of
from ninetynine import Draw, IllegalMoveError, MalformedMoveError, Play, Round, Stuck, read_record
from ninetynine.game.record import replay, to_record
from ninetynine.game.round import CountSet
from ninetynine.game.rulebook import shipped_rules

CLASSROOM = shipped_rules("classroom")
SHIPPED = (
    "classroom", "workshop", "new-99", "new-99-reset", "standard", "ninety-eight", "taiwan",
    "ten", "twenty", "take-away",
)  # fmt: skip


@pytest.fixture
def round():
    return Round.with_real_cards(CLASSROOM, 3, "5")


def test_any_rank_can_be_played_any_number_of_times_with_no_draw(round):
    for turn in range(9):
        round.make(Play(turn % 3, "K"))
    assert (round.count, round.turn, round.drawer) == (95, 0, None)
    with pytest.raises(IllegalMoveError, match="no draws"):
        round.make(Draw(2))


def test_a_card_that_would_pass_the_limit_comes_back(round):
    round.set_count(CountSet(95, 0))
    before = state_of(round)
    with pytest.raises(IllegalMoveError, match="would pass 99"):
        round.make(Play(0, "8"))
    assert state_of(round) == before


def test_whoever_cannot_play_is_believed(round):
    round.make(Stuck(0))
    round.make(Stuck(1))
    assert (round.outcome.winner, round.outcome.next_dealer) == (2, 1)


@pytest.mark.parametrize(
    ("rules", "players", "turned_up", "cause"),
    [
        ("classroom", 1, "5", "2 to 8 players"),
        ("classroom", 9, "5", "2 to 8 players"),
        ("classroom", 2, None, "turn one card up"),
        ("standard", 2, "5", "turn no card up"),
        ("ten", 2, "8", "not in the deck"),
    ],
)
def test_an_impossible_deal_is_refused(rules, players, turned_up, cause):
    with pytest.raises(ValueError, match=cause):
        Round.with_real_cards(shipped_rules(rules), players, turned_up)


def test_setting_the_count_also_sets_the_turn_and_brings_that_player_back_in(round):
    round.make(Stuck(0))
    round.set_count(CountSet(40, 0, direction=-1))
    round.make(Play(0, "7"))
    assert (round.count, round.turn, round.out) == (47, 2, ())


@pytest.mark.parametrize(
    "to", [CountSet(100, 0), CountSet(-1, 0), CountSet(9, 3), CountSet(9, 0, 2)]
)
def test_an_impossible_count_or_turn_cannot_be_set(round, to):
    before = state_of(round)
    with pytest.raises((IllegalMoveError, MalformedMoveError)):
        round.set_count(to)
    assert (state_of(round), round.counts_set) == (before, {})


def test_a_round_on_screens_cannot_have_its_count_set():
    with pytest.raises(IllegalMoveError, match="only a table with real cards"):
        Round.deal(CLASSROOM, 2, Random(1)).set_count(CountSet(9, 0))


def test_taking_a_move_back_keeps_a_count_that_was_set_before_it(round):
    round.make(Play(0, "2"))
    round.set_count(CountSet(40, 2))
    round.make(Play(2, "7"))
    earlier = [round.as_it_was(moves) for moves in (1, 0)]
    assert [(it.count, it.turn) for it in earlier] == [(40, 2), (5, 0)]
    assert round.count == 47


def random_round(rules, rng):
    """A round with wrong calls, counts that were set, and moves that were taken back."""
    players, cards = rng.randint(2, 8), rules.card_names
    turned_up = rng.choice(cards) if rules.turn_up else None
    round = Round.with_real_cards(rules, players, turned_up, rng.randrange(players))
    for _ in range(rng.randrange(80)):
        if round.moves and rng.random() < 0.1:
            round = round.as_it_was(len(round.moves) - 1)
        if round.outcome:
            break
        if rng.random() < 0.1:
            seat = rng.randrange(players)
            round.set_count(CountSet(rng.randint(0, rules.limit), seat, rng.choice((1, -1))))
        seat, card = round.turn, rng.choice(cards)
        choice = rng.choice(rules.choices(card))
        count = rules.count_after(round.count, card, choice)
        named = round.next_in(seat) if rules.effects[card].choose_next else None
        play = Play(seat, card, choice, count + (rng.random() < 0.2), next=named)
        round.make(play if count <= rules.limit else Stuck(seat))
    return round


@pytest.mark.parametrize("name", SHIPPED)
def test_a_random_round_replays_from_its_record_to_the_same_result(name):
    rng = Random(name)
    for _ in range(150):
        round = random_round(shipped_rules(name), rng)
        line = to_record(round).to_json()
        again = replay(read_record(line))
        assert state_of(again) == state_of(round), line
        assert to_record(again).to_json() == line
