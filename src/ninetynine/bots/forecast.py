"""What a rule set will be like at a table: how long a round takes and what it practises."""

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
MOST_CARDS_WEIGHED = 18_000


class Forecast(Struct, frozen=True):
    """From a short seeded trial between careful bots, so the same rules always give the same."""

    median_plays: int
    child_minutes: int
    adult_minutes: int
    sums_per_player: dict[Skill, float]
    """How many sums of each skill one player meets in a round, on average."""
    assumption: str = ASSUMPTION


def forecast(rules: Rules) -> Forecast:
    """Play trial rounds for a fraction of a second, even under rules whose rounds never end."""
    tally = Tally()
    while tally.rounds < MOST_ROUNDS and tally.plays * rules.hand_size < MOST_CARDS_WEIGHED:
        tally.add(play_round(rules, [careful] * PLAYERS, seed=0, number=tally.rounds))
    plays = tally.lengths().median
    return Forecast(
        median_plays=round(plays),
        child_minutes=minutes(plays, CHILD_SECONDS),
        adult_minutes=minutes(plays, ADULT_SECONDS),
        sums_per_player=tally.sums_per_player(PLAYERS),
    )


def minutes(plays: float, seconds_a_play: int) -> int:
    """About how long so many plays take: whole minutes, and never none."""
    return max(1, round(plays * seconds_a_play / 60))
