"""When a room next needs the server's attention, kept up to date table by table.

Room time is in milliseconds, and stands still in pauses and outages. While anything is being timed,
a `Tick` is logged every `TICK_MS`, so that a quiet spell is not taken for an outage.
"""

from collections.abc import Iterator

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import TICK_MS
from ninetynine.rooms.deciding.deadlines import next_deadline
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room


class Schedule:
    """The next deadline of each table in one room, in room time."""

    def __init__(self) -> None:
        self._tables: dict[int, int] = {}

    def note(self, room: Room, changes: Changes) -> None:
        """Work out the deadlines again for the tables that have changed."""
        if changes.everyone:
            self._tables.clear()
        for number in room.tables if changes.everyone else changes.tables:
            table = room.tables.get(number)
            if table is not None and (deadline := next_deadline(room, table)) is not None:
                self._tables[number] = deadline.at
            else:
                self._tables.pop(number, None)

    def next_at(self, room: Room) -> int | None:
        """The room time at which something next falls due, if anything does."""
        times = [min(self._tables.values())] if self._tables else []
        if room.running:
            times.append(room.at + TICK_MS)
            if room.play.stage == "playing" and room.play.ends_at is not None:
                times.append(room.play.ends_at)
        return min(times, default=None)

    def due(self, room: Room, now: int) -> Iterator[cmd.Due | cmd.Tick]:
        """Yield the commands due at room time `now`. Decide each before taking the next."""
        if (
            room.play.stage == "playing"
            and room.play.ends_at is not None
            and room.play.ends_at <= now
        ):
            # With no table, it is the whole room's countdown that has run out.
            yield cmd.Due(None)
        for number, at in self._tables.items():
            if at <= now and room.play.stage != "ended":
                yield cmd.Due(number)
        if room.running and now - room.at >= TICK_MS:
            yield cmd.Tick()
