import pytest

from ninetynine.insight.workshop.answers import Answer, gather, in_pages, to_show


def answers(*texts, shown=True):
    return [Answer(f"id{n}{text}", 0, text, shown) for n, text in enumerate(texts)]


def test_equal_words_are_gathered_and_sized_by_number():
    given = answers("Rushed", "rushed!", " RUSHED.", "Rushed", "Calm", "“calm”", "Lost", "?", "!")
    gathered = gather(given, 0, votes={})
    assert [(it.text, it.times, it.size) for it in gathered[:2]] == [
        ("Rushed", 4, 3),
        ("Calm", 2, 1),
    ]
    assert {(it.text, it.size) for it in gathered[2:]} == {("Lost", 0), ("?", 0), ("!", 0)}


def test_only_a_spelling_that_the_host_has_passed_is_shown():
    [gathered] = gather([*answers("No"), *answers("NO!!!", "NO!!!", shown=False)], 0, votes={})
    assert (gathered.text, gathered.times, gathered.shown) == ("No", 3, True)


def test_answers_go_by_their_votes_once_the_voting_is_over():
    gathered = gather(answers("A", "A", "B"), 0, votes={"id2B": 5, "id0A": 1, "id1A": 1})
    assert [(it.text, it.votes) for it in to_show(gathered)] == [("B", 5), ("A", 2)]
    assert [it.text for it in to_show(gathered, by_votes=False)] == ["A", "B"]


def test_long_answers_are_paged_and_short_ones_share_a_page():
    long = gather(answers(*(f"{n} " + "word " * 55 for n in range(7))), 0, votes={})
    short = gather(answers(*(f"Word {n}" for n in range(20))), 0, votes={})
    assert [len(page) for page in in_pages(long)] == [2, 2, 2, 1]
    assert (len(in_pages(short)), in_pages([])) == (1, [[]])


@pytest.mark.parametrize(
    "same",
    [
        ("I didn't know", "I didn’t know", "i didn´t know", "I didnt know", "I didn`t know…"),
        (
            "Slow down, then ask",
            "Slow down - then ask",
            "slow down; then ask",
            "Slow down—then ask",
        ),
        ('What "done" means', "What “done” means", "What « done » means"),
        ("❤", "❤\ufe0f"),
        ("الثقة", "الثِّقة", "الثقـــة"),
    ],
)
def test_answers_that_keyboards_write_differently_are_one(same):
    assert [it.times for it in gather(answers(*same), 0, votes={})] == [len(same)]


def test_marks_that_change_a_number_keep_answers_apart():
    assert len(gather(answers("1.5", "15", "1 5", "-10", "10", "C#", "C"), 0, votes={})) == 7
