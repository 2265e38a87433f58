"""Room time, which stands still during pauses and outages.

Deadlines and pace are measured in room time, in milliseconds. A `wall` is the time of day, in
milliseconds since 1970.
"""

from ninetynine.rooms.state.room import Room

TICK_MS = 5_000
"""A running room logs a tick after this much quiet, so that a longer gap must be an outage."""
OUTAGE_MS = 15_000
"""A longer gap in a running room's log means that the server was down or asleep."""
IDLE_LIMIT_MS = 3 * 3_600_000
"""A room that was never ended counts as going on for this long after its last use."""
PUT_BACK_MS = 60_000
"""A clock that goes back by more than this has been reset. Two servers differ by less."""


def is_outage(room: Room, wall: int) -> bool:
    return abs(wall - room.log.wall) > OUTAGE_MS


def room_time(room: Room, wall: int) -> int:
    if room.play.paused or is_outage(room, wall):
        return room.at
    return room.at + max(0, wall - room.log.wall)


def wall_after(room: Room, wall: int) -> int:
    """The room's latest time of day, once it has an entry made at `wall`.

    It goes back only after an outage. Otherwise two servers whose clocks differ a little would add
    time whenever they took turns.
    """
    return wall if is_outage(room, wall) else max(room.log.wall, wall)


def is_asleep(room: Room, wall: int) -> bool:
    """True if nobody has used the room for so long that it shows no names and lets nobody in."""
    return room.play.stage != "ended" and abs(wall - room.log.used_wall) > IDLE_LIMIT_MS
