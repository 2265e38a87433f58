"""Works out the figures for a workshop's debrief, the discussion after play.

A call is the count that a player announces. In most workshops the rules change part of the way
through, and these figures compare the calls before and after. No figure identifies a person.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ninetynine.insight.workshop.activity import Activity, activity
from ninetynine.insight.workshop.comparing import Case, Comparison, compare_shares
from ninetynine.insight.workshop.merger import Merger, TaughtSet, merger
from ninetynine.insight.workshop.speaking import Speaking, speaking
from ninetynine.insight.workshop.tapped import Tapped, tapped
from ninetynine.insight.workshop.together import Together, together
from ninetynine.rooms.report_rows import CallRow, RoundRow

FEWEST_PEOPLE = 2
"""The fewest people whose calls may make a figure, so that none is about one person."""

_MOST_BARS = 20
_BAR_WIDTHS_MS = (5_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000, 1_800_000)


class CallTotals(NamedTuple):
    """The totals of some calls: how many, how many were wrong, and the mean time of a turn."""

    calls: int
    wrong: int
    turn_seconds: float | None

    @property
    def wrong_percent(self) -> float | None:
        return 100 * self.wrong / self.calls if self.calls else None


class Timeline(NamedTuple):
    """The calls through the workshop, in bars of `bar_ms` each, for the charts."""

    bar_ms: int
    bars: list[CallTotals]
    change: float | None
    """When the first table got new rules, in bars from the start."""
    unchanged: list[CallTotals]
    """The bars of any tables that kept the old rules. `bars` then leaves those tables out."""


class TableHabit(NamedTuple):
    """How long one table went on calling by the old rules."""

    table: int
    old_calls: int
    lasted_ms: int
    """The time from the table's change of rules to its last call by the old ones."""
    stopped: bool
    """True if the table called a changed card rightly after that."""


class Draws(NamedTuple):
    """How many cards players forgot to draw, out of those that were due."""

    forgotten: int
    due: int


class Debrief(NamedTuple):
    """All the figures from which the slides and the handout are made."""

    before: CallTotals
    after: CallTotals
    """The calls at tables whose rules had changed."""
    wrong_after_change: Comparison
    """How the share of wrong calls in `after` stands to that in `before`."""
    callers: int
    """How many people made those calls."""
    since_change: int
    """The number of calls in `after`, and by people who had moved to a table with other rules."""
    timeline: Timeline
    traps: int
    """The number of calls for which the caller's old rules and the table's gave different counts.
    """
    trap_callers: int
    old_calls: int
    """How many of the `traps` were called by the old rules."""
    tables: list[TableHabit]
    """Each table whose rules changed, unless only one person played there."""
    saw_hands: bool
    """True if the app held the cards for some of the calls."""
    saw_hands_since_change: bool
    winning_hands: int
    winning_holders: int
    wins_missed: int
    cant_play: int
    """How often, after the change, someone said "I can't play" although a card fitted."""
    gave_up: int
    """How many people said so."""
    draws_before: Draws
    draws_after: Draws
    moment: list[CallRow]
    """A few plays in a row, the last of them called by the old rules."""
    speaking: Speaking
    together: Together
    merger: Merger
    tapped: Tapped
    activity: Activity
    is_partial: bool
    """True if some tables played with no device, so that their calls are in no figure."""

    @property
    def calls(self) -> int:
        return self.before.calls + self.after.calls


def debrief(
    all_calls: Sequence[CallRow],
    all_rounds: Sequence[RoundRow],
    sets: Sequence[TaughtSet] = (),
    longest: Mapping[int, int] | None = None,
) -> Debrief:
    """Work out a workshop's figures, leaving out its warm-up round."""
    rounds = [round for round in all_rounds if not round.warm_up]
    attempts = [call for call in all_calls if not call.warm_up]
    calls = _timed_alike([call for call in attempts if call.kind in ("play", "opening")])
    before = [call for call in calls if not call.changed]
    after = [call for call in calls if call.changed]
    traps = [call for call in calls if call.old_result not in (None, call.result)]
    old_calls = [call for call in traps if call.call == call.old_result]
    changed_at = _times_of_change(calls, rounds, _follows_a_change)
    chances = [call for call in calls if call.could_win]
    given_up = [call for call in attempts if call.kind == "cant-play" and _follows_a_change(call)]
    at_table = Counter(table for table, _ in {(call.table, call.person) for call in calls})
    return Debrief(
        before=_totals(before),
        after=_totals(after),
        wrong_after_change=compare_shares(_whether_wrong(before), _whether_wrong(after)),
        callers=_people(calls),
        since_change=sum(map(_follows_a_change, calls)),
        timeline=_timeline(calls, _times_of_change(calls, rounds, lambda call: call.changed)),
        traps=len(traps),
        trap_callers=_people(traps),
        old_calls=len(old_calls),
        tables=[
            _habit(table, at, traps)
            for table, at in sorted(changed_at.items())
            if at_table[table] >= FEWEST_PEOPLE
        ],
        saw_hands=any(call.source == "screen" for call in calls),
        saw_hands_since_change=any(it.source == "screen" and _follows_a_change(it) for it in calls),
        winning_hands=len(chances),
        winning_holders=_people(chances),
        wins_missed=sum(not call.won for call in chances),
        cant_play=len(given_up),
        gave_up=_people(given_up),
        draws_before=_draws([round for round in rounds if not round.changed]),
        draws_after=_draws([round for round in rounds if round.changed]),
        moment=max((_lead_up(call, calls) for call in old_calls[:50]), key=_vividness, default=[]),
        speaking=speaking(rounds),
        together=together(rounds, longest or {}),
        merger=merger(rounds, sets),
        tapped=tapped(rounds),
        activity=activity(rounds),
        is_partial=any(round.teamwork is None for round in rounds),
    )


def _timed_alike(calls: list[CallRow]) -> list[CallRow]:
    """The calls, with times only where most were made: handling real cards makes a turn longer."""
    sources = Counter(call.source for call in calls)
    usual = max(sources, key=sources.__getitem__, default=None)
    return [call if call.source == usual else replace(call, turn_ms=None) for call in calls]


def _people(calls: Iterable[CallRow]) -> int:
    return len({call.person for call in calls})


def _whether_wrong(calls: Iterable[CallRow]) -> Iterable[Case]:
    return (Case(call.table, call.call != call.result) for call in calls)


def _follows_a_change(call: CallRow) -> bool:
    """True if the table has new rules, or the caller has come from a table that had others."""
    return call.changed or call.old_rules is not None


def _times_of_change(
    calls: Sequence[CallRow], rounds: Sequence[RoundRow], is_after: Callable[[CallRow], bool]
) -> dict[int, int]:
    """When each table's rules last changed.

    If the host went back a step and then on again, that is the second time.
    """
    dealt_at = {round.round: round.started_at for round in rounds}
    times: dict[int, int] = {}
    rules: dict[int, str] = {}
    for call in calls:
        if is_after(call) and (call.table not in times or call.rules != rules[call.table]):
            times[call.table] = dealt_at.get(call.round, call.at)
        rules[call.table] = call.rules
    return times


def _totals(calls: Sequence[CallRow]) -> CallTotals:
    times = [call.turn_ms for call in calls if call.turn_ms is not None]
    wrong = sum(call.call != call.result for call in calls)
    return CallTotals(len(calls), wrong, sum(times) / len(times) / 1000 if times else None)


def _timeline(calls: Sequence[CallRow], changes: Mapping[int, int]) -> Timeline:
    if not calls:
        return Timeline(60_000, [], None, [])
    changed_at = min(changes.values(), default=None)
    later = {call.table for call in calls if changed_at is not None and call.at >= changed_at}
    kept = later - changes.keys()
    first, last = calls[0].at, calls[-1].at
    fitting = (width for width in _BAR_WIDTHS_MS if last - first < width * _MOST_BARS)
    width = next(fitting, (last - first) // _MOST_BARS + 1)
    # Bars are counted from the change, so that none holds calls from both sides of it.
    start = first if changed_at is None else first - (first - changed_at) % width
    bars: dict[int, list[CallRow]] = defaultdict(list)
    for call in calls:
        bars[(call.at - start) // width].append(call)
    change = None if changed_at is None else max(0, changed_at - start) / width

    def line(of_kept: bool) -> list[CallTotals]:
        return [
            _totals([call for call in bars[bar] if (call.table in kept) == of_kept])
            for bar in range(max(bars) + 1)
        ]

    return Timeline(width, line(False), change, line(True) if kept else [])


def _habit(table: int, changed_at: int, traps: Sequence[CallRow]) -> TableHabit:
    own = [call for call in traps if call.table == table]
    old = [call for call in own if call.call == call.old_result]
    if not old:
        return TableHabit(table, 0, 0, True)
    stopped = any(call.call == call.result for call in own[own.index(old[-1]) + 1 :])
    return TableHabit(table, len(old), max(0, old[-1].at - changed_at), stopped)


def _draws(rounds: Sequence[RoundRow]) -> Draws:
    return Draws(sum(round.forgotten for round in rounds), sum(round.draws for round in rounds))


def _lead_up(last: CallRow, calls: Sequence[CallRow]) -> list[CallRow]:
    """Up to four plays in a row that end with `last`."""
    plays = [last]
    for call in reversed(
        [it for it in calls if it.round == last.round and it.number < last.number]
    ):
        if len(plays) == 4 or call.result != plays[0].count:
            break
        plays.insert(0, call)
    return plays


def _vividness(plays: list[CallRow]) -> tuple[int, int]:
    """Ranks examples: a longer run of plays is better, and then a call that is further out."""
    return len(plays), abs((plays[-1].call or 0) - plays[-1].result)
