"""A teaching group's script and sheets, for every topic in every range."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from kit.sums import done, judged, missed_carries, right_sums
from ninetynine.insight.lesson.drawings import FramesDrawing, LineDrawing
from ninetynine.insight.lesson.learners import Results, learners
from ninetynine.insight.lesson.scripts import script_for
from ninetynine.insight.lesson.worksheets import worksheet
from ninetynine.learning.focus import Focus, ToTeach
from ninetynine.learning.sum_pools import sum_pools
from ninetynine.learning.teaching import focus_notes
from ninetynine.learning.tomorrow import TeachingGroup, group_of
from ninetynine.learning.weaknesses import WEAKNESSES
from ninetynine.printouts.rendering import templates
from ninetynine.sums.skills import RANGES
from ninetynine.tickets.taught import packed, unpacked

POOLS = sum_pools(frozenset(range(-10, 11)), 99)
FOCUSES = [
    focus
    for focus in dict.fromkeys(
        Focus(topic, within, skills)
        for topic, skills in [
            *((it.slip or it.skills[0], it.skills) for it in WEAKNESSES),
            ("missed-borrow", ("subtract-digit",)),
            ("counting", ("cross-ten",)),
            ("counting", ("make-ten",)),
        ]
        for within in RANGES
    )
    if focus.topic != "card-rule" and any(focus.concerns(pool.kind) for pool in POOLS)
]


def sheet_for(sums, taught, level=None):
    verdicts = {1: judged(sums, level=level)}
    [learner] = learners({1: "Zoë"}, {1: Results()}, verdicts, [1])
    return worksheet(learner, Random(1), level, taught)


def ends_of(drawing):
    if isinstance(drawing, LineDrawing):
        assert all(drawing.low <= it <= drawing.high for it in drawing.stops)
        return drawing.stops[0], drawing.stops[-1]
    count = 10 * drawing.rods + drawing.counters
    assert 0 <= drawing.counters <= 20 and 0 <= drawing.counters + drawing.amount <= 20
    return count, count + drawing.amount


def test_every_topic_has_a_script_and_a_sheet_whose_pictures_and_words_are_of_their_sums():
    for focus in FOCUSES:
        script = script_for(TeachingGroup(focus, dict.fromkeys(range(6), ToTeach(focus, [], []))))
        for sum, drawing, lines in (script.shown, script.together):
            assert ends_of(drawing) == (sum.count, sum.result)
            assert any(re.search(rf"\b{sum.result}\.$", answer) for _, answer in lines)
        sheet = sheet_for([], focus)
        assert len(set(sheet.sums)) == 20 and len(script.tries) == 6 and sheet.drawn
        for sum, drawing, _ in sheet.drawn:
            assert ends_of(drawing) == (sum.count, sum.result)
        for sum in (*script.tries, *(it.sum for it in sheet.drawn)):
            is_practice = focus.among([done(sum.count, sum.amount)])
            assert is_practice or focus.topic == "wrong-operation", focus
            assert sum.count + sum.amount == sum.result


def test_the_picture_is_the_one_that_the_advice_names():
    for focus in FOCUSES:
        advice, drawing = focus_notes(focus).teach, sheet_for([], focus).drawn[0].drawing
        if "number line" in advice or "ten frame" in advice:
            assert isinstance(drawing, FramesDrawing) == ("ten frame" in advice), focus


def test_a_ticket_can_carry_every_topic():
    taught = [(1 + at % 40, focus) for at, focus in enumerate(FOCUSES)]
    taught.append((1, Focus("card-rule", 99, ("card-rule",))))
    assert set(unpacked(packed(taught), 40)) == set(taught)
    assert unpacked(((2**40, 1), (-1, 1), (0, 1)), 4) == ()


def test_the_examples_are_the_groups_own_mistakes_with_some_from_each_child():
    wrong = missed_carries(12)
    children = {at: judged(right_sums(9) + wrong[at::2]).to_teach[0] for at in range(2)}
    script = script_for(group_of(children))
    used = [(it.count, it.amount) for it in (script.shown.sum, script.together.sum, *script.tries)]
    whose = [[(it.count, it.amount) for it in wrong].index(it) % 2 for it in used]
    assert len(set(used)) == 4 and sorted(whose) == [0, 0, 1, 1]
    assert script.mistake == script.shown.sum.result - 10


def test_a_cards_rule_is_taught_with_the_card():
    nine = {"amount": None, "skill": "card-rule", "slips": ("card-rule",), "card": "9H"}
    wrong = [replace(done(count, 9), result=count, **nine) for count in (47, 47, 47)]
    verdicts = judged(right_sums(20) + wrong, level="classroom")
    script = script_for(group_of({1: verdicts.to_teach[0]}))
    assert (script.shown.sum.card, script.mistake, len(script.tries)) == ("9H", 56, 1)
    assert script.shown.lines == [("What does this card do?", "The count stays at 47.")]
    sheet = sheet_for(right_sums(20) + wrong, verdicts.to_teach[0].focus, "classroom")
    assert not sheet.drawn and "9H" in [it.card for it in sheet.bare]
    assert [(it.card, it.result - it.count) for it in sheet.bare if it.card] == [("9H", 0)] * 11


def test_those_who_go_the_wrong_way_have_to_read_each_sign():
    focus = Focus("wrong-operation", 99, ("subtract-ten",))
    script = script_for(TeachingGroup(focus, dict.fromkeys(range(4), ToTeach(focus, [], []))))
    assert script.shown.sum.amount == script.together.sum.amount == -10
    assert [it.amount for it in script.tries] == [-10, 10, -10, 10]
    amounts = [it.amount for it in sheet_for([], focus, "classroom").sums]
    assert (amounts[0], amounts.count(-10), amounts.count(10)) == (-10, 10, 10)


def test_a_need_that_shows_only_below_zero_has_a_script_without_pictures():
    wrong = [done(count, 8, off_by=4) for count in range(-7, 0)]
    script = script_for(group_of({1: judged(right_sums(30) + wrong).to_teach[0]}))
    assert script.shown == (script.shown.sum, None, [("Where do we land?", "On 7.")])
    assert (script.shown.sum.count, script.together.sum.count) == (-1, -2)


@pytest.mark.parametrize("taught", [None, Focus("missed-carry", 99, ("cross-ten",))])
def test_a_sheet_fades_from_a_worked_sum_through_her_own_mistakes_to_bare_sums(taught):
    wrong = missed_carries(3)
    sheet = sheet_for(right_sums(20) + wrong, taught)
    assert [it.help for it in sheet.drawn] == ["worked", *["guided"] * 3, *["started"] * 4]
    assert {it.sum.count for it in sheet.drawn[1:4]} == {it.count for it in wrong}
    assert len(sheet.bare) == 12


def test_a_child_with_no_need_has_bare_sums_and_a_lesson_for_everyone_keeps_to_her_level():
    assert not sheet_for(right_sums(40), None).drawn
    sheet = sheet_for([], Focus("missed-carry", 99, ("cross-ten",)), "ten")
    assert max(max(it.count, it.result) for it in sheet.sums) <= 10


@pytest.mark.parametrize(
    ("help", "written"),
    [("worked", ["+3", "+5", "47", "50", "55"]), ("guided", ["+3", "+5", "47", "50"]),
     ("started", ["47", "50"])],
)  # fmt: skip
def test_only_a_worked_number_line_gives_the_answer(help, written):
    drawings = templates("en").get_template("lesson/drawings.html").module
    drawn = drawings.drawing(LineDrawing(46, 58, [47, 50, 55], in_ones=False), help)
    assert re.findall(r">([^<]+)</text>", drawn) == written


@pytest.mark.parametrize(
    ("count", "amount", "help", "counters"),
    [(8, 6, "guided", (8, 6, 0)), (8, 6, "started", (8, 0, 0)), (15, -8, "worked", (7, 0, 8))],
)
def test_ten_frames_hold_what_is_kept_added_and_taken(count, amount, help, counters):
    drawings = templates("en").get_template("lesson/drawings.html").module
    drawn = drawings.drawing(FramesDrawing(0, count, amount), help)
    assert tuple(drawn.count(f'class="{it}"') for it in ("counter", "added", "taken")) == counters


@pytest.mark.parametrize(
    ("count", "amount", "help", "frames"),
    [(7, 10, "worked", [(0, 10, 0), (7, 0, 0)]), (7, 10, "started", [(0, 0, 0), (7, 0, 0)]),
     (17, -10, "worked", [(0, 0, 10), (7, 0, 0)]), (0, 10, "worked", [(0, 10, 0)])],
)  # fmt: skip
def test_ten_is_added_or_taken_as_one_full_frame(count, amount, help, frames):
    drawings = templates("en").get_template("lesson/drawings.html").module
    _, *drawn = drawings.drawing(FramesDrawing(0, count, amount), help).split('"ten-frame"')
    kinds = ("counter", "added", "taken")
    assert [tuple(it.count(f'class="{kind}"') for kind in kinds) for it in drawn] == frames


def test_a_line_for_counting_jumps_has_every_number_but_the_answer():
    drawings = templates("en").get_template("lesson/drawings.html").module
    drawn = drawings.drawing(LineDrawing(0, 10, [4, 5, 6], in_ones=True), "guided")
    assert " ".join(re.findall(r'y="8\d">(\d+)<', drawn)) == "0 1 2 3 4 5 7 8 9 10"


def test_a_card_is_taught_as_it_is_at_the_level_that_they_play_now():
    """A jack takes away 3 within 20, and adds 10 within 99."""
    focus = Focus("card-rule", 20, ("subtract-digit",))
    wrong = [replace(done(15, -3, 13), card="JH", slips=("card-rule",))]
    group = TeachingGroup(focus, {1: ToTeach(focus, wrong, wrong)})
    scripts = [script_for(group, level) for level in ("twenty", "classroom")]
    assert [(it.shown.sum.result, it.mistake) for it in scripts] == [(12, 25), (25, None)]
