"""The statistics of a simulation: wins, lengths of rounds, and the kinds of sum that came up.

Rounds are added to running totals, so memory does not grow with their number.
"""

from collections import Counter
from math import sqrt

from msgspec import Struct

from ninetynine.game.moves import Play
from ninetynine.game.round import Round
from ninetynine.sums.skills import SKILLS, Skill, skill_of

Z_95 = 1.959964


class Standing(Struct, frozen=True):
    """How a bot or a seat fared. Rates are shares of all rounds, with 95% intervals."""

    name: str
    wins: int
    win_rate: float
    win_interval: tuple[float, float]
    losses: int
    loss_rate: float
    loss_interval: tuple[float, float]


class Lengths(Struct, frozen=True):
    """How long the rounds were, in cards played."""

    mean: float
    median: float
    histogram: dict[int, int]
    """How many rounds had each number of plays, shortest first."""


class Simulation(Struct, frozen=True):
    """What `simulate` found."""

    rules: str
    seed: int
    rounds: int
    unfinished: int
    """The number of rounds that were stopped for being too long. Nobody won or lost them."""
    bots: tuple[Standing, ...]
    """Each bot's results, in the order in which the bots were given."""
    seats: tuple[Standing, ...]
    """Each seat's results, clockwise from the dealer."""
    plays_per_round: Lengths
    sums_per_player: dict[Skill, float]
    """How many sums of each skill one player meets in a round, on average."""


class Scores:
    """Wins and losses by a player's number."""

    def __init__(self) -> None:
        self.wins: Counter[int] = Counter()
        self.losses: Counter[int] = Counter()

    def add(self, round: Round, first: int) -> None:
        """Score a round, with its seats numbered from `first`."""
        if outcome := round.outcome:
            for counter, seat in (self.wins, outcome.winner), (self.losses, outcome.loser):
                if seat is not None:
                    counter[(seat - first) % len(round.hands)] += 1

    def merge(self, other: "Scores") -> None:
        self.wins += other.wins
        self.losses += other.losses

    def standings(self, names: list[str], rounds: int) -> tuple[Standing, ...]:
        return tuple(
            Standing(name, *_share(self.wins[number], rounds), *_share(self.losses[number], rounds))
            for number, name in enumerate(names)
        )


class Tally:
    """The running totals of some rounds.

    They are all whole numbers, so the result is the same however the work was shared out.
    """

    def __init__(self) -> None:
        self.rounds = 0
        self.plays = 0
        self.unfinished = 0
        self.by_bot = Scores()
        self.by_seat = Scores()
        self._lengths: Counter[int] = Counter()
        self._skills: Counter[str | None] = Counter()

    def add(self, round: Round) -> None:
        rules, count, plays = round.rules, round.start, 0
        for move in round.moves:
            if isinstance(move, Play):
                self._skills[skill_of(rules, count, move.card, move.choice)] += 1
                count = rules.count_after(count, move.card, move.choice)
                plays += 1
        self.rounds += 1
        self.plays += plays
        self.unfinished += round.outcome is None
        self._lengths[plays] += 1
        self.by_bot.add(round, first=0)
        self.by_seat.add(round, first=round.dealer)

    def merge(self, other: "Tally") -> None:
        self.rounds += other.rounds
        self.plays += other.plays
        self.unfinished += other.unfinished
        self._lengths += other._lengths
        self._skills += other._skills
        self.by_bot.merge(other.by_bot)
        self.by_seat.merge(other.by_seat)

    def lengths(self) -> Lengths:
        histogram = dict(sorted(self._lengths.items()))
        middle = _nth(histogram, (self.rounds - 1) // 2) + _nth(histogram, self.rounds // 2)
        return Lengths(self.plays / self.rounds, middle / 2, histogram)

    def sums_per_player(self, players: int) -> dict[Skill, float]:
        """The mean number of sums of each skill that a player met in a round, in `SKILLS` order."""
        return {
            skill: self._skills[skill] / (self.rounds * players)
            for skill in SKILLS
            if self._skills[skill]
        }


def _share(hits: int, trials: int) -> tuple[int, float, tuple[float, float]]:
    """The hits, their rate and Wilson's interval, which stays honest near 0 and 1."""
    z_squared = Z_95**2
    centre = (hits + z_squared / 2) / (trials + z_squared)
    reach = Z_95 * sqrt(hits * (trials - hits) / trials + z_squared / 4) / (trials + z_squared)
    low = centre - reach if hits else 0.0
    high = centre + reach if hits < trials else 1.0
    return hits, hits / trials, (low, high)


def _nth(histogram: dict[int, int], index: int) -> int:
    """The length of the round at this index, if all the rounds were sorted by length."""
    for length, rounds in histogram.items():
        index -= rounds
        if index < 0:
            return length
    raise IndexError("the histogram does not hold that many rounds")
