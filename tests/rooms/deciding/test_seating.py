from itertools import combinations
from random import Random

import pytest

from ninetynine.rooms.deciding.seating import seat
from ninetynine.rooms.table_sizes import table_sizes


def as_sets(tables):
    return {frozenset(table) for table in tables}


@pytest.mark.parametrize(
    ("people", "size", "sizes"),
    [
        (27, 4, [4] * 6 + [3]),
        (9, 4, [3, 3, 3]),
        (6, 4, [3, 3]),
        (5, 4, [5]),
        (2, 4, [2]),
        (1, 4, [1]),
        (0, 4, []),
        (5, 2, [3, 2]),
        (9, 8, [5, 4]),
    ],
)
def test_the_remainder_makes_smaller_tables(people, size, sizes):
    assert table_sizes(people, size) == sizes


def test_tables_are_even_and_seat_two_to_eight():
    for size in range(2, 9):
        for people in range(2, 100):
            sizes = table_sizes(people, size)
            assert sum(sizes) == people
            assert 2 <= min(sizes) <= max(sizes) <= min(8, min(sizes) + 1)


def test_a_size_that_no_table_has_is_refused():
    with pytest.raises(ValueError, match="2 to 8"):
        table_sizes(10, 9)


def test_the_seed_settles_the_seating():
    assert seat(range(27), Random(1)) == seat(range(27), Random(1))
    assert as_sets(seat(range(27), Random(1))) != as_sets(seat(range(27), Random(2)))


@pytest.mark.parametrize("alike", [False, True])
@pytest.mark.parametrize("knowing", [4, 7, 10, 25])
def test_the_experienced_are_spread_evenly(knowing, alike):
    levels = {person: -person for person in range(27)}
    for seed in range(10):
        tables = seat(
            range(27), Random(seed), experienced=range(knowing), levels=levels, alike=alike
        )
        counts = [sum(person < knowing for person in table) for table in tables]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("people", [6, 8, 12, 27, 500])
def test_pairs_are_kept_apart_when_some_seating_allows_it(people):
    for seed in range(30 if people < 100 else 1):
        rng = Random(seed)
        possible = seat(range(people), rng)
        allowed = [(a, b) for x, y in combinations(possible, 2) for a in x for b in y]
        apart = rng.sample(allowed, min(len(allowed), 2 * people))
        tables = seat(range(people), rng, apart=apart, experienced=[t[0] for t in possible])
        at = {person: number for number, table in enumerate(tables) for person in table}
        assert [pair for pair in apart if at[pair[0]] == at[pair[1]]] == []


def test_wishes_that_cannot_all_be_met_still_seat_everyone():
    tables = seat(range(8), Random(1), apart=[*combinations(range(4), 2), (0, 99), (5, 5)])
    assert sorted(person for table in tables for person in table) == list(range(8))
    assert [sum(person < 4 for person in table) for table in tables] == [2, 2]


def test_a_group_gets_tables_of_its_own():
    tables = seat(range(16), Random(1), together=[[0, 1, 99], range(2, 11), [11]])
    assert {frozenset({0, 1}), frozenset(range(11, 16))} < as_sets(tables)
    assert [len(table) for table in tables] == [5, 3, 3, 3, 2]


def test_nobody_is_left_alone_beside_a_group():
    tables = seat(range(6), Random(1), together=[[0, 1], [2, 3, 4]], apart=[(5, 0)])
    assert as_sets(tables) == as_sets([[0, 1], [2, 3, 4, 5]])


def test_mixed_tables_are_equally_strong():
    tables = seat(range(16), Random(1), levels={person: person for person in range(16)})
    assert [sum(table) for table in tables] == [30] * 4


def test_like_sits_with_like_and_the_unknown_in_the_middle():
    levels = {person: person for person in (0, 1, 2, 3, 8, 9, 10, 11)}
    tables = seat(range(12), Random(1), levels=levels, alike=True)
    assert as_sets(tables) == as_sets([range(4), range(4, 8), range(8, 12)])
