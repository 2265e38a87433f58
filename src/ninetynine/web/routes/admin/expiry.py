"""The owner's word that the date is right, for which expiry waits after a jump of the clock."""

from starlette.responses import Response

from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.post("/host/expiry", who="owner")
async def confirm_date(visit: Visit) -> Response:
    """She vouches only for the time that her page showed, and not for a jump since."""
    shown = visit.form().get("shown", "")
    if not (shown.isdecimal() and len(shown) < 16 and 0 <= wall_ms() - int(shown) < DAY_MS):
        raise PageError(409, "The date has changed, so nothing was erased. Look at Home again.")
    await visit.services.expiry.confirm(int(shown), keeping="keep" in visit.query)
    return visit.redirect("/host")
