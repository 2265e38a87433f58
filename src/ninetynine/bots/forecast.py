"""A forecast for someone who edits house rules: a round's length, and the sums that it brings."""

from msgspec import Struct

from ninetynine.bots.strategies import careful
from ninetynine.bots.tally import Tally
from ninetynine.bots.trial import play_round
from ninetynine.game.rules import Rules
from ninetynine.sums.skills import Skill

CHILD_SECONDS = 12
ADULT_SECONDS = 5
ASSUMPTION = f"if a turn takes a child {CHILD_SECONDS} seconds and an adult {ADULT_SECONDS}"

PLAYERS = 4
MOST_ROUNDS = 400
# The work of a turn grows with the hand, so the budget is in cards looked at.
MOST_CARDS_CONSIDERED = 18_000


class Forecast(Struct, frozen=True):
    """The result of a short trial between bots. It is seeded, so the same rules give the same."""

    median_plays: int
    child_minutes: int
    adult_minutes: int
    sums_per_player: dict[Skill, float]
    """How many sums of each skill one player meets in a round, on average."""
    assumption: str = ASSUMPTION


def forecast(rules: Rules) -> Forecast:
    """Play trial rounds for a fraction of a second, even under rules whose rounds never end."""
    tally = Tally()
    while tally.rounds < MOST_ROUNDS and tally.plays * rules.hand_size < MOST_CARDS_CONSIDERED:
        tally.add(play_round(rules, [careful] * PLAYERS, seed=0, number=tally.rounds))
    plays = tally.lengths().median
    return Forecast(
        median_plays=round(plays),
        child_minutes=minutes(plays, CHILD_SECONDS),
        adult_minutes=minutes(plays, ADULT_SECONDS),
        sums_per_player=tally.sums_per_player(PLAYERS),
    )


def minutes(plays: float, seconds_a_play: int) -> int:
    """About how long so many plays take, in whole minutes and at least one."""
    return max(1, round(plays * seconds_a_play / 60))
