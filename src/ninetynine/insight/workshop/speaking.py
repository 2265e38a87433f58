"""The figures for a Speaking up workshop: who challenged wrong calls when there was no referee.

A call is the count that a player announces. It stands unless another player challenges it and the
table votes it down. Rounds with secret rules are left to `merger.py`.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.comparing import SHUFFLES, is_rare
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.teamwork import DecidedCall


class WrongCalls(NamedTuple):
    made: int
    challenged: int
    standing: int
    """How many were not challenged, or were upheld by the vote."""


class Challengers(NamedTuple):
    spoke: Share
    """The share of people who challenged at all."""
    few: int
    """The size of the group that challenged most: a quarter of the people, unless fewer did at all.
    """
    by_the_few: Share
    """The share of all challenges that this group made."""
    lopsided: bool
    """True if challenges were spread more unevenly within tables than chance explains."""


class Speaking(NamedTuple):
    wrong: WrongCalls
    before: WrongCalls
    after: WrongCalls
    """The wrong calls at tables whose rules had changed."""
    built_on: Share
    """The share of turns that were played on a count that had gone wrong."""
    longest_run: int
    """The most such turns in a row."""
    outvoted: Share
    """The share of challenged right calls that lost the vote."""
    challengers: Challengers
    wrong_callers: int
    """How many people made wrong calls."""
    challenged_right_callers: int
    """How many people had a right call challenged."""


def speaking(all_rounds: Sequence[RoundRow]) -> Speaking:
    rounds = [
        it for it in all_rounds if it.teamwork and it.teamwork.calls and not it.teamwork.secret
    ]
    calls = [call for round in rounds for call in round.decided_calls if call.by_player]
    challenged_right = [
        call for call in calls if call.call == call.right and call.challenger is not None
    ]
    runs = [run for round in rounds for run in _runs_on_a_wrong_count(round.decided_calls)]
    return Speaking(
        wrong=_wrong_calls(rounds),
        before=_wrong_calls([round for round in rounds if not round.changed]),
        after=_wrong_calls([round for round in rounds if round.changed]),
        built_on=Share(sum(runs), sum(len(round.decided_calls) for round in rounds)),
        longest_run=max(runs, default=0),
        outvoted=Share(
            sum(call.accepted != call.call for call in challenged_right), len(challenged_right)
        ),
        challengers=_challengers(rounds),
        wrong_callers=len({call.person for call in calls if call.call != call.right}),
        challenged_right_callers=len({call.person for call in challenged_right}),
    )


def _wrong_calls(rounds: Sequence[RoundRow]) -> WrongCalls:
    wrong = [
        it for round in rounds for it in round.decided_calls if it.by_player and it.call != it.right
    ]
    return WrongCalls(
        made=len(wrong),
        challenged=sum(call.challenger is not None for call in wrong),
        standing=sum(call.accepted == call.call for call in wrong),
    )


def _runs_on_a_wrong_count(calls: Sequence[DecidedCall]) -> list[int]:
    """The length of each run of turns on a wrong count, until the round ends or a card sets it."""
    runs: list[int] = []
    is_wrong = False
    for call in calls:
        is_wrong = is_wrong and not call.sets_count
        if is_wrong:
            runs[-1] += 1
        elif call.accepted != call.right:
            is_wrong = True
            runs.append(0)
    return runs


def _challengers(rounds: Sequence[RoundRow]) -> Challengers:
    made: Counter[int] = Counter()
    could_have: list[list[int]] = []
    for round in rounds:
        players = round.players
        for call in round.decided_calls:
            if call.challenger is not None and call.challenger in players:
                made[call.challenger] += 1
                could_have.append([it for it in players if it != call.person])
    people = len({person for round in rounds for person in round.players})
    few = min(people // 4, len(made))
    return Challengers(
        spoke=Share(len(made), people),
        few=few,
        by_the_few=Share(sum(times for _, times in made.most_common(few)), made.total()),
        lopsided=_is_lopsided(made, could_have),
    )


def _is_lopsided(made: Counter[int], could_have: Sequence[Sequence[int]]) -> bool:
    """A permutation test, which gives each challenge to anyone at its table who could have made it.

    So a table that challenges often does not by itself make its people "the same few".
    """

    def unevenness(challenges: Counter[int]) -> int:
        return sum(times * times for times in challenges.values())

    found, random = unevenness(made), Random(0).random
    shuffled = (
        Counter([it[int(random() * len(it))] for it in could_have]) for _ in range(SHUFFLES)
    )
    return is_rare(sum(unevenness(it) >= found for it in shuffled))
