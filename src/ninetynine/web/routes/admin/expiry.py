"""Lets the owner confirm today's date. After a jump of the clock, old data is not erased until she
does.
"""

from starlette.responses import Response

from ninetynine.live.clock import DAY_MS
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit

routes = Routes()


@routes.post("/host/expiry", who="owner")
async def confirm_date(visit: Visit) -> Response:
    """Accept the date that her page showed, but not one that the clock has jumped to since."""
    shown = visit.form().get("shown", "")
    if not (shown.isdecimal() and len(shown) < 16 and 0 <= visit.now() - int(shown) < DAY_MS):
        raise PageError(409, "The date has changed, so nothing was erased. Look at Home again.")
    await visit.services.expiry.confirm(int(shown), keeping="keep" in visit.query)
    return visit.redirect("/host")
