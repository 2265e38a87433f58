"""Play, console, projector and debrief all read the rules from one place."""

import json

import pytest
from msgspec.structs import replace

from kit.players import rules_on
from kit.rooms import Hall, dealt
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.insight.workshop.slides import deck
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.run_sheet import RunSheet, Step

OLD, NEW, TOKENS = map(shipped_rules, ("workshop", "new-99", "standard"))
PLAY = Step(kind="play", title="Play", minutes=1, rules=OLD)
CHANGE = Step(kind="play", title="Change", minutes=1, rules=NEW)


def workshop(*steps):
    return Hall("workshop", OLD, 8, RunSheet("T", steps), draws="automatic", at_limit="now")


def shown(hall, screen):
    view, card = map(json.loads, hall.sent_to(screen))
    return view, rules_on(card)


def at_tables(hall):
    return [table.round.rules for table in hall.room.tables.values()]


def everywhere(hall):
    """The tables' rules in play, on the console, and the projector's with its tables."""
    console, _ = shown(hall, Screen("console", "laptop"))
    projector, projected = shown(hall, Screen("projector", "laptop"))
    assert [row["rules"] for row in console["tables"]] == [it.title for it in at_tables(hall)]
    return at_tables(hall), projected, projector["rules_tables"]


def open_rounds(hall):
    for table in hall.room.tables.values():
        hall.do(hall.next_call(table=table))
    return hall


def call_a_ten(hall, table, rules):
    """A ten takes away under the old rules, and adds under the new."""
    table = hall.room.tables[table]
    table.round.count, table.round.hands[table.round.turn][0] = 40, "10H"
    call = rules.count_after(40, "10H")
    hall.do(cmd.Call(table.awaited, turn=table.turn, card="10H", call=call))


def found(hall):
    return debrief(hall.calls, hall.rounds)


def test_a_change_for_one_table_outlives_a_regrouping_and_its_old_calls_are_counted():
    later = Step(kind="play", title="Go on")
    hall = open_rounds(workshop(PLAY, replace(CHANGE, tables=(1,)), later).do(cmd.Seat()))
    for step in (1, 2):
        open_rounds(hall.do(cmd.GoToStep(step)).do(cmd.Seat("random")))
        assert everywhere(hall) == ([NEW, OLD], NEW, [1])
        call_a_ten(hall, 1, OLD)
        call_a_ten(hall, 1, OLD)
    assert found(hall).old_calls == 4
    assert (hall.calls[-1].step, hall.calls[-1].rules, hall.calls[-1].old_rules) == (
        2,
        "new-99",
        "workshop",
    )


def test_someone_who_moves_to_other_rules_is_told_and_their_habit_is_measured():
    hall = open_rounds(workshop(replace(CHANGE, tables=(1,))).do(cmd.Seat()))
    mover, there = hall.table.members[0], hall.room.tables[2]
    open_rounds(hall.do(cmd.Place(mover, 2, redeal=True)).do(cmd.Redeal(1)))
    assert there.happenings[0].kind == "new-rules"
    for _ in there.members:
        call_a_ten(hall, 2, NEW)
    assert [(it.table, it.old_calls) for it in found(hall).tables] == [(2, 1)]
    assert [call.person for call in hall.calls if call.call == call.old_result != call.result] == [
        mover
    ]


def test_figures_follow_the_steps_as_they_were_played_when_the_host_goes_back():
    hall = open_rounds(workshop(PLAY, CHANGE).do(cmd.Seat()).do(cmd.GoToStep(1)))
    open_rounds(hall.do(cmd.GoToStep(0))).wait(20)
    call_a_ten(hall, 1, NEW)
    assert (found(hall).before[:2], found(hall).after.calls, found(hall).old_calls) == (
        (3, 1),
        2,
        0,
    )
    open_rounds(hall.do(cmd.GoToStep(1))).wait(10)
    call_a_ten(hall, 1, OLD)
    assert found(hall).tables[0][:3] == (1, 1, 10_000)


def test_going_back_to_a_step_that_names_no_rules_brings_back_those_it_had():
    hall = workshop(PLAY, replace(PLAY, rules=None), CHANGE).do(cmd.Seat())
    assert everywhere(hall.do(cmd.GoToStep(2)).do(cmd.GoToStep(1))) == ([OLD, OLD], OLD, [])


def test_two_consoles_that_ask_for_the_same_step_begin_it_once():
    hall = workshop(PLAY, CHANGE).do(cmd.Seat()).do(cmd.GoToStep(1))
    hall.wait(10)
    assert hall.do(cmd.GoToStep(1)).room.play.ends_at == 60_000


def test_a_practice_round_with_other_rules_is_no_change():
    hall = open_rounds(workshop(replace(CHANGE, kind="practice"), PLAY).do(cmd.Seat()))
    open_rounds(hall.do(cmd.GoToStep(1)))
    call_a_ten(hall, 1, NEW)
    assert (found(hall).before.calls, found(hall).after.calls, found(hall).old_calls) == (3, 0, 0)
    left_out = deck(hall.room.workshop.run_sheet, found(hall), no_phones=False).left_out
    assert [it.name for it in left_out] == ["Pace and wrong calls", "Forgotten draws"]


def test_a_habit_from_real_cards_is_measured_on_screens():
    hall = workshop(PLAY, CHANGE)
    screens = hall.room.settings
    hall.do(cmd.Configure(replace(screens, devices="none"))).do(cmd.Seat()).do(cmd.GoToStep(1))
    open_rounds(hall.do(cmd.Configure(screens)).do(cmd.Redeal()))
    call_a_ten(hall, 1, OLD)
    assert found(hall).old_calls == 1


@pytest.mark.parametrize("first", [(), (Step(kind="briefing", title="Hello"),) * 2])
def test_the_lobby_shows_the_rules_of_the_first_step_that_is_played(first):
    hall = workshop(*first, replace(PLAY, rules=TOKENS), CHANGE)
    assert {shown(hall, screen)[1].name for screen in hall.screens()} == {"standard"}


def test_between_steps_each_table_is_shown_only_the_rules_that_are_coming_to_it():
    hall = workshop(PLAY, replace(CHANGE, tables=(2,))).do(cmd.Seat())
    hall.do(cmd.Seat("random", deal=False))
    assert (cards(hall), shown(hall, Screen("projector", "laptop"))[1]) == ([OLD, OLD], OLD)
    hall.do(cmd.Seat()).wait(61)
    assert cards(hall) == [OLD, NEW]


def test_rules_for_a_table_that_is_not_there_are_not_projected():
    hall = workshop(PLAY, replace(CHANGE, tables=(9,))).do(cmd.Seat()).do(cmd.GoToStep(1))
    assert everywhere(hall) == ([OLD, OLD], OLD, [])


def test_editing_the_tables_of_the_step_under_way_changes_what_is_played():
    hall = workshop(PLAY, replace(CHANGE, tables=(1,))).do(cmd.Seat()).do(cmd.GoToStep(1))
    hall.do(cmd.SetRunSheet(RunSheet("T", (PLAY, replace(CHANGE, tables=(2,)))), step=1))
    assert everywhere(hall) == ([OLD, NEW], NEW, [2])


def test_editing_only_the_questions_leaves_every_round_in_play():
    hall = dealt("workshop", OLD, sheet=usual_run_sheet())
    round = hall.table.round
    assert hall.do(cmd.SetRunSheet(replace(usual_run_sheet(), questions=()))).table.round is round


def test_other_rules_in_mid_match_start_a_fresh_match():
    hall = dealt(rules=TOKENS)
    hall.finish_round()
    other = replace(TOKENS, name="mine", limit=100)

    def tokens():
        return sorted(hall.table.match.tokens(it, TOKENS) for it in hall.table.members)

    assert tokens() == [2, 3, 3, 3]
    assert hall.do(cmd.SetRules(TOKENS)).table.round.outcome is not None
    assert (hall.do(cmd.SetRules(other)).table.round.rules, tokens()) == (other, [3, 3, 3, 3])


@pytest.mark.parametrize("command", [cmd.GoToStep(4), cmd.GoToStep(0)])
def test_a_stage_that_has_no_resume_is_not_paused(command):
    assert (
        not dealt("workshop", OLD, sheet=usual_run_sheet())
        .do(cmd.Pause())
        .do(command)
        .room.play.paused
    )


def cards(hall):
    return [shown(hall, hall.screen_of(it.members[0]))[1] for it in hall.room.tables.values()]


def titles(hall):
    screens = [hall.screen_of(table.members[0]) for table in hall.room.tables.values()]
    return {json.loads(hall.sent_to(it)[1])["title"] for it in (*screens, Screen("projector", ""))}


def test_an_update_of_the_new_rules_does_not_make_them_the_old_ones():
    hall = open_rounds(open_rounds(workshop(PLAY, CHANGE).do(cmd.Seat())).do(cmd.GoToStep(1)))
    open_rounds(hall.do(cmd.RenewRules((replace(NEW, summary="Mended"),))))
    call_a_ten(hall, 1, OLD)
    assert found(hall).old_calls == 1


def test_dropping_a_step_whose_rules_are_still_in_play_is_refused():
    going_on = replace(PLAY, rules=None)
    hall = workshop(PLAY, CHANGE, going_on).do(cmd.Seat()).do(cmd.GoToStep(2))
    with pytest.raises(RefusalError, match="rules of an earlier step"):
        hall.do(cmd.SetRunSheet(RunSheet("T", (PLAY, going_on)), step=1))
    assert at_tables(hall.do(cmd.SetRunSheet(RunSheet("T", (CHANGE, going_on)), 1))) == [NEW, NEW]


@pytest.mark.parametrize(
    "change", [cmd.SetRules(NEW), cmd.SetRunSheet(RunSheet("T", (CHANGE,)), 0)]
)
def test_changing_the_only_step_in_mid_play_is_a_change_that_lasts(change):
    hall = open_rounds(open_rounds(workshop(PLAY).do(cmd.Seat())).do(change))
    call_a_ten(hall.do(cmd.SetRunSheet(hall.room.workshop.run_sheet, 0)), 1, OLD)
    assert (found(hall).before[:2], found(hall).after[:2], found(hall).old_calls) == (
        (2, 0),
        (3, 1),
        1,
    )


def test_a_silent_change_stays_unannounced_through_a_step_that_names_no_rules():
    steps = (PLAY, replace(CHANGE, silent=True, tables=(1,)), replace(PLAY, rules=None))
    hall = workshop(*steps).do(cmd.Seat())
    hall.wait(122)
    assert titles(hall) == {OLD.title}
    hall.do(cmd.GoToStep(2)).do(cmd.Seat("random"))
    assert (cards(hall), titles(hall)) == ([NEW, OLD], {OLD.title})
    assert [it.kind for it in hall.table.happenings] == ["deal"]


def test_going_back_into_a_silent_step_ends_rounds_that_the_room_is_no_longer_told_of():
    hall = workshop(PLAY, replace(CHANGE, silent=True), replace(PLAY, rules=TOKENS)).do(cmd.Seat())
    hall.do(cmd.GoToStep(2)).do(cmd.GoToStep(1))
    assert (at_tables(hall), titles(hall)) == ([NEW, NEW], {OLD.title})
    assert titles(hall.do(cmd.SetRunSheet(RunSheet("T", (PLAY, CHANGE)), 1))) == {NEW.title}


def test_the_coming_rules_show_everywhere_once_the_last_round_ends_and_not_for_a_pause():
    hall = dealt("workshop", OLD, 8, RunSheet("T", (PLAY, CHANGE)), draws="automatic")
    hall.wait(61)
    assert titles(hall.do(cmd.Pause())) == {OLD.title}
    for table in hall.do(cmd.Pause(False)).room.tables.values():
        hall.finish_round(table)
    assert titles(hall) == {NEW.title}
