"""What anyone in a room may know of the room as a whole."""

from typing import Literal

from msgspec import Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.events import Stage
from ninetynine.rooms.room import Room
from ninetynine.rooms.run_sheet import Step


class ClockView(Struct, gc=False):
    ms: int
    counts: Literal["down", "up"]
    running: bool


class RoomView(Struct, gc=False):
    stage: Stage
    paused: bool
    rehearsal: bool
    devices: Literal["own", "table", "none"]
    clock: ClockView | None
    language: str


def public_clock(room: Room, now: int) -> ClockView | None:
    """The clock runs on through silent steps, or it would give them away."""
    if room.started_at is None or room.stage not in ("playing", "stopped"):
        return None
    running = room.stage == "playing" and not room.paused
    if room.ends_at is None:
        shown = room.settings.teaching or room.real_cards
        return ClockView(ms=now - room.started_at, counts="up", running=running) if shown else None
    left, number = max(0, room.ends_at - now), room.step_number + 1
    while (step := room.step_at(number)) is not None and step.played and step.silent:
        left, number = left + round(step.minutes * 60_000), number + 1
    return ClockView(ms=left, counts="down", running=running)


def public_step(room: Room) -> Step | None:
    """The last step that was announced."""
    number = room.step_number
    while number > 0 and (step := room.step_at(number)) is not None and step.silent:
        number -= 1
    return room.step_at(number)


def coming_step(room: Room) -> Step | None:
    """Before play and between steps: the next one to be played, if it is to be announced."""
    step = room.step_at(room.step_number + 1)
    between = room.stage == "lobby" or (room.stage == "stopped" and not room.running)
    return step if step and between and step.played and not step.silent else None


def public_rules(room: Room) -> Rules:
    step = coming_step(room)
    return step.rules if step and step.rules else room.announced


def room_view(room: Room, now: int) -> RoomView:
    settings = room.settings
    return RoomView(
        stage=room.stage,
        paused=room.paused,
        rehearsal=room.rehearsal,
        devices=settings.devices,
        clock=public_clock(room, now),
        language=settings.language,
    )
