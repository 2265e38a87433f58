"""What happened when people who were taught different rules came to share a table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.speaking import calls_in, players_in
from ninetynine.rooms.evidence import RoundRow
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.rooms.teamwork import DecidedCall

Side = Literal["residents", "newcomers", "both"]

FEWEST_DISPUTES = 2
_LAST_DISPUTES = 6


class Sides(NamedTuple):
    newcomers: Share
    residents: Share


class TaughtSet(NamedTuple):
    rules: Rules
    tables: list[int]


class Merger(NamedTuple):
    challenged: Sides
    """Calls, at tables with a newcomer."""
    ended_with: dict[int, Side]
    """By table: whose count stood for the last cards on which its people disagreed."""
    gave_way: Sides
    """People who called, or voted for, the other side's count."""
    sets: list[TaughtSet]

    def tables_with(self, side: Side) -> list[int]:
        return sorted(table for table, its in self.ended_with.items() if its == side)

    @property
    def differing_ranks(self) -> list[str]:
        first = self.sets[0].rules.cards
        return [
            rank for rank in first if any(it.rules.cards[rank] != first[rank] for it in self.sets)
        ]


def taught_sets(rules: TableRules, tables: Collection[int]) -> list[TaughtSet]:
    """Those that some table had."""
    sets = {
        id(it): TaughtSet(it, [table for table in sorted(tables) if rules.at(table) is it])
        for it in rules.taught
    }
    return [it for it in sets.values() if it.tables]


def merger(rounds: Sequence[RoundRow], sets: Sequence[TaughtSet]) -> Merger:
    mixed = [round for round in rounds if _newcomers(round)]
    disputes: dict[int, list[DecidedCall]] = defaultdict(list)
    for round in mixed:
        disputes[round.table] += [call for call in calls_in(round) if call.readings]
    sides = {table: _side_that_stood(calls) for table, calls in disputes.items()}
    return Merger(
        challenged=Sides(_challenged(mixed, newcomers=True), _challenged(mixed, newcomers=False)),
        ended_with={table: side for table, side in sides.items() if side},
        gave_way=Sides(_gave_way(mixed, newcomers=True), _gave_way(mixed, newcomers=False)),
        sets=list(sets),
    )


def _newcomers(round: RoundRow) -> set[int]:
    return set(players_in(round)).intersection(round.teamwork.newcomers if round.teamwork else ())


def _side(round: RoundRow, *, newcomers: bool) -> set[int]:
    return _newcomers(round) if newcomers else set(players_in(round)) - _newcomers(round)


def _challenged(rounds: Sequence[RoundRow], *, newcomers: bool) -> Share:
    calls = []
    for round in rounds:
        side = _side(round, newcomers=newcomers)
        calls += [call for call in calls_in(round) if call.by_player and call.person in side]
    if len({call.person for call in calls}) < 2:
        # It would be a figure about one person.
        return Share(0, 0)
    return Share(sum(call.challenger is not None for call in calls), len(calls))


def _side_that_stood(disputes: Sequence[DecidedCall]) -> Side | None:
    """It takes more than two in three. A count that nobody's rules give is on neither side."""
    clear = [call for call in disputes if call.accepted in call.readings.values()]
    last = clear[-_LAST_DISPUTES:]
    if len(last) < FEWEST_DISPUTES:
        return None
    stood: Counter[Side] = Counter(
        "residents" if call.accepted == call.by_table else "newcomers" for call in last
    )
    side, times = stood.most_common(1)[0]
    return side if 3 * times > 2 * len(last) else "both"


def _gave_way(rounds: Sequence[RoundRow], *, newcomers: bool) -> Share:
    tried, yielded = set(), set()
    for round in rounds:
        side = _side(round, newcomers=newcomers)
        for call in (it for it in calls_in(round) if it.readings):
            said = call.votes | ({call.person: call.call} if call.by_player else {})
            for person in side.intersection(said):
                tried.add(person)
                if call.readings[person] != said[person] and said[person] in call.readings.values():
                    yielded.add(person)
    return Share(len(yielded), len(tried))
