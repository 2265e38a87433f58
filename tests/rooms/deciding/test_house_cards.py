"""A room under rules with a single card and a choice of who goes next; and its bots' strength."""

import json

import pytest

from kit.games import house
from kit.rigged import rigged_hall
from kit.rooms import Hall, dealt
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError


def test_the_choice_outlasts_a_second_try_and_a_restart_and_is_shown_only_once_it_is_settled():
    hall = rigged_hall("taiwan", ["5C", "2H", "3H"], 40, "lesson")
    mia, turn = hall.table.awaited, hall.table.turn
    with pytest.raises(RefusalError, match="Choose who goes next"):
        hall.do(cmd.Call(mia, turn=turn, card="5C", call=40, next=0))
    hall.do(cmd.Call(mia, turn=turn, card="5C", call=45, next=2))
    assert json.loads(hall.sent_to(hall.screen_of(mia))[0])["table"]["seat"] == 0
    hall.do(cmd.Retry(mia, turn=turn, call=40))
    for table in (hall.table, load(hall.entries).tables[1]):
        assert table.awaited == table.playing[2]
        assert [it.seat for it in table.happenings if it.kind == "chosen"] == [2]


def test_an_own_sum_never_shows_a_card_that_does_something_else():
    rules = house(ranks=["7", "9"], cards={"7S": 5, "7H": 5, "7D": 5, "9": 5})
    hall, cards = dealt("lesson", rules, draws="automatic"), set()
    for _ in range(12):
        hall.finish_round()
        for person in hall.room.people:
            if own := json.loads(hall.sent_to(hall.screen_of(person))[0]).get("own_sum"):
                cards.add((own["card"]["card"], *own["card"]["amounts"]))
                right = own["count"] + own["card"]["amounts"][0]
                hall.do(cmd.AnswerOwnSum(person, own["number"], right))
        hall.do(cmd.Seat())
    assert {card for card, amount in cards if amount == 7} == {"7C"}


@pytest.mark.parametrize(("strength", "cards"), [("easy", {"9C", "8C"}), ("hard", {"8C"})])
def test_bots_play_at_the_rooms_strength(strength, cards):
    played = set()
    for seed in range(8):
        hall = Hall(people=1, seed=seed, bot_strength=strength).do(cmd.AddBot()).do(cmd.Seat())
        table = hall.table
        if hall.room.people[table.awaited].role != "bot":
            hall.play()
        seat, before = table.round.turn, len(table.round.discards)
        table.round.hands[seat] = ["9C", "8C"]
        hall.wait(4)
        played.add(table.round.discards[before])
    assert played == cards


def test_bots_who_are_left_alone_in_a_round_that_cannot_end_hurry_and_then_deal_again():
    hall = Hall(rules=house(ranks=["9"], hand_size=1, first="dealer"), people=1, deal_after=0)
    for _ in range(2):
        hall.do(cmd.AddBot())
    table = hall.do(cmd.Seat()).table
    table.round.hands[table.playing.index(1)] = []
    hall.wait(8)
    hall.do(cmd.CantPlay(1, table.turn)).wait(60)
    assert 25 < table.tally.plays < 60
    hall.wait(200)
    assert (table.deals, table.rounds) == (2, 0)
