import re

import pytest
from msgspec.structs import replace

from kit.rooms import rehearsed
from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.findings import pace, same_few, unchallenged
from ninetynine.insight.workshop.merger import taught_sets
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.insight.workshop.slides import deck
from ninetynine.printouts.workshop.slides import figure_html
from ninetynine.rooms import rehearsal
from ninetynine.words.phrases import english


@pytest.mark.parametrize(
    ("part", "whole", "words"),
    [
        (6, 14, "6 times out of 14"),
        (1, 9, "1 time out of 9"),
        (58, 100, "58% of the time"),
        (2, 500, "2 times out of 500"),
        (499, 500, "499 times out of 500"),
    ],
)
def test_a_share_is_a_percentage_only_where_cases_are_many_and_rounding_hides_none(
    part, whole, words
):
    assert Share(part, whole).how_often(english) == words


@pytest.mark.parametrize(("bold", "claimed"), [(0.3, False), (1.0, True)])
def test_the_same_few_are_claimed_only_if_some_really_are_bolder(monkeypatch, bold, claimed):
    def profiles(people, rng):
        boldness = [bold if n % 4 == 0 else (1.2 - bold) / 3 for n in range(people)]
        return [rehearsal.Profile(1500, slip_rate=0.15, speaks_up=it) for it in boldness]

    monkeypatch.setattr(rehearsal, "mixed_profiles", profiles)
    hall = rehearsed("speaking-up", people=24)
    title = same_few(debrief(hall.calls, hall.rounds), english).title
    assert title.startswith("The same 6 people") == claimed, title


def test_simulated_tables_last_far_longer_together_and_about_half_the_stuck_could_be_spared():
    hall = rehearsed("together", people=40)
    found = debrief(hall.calls, hall.rounds).together
    assert 10 <= found.competing.plays <= 14
    assert 25 <= found.together.plays <= 35
    assert 35 <= found.competing.spared.percent <= 60


@pytest.mark.parametrize("theme", THEMES)
def test_with_no_play_every_figure_is_left_out_and_the_central_question_stays(theme):
    slides, left_out = deck(ready_run_sheet(theme), debrief([], []), no_phones=False)
    assert [it.question for it in slides] == list(range(6))
    assert "work together in organizations" in slides[3].title
    assert len(left_out) >= 3


def found_with(monkeypatch, theme, profiles):
    monkeypatch.setattr(rehearsal, "mixed_profiles", lambda people, rng: profiles)
    hall = rehearsed(theme, people=len(profiles))
    return debrief(hall.calls, hall.rounds)


def test_the_same_few_are_never_more_than_those_who_challenged(monkeypatch):
    profiles = [rehearsal.Profile(1500, slip_rate=0.15, speaks_up=n < 2) for n in range(24)]
    found = found_with(monkeypatch, "speaking-up", profiles)
    assert same_few(found, english).title == "The same 2 people made 100% of the challenges"


def test_one_persons_wrong_calls_make_no_slide(monkeypatch):
    profiles = [rehearsal.Profile(1500, slip_rate=0.5 * (n == 0)) for n in range(8)]
    found = found_with(monkeypatch, "speaking-up", profiles)
    assert unchallenged(found, english).why == "It would be a figure about one person."


def test_where_all_keep_to_their_own_rules_no_side_has_won_and_nobody_counts_twice(monkeypatch):
    profiles = [rehearsal.Profile(1500, slip_rate=0, speaks_up=0)] * 24
    merger = found_with(monkeypatch, "merger", profiles).merger
    assert list(merger.ended_with.values()) == ["both"] * 6
    assert (merger.gave_way.newcomers.part, merger.gave_way.residents) == (0, (0, 12))


def test_one_table_that_challenges_a_lot_does_not_make_its_people_the_same_few():
    hall = rehearsed("speaking-up", people=24)
    rounds = []
    for number, round in enumerate(hall.rounds * 3):
        calls = [
            replace(call, challenger=others[(number + at) % 3] if round.table == 1 else None)
            for at, call in enumerate(round.decided_calls)
            for others in [[it for it in round.players if it != call.person]]
        ]
        rounds.append(replace(round, teamwork=replace(round.teamwork, calls=tuple(calls))))
    found = debrief(hall.calls, rounds)
    assert found.speaking.challengers.by_the_few.whole > 100
    assert same_few(found, english).title == "4 of the 24 people challenged a call at least once"


def with_wrong_calls(tables, before, after):
    """Each table makes 100 calls before a change and 100 after, with so many wrong."""
    [call, *_] = (it for it in rehearsed("change", people=4).calls if it.kind == "play")
    calls = [
        replace(
            call, table=table, person=4 * table + n % 4, changed=changed, warm_up=False,
            call=call.result + (n < wrong),
        )
        for changed, wrong in ((False, before), (True, after))
        for table in range(tables)
        for n in range(100)
    ]  # fmt: skip
    return debrief(calls, [])


@pytest.mark.parametrize(
    ("tables", "before", "after", "title"),
    [
        (10, 4, 15, "After the change, wrong calls rose from 4% to 15%"),
        (10, 15, 4, "After the change, wrong calls fell from 15% to 4%"),
        (10, 4, 4, "After the change, wrong calls stayed about the same: 4%, then 4%"),
        (2, 4, 15, "4% of calls were wrong before the change, and 15% after. "
            "Too little play to tell if they really differ"),
    ],
)  # fmt: skip
def test_a_title_says_whether_a_difference_is_real_absent_or_unknown(tables, before, after, title):
    assert pace(with_wrong_calls(tables, before, after), english).title == title


@pytest.mark.parametrize("theme", ["change", "speaking-up", "together"])
def test_one_person_among_bots_makes_no_figure(theme):
    hall = rehearsed(theme, people=4)
    hers = [call for call in hall.calls if call.person == 1]
    rounds = [replace(it, bots=(2, 3, 4)) for it in hall.rounds]
    rounds = [
        replace(it, teamwork=replace(it.teamwork, calls=tuple(
            replace(call, by_player=call.person == 1) for call in it.decided_calls
        )))
        for it in rounds
    ]  # fmt: skip
    slides = deck(ready_run_sheet(theme), debrief(hers, rounds), no_phones=False).slides
    assert [it.id for it in slides if it.question is None] == []


def test_no_slide_before_mergers_reveal_speaks_of_rules_or_of_ways_of_counting():
    hall = rehearsed("merger", people=24)
    found = debrief(hall.calls, hall.rounds, taught_sets(hall.room.play.rules.played, range(1, 7)))
    slides = deck(ready_run_sheet("merger"), found, no_phones=False).slides
    ids = [it.id for it in slides]
    assert ids.index("newcomers") < ids.index("reveal") < ids.index("whose-rules")
    for slide in slides[: ids.index("reveal")]:
        shown = slide.title if slide.question is not None else figure_html(slide, found, [50])
        words = re.sub("<.*?>", " ", str(shown), flags=re.S)
        assert not re.search(r"(?i)\b(rules?|ways?|taught|sides?|find out)\b", words), slide.id
