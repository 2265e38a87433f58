import pytest

from ninetynine.rosters.matching import match_pupils
from ninetynine.rosters.people import ListedPerson


def people(text):
    return [ListedPerson(*entry.split("#")) for entry in text.split(", ")]


def match(old, new):
    return match_pupils(dict(enumerate(people(old))), people(new))


def test_an_id_outweighs_a_name():
    assert match("Mia Ng#0012, Bo Li#13", "Bo Li#13, Mia Okafor#12, Mia Ng#14").pupils == [
        1,
        0,
        None,
    ]


def test_a_namesake_with_another_id_is_another_child():
    found = match("Mia Ng#12, Bo Li#13", "Mia Ng#99, Bo Li#13")
    assert (found.pupils, found.missing) == ([None, 1], [0])


def test_ids_from_another_system_do_not_swap_children():
    assert match("Mia Ng#12, Bo Li#13", "Mia Ng#13, Bo Li#14, Al Ray#12").pupils == [0, 1, None]


def test_children_who_share_a_name_are_matched_in_order():
    assert match("Mia Ng, Mia Ng", "Mia Ng, Mia Ng, Mia Ng").pupils == [0, 1, None]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("zoe nunez", "Zoë Núñez"),
        ("Ng Mia", "Mia Ng"),
        ("Mia", "Mia Ng#12"),
        ("Mia N.", "Mia Ng"),
        ("Mia Ng", "Mia Rose Ng-Li"),
        ("Mia ONeil", "Mia O’Neil"),
        ("Amara Okoey", "Amara Okoye"),
    ],
)
def test_an_evident_rename_keeps_the_pupil(old, new):
    assert match(f"Bo Li, {old}", f"{new}, Bo Li").pupils == [1, 0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Mia Ng", "Mia Okafor"),
        ("Mia Ng", "Mila Ng"),
        ("Mia", "Mia Ng, Mia Okafor"),
        ("Mia Ng, Mia Novak", "Mia N."),
        ("Maria", "Marta"),
    ],
)
def test_a_doubtful_rename_is_a_new_pupil(old, new):
    assert set(match(old, new).pupils) == {None}
