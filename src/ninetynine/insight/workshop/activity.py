"""What a workshop's room really did, for the client's summary. Its run sheet may have said more."""

from collections.abc import Sequence
from typing import NamedTuple

from ninetynine.rooms.report_rows import RoundRow


class Activity(NamedTuple):
    people: int | None
    """None if some table had no device, and nobody is known to have sat there."""
    tables: int
    """The most tables that played in one grouping."""
    rounds: int
    """The number of rounds that were played to the end."""
    rules_changed: bool
    no_referee: bool
    together: bool
    mixed: bool
    """True if people played at tables other than those where they learned the rules."""


def activity(rounds: Sequence[RoundRow]) -> Activity:
    recorded = [round.teamwork for round in rounds if round.teamwork]
    tapped = {round.tapped_in for round in rounds}
    people = {person for round in rounds for person in round.players}
    groupings = {round.seating for round in rounds}
    return Activity(
        people=len(people) if all(round.people for round in rounds) else None,
        tables=max(
            (len({it.table for it in rounds if it.seating == seating}) for seating in groupings),
            default=0,
        ),
        rounds=sum(round.finished for round in rounds),
        rules_changed=any(round.changed for round in rounds),
        no_referee=any(work.calls for work in recorded),
        together="together" in tapped or any(work.together for work in recorded),
        mixed="mixed" in tapped or any(work.newcomers for work in recorded),
    )
