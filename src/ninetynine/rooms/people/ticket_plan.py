"""Lists the tickets that a room has just now: the job and the children of each device.

The list follows from the room's state, so a regrouping makes new tickets. Results on an older one
still count, since they say whom it named.
"""

from typing import NamedTuple

from ninetynine.rooms.deciding import quick_sums
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.ticket_jobs import MOST_AT_A_STATION, Job


class Planned(NamedTuple):
    job: Job
    number: int
    """The number of the table or the station."""
    children: list[Person]
    """A ticket that finds levels leaves out those whose level has been found, and may have none."""


def planned_tickets(room: Room, directory: Directory) -> list[Planned]:
    """The tables' tickets and then the stations'. Before play, quick sums have all the devices."""
    if room.way.by_ticket:
        numbers = sorted(number for number, table in room.tables.items() if table.way.by_ticket)
        return [Planned("workshop", number, []) for number in numbers]
    if not (room.tickets.are_used and room.way.shared_device):
        return []
    named = (it for it in room.people.values() if directory.short_name(it.id))
    children = [it for it in named if quick_sums.may_do_them(it) and it.id not in directory.merged]
    finds_levels = room.lesson.offers_quick_sums
    if finds_levels and room.play.started_at is None:
        devices = room.settings.device_count or len(children)
        return _shared_out(room, "levels", children, devices)
    at_tables = {it: [child for child in children if child.table == it] for it in room.tables}
    tables = [
        Planned("real-cards" if table.way.real_cards else "passed-round", number, at_tables[number])
        for number, table in sorted(room.tables.items())
        if table.way.by_ticket and at_tables[number]
    ]
    # A station cannot see the other devices, so it calls their children only if all have one.
    unseen = [it for it in at_tables if not room.tables[it].way.records_calls] or list(at_tables)
    theirs = [child for it in sorted(unseen) for child in at_tables[it]]
    return tables + _shared_out(
        room, "levels" if finds_levels else "station", theirs, room.tickets.stations
    )


def _shared_out(room: Room, job: Job, children: list[Person], stations: int) -> list[Planned]:
    """Give each station a stretch of the children, with those of whom least is known first."""
    stations, size = min(stations, len(children)), len(children)
    shares = (
        children[size * it // stations : size * (it + 1) // stations] for it in range(stations)
    )

    def is_due(child: Person) -> bool:
        return job != "levels" or not quick_sums.has_finished_placing(room, child)

    return [
        Planned(job, number, sorted(filter(is_due, share), key=_sums_known)[:MOST_AT_A_STATION])
        for number, share in enumerate(shares, 1)
    ]


def _sums_known(child: Person) -> int:
    return len(child.lesson.evidence.earlier or ())
