"""Reads what a host's pages need from a room's log, which is too slow to replay for each page.

People are given by number, and their names are in the room's `Directory`.
"""

from collections.abc import Container
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.questions import Unlisted, open_questions
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.views.tickets import ticket_rows
from ninetynine.store.classes.digests import digest_of
from ninetynine.store.rooms.log import read_directory, read_room
from ninetynine.store.rooms.rooms import RoomRecord, version_of
from ninetynine.web.visit import Visit


class Unanswered(NamedTuple):
    """What the room with this code still lacks: answers about who played, and results."""

    questions: int
    code: str
    still_out: list[str]
    """The titles of the tickets whose results have not been handed in."""


class StandingCorrection(NamedTuple):
    """A correction that the teacher has made, and can undo."""

    number: int
    calls: int
    source: int
    to: int
    merged: bool


class LogFacts(NamedTuple):
    unanswered: Unanswered
    newcomers: list[int]
    """The players who are not pupils yet."""
    with_calls: set[int]
    corrections: list[StandingCorrection]


async def log_facts(visit: Visit, record: RoomRecord) -> tuple[LogFacts | None, Directory]:
    """A room's facts, or None if its log is damaged, and its names. This is no use of the room."""
    live = visit.services.rooms.loaded.get(record.id)
    present = sorted(live.presence.present) if live else []

    def read(c: Connection) -> tuple[LogFacts | None, Directory]:
        def replay() -> LogFacts:
            return _facts(record.code, *read_room(c, record.id), present)

        seats = read_directory(c, record.id)
        names = seats.labels, seats.assignments, seats.merged_pupils
        source = record.code, version_of(c, record.id), names, present
        try:
            name = f"facts of {record.id}"
            return digest_of(c, record.class_id, name, LogFacts, source, replay), seats
        except LogError:
            return None, seats

    return await visit.db.report(read)


async def unanswered_in(visit: Visit, record: RoomRecord) -> Unanswered | None:
    facts, _ = await log_facts(visit, record)
    return facts and facts.unanswered


def newcomers_in(room: Room, directory: Directory) -> list[int]:
    """The players who are not pupils yet."""
    return [
        person.id
        for person in room.people.values()
        if person.role == "player"
        and directory.is_guest(person.id)
        and (person.status != "removed" or person.play.calls)
    ]


def _facts(code: str, room: Room, directory: Directory, present: Container[int]) -> LogFacts:
    # An `Unlisted` question only asks the teacher to accept a typed name, so it is not counted.
    asked = [it for it in open_questions(room, directory, present) if not isinstance(it, Unlisted)]
    still_out = [it.title for it in ticket_rows(room, directory) or () if it.sums is None]
    played = (it.id for it in room.people.values() if it.play.results)
    return LogFacts(
        unanswered=Unanswered(len(asked), code, still_out),
        newcomers=newcomers_in(room, directory),
        with_calls={directory.merged.get(person, person) for person in played},
        corrections=[
            StandingCorrection(number, len(it.calls), it.source, it.to, it.merged)
            for number, it in enumerate(room.identity.corrections)
            if not it.undone
        ],
    )
