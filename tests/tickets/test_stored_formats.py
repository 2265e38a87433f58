"""Tickets and results that were made in each version of their format open in every later one.

`files/` has one of each job, with the names and the calls that its device had. Never make it again.
"""

import json
from pathlib import Path

import pytest

from kit.ticket_room import WALL, room_of
from kit.ticket_workshop import Phone
from kit.tickets import Tablet
from ninetynine.tickets.ticket import JOBS, Ticket

STORED = {
    job: stored
    for file in (Path(__file__).parent / "files").iterdir()
    for job, stored in json.loads(file.read_bytes()).items()
}


def in_brief(calls):
    return " ".join(f"{it.person}:{it.count},{it.card}={it.call}" for it in calls)


@pytest.mark.parametrize("job", JOBS)
def test_a_stored_ticket_is_played_and_handed_in(job):
    ticket = Ticket.from_text(STORED[job]["ticket"])
    assert (ticket.terms.job, [it.name for it in ticket.children]) == (job, STORED[job]["names"])
    is_workshop = job == "workshop"
    device = Phone(ticket).press().lay("2") if is_workshop else Tablet(ticket, WALL).play(3)
    assert room_of(job).take(device.results).sums > 0


@pytest.mark.parametrize("job", JOBS)
def test_stored_results_give_the_calls_that_were_made(job):
    hall = room_of(job)
    hall.take(STORED[job]["results"])
    standing = [it for it in hall.calls if it.number in hall.room.people[it.person].play.results]
    assert in_brief(standing) == STORED[job]["calls"]
