import pytest

from kit.rooms import rehearsed
from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.findings import same_few, unchallenged
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.insight.workshop.slides import deck
from ninetynine.rooms import rehearsal
from ninetynine.words.phrases import english


@pytest.mark.parametrize(
    ("part", "whole", "words"),
    [
        (20, 30, "two in three"),
        (41, 60, "about two in three"),
        (2, 3, "2 of 3"),
        (58, 100, "58% of"),
        (12, 99, "12 of 99"),
        (1, 500, "1 of 500"),
        (0, 9, "none of the 9"),
        (9, 9, "all 9"),
        (2, 2, "2 of 2"),
    ],
)
def test_a_share_is_rounded_only_where_it_is_close_and_there_is_enough(part, whole, words):
    assert Share(part, whole).in_words(english) == words


def test_a_difference_is_claimed_only_beyond_chance():
    assert not Share(4, 10).clearly_above(Share(1, 10))
    assert Share(40, 100).clearly_above(Share(10, 100))
    assert not Share(10, 100).clearly_above(Share(40, 100))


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
    slides, left_out = deck(ready_run_sheet(theme), debrief([], []), real_cards=False)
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
