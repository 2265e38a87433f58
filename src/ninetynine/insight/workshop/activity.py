"""What a workshop's room really did, for the client's summary. Its run sheet may have said more."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ninetynine.rooms.report_rows import RoundRow


class Activity(NamedTuple):
    people: int | None
    """The most who played in one grouping. None if it is not known how many sat at some table."""
    tables: int
    """The most tables that played in one grouping."""
    rounds: int
    """The number of rounds that were played to the end."""
    rules_changed: bool
    no_referee: bool
    together: bool
    mixed: bool
    """True if people played at tables other than those where they learned the rules."""
    chairs_changed: bool
    """True if one player may be in the rounds as two people, having taken or left a chair."""


def activity(rounds: Sequence[RoundRow]) -> Activity:
    recorded = [round.teamwork for round in rounds if round.teamwork]
    tapped = {round.tapped_in for round in rounds}
    groupings = _groupings(rounds)
    people = max((len({one for it in its for one in it.players}) for its in groupings), default=0)
    return Activity(
        people=people if _lists_everyone(rounds) else None,
        tables=max((len({it.table for it in its}) for its in groupings), default=0),
        rounds=sum(round.finished for round in rounds),
        rules_changed=any(round.changed for round in rounds),
        no_referee=any(it.decided_calls or it.tapped_with_no_referee for it in rounds),
        together="together" in tapped or any(work.together for work in recorded),
        mixed="mixed" in tapped or any(work.newcomers for work in recorded),
        chairs_changed=any(it.real_cards for it in rounds)
        and len({one for it in rounds for one in it.players}) > people,
    )


def _groupings(rounds: Sequence[RoundRow]) -> list[list[RoundRow]]:
    """The rounds, split wherever the room was regrouped or went between screens and real cards.

    Someone known only by her chair becomes a new person then, and must not be counted twice.
    """
    in_order = sorted(rounds, key=lambda it: (it.seating, it.started_at))
    return [list(its) for _, its in groupby(in_order, lambda it: (it.seating, it.real_cards))]


def _lists_everyone(rounds: Sequence[RoundRow]) -> bool:
    """False if some table never said who sat there.

    Among tables with phones, one that has none lists only the people who moved to it.
    """
    recorded = {it.table for it in rounds if it.teamwork}
    listed = recorded or {it.table for it in rounds if it.people}
    return all(it.table in listed for it in rounds)
