"""The simulated players with whom a host rehearses: how fast they are, and how they go wrong."""

from random import Random
from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.rules import Rules

NAMES = [
    "Ada",
    "Bo",
    "Chidi",
    "Dara",
    "Eli",
    "Farah",
    "Gus",
    "Hana",
    "Ivo",
    "Jun",
    "Kofi",
    "Lena",
    "Mia",
    "Nico",
    "Omar",
    "Pia",
    "Quinn",
    "Rosa",
    "Sami",
    "Tess",
    "Uma",
    "Vik",
    "Wren",
    "Ximena",
    "Yusuf",
    "Zoë",
    "Arlo",
]
FEWEST_REHEARSED = 8


def simulated_names(people: int) -> list[str]:
    """A different name for each of this many players. A name that comes again has a number."""
    rounds = (divmod(index, len(NAMES)) for index in range(people))
    return [f"{NAMES[at]} {again + 1}" if again else NAMES[at] for again, at in rounds]


class Profile(Struct, frozen=True):
    """How one simulated player behaves. Rates and chances run from 0 to 1."""

    think_ms: int
    slip_rate: float
    weakness: Literal["missed-carry", "off-by-one", "wrong-operation"] | None = None
    forget_rate: float = 0
    habit: float = 0
    """The chance, just after a change of rules, of calling by the old rules."""
    speaks_up: float = 0.5
    """The chance of challenging a call that seems wrong."""
    gives_way: float = 0.1
    """The chance of voting against the player's own count."""


def mixed_profiles(people: int, rng: Random) -> list[Profile]:
    """Make a room's players: most are accurate, some are slow, and a few have one weakness."""
    return [
        Profile(
            think_ms=rng.choice((1500, 2000, 2500, 3000, 4000, 7000)),
            slip_rate=rng.uniform(0.01, 0.07),
            weakness=(
                "missed-carry" if index % 6 == 1
                else "off-by-one" if index % 13 == 3
                else "wrong-operation" if index % 13 == 8
                else None
            ),
            forget_rate=rng.uniform(0, 0.1),
            habit=rng.uniform(0.4, 0.95),
            speaks_up=0.8 if index % 5 == 0 else 0.1,
            gives_way=0.5 if index % 3 == 0 else 0.05,
        )
        for index in range(people)
    ]  # fmt: skip


def simulated_call(
    profile: Profile,
    rng: Random,
    rules: Rules,
    count: int,
    card: Card,
    choice: int | None,
    old_result: int | None,
    calls_since_change: int,
) -> int:
    """The count that this player calls. `old_result` is what her earlier rules would give."""
    result = rules.count_after(count, card, choice)
    if old_result is not None and rng.random() < profile.habit * 0.97**calls_since_change:
        return old_result
    change = result - count
    crosses_ten = 0 < change < 10 and count % 10 + change > 10
    if rng.random() < 0.6:
        if profile.weakness == "missed-carry" and crosses_ten:
            return result - 10
        if profile.weakness == "off-by-one" and 3 < change < 10:
            return result - 1
        if profile.weakness == "wrong-operation" and change < 0:
            return count - change
    if rng.random() < profile.slip_rate:
        return abs(result + rng.choice((-2, -1, -1, 1, 1, 2)))
    return result
