from msgspec.structs import replace

from kit.rooms import dealt
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.insight.workshop.slides import deck
from ninetynine.rooms import commands as cmd

SHEET = usual_run_sheet()


def after_the_change():
    hall = dealt("workshop", sheet=SHEET, at_limit="now", draws="automatic")
    hall.play(off_by=1)
    hall.do(cmd.GoToStep(2)).play()
    hall.do(cmd.GoToStep(3)).play()
    return hall


def play(hall, count, card, call, beside="2C"):
    table = hall.table
    table.round.count, table.round.hands[table.round.turn][:] = count, [card, beside, "2D"]
    hall.do(cmd.Call(table.awaited, turn=table.turn, card=card, call=call))


def test_a_table_has_stopped_once_it_gets_a_changed_card_right():
    hall = after_the_change()
    hall.wait(30)
    play(hall, 40, "10H", 30)
    assert debrief(hall.calls, hall.rounds).tables == [(1, 1, 30_000, False)]
    play(hall, 50, "KH", 50)
    found = debrief(hall.calls, hall.rounds)
    assert found.tables == [(1, 1, 30_000, True)]
    assert (found.old_calls, found.before.wrong, found.moment[-1].card) == (1, 0, "10H")


def test_a_count_past_99_was_never_right_under_the_old_rules():
    hall = after_the_change()
    play(hall, 95, "8H", 103)
    found = debrief(hall.calls, hall.rounds)
    assert (found.after.wrong, found.old_calls) == (1, 0)


def test_holding_a_winning_card_and_pressing_cant_play_are_old_habits():
    hall = after_the_change()
    hall.do(cmd.CantPlay(hall.table.awaited, hall.table.turn))
    play(hall, 94, "KH", 94, beside="5S")
    found = debrief(hall.calls, hall.rounds)
    assert (found.winning_hands, found.wins_missed, found.cant_play) == (1, 1, 1)


def test_a_slide_with_nothing_to_say_is_left_out_with_the_reason():
    hall = after_the_change()
    slides, left_out = deck(SHEET, debrief(hall.calls, hall.rounds), no_phones=False)
    assert [it.id for it in slides if it.question is None] == []
    assert [it.why for it in left_out] == [
        "Too few calls: 2, and it takes 10.",
        "Too few cards were played whose rule had changed: 0, and it takes 5.",
        "Too few calls under the new rules: 1, and it takes 10.",
        "Nobody called by the old rules.",
        "Too few draws to remember: 0, and it takes 10.",
    ]


def test_with_real_cards_the_questions_stand_alone():
    titles = [it.title for it in deck(SHEET, debrief([], []), no_phones=True).slides]
    assert titles == [it.text for it in SHEET.questions]
    assert (
        titles[3]
        == "What does playing 99 have to do with the way people work together in organizations?"
    )


def test_tables_that_kept_the_old_rules_get_a_line_of_their_own():
    steps = (SHEET.steps[2], replace(SHEET.steps[3], tables=(1,)))
    hall = dealt("workshop", people=8, sheet=replace(SHEET, steps=steps), draws="automatic")
    hall.do(cmd.GoToStep(1)).wait(1)
    hall.play(off_by=1)
    hall.do(hall.next_call(table=hall.room.tables[2]))
    line = debrief(hall.calls, hall.rounds).timeline
    assert [bar[:2] for bar in (*line.bars, *line.unchanged)] == [(1, 1), (1, 0)]
