"""The seating algorithm: it splits people into tables, following the host's wishes where it can."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from statistics import median

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms.table_sizes import sizes_within

# Wishes can contradict each other, so the search ends after this many swaps that gain nothing.
_PATIENCE = 150
# Parting a pair outweighs any gain in spreading the experienced at tables of eight.
_PAIR_COST = 100


def seat(
    people: Sequence[int],
    rng: Random,
    *,
    size: int = 4,
    experienced: Collection[int] = (),
    apart: Collection[tuple[int, int]] = (),
    together: Sequence[Sequence[int]] = (),
    levels: Mapping[int, float] | None = None,
    alike: bool = False,
    banded: bool = False,
    most_tables: int | None = None,
) -> list[list[int]]:
    """Seat everyone once. Wishes that name somebody who is not in `people` are passed over.

    Where wishes conflict, the earlier wins: there are at most `most_tables`; nobody sits alone;
    each `together` group has tables of its own; pairs are kept `apart`; the `experienced` are
    spread; `levels` are mixed, or put like with like if `alike`, or each given tables of its own if
    `banded`.
    """
    avoids: dict[int, set[int]] = defaultdict(set)
    for one, other in apart:
        if one != other:
            avoids[one].add(other)
            avoids[other].add(one)
    experienced_people = set(experienced)
    tables = []
    groups = _groups(people, together, avoids)
    for group, sizes in _with_sizes(groups, levels or {}, size, most_tables, banded=banded):
        rng.shuffle(group)
        level = _levels(group, levels or {})
        group.sort(key=level.__getitem__, reverse=True)
        planned = _plan(group, sizes, experienced_people, alike or banded)
        for table in _part_pairs(planned, avoids, experienced_people, level, rng):
            # Neither seats nor table numbers may give away a ranking.
            rng.shuffle(table)
            tables.append(table)
    rng.shuffle(tables)
    return sorted(tables, key=len, reverse=True)


def _groups(
    people: Sequence[int], together: Sequence[Sequence[int]], avoids: Mapping[int, set[int]]
) -> list[list[int]]:
    """Split people into the groups that must have tables of their own, leaving nobody alone."""
    rest = dict.fromkeys(people)
    groups = []
    for wished in together:
        group = [person for person in dict.fromkeys(wished) if person in rest]
        if len(group) > 1:
            groups.append(group)
            for person in group:
                del rest[person]
    if len(rest) == 1 and groups:
        [alone] = rest
        min(groups, key=lambda g: (not avoids[alone].isdisjoint(g), len(g))).append(alone)
    elif rest:
        groups.append(list(rest))
    return groups


def _with_sizes(
    groups: list[list[int]],
    levels: Mapping[int, float],
    size: int,
    most: int | None,
    *,
    banded: bool,
) -> list[tuple[list[int], list[int]]]:
    """Each group with the sizes of its tables. Bands, then groups, give way to too few tables."""
    bands = [_bands(_levels(it, levels).values()) if banded else [len(it)] for it in groups]
    of_bands = sizes_within([band for its in bands for band in its], size, most)
    seats = [it for sizes in of_bands for it in sizes]
    if most is not None and seats and (banded or len(groups) > 1):
        everyone = [person for group in groups for person in group]
        [even] = sizes_within([len(everyone)], size, most)
        if len(seats) > most or max(seats) > min(max(even[0], size) + 1, MOST_PLAYERS):
            return _with_sizes(groups if banded else [everyone], levels, size, most, banded=False)
    each = iter(of_bands)
    return [
        (group, [it for _ in its for it in next(each)])
        for group, its in zip(groups, bands, strict=True)
    ]


def _levels(group: Sequence[int], levels: Mapping[int, float]) -> dict[int, float]:
    """Each person's level. Someone who has none is given the median."""
    middle = median([levels[person] for person in group if person in levels] or [0.0])
    return {person: levels.get(person, middle) for person in group}


def _bands(levels: Iterable[float]) -> list[int]:
    """How many people are at each level, highest first. A lone person joins the next one down."""
    bands: list[int] = []
    for _, people in sorted(Counter(levels).items(), reverse=True):
        bands.append(people + (bands.pop() if bands[-1:] == [1] else 0))
    return [*bands[:-2], sum(bands[-2:])] if bands[-1] == 1 else bands


def _plan(
    ranked: list[int], sizes: list[int], experienced_people: set[int], alike: bool
) -> list[list[int]]:
    """Fill the tables from people ranked strongest first, beginning with the experienced."""
    if alike:
        places = [table for table, size in enumerate(sizes) for _ in range(size)]
    else:
        # To and fro, so that the table with the first pick in one pass has the last in the next.
        places = [
            table
            for row in range(sizes[0])
            for table in range(len(sizes))[:: -1 if row % 2 else 1]
            if row < sizes[table]
        ]
        ranked = sorted(ranked, key=lambda person: person not in experienced_people)
    tables: list[list[int]] = [[] for _ in sizes]
    for person, table in zip(ranked, places, strict=True):
        tables[table].append(person)
    return tables


def _part_pairs(
    tables: list[list[int]],
    avoids: Mapping[int, set[int]],
    experienced_people: set[int],
    level: Mapping[int, float],
    rng: Random,
) -> list[list[int]]:
    """Swap people until pairs are apart and the experienced spread, or as nearly as is found."""
    at = {person: number for number, table in enumerate(tables) for person in table}
    avoided = {person: avoids[person] & at.keys() for person in at}
    # How many of those whom a person avoids sit at each table.
    clashes = {person: Counter(at[other] for other in avoided[person]) for person in at}
    guides = [len(experienced_people.intersection(table)) for table in tables]

    def cost_of_swap(one: int, other: int) -> int:
        here, there = at[one], at[other]
        # If the two avoid each other, each is counted at the table that she is leaving.
        pairs = clashes[one][there] - clashes[one][here] - 2 * (other in avoided[one])
        pairs += clashes[other][here] - clashes[other][there]
        moved = (one in experienced_people) - (other in experienced_people)
        return pairs * _PAIR_COST + moved * (guides[there] - guides[here] + moved)

    def move(person: int, table: int) -> None:
        for other in avoided[person]:
            clashes[other][at[person]] -= 1
            clashes[other][table] += 1
        guides[at[person]] -= person in experienced_people
        guides[table] += person in experienced_people
        at[person] = table

    best, cost, best_cost, fruitless = dict(at), 0, 0, 0
    while len(tables) > 1 and fruitless < _PATIENCE:
        crowded = min(guides) + 2
        misplaced = [
            person
            for person, table in at.items()
            if clashes[person][table] or (person in experienced_people and guides[table] >= crowded)
        ]
        if not misplaced:
            break
        one = rng.choice(misplaced)
        others = [person for person in at if at[person] != at[one]]
        rng.shuffle(others)
        if fruitless % 5 == 4:
            # The best swaps can go round in a circle; a blind one leads out of it.
            other = others[0]
        else:
            other = min(others, key=lambda o: (cost_of_swap(one, o), abs(level[one] - level[o])))
        cost += cost_of_swap(one, other)
        here, there = at[one], at[other]
        move(one, there)
        move(other, here)
        fruitless += 1
        if cost < best_cost:
            best, best_cost, fruitless = dict(at), cost, 0

    seated: list[list[int]] = [[] for _ in tables]
    for person, table in best.items():
        seated[table].append(person)
    return seated
