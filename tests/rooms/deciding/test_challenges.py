import json

import pytest
from msgspec.structs import replace

from kit.rooms import Hall
from ninetynine.game.record_files import read_record
from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.directory import Assignment
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.sums.review import review


def unrefereed(rules="workshop", people=4, bots=0, **settings):
    step = Step(kind="play", title="Play", rules=shipped_rules(rules), table_decides=True)
    settings = {"draws": "automatic", "table_size": 8} | settings
    hall = Hall("workshop", people=people, sheet=RunSheet("T", (step,)), **settings)
    for _ in range(bots):
        hall.do(cmd.AddBot())
    return hall.do(cmd.Seat())


def call(hall, count):
    """With any card. Returns the turn, and then the others at the table."""
    command = replace(hall.next_call(), call=count)
    hall.do(command)
    return command.turn, *(it for it in hall.table.playing if it != command.person)


def view_of(hall, person):
    return json.loads(hall.sent_to(hall.screen_of(person))[0])


def refusal(hall, command):
    with pytest.raises(RefusalError) as refused:
        hall.do(command)
    return refused.value.code


def test_a_wrong_call_stands_nothing_waits_and_the_next_card_ends_the_chance_to_challenge():
    hall = unrefereed(second_try=True, everyone_checks=True)
    turn, *others = call(hall, 55)
    assert (hall.table.phase, hall.table.round.count) == ("choosing", 55)
    hall.play()
    assert refusal(hall, cmd.Challenge(others[0], turn, 12)) == "stale"


def test_no_screen_differs_between_a_right_call_and_a_wrong_one():
    def shown(is_right):
        hall = unrefereed(goal=100, own_sums=True)
        command = hall.next_call()
        rules = hall.table.round.rules
        effect = replace(rules.cards[command.card[:-1]], set=command.call + (not is_right))
        hall.table.round.rules = replace(rules, cards=rules.cards | {command.card[:-1]: effect})
        hall.do(command)
        assert (hall.calls[-1].call == hall.calls[-1].result) == is_right
        hall.table.round.rules = rules
        return [hall.sent_to(screen) for screen in hall.screens()]

    assert shown(is_right=True) == shown(is_right=False)


@pytest.mark.parametrize(("votes", "count"), [((12, 12), 12), ((12, 55), 55), ((55, 55), 55)])
def test_the_count_with_more_votes_is_accepted_and_on_a_tie_the_call_stands(votes, count):
    hall = unrefereed()
    turn, challenger, *voters = call(hall, 55)
    hall.do(cmd.Challenge(challenger, turn, 12))
    for voter, vote in zip(voters, votes, strict=True):
        assert view_of(hall, voter)["task"] == "vote"
        hall.do(cmd.Vote(voter, turn, vote))
    assert (hall.table.phase, view_of(hall, challenger)["table"]["count"]) == ("choosing", count)
    assert refusal(hall, cmd.Challenge(voters[0], turn, 13)) == "stale"
    hall.do(cmd.End())
    assert review(read_record(hall.rounds[-1].record)).counts == [count]


def test_a_challenge_stops_the_table_at_once_and_a_vote_has_a_short_limit():
    hall = unrefereed()
    turn, challenger, voter, _ = call(hall, 55)
    on_its_way = hall.next_call()
    hall.do(cmd.Challenge(challenger, turn))
    assert refusal(hall, on_its_way) == "stale"
    hall.do(cmd.Challenge(challenger, turn, 12)).do(cmd.Vote(voter, turn, 12)).wait(7.8)
    assert hall.table.phase == "challenged"
    hall.wait(0.2)
    assert (hall.table.round.count, refusal(hall, on_its_way)) == (12, "stale")


def test_a_double_tap_challenges_once_and_votes_once_and_nobody_votes_on_their_own_count():
    hall = unrefereed()
    caller = hall.table.awaited
    turn, challenger, voter, other = call(hall, 55)
    assert refusal(hall, cmd.Challenge(caller, turn, 12)) == "stale"
    hall.do(cmd.Challenge(challenger, turn))
    assert {refusal(hall, cmd.Challenge(it, turn)) for it in (challenger, other)} == {"stale"}
    assert {refusal(hall, cmd.Challenge(challenger, turn, it)) for it in (55, -1)} == {"invalid"}
    hall.do(cmd.Challenge(challenger, turn, 12)).do(cmd.Vote(voter, turn, 12))
    assert {refusal(hall, cmd.Vote(it, turn, 12)) for it in (caller, challenger, voter)} == {
        "stale"
    }
    assert refusal(hall, cmd.Vote(other, turn, 13)) == "invalid"


def test_whoever_gives_no_count_cannot_stop_the_table_twice_but_another_may_challenge():
    hall = unrefereed()
    turn, one, other, third = call(hall, 55)
    hall.do(cmd.Challenge(one, turn)).wait(12)
    assert refusal(hall, cmd.Challenge(one, turn)) == "stale"
    hall.do(cmd.Challenge(other, turn)).do(cmd.WithdrawChallenge(other, turn))
    assert (hall.table.phase, hall.table.tally.decided[-1].challenger) == ("choosing", None)
    assert "challengers" in view_of(hall, third)


def test_a_call_over_the_limit_is_refused_whatever_the_card():
    hall = unrefereed()
    assert refusal(hall, replace(hall.next_call(), call=100)) == "invalid"


def test_a_card_voted_over_the_limit_loses_the_round_at_the_count_before():
    hall = unrefereed()
    seat, before = hall.table.round.turn, hall.table.round.count
    turn, challenger, *voters = call(hall, 55)
    hall.do(cmd.Challenge(challenger, turn, 104))
    for voter in voters:
        hall.do(cmd.Vote(voter, turn, 104))
    shown = view_of(hall, challenger)["table"]
    assert (shown["count"], shown["outcome"]["loser"]) == (before, seat)
    assert review(read_record(hall.rounds[-1].record)).loser == seat


@pytest.mark.parametrize("challenged", [False, True])
def test_a_call_that_would_end_the_round_waits_a_few_seconds(challenged):
    hall = unrefereed("new-99")
    seat = hall.table.round.turn
    turn, challenger, *voters = call(hall, 99)
    hall.wait(3.8)
    assert ("outcome" in view_of(hall, challenger)["table"], hall.rounds) == (False, [])
    if challenged:
        hall.do(cmd.Challenge(challenger, turn, 12))
        for voter in voters:
            hall.do(cmd.Vote(voter, turn, 12))
    hall.wait(1)
    shown = view_of(hall, challenger)["table"]
    if challenged:
        assert (shown["phase"], shown["count"], shown["seats"][seat]["cards"]) == (
            "choosing",
            12,
            3,
        )
    else:
        assert shown["outcome"]["winner"] == seat


def test_a_vote_outlasts_a_pause_and_a_restart_and_waits_for_no_latecomer_or_drop_out():
    hall = unrefereed()
    turn, challenger, voter, gone = call(hall, 55)
    hall.do(cmd.Challenge(challenger, turn, 12)).wait(7)
    hall.do(cmd.Pause()).wait(60)
    hall.room = load(hall.entries)
    hall.do(cmd.Pause(False)).wait(7)
    assert refusal(hall, cmd.Vote(hall.join(), turn, 12)) == "stale"
    hall.do(cmd.Vote(voter, turn, 12)).do(cmd.SetAway(gone, True)).wait(0.2)
    assert hall.table.round.count == 12


def test_a_regrouping_in_mid_vote_leaves_the_call_challenged_and_standing():
    hall = unrefereed()
    turn, challenger, voter, _ = call(hall, 55)
    hall.do(cmd.Challenge(challenger, turn, 12)).do(cmd.Seat("random"))
    [decided] = hall.rounds[0].teamwork.calls
    assert (decided.challenger, decided.accepted) == (challenger, 55)
    assert refusal(hall, cmd.Vote(voter, turn, 12)) == "stale"


def test_a_draw_is_not_lost_to_the_time_that_a_vote_takes():
    hall = unrefereed(draws="remembered")
    caller = hall.table.awaited
    turn, challenger, *_ = call(hall, 55)
    hall.do(cmd.ConfirmOffer(caller, turn)).do(cmd.Challenge(challenger, turn, 12)).wait(9)
    assert (refusal(hall, hall.next_call()), "draw" in view_of(hall, caller)) == ("wait", True)


def test_a_bot_challenges_a_wrong_call_and_the_others_vote_with_it():
    hall = unrefereed(people=1, bots=3)
    while hall.table.awaited != 1 or hall.table.draw:
        hall.wait(0.2)
    right = hall.next_call().call
    call(hall, right - 1)
    hall.wait(2.6)
    assert (hall.table.round.count, hall.table.happenings[-1].kind) == (right, "overturned")


def test_a_bot_leaves_a_person_time_to_challenge_the_call_before_its_own():
    hall = unrefereed(people=1, bots=3)
    while hall.table.open_call is None or 1 in (hall.table.awaited, hall.table.open_call.person):
        hall.play() if hall.table.awaited == 1 else hall.wait(0.2)
    turn = hall.table.open_call.turn
    hall.wait(3.6)
    hall.do(cmd.Challenge(1, turn))
    assert hall.table.phase == "challenged"


def test_a_shared_device_goes_to_the_challenger_and_then_to_each_voter():
    hall = unrefereed(devices="table")
    hall.directory.assignments["tablet"] = (Assignment(table=1),)

    def shown():
        view = json.loads(hall.sent_to(Screen("player", "tablet", table=1))[0])
        return view["person"], view["task"], len(view.get("challengers", ()))

    turn, challenger, *voters = call(hall, 55)
    assert shown()[1:] == ("choose", 3)
    hall.do(cmd.Challenge(challenger, turn))
    assert shown() == (challenger, "challenge", 3)
    hall.do(cmd.Challenge(challenger, turn, 12))
    for voter in voters:
        hall.wait(15)
        assert shown() == (voter, "vote", 0)
        hall.do(cmd.Vote(voter, turn, 12))
    assert hall.table.round.count == 12


@pytest.mark.parametrize(("vote", "phase"), [(12, "choosing"), (99, "over")])
def test_a_quick_i_cant_play_does_not_cut_short_the_chance_to_challenge(vote, phase):
    hall = unrefereed(draws="remembered")
    caller = hall.table.awaited
    turn, challenger, *voters = call(hall, 99)
    stuck = hall.table.awaited
    hall.do(cmd.CantPlay(stuck, hall.table.turn)).wait(3)
    assert refusal(hall, cmd.DrawCard(caller, turn)) == "stale"
    hall.do(cmd.Challenge(challenger, turn, 12))
    for voter in voters:
        hall.do(cmd.Vote(voter, turn, vote))
    assert (hall.table.phase, len(hall.rounds)) == (phase, phase == "over")
    if phase == "choosing":
        assert hall.do(cmd.DrawCard(caller, turn)).table.awaited == stuck


def test_i_cant_play_ends_the_round_at_once_when_the_call_has_had_its_time():
    hall = unrefereed()
    call(hall, 99)
    hall.wait(4)
    assert hall.do(cmd.CantPlay(hall.table.awaited, hall.table.turn)).table.phase == "over"


def test_a_shared_device_stops_the_table_first_and_says_who_challenges_after():
    hall = unrefereed(devices="table")
    turn, anyone, challenger, _ = call(hall, 55)
    hall.do(cmd.Challenge(anyone, turn)).do(cmd.Challenge(challenger, turn))
    hall.do(cmd.Challenge(challenger, turn, 12)).do(cmd.Vote(anyone, turn, 12))
    assert hall.table.tally.decided[-1].challenger == challenger


def test_with_one_goal_nobody_runs_out_of_tokens_and_a_race_still_says_how_it_ends():
    def playing_together(rules):
        step = Step(kind="play", title="Play", rules=shipped_rules(rules), together=True)
        return Hall("workshop", sheet=RunSheet("T", (step,)), draws="automatic").do(cmd.Seat())

    hall = playing_together("standard")
    for _ in range(12):
        hall.finish_round()
        assert len(hall.do(cmd.Redeal()).table.playing) == 4
    hall = playing_together("new-99")
    assert b"Making exactly 99 ends the round." in hall.sent_to(hall.screen_of(1))[1]


@pytest.mark.parametrize("count", [None, 12])
def test_with_the_limit_off_a_challenge_waits_for_all_but_those_who_have_gone(count):
    hall = unrefereed(vote_seconds=0)
    turn, challenger, *voters = call(hall, 55)
    hall.do(cmd.Challenge(challenger, turn, count)).wait(60)
    assert hall.table.phase == "challenged"
    for person in voters if count else [challenger]:
        hall.do(cmd.SetAway(person, True))
    hall.wait(0.2)
    assert hall.table.phase == "choosing"
