"""The figures for a Together workshop, which compare competing with playing for one goal.

Playing together, a table tries to make each round last as many plays as it can.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.comparing import Case, Comparison, compare_means
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.teamwork import Teamwork


class Rounds(NamedTuple):
    """The totals of some rounds that were played to the end."""

    rounds: int
    plays: int
    """The mean number of plays in a round."""
    spared: Share
    """The share of stuck players who could have played on, had the one before chosen another card.
    """


class Together(NamedTuple):
    competing: Rounds
    """The competitive rounds, and only those under the rules of the cooperative ones, if any."""
    together: Rounds
    longer_together: Comparison
    """How the length of the cooperative rounds stands to that of the competitive ones."""
    longest: list[tuple[int, int]]
    """Each table and the plays of its longest round together, finished or not, the longest first.
    """


def together(rounds: Sequence[RoundRow], longest: Mapping[int, int]) -> Together:
    """`longest` is the room's scoreboard, from `rooms/longest_rounds.py`."""
    played = [(round, round.teamwork) for round in rounds if round.teamwork]
    rules = {work.rules for _, work in played if work.together}
    comparable = [(round, work) for round, work in played if not rules or work.rules in rules]
    finished = [(round.table, work) for round, work in comparable if round.finished]
    return Together(
        competing=_added_up([work for _, work in finished if not work.together]),
        together=_added_up([work for _, work in finished if work.together]),
        longer_together=compare_means(
            [Case(table, work.plays) for table, work in finished if not work.together],
            [Case(table, work.plays) for table, work in finished if work.together],
        ),
        longest=list(longest.items()),
    )


def _added_up(rounds: Sequence[Teamwork]) -> Rounds:
    stuck = [round.could_spare for round in rounds if round.could_spare is not None]
    return Rounds(
        rounds=len(rounds),
        plays=round(sum(it.plays for it in rounds) / len(rounds)) if rounds else 0,
        spared=Share(sum(stuck), len(stuck)),
    )
