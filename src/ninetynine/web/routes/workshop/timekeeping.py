"""Tells a workshop's console if it is ahead or behind, and shortens or skips what is to come."""

from copy import deepcopy

from msgspec import Struct
from starlette.responses import Response

from ninetynine.insight.workshop.catching_up import Progress, catch_up, ms_to_go
from ninetynine.rooms.clock import room_time
from ninetynine.rooms.commands import SetRunSheet
from ninetynine.rooms.commands.base import Number, Word
from ninetynine.rooms.deciding.jumping import jump_towards_debrief
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.web.forms.edits import digest
from ninetynine.web.routes.workshop.run_sheet import replace_sheet
from ninetynine.web.routing import Routes
from ninetynine.web.showing import slides_of
from ninetynine.web.visit import PageError, Visit, json_response

routes = Routes()


class CatchUpWanted(Struct):
    """Names an offer, so that the host gets only the cuts that she saw, and only once."""

    behind: Number
    key: Word


class CatchUpOffer(Struct):
    wanted: CatchUpWanted
    left_out: list[str]
    shortened: list[str]
    minutes: int


class Timekeeping(Struct):
    """How a workshop stands against the minutes that it was fitted to."""

    behind: int
    """In minutes, and negative if it is ahead."""
    left_ms: int
    """The time until those minutes are up."""
    slide_ms: int
    """How long the slide has been up."""
    offer: CatchUpOffer | None


async def _progress(visit: Visit) -> Progress | None:
    """None if the workshop has ended, or was stored before workshops were fitted."""

    def look(transaction: Transaction) -> Progress | None:
        room = transaction.room
        workshop, sheet, ends_at = room.workshop, room.workshop.run_sheet, room.play.ends_at
        if sheet is None or sheet.timing is None or room.play.stage == "ended":
            return None
        return Progress(
            sheet=sheet,
            timing=sheet.timing,
            stopwatch=deepcopy(workshop.stopwatch),
            step=workshop.step_number,
            countdown_ms=None if ends_at is None else ends_at - room_time(room, visit.now()),
            deck=None,
        )

    progress = await visit.live.run(look)
    if progress is None or progress.step != progress.sheet.debrief_step:
        return progress
    return progress._replace(deck=(await slides_of(visit)).deck)


@routes.get("/r/{code:key}/timekeeping", who="co-host")
async def timekeeping(visit: Visit) -> Response:
    progress, now = await _progress(visit), visit.now()
    if progress is None or progress.stopwatch.began is None:
        return json_response(None)
    left_ms = progress.stopwatch.began + progress.timing.minutes * 60_000 - now
    behind = round((ms_to_go(progress, now) - left_ms) / 60_000)
    plan = catch_up(progress, behind) if behind > 0 else None
    offer = plan and CatchUpOffer(
        CatchUpWanted(behind, digest(plan.sheet)), plan.left_out, plan.shortened, plan.minutes
    )
    return json_response(Timekeeping(behind, left_ms, now - progress.stopwatch.slide_began, offer))


@routes.post("/r/{code:key}/catch-up", who="co-host")
async def take_offer(visit: Visit) -> Response:
    wanted, progress = visit.decode(CatchUpWanted), await _progress(visit)
    if progress is not None and digest(progress.sheet) == wanted.key:
        return json_response(True)
    plan = progress and catch_up(progress, wanted.behind)
    if not (
        progress
        and plan
        and digest(plan.sheet) == wanted.key
        and await replace_sheet(visit, progress.sheet, SetRunSheet(plan.sheet))
    ):
        raise PageError(409, "The workshop has moved on since that offer, so nothing was dropped.")
    return json_response(True)


@routes.post("/r/{code:key}/jump-to-debrief", who="co-host")
async def jump_to_debrief(visit: Visit) -> Response:
    while not await visit.live.run(lambda transaction: jump_towards_debrief(transaction.batch)):
        pass
    return json_response(True)
