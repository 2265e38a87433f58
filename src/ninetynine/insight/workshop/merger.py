"""The figures for a Merger workshop, where tables secretly learn different rules and then mix.

A newcomer has moved to another table, and a resident has stayed. There is no referee, so a call
(the count that a player announces) stands unless it is challenged and outvoted. A dispute is a card
that the rules of the people at one table count differently.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.claims import Share
from ninetynine.insight.workshop.comparing import Case, Comparison, compare_shares
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.rules_in_force import TableRules
from ninetynine.rooms.teamwork import DecidedCall

Side = Literal["residents", "newcomers", "both"]

_LAST_DISPUTES = 3


class Sides(NamedTuple):
    newcomers: Share
    residents: Share


class TaughtSet(NamedTuple):
    """One secret set of rules, and the tables that were taught it."""

    rules: Rules
    tables: list[int]


class Merger(NamedTuple):
    challenged: Sides
    """The share of each side's calls that were challenged, at tables with a newcomer."""
    newcomers_challenged: Comparison
    """How the newcomers' share of those stands to the residents'."""
    ended_with: dict[int, Side]
    """For each table, the side whose count stood for the last cards on which its people disagreed.
    """
    gave_way: Sides
    """The share of each side's people who called, or voted for, the other side's count."""
    sets: list[TaughtSet]

    def tables_with(self, side: Side) -> list[int]:
        return sorted(table for table, its in self.ended_with.items() if its == side)

    @property
    def differing_ranks(self) -> list[str]:
        """The ranks, and any single cards, whose effect differs between the sets."""
        names = dict.fromkeys(name for it in self.sets for name in it.rules.written_effects)
        effects = [it.rules.cards | it.rules.effects for it in self.sets]
        return [name for name in names if len({it[name] for it in effects}) > 1]


def taught_sets(rules: TableRules, tables: Collection[int]) -> list[TaughtSet]:
    """The secret sets of rules that at least one of these tables was taught."""
    sets = {
        id(it): TaughtSet(it, [table for table in sorted(tables) if rules.at(table) is it])
        for it in rules.taught
    }
    return [it for it in sets.values() if it.tables]


def merger(rounds: Sequence[RoundRow], sets: Sequence[TaughtSet]) -> Merger:
    mixed = [round for round in rounds if _newcomers(round)]
    disputes: dict[int, list[DecidedCall]] = defaultdict(list)
    for round in mixed:
        disputes[round.table] += [call for call in round.decided_calls if call.readings]
    sides = {table: _side_that_stood(calls) for table, calls in disputes.items()}
    new, old = (_whether_challenged(mixed, newcomers=it) for it in (True, False))
    return Merger(
        challenged=Sides(
            *(Share(sum(bool(it.value) for it in side), len(side)) for side in (new, old))
        ),
        newcomers_challenged=compare_shares(old, new),
        ended_with={table: side for table, side in sides.items() if side},
        gave_way=Sides(_gave_way(mixed, newcomers=True), _gave_way(mixed, newcomers=False)),
        sets=list(sets),
    )


def _newcomers(round: RoundRow) -> set[int]:
    return set(round.players).intersection(round.teamwork.newcomers if round.teamwork else ())


def _side(round: RoundRow, *, newcomers: bool) -> set[int]:
    return _newcomers(round) if newcomers else set(round.players) - _newcomers(round)


def _whether_challenged(rounds: Sequence[RoundRow], *, newcomers: bool) -> list[Case]:
    calls = []
    for round in rounds:
        side = _side(round, newcomers=newcomers)
        calls += [
            (round.table, it) for it in round.decided_calls if it.by_player and it.person in side
        ]
    if len({call.person for _, call in calls}) < 2:
        # It would be a figure about one person.
        return []
    return [Case(table, call.challenger is not None) for table, call in calls]


def _side_that_stood(disputes: Sequence[DecidedCall]) -> Side | None:
    """The side whose count stood on the other side's cards as well as on its own."""
    clear = [it for it in disputes if it.by_player and it.accepted in it.readings.values()]
    on_residents_cards = _mostly([call for call in clear if call.right == call.by_table])
    on_newcomers_cards = _mostly([call for call in clear if call.right != call.by_table])
    if on_residents_cards is None or on_newcomers_cards is None:
        return None
    return on_residents_cards if on_residents_cards == on_newcomers_cards else "both"


def _mostly(disputes: Sequence[DecidedCall]) -> Side | None:
    last = disputes[-_LAST_DISPUTES:]
    if not last:
        return None
    residents = sum(call.accepted == call.by_table for call in last)
    if 2 * residents == len(last):
        return "both"
    return "residents" if 2 * residents > len(last) else "newcomers"


def _gave_way(rounds: Sequence[RoundRow], *, newcomers: bool) -> Share:
    """The share of one side that gave way. Anyone who ever moved counts only as a newcomer."""
    movers = {person for round in rounds for person in _newcomers(round)}
    tried, yielded = set(), set()
    for round in rounds:
        side = _newcomers(round) if newcomers else set(round.players) - movers
        for call in (it for it in round.decided_calls if it.readings):
            called = [(call.person, call.call)] if call.by_player else []
            said = (*called, *call.votes.items(), *call.votes_after_a_tie.items())
            for person, count in (it for it in said if it[0] in side):
                own = call.readings[person]
                tried.add(person)
                # Someone whose rules give neither count must vote for one of them all the same.
                is_forced = call.against is not None and own not in (call.call, call.against)
                is_forced &= (person, count) not in called
                if own != count and count in call.readings.values() and not is_forced:
                    yielded.add(person)
    return Share(len(yielded), len(tried))
