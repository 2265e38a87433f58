import msgspec
import pytest
from msgspec.structs import replace

from kit.rooms import dealt
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.coming_rules import projected_rules
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.run_sheet import RunSheet, Step
from ninetynine.rooms.views.projector import projector_view
from ninetynine.rooms.views.room import public_clock

OLD, NEW = shipped_rules("workshop"), shipped_rules("new-99")


def workshop(people=8, at_limit="after-round", **change):
    first = Step(kind="play", title="Play", minutes=1, rules=OLD)
    second = Step(kind="play", title="Secret", minutes=1, rules=NEW, **change)
    return dealt("workshop", OLD, people, RunSheet("T", (first, second)), at_limit=at_limit)


@pytest.mark.parametrize(("at_limit", "in_play"), [("now", False), ("after-round", True)])
def test_at_the_limit_play_ends_as_the_facilitator_chose(at_limit, in_play):
    hall = workshop(at_limit=at_limit)
    hall.wait(60.2)
    assert (hall.room.play.stage, hall.table.in_play) == ("stopped", in_play)
    hall.finish_round()
    hall.wait(20)
    assert not hall.table.in_play


def test_added_time_starts_play_again():
    hall = workshop(at_limit="now")
    hall.wait(61)
    hall.do(cmd.AddTime(30)).wait(29)
    assert hall.table.in_play


def test_a_silent_change_shows_nowhere_on_the_projector():
    hall = workshop(silent=True)
    assert public_clock(hall.room, 0).ms == 120_000
    hall.wait(61)
    hall.finish_round()
    hall.wait(7)
    shown = msgspec.json.encode(projector_view(hall.room, hall.directory, hall.room.at))
    assert hall.table.round.rules == NEW
    assert b"Secret" not in shown
    assert projected_rules(hall.room)[0] == hall.table.announced == OLD


def test_a_change_can_come_to_chosen_tables_only():
    hall = workshop(at_limit="now", tables=(2,)).do(cmd.GoToStep(1))
    assert [table.round.rules for table in hall.room.tables.values()] == [OLD, NEW]


def test_the_loser_has_the_deal_button_and_the_table_deals_itself_later():
    hall = workshop(people=4)
    hall.finish_round()
    loser, ended = hall.table.playing[hall.table.round.outcome.loser], hall.table.round_id
    hall.wait(6.2)
    assert hall.table.round_id != ended
    assert hall.table.playing[hall.table.round.dealer] == loser


def test_going_over_to_real_cards_keeps_the_run_sheet_and_its_clock():
    hall = workshop()
    hall.wait(20)
    hall.do(cmd.Configure(replace(hall.room.settings, devices="none"))).wait(20)
    assert public_clock(hall.room, hall.room.at).ms == 20_000
    assert hall.table.round is None


@pytest.mark.parametrize(("silent", "rules"), [(False, NEW), (True, OLD)])
def test_moving_on_early_deals_afresh_only_if_the_change_is_announced(silent, rules):
    assert workshop(silent=silent).do(cmd.GoToStep(1)).table.round.rules == rules


def test_rules_that_changed_before_a_regrouping_are_announced_at_the_new_tables():
    hall = dealt().do(cmd.Seat(deal=False)).do(cmd.SetRules(NEW)).do(cmd.Seat("random"))
    assert [it.kind for it in hall.table.happenings] == ["new-rules", "deal"]


def test_dropping_the_briefing_during_practice_still_gives_one_practice_round():
    sheet = usual_run_sheet()
    hall = dealt("workshop", OLD, sheet=sheet)
    hall.do(cmd.SetRunSheet(replace(sheet, steps=sheet.steps[1:]), step=0)).finish_round()
    hall.wait(10)
    assert not hall.table.in_play


def test_changing_the_minutes_of_the_step_in_hand_moves_its_clock():
    hall = workshop()
    hall.wait(20)
    first, second = hall.room.workshop.run_sheet.steps
    hall.do(cmd.SetRunSheet(RunSheet("T", (replace(first, minutes=2), second))))
    assert public_clock(hall.room, hall.room.at).ms == 100_000


def test_a_double_tap_on_round_finished_counts_once():
    hall = dealt("lesson", devices="none").do(cmd.TapRound(1, 0))
    with pytest.raises(RefusalError):
        hall.do(cmd.TapRound(1, 1))
    hall.wait(60)
    assert hall.do(cmd.TapRound(1, 1)).table.rounds == 2
