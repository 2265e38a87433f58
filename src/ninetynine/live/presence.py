"""Tracks who is connected to a room, so that a bot can stand in for someone who has gone.

Each person has a lease, which her page renews by sending anything. Leases are kept only in memory.
The room's log records just a lasting absence, and the return.
"""

from collections.abc import Iterator

from ninetynine.live.audience import Audience
from ninetynine.live.clock import Clock
from ninetynine.rooms.commands import SetAway
from ninetynine.rooms.people.screens import people_of
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room

PING_SECONDS = 5
SILENT_SECONDS = 13
"""A page that has not answered two pings is taken to be gone."""


def _may_need_a_stand_in(room: Room, person: Person) -> bool:
    """True for a seated human whose cards the app holds, so that a bot could play them."""
    return bool(person.table) and person.is_human and room.way_of(person).is_dealt_here


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.here: set[int] = set()
        """The people connected to this server."""
        self.elsewhere: set[int] = set()
        """The people connected to another server that shares the database."""
        self.present: set[int] = set()
        """The people connected to any server."""
        self._leases: dict[int, float] = {}
        """The monotonic time at which each person's lease was last renewed."""

    def renew_all(self, audience: Audience) -> None:
        """Renew every lease after an outage of the server, during which no page could answer."""
        self._leases.clear()
        for screen in audience.screens:
            screen.received_at = self._clock.monotonic()

    def sweep(self, room: Room, audience: Audience) -> None:
        """Ping quiet screens, drop silent ones, and renew the leases of those who are connected."""
        now, here = self._clock.monotonic(), set()
        for screen in list(audience.screens):
            silent = now - screen.received_at
            if silent > SILENT_SECONDS:
                audience.remove(screen)
                continue
            if silent > PING_SECONDS and now - screen.pinged_at > PING_SECONDS:
                screen.pinged_at = now
                screen.ping()
            for person in people_of(room, screen):
                here.add(person)
                if silent < PING_SECONDS + 2:
                    self._leases[person] = now
        self._leases.update(dict.fromkeys(self.elsewhere, now))
        self.here, self.present = here, here | self.elsewhere

    def absences(self, room: Room) -> Iterator[SetAway]:
        """Yield a command for each lasting absence or return that the log does not yet have."""
        if room.play.stage == "ended":
            return
        now, limit = self._clock.monotonic(), room.settings.stand_in_after
        counting = limit and room.running
        for person in room.people.values():
            if person.away:
                # Whichever server sees the return, the lease is then a fresh one on all.
                self._leases.pop(person.id, None)
                if person.id in self.here or not limit:
                    yield SetAway(person.id, False)
            elif not (counting and _may_need_a_stand_in(room, person)):
                self._leases.pop(person.id, None)
            elif (
                now - self._leases.setdefault(person.id, now) > limit and person.id not in self.here
            ):
                yield SetAway(person.id, True)
