import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ninetynine.rosters.names import LONGEST_NAME, BadNameError, clean_name, name_key, short_names


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mia \t\n Ng\u00a0", "Mia Ng"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eMia\u202c\x00\x1b", "Mia"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("李", "李"),
        ("<b>", "<b>"),
        ("x" * LONGEST_NAME, "x" * LONGEST_NAME),
    ],
)
def test_a_name_is_kept_without_what_cannot_be_seen(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize(
    "typed", ["", "  ", "\u200d", "\u3164", "\u2800\u200b", "\u0301", "\ud800"]
)
def test_an_invisible_name_is_refused(typed):
    with pytest.raises(BadNameError, match="type your name"):
        clean_name(typed)


def test_a_long_name_is_refused_with_the_limit():
    with pytest.raises(BadNameError, match=str(LONGEST_NAME)):
        clean_name("x" * (LONGEST_NAME + 1))


@settings(derandomize=True)
@given(st.text(max_size=30))
def test_cleaning_a_clean_name_changes_nothing(text):
    try:
        name = clean_name(text)
    except BadNameError:
        return
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Mia Ng", "Leo Park"], ["Mia", "Leo"]),
        (["Mia Ng", "Mia Okafor"], ["Mia N.", "Mia O."]),
        (["Mia Ng", "Mia Novak", "Mia Okafor"], ["Mia Ng", "Mia No.", "Mia O."]),
        (["Mia Ng", "Mia Nguyen"], ["Mia Ng", "Mia Ngu."]),
        (["Mia Ng", "Mia Ng", "Mia Ng"], ["Mia", "Mia 2", "Mia 3"]),
        (["Mia", "Mia Ng"], ["Mia", "Mia N."]),
        (["Mia", "Mia", "Mia 2"], ["Mia", "Mia 3", "Mia 2"]),
        (["Zoe Adams", "Zoë Brandt"], ["Zoe A.", "Zoë B."]),
        (["Mia Ng 2", "Leo Park"], ["Mia 2", "Leo"]),
        (["Player 12", "Player 27"], ["Player 12", "Player 27"]),
    ],
)
def test_first_names_get_just_enough_to_tell_them_apart(names, shown):
    assert list(short_names(dict(enumerate(names))).values()) == shown


@settings(derandomize=True)
@given(st.lists(st.from_regex(r"[aAä]( [ab2.]{1,3}){0,2}", fullmatch=True), max_size=12))
def test_no_two_people_are_shown_alike(names):
    shown = short_names(dict(enumerate(names)))
    assert len({name_key(name) for name in shown.values()}) == len(names)
