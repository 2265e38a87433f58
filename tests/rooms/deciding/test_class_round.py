import json
from statistics import mean

import pytest

from kit.rooms import Hall, dealt, refusal
from kit.sums import done, guesses, missed_carries, right_sums, small_sums
from ninetynine.game.round import Round
from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.insight.workshop.run_sheets import ready_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.people.screens import Screen
from ninetynine.sums.skills import skill_of_sum


def view_of(hall, kind="projector"):
    return json.loads(hall.sent_to(Screen(kind, "laptop"))[0])


def shown(hall):
    return view_of(hall)["class_round"]


def press(hall, times=1, **how):
    for _ in range(times):
        hall.do(cmd.StepClassRound(hall.room.play.class_round.shown, **how))
    return shown(hall)


def play_out(hall):
    """Press Next to the end of the round, and return each view."""
    views = [shown(hall)]
    while views[-1]["beat"] != "over":
        views.append(press(hall))
        assert len(views) < 400
    return views


def skills_asked(hall):
    asked = (it for it in play_out(hall) if it["beat"] == "ask")
    return [it["sum"]["amount"] and skill_of_sum(it["count"], it["sum"]["amount"]) for it in asked]


def class_that_did(*sums, **how):
    """A lesson's lobby, whose children did these sums in earlier lessons."""
    hall = Hall("lesson", people=len(sums), **how)
    for person, hers in zip(hall.room.people.values(), sums, strict=True):
        person.lesson.evidence.recall(hers)
    return hall


def with_a_hand(hall, hand, count):
    pile = ("2C", "3C", "5C", "6C")
    rules, hands = hall.room.play.chosen_rules, (hand, ("AD", "AH", "AC"))
    events = ev.ClassRoundDealt(rules, 0, hands, pile, count, "bot"), ev.BeatShown("choose")
    return with_events(hall, *events)


def with_events(hall, *events):
    batch = Batch(hall.room, hall.wall, Chance(hall.rng))
    batch.emit(lambda decision: [decision.emit(it) for it in events])
    hall.entries += batch.entries
    return hall


def test_a_card_waits_and_then_one_press_shows_the_jumps_and_the_next_the_count():
    hall = with_a_hand(Hall("lesson", people=0), ("8H", "2D", "9S"), 47)
    asked = press(hall, card="8H")
    hall.wait(120)
    assert shown(hall) == asked
    assert (asked["count"], asked["sum"]["amount"], asked["sum"]["jumps"]) == (47, 8, None)
    for jumps in (None, [3, 5]):
        assert shown(hall)["sum"]["jumps"] == jumps
        assert all("55" not in str(view_of(hall, it)) for it in ("projector", "console"))
        press(hall)
    assert shown(hall)["sum"]["result"] == 55
    assert (press(hall)["count"], shown(hall)["turn"], shown(hall)["beat"]) == (55, "bot", "ask")


def test_two_presses_on_one_beat_count_as_one():
    hall = Hall("lesson").do(cmd.DealClassRound())
    both = cmd.StepClassRound(shown(hall)["shown"])
    assert refusal(hall.do(both), both) == "stale"
    press(hall, back=True)
    assert refusal(hall, both) == "stale"


def test_a_chosen_card_that_does_not_fit_is_worked_out_and_then_goes_back():
    hall = with_a_hand(Hall("lesson"), ("8H", "2D", "9S"), 95)
    before = shown(hall)
    assert refusal(hall, cmd.StepClassRound(before["shown"], card="KH")) == "invalid"
    press(hall, card="8H")
    assert press(hall, 2)["sum"]["result"] == 103
    after = press(hall)
    assert (after["beat"], after["count"], after["hand"]) == ("choose", 95, before["hand"])


@pytest.mark.parametrize("opponent", ["bot", "host"])
@pytest.mark.parametrize("rules", SHIPPED)
def test_a_clicker_alone_plays_a_whole_hand_by_any_rules_and_back_retraces_it(rules, opponent):
    hall = Hall(rules=rules, people=0).do(cmd.DealClassRound(opponent=opponent))
    views = play_out(hall)
    assert views[0]["turn"] == "class"
    assert hall.room.play.class_round.round.outcome is not None
    open_hands = {it["turn"] for it in views if it["beat"] == "choose"}
    assert open_hands == {"class", opponent} - {"bot"}
    assert refusal(hall, cmd.StepClassRound(views[-1]["shown"])) == "stale"
    hall.room = load(hall.entries)
    for earlier in reversed(views[:-1]):
        assert press(hall, back=True) | {"shown": 0} == earlier | {"shown": 0}
    assert refusal(hall, cmd.StepClassRound(shown(hall)["shown"], back=True)) == "stale"


def test_back_undoes_a_reshuffle_so_that_other_cards_can_follow():
    hall = with_a_hand(Hall("lesson"), ("2H", "3H", "4H"), 1)
    press(hall, 21)
    assert hall.room.play.class_round.round.reshuffles
    press(hall, 21, back=True)
    press(hall, card="4H")
    press(hall, 30)
    before = shown(hall)
    hall.room = load(hall.entries)
    assert shown(hall) == before


def test_nothing_in_it_counts_for_a_child_and_the_tables_carry_on_afterwards():
    hall = dealt("lesson")
    hall.play()
    before = (list(hall.calls), hall.room.lesson.right_sums, list(hall.table.round.moves))
    hall.do(cmd.DealClassRound()).do(cmd.DealClassRound()).wait(30)
    assert hall.room.play.paused
    play_out(hall)
    hall.do(cmd.CloseClassRound())
    assert (hall.calls, hall.room.lesson.right_sums, hall.table.round.moves) == before
    assert (hall.rounds, hall.room.play.rounds, hall.room.play.paused) == ([], 0, False)


def test_play_that_was_already_paused_stays_so():
    hall = dealt("lesson").do(cmd.Pause()).do(cmd.DealClassRound()).do(cmd.CloseClassRound())
    assert hall.room.play.paused


@pytest.mark.parametrize("command", [cmd.Pause(False), cmd.Seat(), cmd.Seat("random"), cmd.End()])
def test_going_on_to_something_else_takes_it_down(command):
    hall = dealt("lesson").do(cmd.DealClassRound()).do(command)
    assert (shown(hall), hall.room.play.paused) == (None, False)


def test_a_latecomer_leaves_it_as_it_is_and_other_rules_deal_it_again():
    hall = dealt("lesson").do(cmd.DealClassRound())
    asked = press(hall)
    hall.join()
    assert shown(hall) == asked
    hall.do(cmd.SetRules(shipped_rules("twenty")))
    assert (shown(hall)["beat"], shown(hall)["limit"]) == ("choose", 20)


def test_it_leans_towards_the_commonest_need_of_earlier_lessons():
    tens = [done(it.count, it.amount, 20) for it in right_sums(8, "subtract-ten")]
    shares = {None: [], "": []}
    for seed in range(4):
        for lean, found in shares.items():
            hall = class_that_did(tens, missed_carries(8), missed_carries(8), seed=seed)
            skills = skills_asked(hall.do(cmd.DealClassRound(lean)))
            found.append(skills.count("cross-ten") / len(skills))
    assert mean(shares[None]) > 1.5 * mean(shares[""])
    leans = view_of(hall, "console")["class_round"]["leans"]
    assert [(it["key"], it["children"]) for it in leans] == [
        ("missed-carry", 2),
        ("wrong-operation", 1),
    ]


def test_until_a_need_shows_it_leans_towards_the_skill_most_missed():
    hall = Hall("lesson")
    hall.room.people[1].lesson.evidence.sums |= {1: done(47, 8, 1), 2: done(31, 4)}
    hall.do(cmd.DealClassRound())
    assert hall.room.play.class_round.lean.focus.skills == ("cross-ten",)


def test_it_never_leans_beyond_the_classs_level_or_towards_guesses():
    borrows = [done(count, -7, 10) for count in (42, 53, 64, 75, 81, 92)]
    hall = class_that_did(borrows, borrows, guesses(30))
    for person in (1, 2):
        hall.do(cmd.Mark(person, level="take-away"))
    assert refusal(hall, cmd.DealClassRound("missed-borrow", as_example=True)) == "invalid"
    assert hall.do(cmd.DealClassRound()).room.play.class_round.lean is None
    hall.do(cmd.CloseClassRound()).do(cmd.SetRules(shipped_rules("take-away")))
    assert hall.do(cmd.DealClassRound()).room.play.class_round.lean.key == "missed-borrow"


@pytest.mark.parametrize(
    ("sums", "key", "limit"),
    [
        (missed_carries(8), "missed-carry", 99),
        (small_sums(12, "cross-ten", 20, off_by=-10), "missed-carry-20", 20),
    ],
)
def test_an_example_begins_by_asking_one_of_the_groups_own_sums_in_their_range(sums, key, limit):
    sums = [it for it in sums if it.amount != 9]
    asked = shown(class_that_did(sums).do(cmd.DealClassRound(key, as_example=True)))
    assert (asked["beat"], asked["limit"], asked["top"]) == ("ask", limit, None)
    assert (asked["count"], asked["sum"]["amount"]) in [(it.count, it.amount) for it in sums]


def test_with_secret_rules_it_shows_only_cards_on_which_they_agree():
    hall = Hall("workshop", "workshop", people=12, sheet=ready_run_sheet("merger"))
    hall.do(cmd.Seat())
    secret = next(at for at, it in enumerate(hall.room.workshop.steps) if it.others)
    hall.do(cmd.GoToStep(secret)).do(cmd.DealClassRound())
    round, sets = hall.room.play.class_round.round, hall.room.play.rules.played.taught
    cards = [*round.dealt_pile, *round.dealt_hands[0], *round.dealt_hands[1]]
    assert 8 <= len(cards) < 52
    assert all(len({it.effects[card] for it in sets}) == 1 for card in cards)


def test_a_room_stored_in_mid_sample_game_carries_on_with_a_whole_class_round():
    hall = Hall("lesson", people=5)
    rules = hall.room.play.chosen_rules
    round = Round.deal(rules, 2, hall.rng)
    with_events(
        hall,
        ev.Joined(6, "bot", filler=True),
        ev.Staged("sample"),
        ev.Seated(((1, 6),)),
        ev.Dealt(1, rules, (1, 6), 0, round.dealt_hands, round.dealt_pile),
        ev.Released(1),
    )
    hall.room = load(hall.entries)
    hall.wait(6)
    assert (hall.room.play.stage, hall.room.tables, shown(hall)["beat"]) == ("lobby", {}, "choose")
    hall.do(cmd.Seat())
    assert {it for table in hall.room.tables.values() for it in table.playing} == {1, 2, 3, 4, 5}
    assert load(hall.entries).play.stage == "playing"


def test_a_room_stored_with_a_worked_example_up_is_just_paused():
    hall = with_events(dealt("lesson"), ev.Shown("slip:missed-carry", None), ev.Paused(True))
    hall.room = load(hall.entries)
    assert (view_of(hall)["slide"], view_of(hall)["room"]["paused"]) == (None, True)
    hall.do(cmd.Pause(False)).play()
    assert len(hall.calls) == 1
