"""Each player's own figures from a workshop, which only her phone is shown after play."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from ninetynine.rooms.report_rows import CallRow, RoundRow


@dataclass(slots=True)
class OwnGame:
    """One player's totals.

    A call is a count that she announced, and a challenge disputes a call.
    """

    calls: int = 0
    right: int = 0
    by_old_rules: int = 0
    turn_times: list[int] = field(default_factory=list)
    unrefereed: bool = False
    """True if she played a round in which the table, and not the software, judged calls."""
    challenges: int = 0
    challenges_won: int = 0
    challenged: int = 0
    longest_together: int = 0
    """The number of plays in her longest cooperative round."""

    @property
    def turn_seconds(self) -> float | None:
        return median(self.turn_times) / 1000 if self.turn_times else None


def own_games(calls: Sequence[CallRow], rounds: Sequence[RoundRow]) -> dict[int, OwnGame]:
    """Each person's totals.

    A seat's challenges count for whoever made most of its calls that round.
    """
    games: dict[int, OwnGame] = defaultdict(OwnGame)
    callers: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for call in (it for it in calls if it.kind in ("play", "opening") and not it.warm_up):
        callers[call.round, call.seat][call.person] += 1
        game = games[call.person]
        game.calls += 1
        game.right += call.call == call.result
        game.by_old_rules += call.call == call.old_result != call.result
        if call.turn_ms is not None and call.source == "screen":
            game.turn_times.append(call.turn_ms)
    for round in (it for it in rounds if not it.warm_up):
        sat = {seat: callers[round.round, seat].most_common(1) for seat in round.people}
        _add_round(round, {seat: games[who[0][0] if who else seat] for seat, who in sat.items()})
    return {person: game for person, game in games.items() if game.calls}


def _add_round(round: RoundRow, by_seat: dict[int, OwnGame]) -> None:
    for game in by_seat.values():
        game.unrefereed |= bool(round.decided_calls)
        if round.teamwork and round.teamwork.together:
            game.longest_together = max(game.longest_together, round.teamwork.plays)
    for call in round.decided_calls:
        if call.challenger is not None:
            by_seat[call.challenger].challenges += 1
            by_seat[call.challenger].challenges_won += call.accepted != call.call
            by_seat[call.person].challenged += call.by_player
