from random import Random

from ninetynine import Draw, Play, Round, Stuck, to_record
from ninetynine.game.record import deal_of
from ninetynine.game.rulebook import make_rules
from ninetynine.sums.narration import Narrator, narrate

CARDS = {"3": "skip", "4": "reverse", "5": "choose_next"}
RULES = make_rules({"extends": "workshop", "cards": CARDS}, "house")
HANDS = [["5C", "8C", "2C"], ["3H", "7H", "2H"], ["4D", "7D", "2D"]]


def narrator(referee="software"):
    return Narrator(Round(RULES, 0, HANDS, ["6S", "AS", "AH"], referee=referee))


def test_a_move_is_narrated_with_its_counts_its_slips_and_the_card_drawn():
    told = narrator()
    play, draw = told.make(Play(1, "7H", call=12)), told.make(Draw(1))
    assert (play.number, play.before, play.after, play.slips) == (1, 6, 13, ("off-by-one",))
    assert (draw.number, draw.drawn, draw.reshuffled) == (2, "AS", False)


def test_changes_to_the_order_of_play_and_missed_draws_name_their_seats():
    told = narrator()
    assert told.make(Play(1, "3H")).skipped == 2
    choosing = told.make(Play(0, "5C", next=2))
    assert (choosing.chosen, choosing.missed_draw) == (2, 1)
    assert told.make(Play(2, "4D")).reversed


def test_a_card_that_the_table_finds_not_to_fit_changes_no_order():
    play = narrator("table").make(Play(1, "3H", call=9, accepted=100))
    assert (play.went_out, play.skipped, play.by_the_rules) == (True, None, 6)


def test_a_record_is_narrated_as_its_round_was_while_it_was_played():
    rng = Random(1)
    round = Round.deal(RULES, 3, rng)
    live, moves = Narrator(round), []
    while round.turn is not None:
        moves.append(live.make(rng.choice(round.view(round.turn).legal_moves())))
        if round.drawer is not None:
            moves.append(live.make(Draw(round.drawer)))
    record = to_record(round)
    assert list(narrate(record, deal_of(record))) == moves
    assert isinstance(moves[-1].move, Stuck) and moves[-1].went_out
