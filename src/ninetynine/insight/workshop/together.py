"""What changed when tables had one goal."""

from collections.abc import Sequence
from typing import NamedTuple

from ninetynine.insight.workshop.claims import Share
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.teamwork import Teamwork


class Rounds(NamedTuple):
    """Some that were played to the end."""

    rounds: int
    plays: int
    """In one of them, on average."""
    spared: Share
    """Stuck players who could have been."""


class Together(NamedTuple):
    competing: Rounds
    """Under the rules that were played together, if any were."""
    together: Rounds
    longest: list[tuple[int, int]]
    """Each table and the plays of its longest round together, finished or not. The best first."""


def together(rounds: Sequence[RoundRow]) -> Together:
    played = [(round, round.teamwork) for round in rounds if round.teamwork]
    rules = {work.rules for _, work in played if work.together}
    comparable = [(round, work) for round, work in played if not rules or work.rules in rules]
    finished = [work for round, work in comparable if round.finished]
    longest: dict[int, int] = {}
    for round, work in played:
        if work.together and work.plays:
            longest[round.table] = max(longest.get(round.table, 0), work.plays)
    return Together(
        competing=_added_up([work for work in finished if not work.together]),
        together=_added_up([work for work in finished if work.together]),
        longest=sorted(longest.items(), key=lambda best: (-best[1], best[0])),
    )


def _added_up(rounds: Sequence[Teamwork]) -> Rounds:
    stuck = [round.could_spare for round in rounds if round.could_spare is not None]
    return Rounds(
        rounds=len(rounds),
        plays=round(sum(it.plays for it in rounds) / len(rounds)) if rounds else 0,
        spared=Share(sum(stuck), len(stuck)),
    )
