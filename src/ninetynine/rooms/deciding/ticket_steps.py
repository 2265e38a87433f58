"""Decides how a table that plays a workshop on a ticket goes from one step to another."""

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import Decision, stale
from ninetynine.rooms.deciding.stages import add_time, go_to_step
from ninetynine.rooms.ticket_steps import step_after, step_before

_MORE_SECONDS = 60


def take_step(decision: Decision, command: cmd.TakeStep) -> None:
    room = decision.room
    steps, now = room.workshop.steps, room.workshop.step_number
    if not (room.tickets.is_a_run and steps) or command.step != now or room.play.paused:
        raise stale()
    if command.to == "more":
        if room.play.stage != "stopped":
            raise stale()
        add_time(decision, _MORE_SECONDS)
        return
    number = (step_after if command.to == "next" else step_before)(steps, now)
    if number is None:
        raise stale()
    go_to_step(decision, number)
