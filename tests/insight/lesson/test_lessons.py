from collections import Counter
from random import Random

import pytest

from ninetynine.insight.lesson.diagnosis import Score, chance_if_careless, verdict
from ninetynine.insight.lesson.needs import Results, commonest_slip, learners
from ninetynine.insight.lesson.pace import table_paces
from ninetynine.insight.lesson.practice import exercises
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.evidence import standing
from ninetynine.sums.skills import skill_of_sum
from tests.kit.rooms import Hall, dealt


@pytest.mark.parametrize(
    ("right", "total", "expected"),
    [
        (0, 0, "none"), (0, 2, "not-enough"), (5, 5, "not-enough"), (0, 3, "needs-help"),
        (7, 9, "nearly"), (9, 18, "needs-help"), (19, 20, "secure"), (1700, 2000, "secure"),
    ],
)  # fmt: skip
def test_a_verdict_claims_no_more_than_the_calls_show(right, total, expected):
    assert verdict(Score(right, total)) == expected


def test_the_chance_of_carelessness_is_the_binomial_tail():
    assert chance_if_careless(Score(1, 2)) == pytest.approx(1 - 0.94**2)


def test_learners_are_in_the_order_of_their_names_with_cause_and_advice():
    weak = Results(
        {"cross-ten": Score(2, 9)}, {"cross-ten": Counter({"missed-carry": 6, "other": 1})}
    )
    found = learners({1: "Zoë", 2: "Émile", 3: ""}, {1: weak})
    assert [it.name for it in found] == ["Émile", "Zoë"]
    assert "not carried" in found[1].needs[0].cause
    assert "Bridge through ten" in found[1].needs[0].teach


def test_the_commonest_slip_comes_with_an_example():
    hall = dealt()
    hall.play(off_by=1)
    results = Results(slips={"add-ten": Counter({"other": 9, "off-by-one": 2})}, wrong=hall.calls)
    assert commonest_slip([results]) == ("off-by-one", 2, hall.calls[0])


def test_a_practice_sheet_is_built_round_what_was_missed_and_its_key_is_right():
    results = Results({"cross-ten": Score(2, 9), "add-ten": Score(9, 9)}, highest=99)
    sheet = exercises(results, Random(1))
    assert len(set(sheet)) == 20
    assert all(it.count + it.amount == it.result <= 99 for it in sheet)
    assert sum(skill_of_sum(it.count, it.amount) == "cross-ten" for it in sheet) >= 15


def test_a_beginner_who_played_within_20_practises_within_20():
    sheet = exercises(Results({"make-ten": Score(0, 4)}, highest=19), Random(1))
    assert len(sheet) == 20
    assert max(it.result for it in sheet) <= 20


def test_pace_runs_from_the_first_call_and_regrouping_makes_new_tables():
    hall = dealt("lesson", people=8, deal_after=0)
    for seconds, regroup in (
        (200, cmd.Seat(together=((1, 3, 5, 7),), method="random")),
        (400, cmd.End()),
    ):
        hall.wait(90)
        for table in hall.room.tables.values():
            hall.do(hall.next_call(table=table))
        hall.wait(seconds)
        for table in hall.room.tables.values():
            hall.finish_round(table)
        hall.do(regroup)
    assert [(it.round_ms, it.on_pace) for it in table_paces(hall.rounds)] == [
        (200_000, True),
        (400_000, False),
    ] * 2
    assert not any(it.on_pace for it in table_paces(hall.rounds, 60_000))


def test_time_with_a_whole_table_offline_is_no_part_of_its_pace():
    hall = dealt("lesson", draws="automatic", deal_after=0)
    hall.play()
    hall.wait(10)
    hall.play()
    for away in (True, False):
        for person in hall.table.members:
            hall.do(cmd.SetAway(person, away))
        hall.wait(100 if away else 0)
    hall.finish_round()
    assert table_paces(hall.rounds)[0].round_ms == 10_000


def test_with_real_cards_a_tap_can_be_undone_and_a_table_that_never_finishes_gets_a_verdict():
    hall = Hall("lesson", people=8, devices="none")
    hall.wait(60)
    hall.do(cmd.Seat()).wait(20)
    hall.do(cmd.TapRound(1, 0)).do(cmd.TapRound(1, 1, undo=True)).wait(100)
    hall.do(cmd.TapRound(1, 0)).wait(80)
    hall.do(cmd.End())
    paces = table_paces(standing(hall.rounds))
    assert [(it.rounds, it.round_ms, it.on_pace) for it in paces] == [
        (1, 120_000, True),
        (0, None, False),
    ]
    assert paces[1].longest_ms == 200_000
