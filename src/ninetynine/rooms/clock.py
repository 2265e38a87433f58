"""Room time, which stands still during pauses and outages."""

from ninetynine.rooms.state.room import Room

TICK_MS = 5_000
"""A running room logs a tick after this much quiet, so that an outage can be told from thought."""
OUTAGE_MS = 15_000
IDLE_LIMIT_MS = 3 * 3_600_000
"""A room that was never ended counts as going on for this long after its last use."""
PUT_BACK_MS = 60_000
"""A clock that goes back by more than this has been set, and is not just another server's."""


def is_outage(room: Room, wall: int) -> bool:
    return abs(wall - room.log.wall) > OUTAGE_MS


def room_time(room: Room, wall: int) -> int:
    if room.play.paused or is_outage(room, wall):
        return room.at
    return room.at + max(0, wall - room.log.wall)


def wall_after(room: Room, wall: int) -> int:
    """Servers whose clocks differ a little must not make time by taking turns."""
    return wall if is_outage(room, wall) else max(room.log.wall, wall)


def is_asleep(room: Room, wall: int) -> bool:
    """Nobody has used it for so long that it shows no names and lets nobody new in."""
    return room.play.stage != "ended" and abs(wall - room.log.used_wall) > IDLE_LIMIT_MS
