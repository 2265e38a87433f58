import json
from random import Random

import pytest

from ninetynine import (
    Draw,
    IllegalMoveError,
    Play,
    RecordError,
    Round,
    Stuck,
    load_rules,
    replay,
    to_record,
)
from ninetynine.game.record import record_from
from ninetynine.game.rulebook import SHIPPED
from ninetynine.sums.review import review
from ninetynine.sums.transcript import transcript

HANDS = [["2C", "JD", "8S"], ["KS", "4H", "7H"], ["9C", "10D", "3S"]]
PILE = ["5D", "6C", "6D", "6H"]


def dealt(rules="workshop"):
    return Round(load_rules(rules), 0, HANDS, PILE, referee="table")


def record(*moves, **keys):
    deal = {"rules": "workshop", "dealer": 0, "hands": HANDS, "draw_pile": PILE}
    return record_from({"format": 2, "referee": "table", **deal, "moves": list(moves), **keys})


def test_the_call_becomes_the_count_and_any_card_may_be_played():
    round = dealt()
    round.make(Play(1, "7H", call=98))
    round.make(Play(2, "3S", call=99))
    assert (round.count, round.turn) == (99, 0)


@pytest.mark.parametrize(
    ("call", "accepted", "cause"),
    [(None, None, "needs its call"), (100, None, "passes 99"), (-1, 5, "floor"), (5, -1, "floor")],
)
def test_a_call_must_lie_between_the_floor_and_the_limit(call, accepted, cause):
    round = dealt()
    with pytest.raises(IllegalMoveError, match=cause):
        round.make(Play(1, "7H", call=call, accepted=accepted))
    assert (round.moves, round.hands) == ([], HANDS)


def test_skips_and_reverses_act_as_usual_and_whoever_says_so_is_stuck():
    round = dealt()
    round.make(Play(1, "4H", call=9))
    round.make(Stuck(0))
    assert (round.outcome.loser, round.outcome.winner) == (0, None)


def test_a_card_voted_over_the_limit_stays_on_the_pile_with_no_effect_and_its_player_is_stuck():
    round = dealt("new-99")
    round.make(Play(1, "4H", call=9, accepted=104))
    assert (round.count, round.discards[-1], round.out, round.turn) == (5, "4H", (1,), 2)
    with pytest.raises(IllegalMoveError, match="no draw open"):
        round.make(Draw(1))


@pytest.mark.parametrize(("call", "accepted", "winner"), [(99, 12, None), (12, 99, 1)])
def test_who_won_is_judged_on_accepted_counts(call, accepted, winner):
    moves = (
        {"seat": 1, "play": "7H", "call": call, "accepted": accepted},
        {"seat": 2, "stuck": True},
    )
    assert replay(record(*moves)).outcome.winner == winner
    assert review(record(moves[0], rules="new-99")).winner == winner


def test_a_late_vote_keeps_the_draw_unless_the_card_did_not_fit():
    round = dealt()
    round.make(Play(1, "7H", call=13))
    round.make(Draw(1))
    fits, does_not = round.with_accepted(12), round.with_accepted(100)
    assert (fits.count, fits.hands[1]) == (12, ["KS", "4H", "6C"])
    assert (does_not.count, does_not.hands[1], does_not.outcome.loser) == (5, ["KS", "4H"], 1)


def test_a_review_gives_accepted_counts_and_judges_each_call_from_the_count_that_stood():
    moves = (
        {"seat": 1, "play": "7H", "call": 13},
        {"seat": 2, "play": "3S", "call": 16, "accepted": 15},
        {"seat": 0, "play": "JD", "call": 25, "accepted": 105},
    )
    found = review(record(*moves))
    assert (found.counts, found.wrong_calls, found.out) == ([13, 15, 15], [1], (0,))
    assert list(transcript(record(*moves)))[-4:-1] == [
        "   1. Seat 1 plays 7H on 5 and calls 13, where the rules give 12.",
        "   2. Seat 2 plays 3S on 13 and calls 16. The table votes for 15. "
        "Seat 1 did not draw, and is a card short.",
        "   3. Seat 0 plays JD on 15 and calls 25. The table votes for 105. "
        "The card does not fit, and seat 0 loses. Seat 2 did not draw, and is a card short.",
    ]


def test_in_format_1_the_new_keys_are_ignored_as_they_always_were():
    move = {"seat": 1, "play": "7H", "call": 13, "accepted": "yes"}
    assert replay(record(move, format=1)).count == 12


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"referee": "software"}, "format 2 goes with"), ({"referee": "me"}, "'me'")],
)
def test_format_2_must_say_that_the_table_decided(keys, cause):
    with pytest.raises(RecordError, match=cause):
        replay(record(**keys))


def test_a_refereed_round_takes_no_accepted_count_and_stays_format_1():
    round = Round(load_rules("workshop"), 0, HANDS, PILE)
    with pytest.raises(IllegalMoveError, match="only a table"):
        round.make(Play(1, "7H", call=12, accepted=13))
    written = json.loads(to_record(round).to_json())
    assert (written["format"], "referee" in written) == (1, False)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_round_of_wild_calls_and_late_votes_replays_from_its_record(name):
    rules, rng = load_rules(name), Random(name)
    for _ in range(10):
        round = Round.deal(rules, 4, rng, referee="table")
        while round.turn is not None and len(round.moves) < 200:
            seat = round.turn
            card = rng.choice(round.hands[seat])
            call = rng.randint(0, rules.limit)
            named = round.view(seat).others_in()[-1] if rules.effects[card].choose_next else None
            round.make(Play(seat, card, rules.choices(card)[0], call, next=named))
            if round.drawer is not None:
                round.make(Draw(seat))
            if rng.random() < 0.3:
                round = round.with_accepted(rng.randint(0, rules.limit + 5))
        again = replay(record_from(json.loads(to_record(round).to_json())))
        assert (again.hands, again.count, again.pile) == (round.hands, round.count, round.pile)
        assert again.outcome == round.outcome
